"""Choosing a threshold, and saying when there is none to choose."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from . import stats
from .judged import Judged
from .stats import Array, Estimate

FEWEST_A_CLASS = 10
"""In each half of the data, for a recommendation."""
MOST_MISSED = 0.5
"""A threshold that misses more of the true matches than this is no use, however safe."""


@dataclass(frozen=True)
class Recommendation:
    status: str
    """One of "safe", "unconfirmed", "no safe threshold" and "too few pairs"."""
    sentence: str
    threshold: float | None = None
    false_matches: Estimate | None = None
    """This and `missed_matches` are measured on the half that had no say in the threshold."""
    missed_matches: Estimate | None = None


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


def _first_half(clusters: Array) -> Array:
    """Seeded, and with clusters whole, so that no sentence is on both sides."""
    unit = stats.units(clusters)
    return np.asarray(np.random.default_rng(stats.SEED).permutation(unit.max() + 1)[unit] % 2 == 0)


def recommend(judged: Judged, budget: float) -> Recommendation:
    """The lowest threshold that keeps false matches within budget on half the pairs, checked on the rest."""
    choosing = _first_half(judged.data.clusters)
    sides = (judged.same, judged.different)
    same, different = min(
        ([int((side & half).sum()) for side in sides] for half in (choosing, ~choosing)), key=min
    )
    if not all(side.any() for side in sides):
        return Recommendation(
            "too few pairs", "A threshold needs pairs labelled same, and pairs labelled different."
        )
    if min(same, different) < FEWEST_A_CLASS:
        return Recommendation(
            "too few pairs",
            f"There are too few pairs to recommend a threshold: each random half needs {FEWEST_A_CLASS} of "
            f"each label, and one has {same:,} same and {different:,} different. About "
            f"{3 * FEWEST_A_CLASS} of each in all are usually enough.",
        )
    counts, negatives = error_counts(judged, choosing), int((judged.different & choosing).sum())
    # The top of the interval must fit the budget, or the check would fail every other time.
    fits = (stats.wilson(counts["false"].to_numpy() / negatives, negatives)[1] <= budget) | (
        counts["false"] == 0
    )
    threshold = round(float(counts["threshold"][fits].iloc[0]), 7)
    false, missed = judged.false_matches(threshold, ~choosing), judged.missed_matches(threshold, ~choosing)
    assert false is not None and missed is not None
    limit = f"{100 * budget:g}%"
    if missed.value > MOST_MISSED:
        said = (
            f"No threshold is safe: one that holds false matches to {limit} misses {missed.as_percent()} of "
            "the true matches."
        )
        return Recommendation("no safe threshold", said, None, false, missed)
    checked = (
        f"on pairs that had no say in it, false matches are {false.as_percent()} and missed matches "
        f"{missed.as_percent()}"
    )
    if false.value > budget:
        said = (
            f"No threshold is confirmed safe for a budget of {limit}: {threshold:.4f} was chosen, but "
            f"{checked}."
        )
        return Recommendation("no safe threshold", said, None, false, missed)
    if false.high > budget:
        said = (
            f"Try a threshold of {threshold:.4f}: {checked}. More pairs would be needed to rule out a rate "
            f"over {limit}."
        )
        return Recommendation("unconfirmed", said, threshold, false, missed)
    return Recommendation("safe", f"Use a threshold of {threshold:.4f}: {checked}.", threshold, false, missed)
