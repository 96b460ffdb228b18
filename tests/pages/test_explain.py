import pytest

from core.paper.tables import TABLES
from pages.widgets.why_views import VIEWS
from tests.helpers import pairs


@pytest.mark.parametrize("suite", ["roles", "paper"])
@pytest.mark.parametrize("view", VIEWS)
def test_why_opens_from_stored_results(view, suite, visit, no_models):
    opened = visit("why", view=view, data=suite)
    assert opened.figures
    assert any(character.isdigit() for character in opened.answer)
    assert "not measured" not in opened.html


@pytest.mark.parametrize("view", list(VIEWS)[:-1])
@pytest.mark.parametrize(
    "b", ["<b>bob</b> 猫", "alice paid bob", "a " * 500], ids=["markup", "identical", "long"]
)
def test_why_on_a_typed_pair_and_a_users_set(view, b, visit, tiny_model):
    own = pairs(("the dog bit the man", "the man bit the dog", "different"))
    opened = visit("why", {"_own": own}, view=view, a="alice paid bob", b=b, model=tiny_model, data="yours")
    assert opened.answer
    assert opened.figures


def test_why_unfolds_how_far_tokens_move_in_the_suite(visit, no_models):
    moved = visit("why", {"fold-moves": True}).app.dataframe[0].value.set_index("category")
    assert moved.loc["swap", "tokens_moved"] > moved.loc["swap", "mean_moved"] > 0


def test_why_says_where_positions_cannot_be_switched_off(visit, no_models):
    assert "cannot be switched off" in visit("why", view="Controls", model="mpnet").answer
    assert "switched off give 1.0000" in visit("why", view="Controls").answer


@pytest.mark.parametrize("table", TABLES)
def test_paper_check(table, visit, no_models):
    opened = visit("paper_check", table=table)
    assert "paraphrases, holds" in opened.answer
    assert "withdrawn" in opened.html
    assert "gte-large: not measured yet" in opened.html
    shown = opened.app.dataframe[0].value
    assert set(shown[shown["model"] == "nomic"]["Ours"]) == {"not measured"}
