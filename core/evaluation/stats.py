"""Rates and ranking measures with 95% intervals, for items that come in clusters.

Each ranking measure is written over a matrix of weights, a row for each resample, so one sort serves all the
resamples. That also keeps scipy and scikit-learn, which take seconds to import, off the way to a page's
first chart. The tests hold each measure to those libraries' results, and each interval to its coverage.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Measure = Callable[[Array], Array]
"""From weights of shape (resamples, items) to one value for each resample."""

SEED = 0
_Z = 1.959964
_CELLS_AT_ONCE = 2_000_000
_CELLS_IN_CACHE = 32_000
"""Weights at a time. A block that stays in the processor's cache is measured several times as fast."""
_DOUBT = 3
"""The worst case, in which a cluster tells no more than one item, weighs as much as this many clusters."""


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval and the number of items behind it."""

    value: float
    low: float
    high: float
    n: int


def wilson(share: Any, n: float) -> tuple[Any, Any]:
    """The two ends of Wilson's interval for a share of n independent items."""
    centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * np.sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return np.where(share == 0, 0.0, centre - half), np.where(share == 1, 1.0, centre + half)


def student(clusters: int) -> float:
    """The 97.5% point of Student's t for so many clusters, by Wallace's approximation, which errs high."""
    freedom = clusters - 1
    return math.sqrt(freedom * math.expm1((_Z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))


def student_p(ratio: float, clusters: int) -> float:
    """The two-sided p of an estimate over its standard error, by the same approximation."""
    freedom = clusters - 1
    z = math.sqrt(freedom * math.log1p(ratio**2 / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)
    return math.erfc(z / math.sqrt(2))


def _numbered(clusters: Array) -> Array:
    return np.unique(clusters, return_inverse=True)[1]


def effective_count(clusters: Array) -> float:
    """Kish's count: the number of clusters if they are of one size, and fewer if a few hold most items."""
    sizes = np.unique(clusters, return_counts=True)[1].astype(float)
    return float(sizes.sum() ** 2 / (sizes**2).sum())


@lru_cache(maxsize=16)
def _draws(count: int, rounds: int) -> Array:
    """How often each unit is drawn in each resample. Seeded, so two models get the same resamples."""
    rng = np.random.default_rng(SEED)
    step, blocks = max(1, _CELLS_AT_ONCE // count), []
    for rows in (min(step, rounds - start) for start in range(0, rounds, step)):
        drawn = rng.integers(count, size=(rows, count)) + count * np.arange(rows)[:, None]
        blocks.append(np.bincount(drawn.ravel(), minlength=rows * count).astype(np.uint8))
    return np.concatenate(blocks).reshape(rounds, count)


def _weights(clusters: Array) -> Iterator[Array]:
    unit = _numbered(clusters)
    draws = _draws(int(unit.max()) + 1, 1000 if len(unit) <= 5000 else 200)
    step = max(1, _CELLS_IN_CACHE // len(unit))
    blocks = (draws[start : start + step] for start in range(0, len(draws), step))
    return (block.astype(float).take(unit, axis=1) for block in blocks)


def resample(measure: Measure, clusters: Array) -> tuple[float, Array]:
    """The measure on the data as they are, and on each resample for which it is defined."""
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(measure(np.ones((1, len(clusters))))[0])
        values = np.concatenate([measure(weights) for weights in _weights(clusters)])
    return value, values[np.isfinite(values)]


def standard_error(values: Array, clusters: int) -> float:
    """From a measure's resamples, which spread too little where the clusters are few."""
    return float(values.std() * math.sqrt(clusters / (clusters - 1)))


def _summed_variance(values: Array, unit: Array) -> float:
    """The variance of the mean of `values`, from how their clusters differ."""
    residuals = np.bincount(unit, values - values.mean())
    return float((residuals**2).sum() / len(values) ** 2 * len(residuals) / max(len(residuals) - 1, 1))


def mean(values: Array, clusters: Array | None = None) -> Estimate | None:
    """Student's interval over clusters. A single cluster gets the range of its values."""
    if not len(values):
        return None
    unit = np.arange(len(values)) if clusters is None else _numbered(clusters)
    value, count = float(values.mean()), round(effective_count(unit))
    if count < 2:
        return Estimate(value, float(values.min()), float(values.max()), len(values))
    reach = student(count) * math.sqrt(_summed_variance(values, unit))
    return Estimate(value, value - reach, value + reach, len(values))


def mean_difference(first: Estimate, second: Estimate) -> Estimate:
    """Of two means of separate items."""
    value, reach = (
        first.value - second.value,
        math.hypot(first.high - first.value, second.high - second.value),
    )
    return Estimate(value, value - reach, value + reach, first.n + second.n)


def _share(value: float, variance: float, fewest: float, most: float, telling: float, n: int) -> Estimate:
    """Wilson's interval for as many independent items as would give this variance, from `fewest` to `most`.

    A variance that only a few `telling` clusters stand behind is drawn towards the worst case.
    """
    seen = variance / (value * (1 - value)) if 0 < value < 1 else 1 / fewest
    inverse = (telling * seen + _DOUBT / fewest) / (telling + _DOUBT)
    low, high = wilson(value, 1 / float(np.clip(inverse, 1 / most, 1 / fewest)))
    return Estimate(value, float(low), float(high), n)


def rate(hits: Array, clusters: Array | None = None) -> Estimate | None:
    """Wilson's interval, widened as far as the items of a cluster go together."""
    if not len(hits):
        return None
    unit = np.arange(len(hits)) if clusters is None else _numbered(clusters)
    telling = min(len(np.unique(unit[side])) for side in (hits, ~hits)) - 1
    variance = _summed_variance(hits.astype(float), unit)
    return _share(float(hits.mean()), variance, effective_count(unit), len(hits), max(telling, 0), len(hits))


class _Ties:
    """Items sorted once into groups of equal value, lowest first."""

    def __init__(self, values: Array) -> None:
        _, self.group, sizes = np.unique(values, return_inverse=True, return_counts=True)
        self._order = np.argsort(self.group, kind="stable")
        self._edges = np.cumsum([0, *sizes])

    def totals(self, weights: Array) -> Array:
        return np.add.reduceat(weights.take(self._order, axis=1), self._edges[:-1], axis=1)

    def below(self, weights: Array) -> Array:
        """For each item, the weight of the items under it, ties counting half: its mid-rank."""
        running = np.zeros((len(weights), len(self._order) + 1))
        weights.take(self._order, axis=1).cumsum(axis=1, out=running[:, 1:])
        edges = running.take(self._edges, axis=1)
        return np.asarray(((edges[:, :-1] + edges[:, 1:]) / 2).take(self.group, axis=1))


def auc_measure(scores: Array, same: Array) -> Measure:
    """The AUC, as a function of the items' weights."""
    ties = _Ties(scores)

    def measure(weights: Array) -> Array:
        positive, negative = weights * same, weights * ~same
        wins = np.vecdot(positive, ties.below(negative))
        return np.asarray(wins / (positive.sum(axis=1) * negative.sum(axis=1)))

    return measure


def _ranking(measure: Measure, same: Array, clusters: Array) -> Estimate | None:
    """Bounded as a share. At worst, it rests on the clusters of the rarer label."""
    if same.all() or not same.any():
        return None
    value, values = resample(measure, clusters)
    fewest = min(effective_count(clusters[side]) for side in (same, ~same))
    variance = float(values.var()) * fewest / (fewest - 1) if fewest > 1 else 1.0
    return _share(value, variance, fewest, math.inf, 2 * fewest * min(value, 1 - value), len(same))


def auc(scores: Array, same: Array, clusters: Array) -> Estimate | None:
    """The chance that a same-meaning pair outscores a different-meaning one."""
    return _ranking(auc_measure(scores, same), same, clusters)


def average_precision(scores: Array, same: Array, clusters: Array) -> Estimate | None:
    """The mean precision at each same-meaning pair, going down the ranking."""
    ties = _Ties(-scores)

    def measure(weights: Array) -> Array:
        found = ties.totals(weights * same)
        precision = found.cumsum(axis=1) / np.maximum(ties.totals(weights).cumsum(axis=1), 1)
        return np.asarray((found * precision).sum(axis=1) / found.sum(axis=1))

    return _ranking(measure, same, clusters)


def _correlation(x: Array, y: Array, weights: Array) -> Array:
    total = weights.sum(axis=1)
    x, y = (v - (np.vecdot(weights, v) / total)[:, None] for v in (x, y))
    weighted = weights * x
    spread = np.sqrt(np.vecdot(weighted, x) * np.vecdot(weights * y, y))
    return np.where(spread > 1e-12, np.vecdot(weighted, y) / spread, np.nan).clip(-1, 1)


def spearman_measure(x: Array, y: Array) -> Measure:
    """Spearman's correlation, as a function of the items' weights."""
    by_x, by_y = _Ties(x), _Ties(y)
    return lambda weights: _correlation(by_x.below(weights), by_y.below(weights), weights)


def _correlated(measure: Measure, clusters: Array) -> Estimate | None:
    """On Fisher's scale. Fewer than five clusters do not bound a correlation at all."""
    if len(clusters) < 3:
        return None
    value, values = resample(measure, clusters)
    if not np.isfinite(value):
        return None
    if (count := round(effective_count(clusters))) < 5:
        return Estimate(value, -1, 1, len(clusters))
    centre, stretched = (np.arctanh(np.clip(v, -0.9999, 0.9999)) for v in (value, values))
    reach = student(count) * max(standard_error(stretched, count), 1 / math.sqrt(len(clusters) - 3))
    low, high = np.tanh([centre - reach, centre + reach])
    return Estimate(value, min(float(low), value), max(float(high), value), len(clusters))


def spearman(x: Array, y: Array, clusters: Array) -> Estimate | None:
    """Spearman's correlation. None with fewer than three items, or if one side does not vary."""
    return _correlated(spearman_measure(x, y), clusters)


def pearson(x: Array, y: Array, clusters: Array) -> Estimate | None:
    """Pearson's correlation. None with fewer than three items, or if one side does not vary."""
    return _correlated(lambda weights: _correlation(x, y, weights), clusters)
