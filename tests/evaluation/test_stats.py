import numpy as np
import pytest
import scipy.stats
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from core.evaluation import stats
from core.presentation.numbers import percent

quick = settings(derandomize=True, max_examples=40, deadline=None)
samples = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 4), st.booleans()), min_size=4, max_size=40)


@quick
@given(samples)
def test_measures_equal_the_libraries_with_ties(rows):
    x, y, same = map(np.array, zip(*rows, strict=True))
    assume(0 < same.sum() < len(same) and np.ptp(x) and np.ptp(y))
    alone = np.arange(len(x))
    assert stats.auc(x, same, alone).value == pytest.approx(roc_auc_score(same, x))
    assert stats.average_precision(x, same, alone).value == pytest.approx(average_precision_score(same, x))
    assert stats.spearman(x, y, alone).value == pytest.approx(scipy.stats.spearmanr(x, y)[0], abs=1e-9)
    assert stats.pearson(x, y, alone).value == pytest.approx(scipy.stats.pearsonr(x, y)[0], abs=1e-9)


@quick
@given(samples)
def test_weights_act_as_repeats(rows):
    x, repeats, same = map(np.array, zip(*rows, strict=True))
    assume(repeats[same].sum() and repeats[~same].sum())
    weighted = stats.auc_measure(x, same)(repeats[None].astype(float))[0]
    assert weighted == pytest.approx(roc_auc_score(same.repeat(repeats), x.repeat(repeats)))


@pytest.mark.parametrize("hits", [0, 3, 20])
def test_independent_rates_have_wilsons_interval(hits):
    found = stats.rate(np.arange(20) < hits)
    assert (found.low, found.high) == pytest.approx(
        scipy.stats.binomtest(hits, 20).proportion_ci(method="wilson"), abs=1e-6
    )


@pytest.mark.parametrize("hits", [0, 10])
def test_copies_within_a_family_do_not_narrow_the_interval(hits):
    clustered = stats.rate((np.arange(20) < hits).repeat(10), np.arange(20).repeat(10))
    alone = stats.rate(np.arange(20) < hits)
    assert clustered.n == 200
    assert clustered.high - clustered.low >= 0.9 * (alone.high - alone.low)


def test_a_perfect_auc_on_few_pairs_is_not_certain():
    found = stats.auc(np.arange(6), np.arange(6) > 2, np.arange(6))
    assert found.value == 1
    assert found.low < 0.5


def test_undefined_measures_are_none():
    alone = np.arange(5)
    assert stats.auc(alone, np.ones(5, bool), alone) is None
    assert stats.spearman(alone, np.ones(5), alone) is None
    assert stats.rate(np.array([], bool)) is None


def test_a_rare_error_is_never_shown_as_none():
    assert [percent(share) for share in (0, 0.001, 0.0063, 0.5, 0.9999, 0.999999, 1)] == [
        "0%",
        "0.1%",
        "0.6%",
        "50%",
        "99.99%",
        "over 99.99%",
        "100%",
    ]


def test_three_items_do_not_bound_a_correlation():
    assert stats.spearman(np.arange(3), np.arange(3), np.arange(3)) == stats.Estimate(1, -1, 1, 3)
