"""Rates and ranking measures with 95% intervals, resampled by cluster.

Each measure is written over a matrix of weights, a row for each resample, so one sort serves all the
resamples. That also keeps scipy and scikit-learn, which take seconds to import, off the way to a page's
first chart. The tests hold each measure to those libraries' results.
"""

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
_FEW_CLUSTERS = 5
_FEW_TO_CORRELATE = 8


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval and the number of items behind it."""

    value: float
    low: float
    high: float
    n: int

    def as_percent(self) -> str:
        return f"{percent(self.value)} ({percent(self.low)} to {percent(self.high)}, n={self.n:,})"

    def as_number(self, digits: int = 3) -> str:
        return f"{self.value:.{digits}f} ({self.low:.{digits}f} to {self.high:.{digits}f}, n={self.n:,})"


def percent(share: float) -> str:
    """Never rounds to 0% or 100% a share that is neither."""
    digits = next((d for d in (0, 1, 2) if 0 < round(100 * share, d) < 100), 0 if share in (0, 1) else 3)
    return f"{share:.{digits}%}"


def wilson(share: Any, n: int) -> tuple[Any, Any]:
    centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * np.sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return np.where(share == 0, 0.0, centre - half), np.where(share == 1, 1.0, centre + half)


def units(clusters: Array) -> Array:
    """What to resample, numbered from 0: clusters, unless one holds most items or there are very few."""
    _, index, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    return index if len(sizes) >= _FEW_CLUSTERS and sizes.max() <= len(index) / 2 else np.arange(len(index))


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
    unit = units(clusters)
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


def estimate(measure: Measure, clusters: Array) -> Estimate | None:
    """None where the measure is undefined: with no items, one class only, or no variation."""
    if not len(clusters):
        return None
    value, values = resample(measure, clusters)
    if not np.isfinite(value) or not len(values):
        return None
    low, high = np.percentile(values, [2.5, 97.5])
    return Estimate(value, min(float(low), value), max(float(high), value), len(clusters))


def mean(values: Array, clusters: Array | None = None) -> Estimate | None:
    clusters = np.arange(len(values)) if clusters is None else clusters
    return estimate(lambda weights: weights @ values / weights.sum(axis=1), clusters)


def rate(hits: Array, clusters: Array | None = None) -> Estimate | None:
    """Wilson's interval, widened to the cluster bootstrap's where items share clusters."""
    if not len(hits):
        return None
    value = float(hits.mean())
    independent = len(hits) if clusters is None else int(units(clusters).max()) + 1
    low, high = map(float, wilson(value, independent if value in (0, 1) else len(hits)))
    if independent < len(hits) and 0 < value < 1 and (drawn := mean(hits.astype(float), clusters)):
        low, high = min(low, drawn.low), max(high, drawn.high)
    return Estimate(value, low, high, len(hits))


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
    ties = _Ties(scores)

    def measure(weights: Array) -> Array:
        positive, negative = weights * same, weights * ~same
        wins = np.vecdot(positive, ties.below(negative))
        return np.asarray(wins / (positive.sum(axis=1) * negative.sum(axis=1)))

    return measure


def _widened(found: Estimate | None, same: Array) -> Estimate | None:
    """Resamples of perfectly separated classes all agree, which would claim a certainty that is not there."""
    if found is None or found.value not in (0, 1):
        return found
    low, high = wilson(found.value, int(min(same.sum(), (~same).sum())))
    return Estimate(found.value, float(low), float(high), found.n)


def auc(scores: Array, same: Array, clusters: Array) -> Estimate | None:
    """The chance that a same-meaning pair outscores a different-meaning one."""
    return _widened(estimate(auc_measure(scores, same), clusters), same)


def average_precision(scores: Array, same: Array, clusters: Array) -> Estimate | None:
    if same.all() or not same.any():
        return None
    ties = _Ties(-scores)

    def measure(weights: Array) -> Array:
        found = ties.totals(weights * same)
        precision = found.cumsum(axis=1) / np.maximum(ties.totals(weights).cumsum(axis=1), 1)
        return np.asarray((found * precision).sum(axis=1) / found.sum(axis=1))

    return _widened(estimate(measure, clusters), same)


def _correlation(x: Array, y: Array, weights: Array) -> Array:
    total = weights.sum(axis=1)
    x, y = (v - (np.vecdot(weights, v) / total)[:, None] for v in (x, y))
    weighted = weights * x
    spread = np.sqrt(np.vecdot(weighted, x) * np.vecdot(weights * y, y))
    return np.where(spread > 1e-12, np.vecdot(weighted, y) / spread, np.nan).clip(-1, 1)


def spearman_measure(x: Array, y: Array) -> Measure:
    by_x, by_y = _Ties(x), _Ties(y)
    return lambda weights: _correlation(by_x.below(weights), by_y.below(weights), weights)


def _correlated(measure: Measure, clusters: Array) -> Estimate | None:
    """A handful of items has too few distinct resamples to bound a correlation at all."""
    found = estimate(measure, clusters) if len(clusters) > 2 else None
    return Estimate(found.value, -1, 1, found.n) if found and found.n < _FEW_TO_CORRELATE else found


def spearman(x: Array, y: Array, clusters: Array) -> Estimate | None:
    return _correlated(spearman_measure(x, y), clusters)


def pearson(x: Array, y: Array, clusters: Array) -> Estimate | None:
    return _correlated(lambda weights: _correlation(x, y, weights), clusters)
