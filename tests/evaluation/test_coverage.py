"""Every kind of 95% interval, on simulated data whose true value is known.

With 300 trials, an interval that covers 95% of the time falls under 91% once in a thousand.
"""

from functools import cache

import numpy as np
import pytest

from core.evaluation import stats
from core.evaluation.comparison import compare
from core.evaluation.labelled_scores import LabelledScores
from tests.helpers import pairs

TRIALS, LEAST = 300, 0.91
# Families, the pairs in each, and the share of the variance that a family's pairs have in common.
DESIGNS = [(2, 12, 0.8), (4, 8, 0.8), (6, 6, 0.5), (12, 6, 0.8), (40, 4, 0.5), (20, 1, 0), (80, 1, 0)]
designs = pytest.mark.parametrize(("families", "size", "shared"), DESIGNS)


def noise(rng, families, size, shared):
    own, common = rng.normal(size=families * size), rng.normal(size=families).repeat(size)
    return np.sqrt(1 - shared) * own + np.sqrt(shared) * common


@cache
def labelled(families, size):
    return pairs(
        *(
            (f"a{n // size}", f"b{n}", "different" if n % 2 else "same", "", str(n // size))
            for n in range(families * size)
        )
    )


def model(rng, families, size, shared, gap):
    """Its mistakes run in families: a family's same pairs sink just as its different ones rise."""
    sign = np.where(np.arange(families * size) % 2, -1, 1)
    return sign * (gap / 2 + noise(rng, families, size, shared))


def coverage(estimate, truth):
    found = [one for seed in range(TRIALS) if (one := estimate(np.random.default_rng(seed)))]
    assert len(found) > 0.9 * TRIALS
    return np.mean([one.low <= truth <= one.high for one in found])


def many(measure):
    return measure(np.random.default_rng(TRIALS), 8000).value


@designs
@pytest.mark.parametrize(("cut", "truth"), [(0, 0.5), (1.28155, 0.1), (1.88079, 0.03)])
def test_rates(cut, truth, families, size, shared):
    clusters = np.arange(families).repeat(size)
    assert (
        coverage(lambda rng: stats.rate(noise(rng, families, size, shared) > cut, clusters), truth) >= LEAST
    )


def test_a_rate_with_one_large_cluster_among_small_ones():
    sizes = [60, *[2] * 20]
    clusters = np.arange(len(sizes)).repeat(sizes)
    assert coverage(lambda rng: stats.rate((rng.random(21) < 0.3).repeat(sizes), clusters), 0.3) >= LEAST


@designs
def test_means_and_their_difference(families, size, shared):
    def mean(rng):
        return stats.mean(noise(rng, families, size, shared), np.arange(families).repeat(size))

    assert coverage(mean, 0) >= LEAST
    assert coverage(lambda rng: stats.mean_difference(mean(rng), mean(rng)), 0) >= LEAST


@designs
@pytest.mark.parametrize("gap", [0.5, 2.5])
@pytest.mark.parametrize("name", ["triplet_accuracy", "auc", "average_precision"])
def test_rankings(name, gap, families, size, shared):
    size = max(size, 2) if name == "triplet_accuracy" else size

    def measure(rng, count=families):
        return getattr(LabelledScores(labelled(count, size), model(rng, count, size, shared, gap)), name)()

    assert coverage(measure, many(measure)) >= LEAST


@designs
@pytest.mark.parametrize("strength", [0.3, 2])
@pytest.mark.parametrize("correlation", [stats.spearman, stats.pearson])
def test_correlations(correlation, strength, families, size, shared):
    def measure(rng, count=families):
        x, other = (noise(rng, count, size, shared) for _ in range(2))
        return correlation(x, strength * x + other, np.arange(count).repeat(size))

    assert coverage(measure, many(measure)) >= LEAST


@pytest.mark.parametrize(("families", "size", "shared"), DESIGNS[2:])
def test_equal_models_are_seldom_said_to_differ(families, size, shared):
    def gap(rng):
        both = (
            LabelledScores(labelled(families, size), model(rng, families, size, shared, 1)) for _ in range(2)
        )
        return compare(("a", "b"), *both)

    assert coverage(gap, 0) >= LEAST


def test_with_plenty_of_data_the_intervals_are_not_needlessly_wide():
    def measure(rng, count=400):
        return LabelledScores(labelled(count, 2), model(rng, count, 2, 0.5, 1)).auc()

    found = [measure(np.random.default_rng(seed)) for seed in range(100)]
    spread = np.std([one.value for one in found])
    assert np.mean([one.high - one.low for one in found]) == pytest.approx(3.92 * spread, rel=0.2)
