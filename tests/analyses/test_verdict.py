import json

import numpy as np
import pytest

import core
from core.analyses import thresholds
from core.analyses.judged import Judged
from core.analyses.paired import compare
from core.suites import load_suite
from tests.helpers import SHARED, needs_shared, pairs


def judged(gap, count=2000, seed=0):
    same = np.arange(count) % 2 == 0
    data = pairs(*((f"a{n}", f"b{n}", "same" if is_same else "different") for n, is_same in enumerate(same)))
    return Judged(data, 0.5 + 0.05 * (np.random.default_rng(seed).normal(size=count) + gap * same))


def test_a_recommended_threshold_holds_on_fresh_data():
    advised = thresholds.recommend(judged(gap=4), 0.05)
    assert advised.status in {"safe", "unconfirmed"}
    assert judged(gap=4, count=20_000, seed=1).false_matches(advised.threshold).value <= 0.05
    assert 400 < advised.false_matches.n < 600


def test_the_checking_half_has_no_say_in_the_threshold():
    clean, spoilt = judged(gap=4), judged(gap=4)
    checking = ~thresholds._first_half(clean.data.clusters)
    spoilt.scores[checking & spoilt.different] = 0.99
    advised = thresholds.recommend(spoilt, 0.05)
    assert (advised.status, advised.threshold) == ("no safe threshold", None)
    assert f"{thresholds.recommend(clean, 0.05).threshold:.4f} was chosen" in advised.sentence


def test_no_threshold_is_safe_when_the_classes_overlap():
    assert thresholds.recommend(judged(gap=0.3), 0.05).sentence.startswith("No threshold is safe")
    assert thresholds.separation(judged(gap=0.3)).startswith("No threshold separates")
    assert "separates all" in thresholds.separation(judged(gap=20))


def test_too_few_pairs():
    assert thresholds.recommend(judged(gap=4, count=30), 0.05).status == "too few pairs"
    assert compare(("a", "b"), judged(4, count=10), judged(0, count=10)) is None


def test_a_lead_on_a_few_pairs_is_not_called_clear():
    models = ["minilm", "nli-deberta"]
    few = [
        (*pair, label) for pair, label in zip(load_suite("roles").pairs, ["different", "same"], strict=False)
    ]
    assert "does best, though not clearly." in core.evaluate(few, models)["verdict"]
    assert core.evaluate("roles", models)["verdict"].startswith("nli-deberta does best.")


def test_the_paired_test_finds_a_real_difference_and_no_false_one():
    assert compare(("a", "b"), judged(gap=1.2), judged(gap=1.1)).differ  # Too small for separate intervals.
    assert not compare(("a", "b"), judged(gap=1), judged(gap=1, seed=1)).differ
    assert compare(("a", "b"), judged(gap=1), judged(gap=1)).p == 1


@pytest.mark.parametrize(
    ("label", "said"),
    [("same", "false matches"), ("different", "missed matches"), ("", "No pair is labelled")],
)
def test_one_class_or_none_says_what_cannot_be_concluded(label, said):
    found = core.evaluate([("a b", "b a", label), ("c", "d", label)], "word-overlap")
    assert found["models"][0]["auc"] is None
    assert said in found["verdict"]
    json.dumps(found, allow_nan=False)


@needs_shared
@pytest.mark.parametrize(
    ("file", "count", "figures"),
    [
        ("paws/dev.tsv", 8000, {"auc": 0.6315, "average_precision": 0.5910, "triplet_accuracy": None}),
        ("stsb/sts-dev.csv", 1500, {"spearman": 0.8672}),
        ("sugarcrepe-pp/swap_att.json", 1332, {"triplet_accuracy": 0.234, "spearman": None}),
    ],
)
def test_public_files_give_their_reference_figures(file, count, figures):
    (found,) = core.evaluate(SHARED / "public" / file)["models"]
    assert found["pairs"] == count
    assert {name: found[name] for name in figures} == pytest.approx(figures, abs=0.001)


@needs_shared
def test_reported_inputs_give_their_reference_results():
    everyday = [0.9916, 0.9969, 0.9966, 0.8455, 0.7836, 0.9521, 0.9907, 0.9459, 0.9117, 0.9895]
    assert core.score(SHARED / "inputs/everyday.csv")["score"].tolist() == pytest.approx(everyday, abs=0.0005)
    assert "No threshold separates" in core.evaluate(SHARED / "inputs/everyday.csv")["verdict"]
    long = core.evaluate(SHARED / "inputs/long-tail.csv")
    assert "first 256 tokens" in " ".join(long["warnings"])
    assert [error["truncated"] for error in long["models"][0]["worst_errors"]] == [True]


def test_error_counts_hold_up_to_the_next_score():
    few = judged(gap=1, count=10)
    for row in thresholds.error_counts(few).itertuples():
        assert few.false_matches(row.threshold).value == few.false_matches(row.up_to).value == row.false / 5
