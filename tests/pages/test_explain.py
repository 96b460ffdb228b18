import numpy as np
import pytest

import core
from core.presentation.paper import TABLES
from pages.widgets.why_views import VIEWS
from tests.helpers import pairs

ANSWERS = {
    "Primer": "are 10° apart, which scores 0.99",
    "Tokens": "their mean moves by 0.014",
    "Layers": "at the input and 0.98",
    "Theorem": "For swaps, the perturbation is 0.0",
    "Controls": "positions switched off give 1.0000, and the model as it is gives 0.98",
    "Length": "For swaps, the cosine goes from 0.9",
    "Probe": "Some of the roles survive pooling",
}


@pytest.mark.parametrize("suite", ["roles", "paper"])
@pytest.mark.parametrize("view", VIEWS)
def test_why_opens_from_stored_results(view, suite, visit, no_models):
    opened = visit("why", view=view, data=suite)
    assert opened.figures
    assert ANSWERS[view] in opened.answer
    assert "not measured" not in opened.html


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "Probe"])
@pytest.mark.parametrize(
    "b", ["<b>bob</b> 猫", "alice paid bob", "a " * 500], ids=["markup", "identical", "long"]
)
def test_why_on_a_typed_pair_and_a_users_set(view, b, visit, tiny_model):
    own = pairs(("the dog bit the man", "the man bit the dog", "different"))
    opened = visit("why", {"_pairs": own}, view=view, a="alice paid bob", b=b, model=tiny_model, data="yours")
    assert opened.answer
    assert opened.figures


def test_why_unfolds_how_far_tokens_move_in_the_suite(visit, no_models):
    moved = visit("why", {"fold-moves": True}, view="Tokens").app.dataframe[0].value.set_index("category")
    assert moved.loc["swap", "tokens_moved"] > moved.loc["swap", "mean_moved"] > 0


def test_why_says_where_positions_cannot_be_switched_off(visit, no_models):
    assert "cannot be switched off" in visit("why", view="Controls", model="mpnet").answer
    assert "switched off give 1.0000" in visit("why", view="Controls").answer


@pytest.mark.parametrize("table", TABLES)
def test_paper_check(table, visit, no_models):
    opened = visit("paper_check", table=table)
    assert "paraphrases, holds" in opened.answer
    assert "withdrawn" in opened.html
    assert "GTE large: not measured yet" in opened.html
    shown = opened.app.dataframe[0].value
    assert set(shown[shown["model"] == "nomic"]["Ours"]) == {"not measured"}


@pytest.mark.parametrize("view", ["Layers", "Theorem", "Controls", "Length"])
def test_a_typed_pair_is_what_the_answer_speaks_of(view, visit):
    assert "For this pair" in visit("why", view=view, a="Ann paid Bo", b="Bo paid Ann").plain_answer


def test_a_typed_pair_that_the_theorem_leaves_out_is_named(visit):
    assert "Your pair is not drawn" in visit("why", view="Theorem", a="Ann paid Bo", b="It rains").messages


def test_with_no_positions_unrelated_sentences_stay_apart(visit):
    answer = visit("why", view="Controls", a="The ferry leaves at dawn.", b="Knead the dough well.").answer
    assert float(answer.partition("switched off give ")[2].partition(",")[0]) < 0.4


def test_the_answer_on_tokens_counts_those_that_are_not_drawn(visit):
    start = "The report goes on and on. " * 10
    opened = visit("why", view="Tokens", a=f"{start}Ann paid Bo", b=f"{start}It rains today")
    largest = float(opened.answer.partition("does so by ")[2].split(". ")[0])
    assert largest > 2 * max(opened.figures[1].data[0].x)


def test_a_claim_that_differs_is_not_called_reproduced(visit, no_models):
    assert "reproduced" not in visit("paper_check", verdict="Differs").html.lower()


def test_each_claim_that_differs_has_a_likely_cause_and_no_other_has(visit, no_models):
    differing, holding = (visit("paper_check", verdict=name).html for name in ("Differs", "Holds"))
    assert differing.count("Likely cause:") == differing.count('class="differs"') == 4
    assert "Likely cause:" not in holding


def test_the_primer_swaps_a_typed_sentence_and_its_average_stays_put(visit):
    opened = visit("why", a="Cats chase mice.", b="It rains.")
    apart = float(opened.plain_answer.partition("are ")[2].rpartition("are ")[2].partition("°")[0])
    opened.click("Swap: make B from A")
    first, second, *_ = (figure := opened.figures[0]).data
    assert figure.layout.yaxis2.ticktext[1:4] == ("mice", "chase", "cats")
    np.testing.assert_allclose(first.z[-1], np.mean(first.z[:-2], axis=0), atol=0.011)
    assert np.corrcoef(first.z[-1], second.z[-1])[0, 1] > 0.95
    score = core.score([("Cats chase mice.", "Mice chase cats.")])["score"][0]
    assert f"{np.degrees(np.arccos(score)):.0f}° apart, which scores {score:.2f}" in opened.plain_answer
    assert apart > 60
