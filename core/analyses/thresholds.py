"""Choosing a threshold, and saying when there is none to choose."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from . import stats
from .judged import Judged
from .stats import Array, Estimate

FEWEST_A_CLASS = 10
MOST_MISSED = 0.75
"""A threshold that misses more of the true matches than this is no use, however safe."""
COSINE_DIGITS = 3
"""The decimals of a recommended cosine, and of the dashboard's slider."""
_MOST_NEEDED = 1_000_000


@dataclass(frozen=True)
class Recommendation:
    status: str
    """One of "safe", "unconfirmed", "no safe threshold" and "too few pairs"."""
    sentence: str
    threshold: float | None = None
    false_matches: Estimate | None = None
    missed_matches: Estimate | None = None
    pairs_needed: int | None = None
    """How many more pairs labelled different would confirm the budget, if the rate stayed as it is."""


@dataclass(frozen=True)
class _Option:
    threshold: float
    false: Estimate
    missed: Estimate

    def __str__(self) -> str:
        return (
            f"{self.threshold:g} gives {self.false.value:.1%} false matches (at most {self.false.high:.1%}) "
            f"and misses {stats.percent(self.missed.value)} of the true ones"
        )


def error_counts(judged: Judged, among: Array | bool = True) -> pd.DataFrame:
    """False and missed matches at each threshold that makes a difference, and how far up it holds."""
    same, different = (np.sort(judged.scores[side & among]) for side in (judged.same, judged.different))
    scores = np.unique(np.concatenate([same, different]))
    cuts = np.concatenate([scores[:1], (scores[:-1] + scores[1:]) / 2, scores[-1:] + 1e-6])
    false = len(different) - np.searchsorted(different, cuts)
    up_to = np.concatenate([scores, cuts[-1:]])
    return pd.DataFrame(
        {"threshold": cuts, "up_to": up_to, "false": false, "missed": np.searchsorted(same, cuts)}
    )


def best_split(judged: Judged, among: Array | bool = True) -> tuple[float, Estimate]:
    """The threshold with the fewest errors in hindsight, and its accuracy. Needs a labelled pair."""
    counts = error_counts(judged, among)
    threshold = float(counts["threshold"][(counts["false"] + counts["missed"]).idxmin()])
    labelled = (judged.same | judged.different) & among
    right = ((judged.scores >= threshold) == judged.same)[labelled]
    accuracy = stats.rate(right, judged.data.clusters[labelled])
    assert accuracy is not None
    return threshold, accuracy


def separation(judged: Judged) -> str:
    """Whether any threshold at all puts every pair on its right side."""
    if not (judged.same.any() and judged.different.any()):
        return ""
    threshold, accuracy = best_split(judged)
    if wrong := round((1 - accuracy.value) * accuracy.n):
        return (
            f"No threshold separates these pairs: the best one still gets {wrong:,} of {accuracy.n:,} wrong."
        )
    return f"A threshold of {threshold:.4g} separates all {accuracy.n:,} of these pairs."


def _lowest(judged: Judged, digits: int, fits: Callable[[Estimate], bool]) -> _Option | None:
    """The threshold of so many decimals that misses least while its false matches fit.

    It stands midway between the scores on its two sides. None if only one that matches nothing fits.
    """

    def false(cut: float) -> Estimate:
        return cast(Estimate, judged.false_matches(cut))

    scale = 10**digits
    cuts = np.unique(np.floor(judged.scores[judged.same] * scale + 1e-6)) / scale
    if (at := bisect_left(cuts, True, key=lambda cut: fits(false(cut)))) == len(cuts):
        return None
    cut, scores = float(cuts[at]), judged.scores[judged.same | judged.different]
    if (
        len(below := scores[scores < cut])
        and (middle := round((cut + below.max()) / 2, digits)) > below.max()
    ):
        cut = float(middle)
    return _Option(cut, false(cut), cast(Estimate, judged.missed_matches(cut)))


def _pairs_needed(false: Estimate, budget: float) -> int | None:
    """None if no realistic number would do: the rate is at the budget, or nearly."""

    def items_for(high: float) -> int:
        return 1 + bisect_left(
            range(1, _MOST_NEEDED), True, key=lambda n: stats.wilson(false.value, n)[1] <= high + 1e-12
        )

    worth, enough = items_for(false.high), items_for(budget)
    return max(1, math.ceil(false.n * enough / worth) - false.n) if enough < _MOST_NEEDED else None


def recommend(judged: Judged, budget: float, digits: int = COSINE_DIGITS) -> Recommendation:
    """The lowest threshold whose whole false-match interval is within the budget or, failing that, its rate.

    The false-match rate only falls as the threshold rises, so the interval holds although the same pairs
    chose the threshold. No half needs to be held back, and nothing is random.
    """
    same, different = int(judged.same.sum()), int(judged.different.sum())
    if min(same, different) < FEWEST_A_CLASS:
        promising = _pairs_needed(Estimate(0, 0, float(stats.wilson(0, 1)[1]), 1), budget)
        needed = promising and max(promising + 1 - different, 0)
        said = (
            f"There are too few pairs to recommend a threshold: that takes {FEWEST_A_CLASS} of each label, "
            f"and there are {same:,} same and {different:,} different."
        )
        more = f" To promise {100 * budget:g}% takes at least {needed:,} more labelled different."
        return Recommendation("too few pairs", said + more if needed else said, pairs_needed=needed or None)

    limit = f"{100 * budget:g}%"
    promised = _lowest(judged, digits, lambda false: false.high <= budget)
    if promised and promised.missed.value <= MOST_MISSED:
        said = f"Use this threshold: {promised}."
        return Recommendation("safe", said, promised.threshold, promised.false, promised.missed)
    seen = _lowest(judged, digits, lambda false: false.value <= budget)
    if seen is None or seen.missed.value > MOST_MISSED:
        lost = f"{stats.percent(seen.missed.value)} of them, at {seen.threshold:g}" if seen else "them all"
        said = f"No threshold is safe and keeps the true matches: a budget of {limit} misses {lost}."
        cut = seen.threshold if seen else math.inf
        return Recommendation(
            "no safe threshold", said, None, judged.false_matches(cut), judged.missed_matches(cut)
        )
    needed = _pairs_needed(seen.false, budget)
    more = f"that takes about {needed:,} more labelled different" if needed else "its rate is too near that"
    said = f"Try this threshold: {seen}. These pairs are too few to promise {limit} there: {more}."
    if promised:
        lost = stats.percent(promised.missed.value)
        said += f" They can promise it at {promised.threshold:g}, which misses {lost}."
    return Recommendation("unconfirmed", said, seen.threshold, seen.false, seen.missed, needed)
