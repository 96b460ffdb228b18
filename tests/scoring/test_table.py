from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.models.running import run_options, uncached
from core.pairs.suites import load_suite
from core.presentation.caveats import about_pairs
from core.scoring import get_scorer
from core.scoring.caveats import caveats
from core.scoring.table import score_table, scores_of
from tests.helpers import pairs

TEN = [0.9862, 0.9954, 0.9966, 0.9951, 0.9836, 0.9723, 0.9905, 0.9817, 0.9952, 0.9807]


def test_minilm_on_the_papers_ten_swaps_live_and_stored():
    paper = load_suite("paper")
    ten = paper.where(paper.frame["category"] == "swap")
    with uncached():
        assert scores_of(ten, "minilm").tolist() == pytest.approx(TEN, abs=0.0005)
    with run_options(live=False):
        assert scores_of(ten, "minilm").tolist() == pytest.approx(TEN, abs=0.0005)


def test_rows_come_model_by_model_in_input_order_with_duplicates_kept():
    table = score_table(pairs(("b", "a"), ("a", "a"), ("b", "a")), ["word-overlap", "minilm"])
    assert table[["model", "text_a"]].to_numpy().tolist() == [
        [m, t] for m in ("word-overlap", "minilm") for t in "bab"
    ]
    assert table["score"][4] == 1


def test_truncation_is_marked_exactly_at_the_limit_and_explained():
    table = score_table(pairs(("a " * 254, "b"), ("a " * 254 + "yes", "a " * 254 + "no")), ["minilm"])
    assert table["truncated"].tolist() == [False, True]
    assert table["score"][1] == 1
    assert table["jaccard"][1] < 1
    assert "first 256 tokens" in about_pairs(caveats(get_scorer("minilm"), table))[0]


def test_a_cross_encoder_truncates_the_two_texts_together(tiny_nli):
    assert score_table(pairs(("a " * 30, "b " * 31), ("a " * 31, "b " * 31)), [tiny_nli])[
        "truncated"
    ].tolist() == [False, True]


def test_characters_that_the_model_cannot_read_are_pointed_out():
    table = score_table(pairs(("🙂", "😡")), ["minilm"])
    assert table["score"][0] == 1
    assert "no token for some characters" in about_pairs(caveats(get_scorer("minilm"), table))[0]


def test_threads_get_their_own_scores(tiny_model):
    sets = [
        pairs(*((f"tab {tab} {'a ' * n}", f"the dog {n}") for n in range(1 + 5 * tab))) for tab in range(10)
    ]

    def afresh(data):
        with uncached():
            return scores_of(data, tiny_model)

    with ThreadPoolExecutor(10) as pool:
        together = list(pool.map(afresh, sets))
    for data, found in zip(sets, together, strict=True):
        np.testing.assert_allclose(found, afresh(data), atol=1e-5)
