"""Does reading both texts together help? Models whose scales differ are compared by how they rank pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ..evaluation.labelled_scores import LabelledScores, estimate_columns
from ..evaluation.result import ModelResult
from ..evaluation.stats import Array, Estimate, auc_measure
from ..scoring.cost import seconds_per_pair
from ..scoring.scorer import Can, Runner, Scorer, run_now

TELLS_APART = 0.75
"""The AUC from which a model is said to tell two kinds of pair apart: nearer to perfect than to chance."""


@dataclass(frozen=True)
class TaskAucs:
    """The AUC of each cross-encoder, by what it was trained for. One that lacks a label has NaN."""

    on_swaps: bool
    """Whether swaps are set against the same meanings. Otherwise it is all pairs."""
    aucs: dict[str, list[float]]

    def tasks(self, *, passing: bool) -> dict[str, list[float]]:
        """Those whose every model tells the pairs apart, or the others."""
        return {task: aucs for task, aucs in self.aucs.items() if (min(aucs) >= TELLS_APART) == passing}


@dataclass(frozen=True)
class WeakSpot:
    """A category that a model gets wrong at its customary threshold, by accepting or by rejecting it."""

    model: Scorer
    category: str
    accepts: bool
    rate: Estimate


@dataclass(frozen=True)
class Ranking:
    """How well one model ranks all the pairs."""

    model: Scorer
    auc: Estimate | None
    triplets: Estimate | None


def _auc(scores: LabelledScores, among: Array) -> float:
    among = among & (scores.same | scores.different)
    if not (scores.same[among].any() and scores.different[among].any()):
        return float("nan")
    return float(auc_measure(scores.scores[among], scores.same[among])(np.ones((1, among.sum())))[0])


def _on_swaps(results: Iterable[ModelResult]) -> bool:
    return all((result.of("swap") & result.different).any() for result in results)


def main_aucs(results: Sequence[ModelResult]) -> dict[Scorer, Estimate | None]:
    """Each model's AUC: for swaps against the same meanings if there are swaps, or else for all pairs."""
    on_swaps = _on_swaps(results)
    return {
        one.model: one.auc(one.with_opposites(one.of("swap")) if on_swaps else one.scored) for one in results
    }


def by_task(results: Sequence[ModelResult]) -> TaskAucs:
    """`main_aucs`, without the models that read the two texts apart."""
    aucs: dict[str, list[float]] = {}
    for one in results:
        if one.model.can(Can.DIRECTIONS):
            among = one.with_opposites(one.of("swap")) if _on_swaps(results) else one.scored
            aucs.setdefault(one.model.spec.task, []).append(_auc(one, among))
    return TaskAucs(_on_swaps(results), aucs)


def auc_by_category(results: Iterable[ModelResult]) -> pd.DataFrame:
    """Models down, categories across: each category against the pairs of the other label."""
    rows = {
        one.model.name: {kind: _auc(one, one.with_opposites(one.of(kind))) for kind in one.categories()}
        for one in results
    }
    return pd.DataFrame.from_dict(rows, orient="index").dropna(axis=1, how="all")


def rankings(results: Iterable[ModelResult]) -> list[Ranking]:
    """Each model's AUC and triplet accuracy."""
    return [Ranking(result.model, result.auc(), result.triplet_accuracy()) for result in results]


def ranking_table(found: Iterable[Ranking]) -> pd.DataFrame:
    """A row for each model."""
    return pd.DataFrame(
        {
            "model": one.model.name,
            **estimate_columns("auc", one.auc),
            **estimate_columns("triplets", one.triplets),
        }
        for one in found
    )


def weak_spot(result: ModelResult) -> WeakSpot | None:
    """The category whose error rate is surest to be high. None if the model makes no error."""
    spots = (
        WeakSpot(result.model, category, accepts, rate)
        for category in result.categories()
        for accepts, measure in ((True, result.false_matches), (False, result.missed_matches))
        if (rate := measure(result.model.threshold, result.of(category))) and rate.value
    )
    return max(spots, key=lambda spot: spot.rate.low, default=None)


def verifiers_weak_spots(results: Iterable[ModelResult]) -> list[WeakSpot]:
    """One for each model that can verify, if it errs."""
    return [spot for result in results if result.model.can(Can.ENTAILMENT) and (spot := weak_spot(result))]


def milliseconds(models: Iterable[Scorer], run: Runner = run_now) -> dict[Scorer, float]:
    """The time that each model takes for a pair."""
    seconds = {model: run(model, ("timing",), partial(seconds_per_pair, model)) for model in models}
    return {model: 1000 * value for model, value in seconds.items() if value is not None}
