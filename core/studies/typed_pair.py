"""What do the models make of one pair?"""

import math
from dataclasses import dataclass

import numpy as np

from ..evaluation.labelled_scores import LabelledScores
from ..evaluation.result import ModelResult
from ..pairs.pair_set import Pair, PairSet
from ..pairs.suites import load_suite
from ..scoring.scorer import Scorer


@dataclass(frozen=True)
class PairScore:
    """One row of the score table. A number that the model does not give is NaN."""

    model: Scorer
    score: float
    forward: float
    backward: float
    jaccard: float
    word_jaccard: float
    truncated: bool

    @property
    def matches(self) -> bool | None:
        """At the model's customary threshold. None if it abstains."""
        return None if math.isnan(self.score) else self.score >= self.model.threshold


@dataclass(frozen=True)
class Standing:
    """The share of a bundled category's pairs that score lower than a given pair."""

    category: str
    share: float
    pairs: int


def opening_pair() -> Pair:
    """The paper's first swap, which stands in until the user types."""
    return load_suite("paper").pairs[0]


def typed(pair: Pair) -> PairSet:
    """The pair as a set of one, in the category "typed"."""
    return PairSet.from_rows("this pair", [{"text_a": pair[0], "text_b": pair[1], "category": "typed"}])


def pair_score(result: ModelResult) -> PairScore:
    """The first row of a result."""
    row = next(result.rows.itertuples())
    return PairScore(
        result.model, row.score, row.forward, row.backward, row.jaccard, row.word_jaccard, row.truncated
    )


def standings(bundled: LabelledScores, score: float) -> list[Standing]:
    """Where a score falls among the paraphrases, and among the swaps. Nowhere if it is NaN."""
    return [
        Standing(category, float(np.mean(bundled.scores[among] < score)), int(among.sum()))
        for category in ("paraphrase", "swap")
        if (among := bundled.of(category) & bundled.scored).any() and not math.isnan(score)
    ]
