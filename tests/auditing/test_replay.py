import json
import random

import pytest

import core
from core.auditing import replay
from core.scoring import get_scorer
from tests.helpers import SHARED, needs_shared

LOG = [
    ("Buses from Ghent to Lille", "out"),
    ("Buses from Lille to Ghent", "back"),
    ("How can I reset my password?", "password"),
    ("How do I reset my password?", "Password."),
    ("Buses from Lille to Ghent", "back"),
    ("Is the pool heated?", ""),
    ("Is the pool heated?", "pool"),
]


def write(folder, rows, separator=","):
    lines = (f"{text}{separator}{group}\n" for text, group in [("query", "intent"), *rows])
    (folder / "log.csv").write_text("".join(lines), encoding="utf-8")
    return folder / "log.csv"


def rates(found, threshold, verified):
    (row,) = (r for r in found["replay"] if (r["threshold"], r["verified"]) == (threshold, verified))
    return row["hit_rate"], row["wrong_rate"]


def is_hit(found):
    scope = {}
    exec(found["decision"]["recommendation"]["code"].replace("swaplens.core", "core"), scope)
    return scope["is_hit"]


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_hit_is_not_stored_and_one_that_the_verifier_stops_is(separator, swaplens, tmp_path):
    log = write(tmp_path, LOG, separator)
    run = swaplens("audit", log, "--group", "Intent", "--threshold", 0.91, "--json")
    found = json.loads(run.out)
    assert rates(found, 0.91, False) == pytest.approx((4 / 7, 2 / 3))
    assert rates(found, 0.91, True) == pytest.approx((3 / 7, 0))
    assert "1 text with no group" in run.err


def test_it_agrees_with_a_plain_loop(tiny_model, tiny_nli, tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "TILE", 4)
    draw = random.Random(0)
    words = ["dog", "cat", "man", "saw", "bit", "the"]
    rows = [(" ".join(draw.choices(words, k=3)), draw.choice("xyz")) for _ in range(120)]
    found = core.audit(write(tmp_path, rows), tiny_model, threshold=0.93, verifier=tiny_nli, group="intent")
    vectors = get_scorer(tiny_model).vectors([text for text, _ in rows])
    cosines = vectors @ vectors.T
    for threshold, verified in [(0.93, False), (0.975, False), (0.93, True)]:
        stored, wrong = [], []
        for at, (text, group) in enumerate(rows):
            best = max(stored, key=cosines[at].__getitem__, default=None)
            hit = best is not None and cosines[at, best] >= threshold
            if hit and (not verified or core.verify([(text, rows[best][0])], tiny_nli) == ["same"]):
                wrong.append(group != rows[best][1])
            else:
                stored.append(at)
        assert 10 < len(wrong) < 115
        assert rates(found, threshold, verified) == pytest.approx((len(wrong) / 120, sum(wrong) / len(wrong)))


def test_hits_past_the_budget_get_no_verified_row_and_it_is_said(swaplens, tmp_path):
    arguments = ("audit", write(tmp_path, LOG), "--group", "intent", "--budget", 0)
    rows = json.loads(swaplens(*arguments, "--json").out)["replay"]
    assert [row["verified"] for row in rows if row["threshold"] == 0.85] == [False]
    assert "hits at this threshold were not verified" in swaplens(*arguments).out


@pytest.mark.parametrize(
    ("source", "group", "cause"),
    [
        ("log.csv", "topic", "no column “topic”"),
        ("log.csv", "query", "holds the texts"),
        ("example", "intent", "no columns"),
        ("blank", "intent", "empty"),
    ],
)
def test_groups_that_are_not_there(source, group, cause, swaplens, tmp_path, no_models):
    log = write(tmp_path, [(text, "" if source == "blank" else named) for text, named in LOG])
    run = swaplens("audit", "example" if source == "example" else log, "--group", group)
    assert run.code == 2
    assert cause in run.err


def test_doubtful_hits_get_the_verifier_and_its_code_stops_a_swap():
    found = core.audit([text for text, _ in LOG], threshold=0.9)
    advised = found["decision"]["recommendation"]
    assert (advised["threshold"], advised["verify"]) == (0.9, True)
    assert [is_hit(found)(LOG[at][0], LOG[at + 1][0]) for at in (0, 1, 2)] == [False, False, True]
    assert "swapped twin ranks first" in found["decision"]["sentence"]


def test_texts_that_the_verifier_cannot_read_get_exact_repeats_only():
    found = core.audit(["怎么洗衣服", "怎么换灯泡", "怎么买车票"])
    assert found["decision"]["recommendation"]["action"] == "Serve only exact repeats."
    assert not is_hit(found)("怎么洗衣服", "怎么换灯泡")


@needs_shared
def test_a_real_log_gives_its_reference_figures(swaplens):
    log = SHARED / "public/clinc/log.csv"
    run = swaplens("audit", log, "--group", "intent", "--threshold", 0.9, "--budget", 0, "--json")
    found = json.loads(run.out)
    expected = {0.8: (0.411, 0.023), 0.85: (0.322, 0.012), 0.9: (0.211, 0.006), 0.95: (0.09, 0.002)}
    for threshold, figures in expected.items():
        assert rates(found, threshold, False) == pytest.approx(figures, abs=0.0006)
    assert found["decision"]["recommendation"]["action"] == "Use a threshold of 0.9, with no verifier."


def test_a_short_log_with_wrong_hits_gets_the_verifier_and_no_promise(tmp_path):
    advised = core.audit(write(tmp_path, LOG), threshold=0.9, group="intent")["decision"]["recommendation"]
    assert advised["verify"]
    assert "too few hits to promise 5%" in advised["reason"]
    assert "with no verifier, 57% of queries hit, and 67%" in advised["reason"]
