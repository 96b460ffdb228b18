import pytest
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

import core
from core.pairs.suites import SUITES, load_suite
from tests.helpers import pairs

DATA_PAGES = ["app.py", "overlap", "map", "cross_encoders"]
MARKUP = ("**bold** $5 or $6 :red[x]", "<b>tag</b> ![i](x.png)")


def expected_figure(page, rows):
    """What the answer must say, worked out from the score table with other libraries."""
    swaps = rows[rows["category"] == "swap"]
    if page == "cross_encoders":
        rows = rows[(rows["category"] == "swap") | (rows["label"] == "same")]
        return f"relevance ({roc_auc_score(rows['label'] == 'same', rows['score']):.2f})"
    return {
        "app.py": f"scores swaps {swaps['score'].mean():.3f} on average",
        "overlap": f"word overlap at {spearmanr(rows['jaccard'], rows['score'])[0]:.2f} (",
        "map": f"true cosine distance of {1 - swaps['score'].median():.3f};",
    }[page]


@pytest.mark.parametrize("suite", SUITES)
@pytest.mark.parametrize("page", DATA_PAGES)
def test_pages_open_from_stored_results(page, suite, visit, no_models):
    opened = visit(page, data=suite, model="mpnet")
    rows = core.score(suite, "ms-marco" if page == "cross_encoders" else "mpnet")
    assert opened.figures
    assert expected_figure(page, rows) in opened.answer
    assert not opened.messages


def test_the_threshold_trades_one_error_for_the_other(visit, no_models):
    opened = visit("app.py")
    assert opened.answer.startswith("Yes")
    assert opened.app.slider(key="threshold").value == 0.85
    opened.app.slider(key="threshold").set_value(1.0)
    assert 'Missed matches, minilm</div><div><div class="value">100%' in opened.run().html


def test_a_model_that_cannot_be_downloaded_stays_listed_and_the_page_goes_on(visit, no_models):
    opened = visit("app.py")
    assert "bge-large: not measured yet. 1,340 MB to download" in opened.html
    opened.click("Run")
    assert "BAAI/bge-large-en-v1.5 cannot be downloaded" in opened.messages
    assert "bge-large: not measured yet" in opened.html
    assert opened.figures


def test_a_folder_can_be_named_as_the_model(visit, tiny_model):
    assert tiny_model in visit("overlap", model=tiny_model, data="paper").answer


def test_a_link_to_pairs_that_are_gone_says_so(visit, no_models):
    assert "These are bundled pairs" in visit("overlap", data="yours").app.toast[0].value
    assert not visit("overlap", data="paper").app.toast


def test_a_bad_model_name_gets_a_message(visit):
    assert "not a registry name" in visit("map", model="<b>nope").messages


def test_overlap_side_by_side_and_by_words(visit, no_models):
    opened = visit("overlap", side_by_side="true", words="true", data="paper")
    assert len({trace.xaxis for trace in opened.figures[0].data}) >= 5
    swaps = next(trace for trace in opened.figures[0].data if trace.name == "Swap")
    assert len(set(swaps.x)) == 10


def test_the_map_zooms_in_on_a_family_and_filters(visit, no_models):
    opened = visit("map", family=load_suite("roles").pairs[0][0], method="PCA", hide="unrelated")
    assert len(opened.app.dataframe[0].value) == 5


def test_the_map_has_every_line_and_names_the_sentences_that_share_a_marker(visit, no_models):
    roles = load_suite("roles")
    (whole, _), (zoomed, _) = visit("map").figures, visit("map", family=roles.pairs[0][0]).figures
    assert sum(shape.path.count("M") for shape in whole.layout.shapes) == len(roles)
    texts = [text for trace in whole.data[1:] for text in trace.hovertext]
    named = sum(text.partition("On the same spot")[2].count(";") + 1 for text in texts if "same spot" in text)
    assert named
    assert len(texts) + named == len(roles)
    assert [len(trace.x) for trace in zoomed.data] == [1] * 7


def test_cross_encoders_open_on_the_scores_of_unlabelled_pairs(visit, no_models):
    own = pairs(*load_suite("paper").pairs[:3])
    (figure,) = visit("cross_encoders", {"_pairs": own}, data="yours", compare="Overall").figures
    assert [len(trace.x) for trace in figure.data] == [3]


@pytest.mark.parametrize("view", ["Overall", "Pair by pair", "Errors", "Cost"])
def test_each_view_of_the_cross_encoders(view, visit, no_models):
    opened = visit("cross_encoders", compare=view)
    assert opened.figures or len(opened.app.dataframe[0].value)
    assert "NLI" in opened.answer.partition(";")[0]
    assert "fooled" in opened.answer


@pytest.mark.parametrize("page", DATA_PAGES)
@pytest.mark.parametrize(
    "rows",
    [[("one", "one")], [(*MARKUP, "same", "<i>kind</i>"), (*MARKUP, "different", "<i>kind</i>")]],
    ids=["one identical pair", "markup"],
)
def test_a_users_awkward_pairs(page, rows, visit):
    opened = visit(page, {"_pairs": pairs(*rows)}, data="yours")
    assert opened.answer
    assert not any(
        tag in figure.to_json(engine="json")
        for figure in opened.figures
        for tag in ("\\u003ci\\u003e", "\\u003cb\\u003etag")
    )
    assert "<i>" not in opened.html


def test_every_error_of_a_cross_encoder_is_listed(visit, no_models):
    rows = core.score("roles", "nli-deberta")
    errors = ((rows["score"] >= 0.5) != (rows["label"] == "same")).sum()
    opened = visit("cross_encoders", compare="Errors")
    assert len(opened.app.dataframe[0].value) == errors > 40
    assert f"errs on {errors} of" in opened.html


def test_a_model_with_one_direction_shows_none(visit, no_models):
    (figure,) = visit("cross_encoders", compare="Pair by pair", against="cascade").figures
    hovers = [text for trace in figure.data for text in trace.hovertext]
    assert any("A→B 0." in text for text in hovers)
    assert not any("A→B nan" in text for text in hovers)


def test_models_of_one_architecture_show_one_cost(visit, no_models):
    (figure,) = visit("cross_encoders", compare="Cost").figures
    costs = dict(zip(figure.layout.yaxis.ticktext, figure.data[0].x, strict=True))
    assert costs["stsb-distilroberta (STS)"] == costs["nli-minilm (NLI)"] < costs["stsb-roberta-large (STS)"]
