import pytest

from core.analyses.scoreboard import remedies
from tests.helpers import pairs


@pytest.mark.parametrize("view", ["Scoreboard", "Cost", "On a pair", "Repaired model"])
def test_each_view_opens_from_stored_results(view, visit, no_models):
    opened = visit("fixes", fix=view)
    assert ("Training alone" if view == "Repaired model" else "leads") in opened.answer
    assert "not measured" not in opened.html
    assert opened.figures or opened.html.count('class="card"') == len(remedies())


def test_the_scoreboard_has_all_six_remedies_with_coverage_and_second_stage(visit, no_models):
    opened = visit("fixes", rule="Strict threshold")
    assert {name[:5] for name in opened.figures[0].layout.yaxis.ticktext} == {
        "Mean ",
        *(f"§10.{n}" for n in range(1, 7)),
    }
    assert "abstains on the rest" in opened.html
    assert "reach the NLI model" in opened.html


def test_the_cascades_card_says_that_the_verifier_objected(visit, no_models):
    assert "no match: nli-deberta objects" in visit("fixes", fix="On a pair").html


def test_the_remedies_run_on_a_typed_pair_and_on_a_users_pairs(visit):
    own = pairs(("Ann paid Bo", "Bo paid Ann", "different"), ("Ann paid Bo", "Bo was paid by Ann", "same"))
    opened = visit("fixes", {"_own": own}, data="yours", fix="On a pair", a="Ann paid Bo", b="Bo paid Ann")
    assert "AUC" in opened.answer
    assert opened.html.count('class="card"') >= len(remedies()) - 1  # The parser is optional.


def test_the_repaired_model_is_a_model_like_any_other(visit, no_models):
    assert visit("app.py", model="minilm-roles").answer.startswith("Too close to call: minilm-roles")
    assert visit("map", model="minilm-roles").figures
    assert "looks inside minilm" in visit("why", model="minilm-concat").html
