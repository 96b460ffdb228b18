"""What does the opposite meaning score, beside the same meaning?"""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from ..evaluation.labelled_scores import LabelledScores, estimate_columns
from ..evaluation.result import ModelResult
from ..evaluation.stats import Estimate
from ..scoring.scorer import Scorer
from ..scoring.vectors import embedding_models
from .examples import contrast


@dataclass(frozen=True)
class Paradox:
    """The mean score of the other meaning and of the same one, and how often the same one is higher."""

    on_swaps: bool
    """Whether swaps are set against paraphrases. Otherwise it is all the pairs of the two labels."""
    different: Estimate
    same: Estimate
    auc: Estimate

    @property
    def holds(self) -> bool | None:
        """Whether the other meaning scores higher. None if the interval allows both."""
        return True if self.auc.high < 0.5 else False if self.auc.low > 0.5 else None


def measure(scores: LabelledScores) -> Paradox | None:
    """None unless there are pairs of both labels."""
    groups = contrast(scores)
    if len(groups) < 2:
        return None
    hard, easy, *_ = groups.values()
    different, same, auc = scores.mean(hard), scores.mean(easy), scores.auc(hard | easy)
    return Paradox("swap" in groups, different, same, auc) if different and same and auc else None


def by_language(scores: LabelledScores) -> dict[str, dict[str, Estimate]]:
    """Of the `languages` suite: for each language's code, each category's mean score."""
    codes = scores.data.frame["family"].str.partition("-")[0].to_numpy()
    return {
        code: {
            kind: mean
            for kind in scores.categories()
            if (mean := scores.mean(scores.of(kind) & (codes == code)))
        }
        for code in dict.fromkeys(codes)
    }


def compared_models() -> list[Scorer]:
    """The embedding models as their makers published them."""
    return [model for model in embedding_models() if not model.spec.base]


def error_rates(results: Iterable[ModelResult], threshold: float) -> pd.DataFrame:
    """A row for each model, with its false and missed matches."""
    return pd.DataFrame(
        {
            "model": result.model.name,
            **estimate_columns("false_matches", result.false_matches(threshold)),
            **estimate_columns("missed_matches", result.missed_matches(threshold)),
        }
        for result in results
    )
