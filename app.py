"""The paradox: the first page. Run it with `streamlit run app.py`."""

from pages.widgets.frame import open_page

page = open_page("The paradox")  # Before the slow imports.

import streamlit as st

from core.analyses import paradox
from core.figures.distributions import by_model
from core.figures.style import BAD, GOOD, colour
from core.models.registry import of_method
from core.pairs.suites import load_suite
from core.pairs.words import mark_differences
from core.scoring.caveats import caveats
from pages.widgets import controls, output, text
from pages.widgets.results import Results, scored
from pages.widgets.session import remembered

SHOWN = {
    "swap": "Swap: another meaning",
    "paraphrase": "Paraphrase: the same meaning",
    "unrelated": "Unrelated",
}

with page as top:
    roles = load_suite("roles")
    anchors = remembered("anchors", lambda: roles.frame.query("category == 'swap'")["text_a"].tolist())
    with controls.row():
        anchor = st.selectbox("A bundled example", anchors, key="sentence", **controls.BOUND)
        model = controls.pick_model()
        suite = controls.pick_data()
    spec = controls.embedding_spec(model)
    family = remembered(
        ("family", anchor),
        lambda: roles.where((roles.frame["text_a"] == anchor) & roles.frame["category"].isin(SHOWN)),
    )
    if example := scored(family, spec):
        text.cards(
            text.Card(
                SHOWN[row.category],
                f"{row.score:.3f}",
                accent=colour(row.category),
                quote=mark_differences(anchor, row.text_b)[1]
                if row.category == "swap"
                else [(row.text_b, "")],
            )
            for row in example[0].itertuples()
        )
    results = Results(controls.load_data(suite, 5000))
    if not example or not results.add(spec).judged:
        st.stop()
    judged = results.judged[model]
    text.answer(top, remembered(("paradox", judged), lambda: paradox.headline(model, judged)))

    charted, counted = st.columns([3.3, 1])
    with counted:
        threshold = controls.pick_threshold()
        text.cards(
            [
                text.rate_card(f"False matches, {model}", judged.false_matches(threshold), BAD),
                text.rate_card(f"Missed matches, {model}", judged.missed_matches(threshold), GOOD),
            ]
        )
    text.note(
        "Cosine by category, on an axis stretched near 1: the marker is the median, the box the middle half, "
        "and the line all pairs. In the shaded part a pair counts as a match. A false match is a different "
        "meaning there, and a missed match is the same meaning outside it. Brackets and ranges are 95% "
        "intervals."
    )
    text.warn(caveats(spec, results.tables[model]))
    results.add(*(one for one in of_method("bi-encoder") if not one.remedy), unasked=False)
    with charted:
        output.chart(by_model(results.judged, threshold), "paradox", wide=True)
    output.folded_table(
        "Both errors, for each model", "errors", lambda: paradox.error_rates(results.judged, threshold)
    )
    output.folded_table("Every pair's score", "scores", results.table, digits=4)
