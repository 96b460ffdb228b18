import pytest

from core.studies.remedies import remedies
from tests.helpers import pairs


@pytest.mark.parametrize("view", ["Scoreboard", "Cost", "On a pair", "Repaired model"])
def test_each_view_opens_from_stored_results(view, visit, no_models):
    opened = visit("fixes", fix=view)
    assert {"Repaired model": "After training", "On a pair": "call this pair"}.get(
        view, "leads"
    ) in opened.answer
    assert "not measured" not in opened.html
    assert opened.figures or opened.html.count('class="card"') == len(remedies())


def test_the_scoreboard_has_all_six_remedies_with_coverage_and_second_stage(visit, no_models):
    opened = visit("fixes", rule="Strict threshold")
    bars, grid = opened.figures
    assert list(bars.data[0].x) == sorted(bars.data[0].x, reverse=True)
    assert len(bars.data[0].x) == len(grid.layout.yaxis.ticktext) == len(remedies())
    assert {model.spec.remedy[:5] for model in remedies()} == {"", *(f"§10.{n}" for n in range(1, 7))}
    assert len(visit("fixes").figures) == 1
    assert "abstains on the rest" in opened.html
    assert "reach the verifier" in opened.html


def test_the_cascades_card_says_that_the_verifier_objected(visit, no_models):
    assert "no match: Guard objects" in visit("fixes", fix="On a pair").html


def test_the_remedies_run_on_a_typed_pair_and_on_a_users_pairs(visit):
    own = pairs(("Ann paid Bo", "Bo paid Ann", "different"), ("Ann paid Bo", "Bo was paid by Ann", "same"))
    opened = visit("fixes", {"_pairs": own}, data="yours", fix="On a pair", a="Ann paid Bo", b="Bo paid Ann")
    assert "methods call this pair a match" in opened.answer
    assert "no remedy clearly beats plain MiniLM" in visit("fixes", {"_pairs": own}, data="yours").answer
    assert opened.html.count('class="card"') == len(remedies())


def test_the_repaired_model_is_a_model_like_any_other(visit, no_models):
    assert visit("app.py", model="minilm-roles-2").answer.startswith(
        "No. The embedding model MiniLM, repaired"
    )
    assert visit("map", model="minilm-roles-2").figures
    assert "looks inside MiniLM" in visit("why", model="minilm-concat").html


def test_the_strict_threshold_lets_no_more_through_than_the_usual(visit, no_models):
    usual, strict = (
        visit("fixes", {"fold-scoreboard": True}, rule=rule).app.dataframe[0].value.set_index("model")
        for rule in ("Usual threshold", "Strict threshold")
    )
    assert (strict["threshold"] >= usual["threshold"]).all()
    assert strict.loc["minilm", "swap_rejected"] > usual.loc["minilm", "swap_rejected"]
    assert usual.loc[["minilm", "minilm-roles-2", "minilm-cls"], "ms_per_pair"].nunique() == 1


def test_every_remedy_scores_a_typed_pair_out_of_the_box(visit):
    opened = visit("fixes", fix="On a pair", a="Ann paid Cy", b="Cy paid Ann")
    assert opened.answer.endswith("of 10 methods call this pair a match.")
    assert "Run" not in [button.label for button in opened.app.button]
