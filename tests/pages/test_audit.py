import pytest

from pages.widgets.audit_views import VIEWS
from pages.widgets.intake import Given
from tests.helpers import pairs

ANSWERS = {
    "Real collisions": "in conflict",
    "Replay": "of the hits conflicts. With the verifier,",
    "Stress test": "of the edits that change the meaning",
    "Retrieval": "The wrong twin ranks first in",
    "Decision": "have a verifier (Guard) check each hit",
}


def given(*lines):
    return {"_given": {"texts": Given("log.txt", "\n".join(lines).encode())}}


@pytest.mark.parametrize("model", ["minilm", "e5-small"])
@pytest.mark.parametrize("view", VIEWS)
def test_the_example_opens_from_stored_results(view, model, visit, no_models):
    opened = visit("audit", check=view, model=model)
    assert ANSWERS[view] in opened.answer
    assert opened.figures
    assert not opened.messages


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "lines", [["alone"], ["<b>Ann</b> paid Bo", "<b>Bo</b> paid Ann"]], ids=["one", "markup"]
)
def test_a_users_awkward_texts(view, lines, visit):
    opened = visit("audit", given(*lines), check=view)
    assert opened.answer
    assert "<b>" not in opened.html


def test_pasted_texts_are_no_longer_called_an_example(visit):
    opened = visit("audit")
    opened.app.text_area[0].set_value("Ann paid Bo\nBo paid Ann")
    assert opened.click("Use this text").app.expander[0].label.startswith("Your texts, from what you pasted")


def test_marked_pairs_join_your_pairs(visit):
    opened = visit("audit", given("Ann paid Bo", "Bo paid Ann") | {"_pairs": pairs(("x", "y", "same"))})
    next(group for group in opened.app.get("button_group") if group.label == "Your label").set_value(
        "different"
    )
    own = opened.run().click("Take the 1 marked to Your pairs").mine.pairs
    assert own.frame[["text_a", "label"]].to_numpy().tolist() == [["x", "same"], ["Ann paid Bo", "different"]]


def test_a_typed_query_meets_the_swapped_twin(visit):
    opened = visit(
        "audit", given("The dog bit the man.", "It is raining."), check="Retrieval", query="Who bit the man?"
    )
    _preview, *rankings = opened.app.dataframe
    assert len(rankings) == 3
    assert set(rankings[0].value["text"]) >= {"The dog bit the man.", "The man bit the dog."}


def test_the_same_edits_are_buttons_on_try_a_pair(visit):
    opened = visit("try_a_pair", a="Convert 80 pesos to yen.").click("Reverse the direction")
    assert opened.app.text_input(key="b").value == "Convert 80 yen to pesos."
