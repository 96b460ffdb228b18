"""What does the opposite meaning score, beside the same meaning?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import pandas as pd

from ..evaluation.labelled_scores import LabelledScores, estimate_columns
from ..evaluation.result import ModelResult
from ..evaluation.stats import Estimate
from ..pairs.pair_set import PairSet
from ..pairs.suites import load_suite
from ..scoring.scorer import Scorer
from ..scoring.vectors import embedding_models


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
    hard, easy = scores.of("swap"), scores.of("paraphrase")
    if not (on_swaps := bool((hard & scores.different).any() and (easy & scores.same).any())):
        hard, easy = scores.different, scores.same
    different, same, auc = scores.mean(hard), scores.mean(easy), scores.auc(hard | easy)
    return Paradox(on_swaps, different, same, auc) if different and same and auc else None


@cache
def anchors() -> list[str]:
    """The first sentence of each bundled family."""
    return list(load_suite("roles").frame.query("category == 'swap'")["text_a"])


@cache
def example(anchor: str) -> PairSet:
    """One of `anchors` beside its swap, its paraphrase and an unrelated sentence."""
    roles = load_suite("roles")
    shown = roles.frame["category"].isin(["swap", "paraphrase", "unrelated"])
    return roles.where((roles.frame["text_a"] == anchor) & shown)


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
