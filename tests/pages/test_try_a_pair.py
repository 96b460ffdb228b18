import pytest


def test_the_default_pair_needs_no_model(visit, no_models):
    opened = visit("try_a_pair")
    assert "minilm (0.986)" in opened.answer
    assert "A→B" in opened.html
    assert opened.figures


def test_a_typed_pair_gets_real_scores(visit):
    opened = visit("try_a_pair", a="Convert 80 pesos to yen.", b="Convert 80 yen to pesos.")
    assert "minilm (0.992)" in opened.answer
    assert '<mark class="moved">pesos</mark>' in opened.html


def test_offline_a_typed_pair_says_what_is_missing(visit, no_models):
    opened = visit("try_a_pair", a="Something new")
    assert "all-MiniLM-L6-v2 cannot be downloaded" in opened.messages
    assert opened.figures


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("   ", "x", "Type two sentences"),
        ("same text", "same text", "identical"),
        ("word " * 3000 + "yes", "word " * 3000 + "no", "first 256 tokens"),
        ("x" * 20_001, "y", "The limit is 20,000"),
        ("猫が犬を追いかけた", "ஒரு 🙂", "no token for some characters"),
        ("**bold** $5", "<img src=x>", "&lt;"),
    ],
    ids=["empty", "identical", "long", "too long", "non-Latin", "markup"],
)
def test_awkward_input(a, b, expected, visit):
    opened = visit("try_a_pair", a=a, b=b)
    assert expected in opened.html + opened.messages
    assert "<img" not in opened.html


def test_picking_two_words_makes_their_swap(visit):
    opened = visit("try_a_pair", a="Ann paid Bo twice")
    opened.app.selectbox[0].set_value("Ann")
    opened.app.selectbox[1].set_value("Bo")
    assert opened.run().click("Make it B").app.text_input(key="b").value == "Bo paid Ann twice"


def test_a_third_sentence_asks_which_is_closer(visit):
    opened = visit("try_a_pair", c="YouTube was bought by Google", bi="minilm", cross="nli-deberta")
    assert "B is closer to A for minilm. C is closer to A for nli-deberta." in opened.html


@pytest.mark.parametrize("page", ["overlap", "map"])
def test_a_kept_pair_appears_on_other_pages(page, visit):
    opened = visit("try_a_pair", a="Ann paid Bo", b="Bo paid Ann").click("Keep this pair")
    assert set(opened.app.dataframe[0].value["text_a"]) == {"Ann paid Bo"}
    (kept,) = [trace for trace in opened.go(page).figures[0].data if trace.name == "Kept by you"]
    assert "Ann paid Bo" in kept.hovertext[0]
