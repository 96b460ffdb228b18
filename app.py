"""The paradox: the first page. Run it with `streamlit run app.py`."""

from pages.widgets.frame import open_page

page = open_page("The paradox")  # Before the slow imports.

import streamlit as st

from core.presentation import charts, warnings
from core.presentation import paradox as words
from core.studies import paradox
from pages.widgets import controls, output, text
from pages.widgets.results import Results, scored
from pages.widgets.session import session_cache

with page as top:
    with controls.row():
        anchor = st.selectbox("A bundled example", paradox.anchors(), key="sentence", **controls.BOUND)
        name = controls.pick_model()
        suite = controls.pick_data()
    model = controls.embedder(name)
    if example := scored(paradox.example(anchor), model):
        text.cards(words.example_cards(example))
    results = Results(controls.load_data(suite, 5000))
    if not example or not results.add(model):
        st.stop()
    result = results[name]
    text.answer(top, words.answer(name, session_cache(("paradox", result), lambda: paradox.measure(result))))

    charted, counted = st.columns([3.3, 1])
    with counted:
        threshold = controls.pick_threshold()
        text.cards(words.error_cards(result, threshold))
    text.note(words.CAPTION)
    text.warn(warnings([result]))
    results.add(*paradox.compared_models(), unasked=False)
    with charted:
        output.chart(charts.by_model(results.values(), threshold), "paradox", wide=True)
    output.folded_table(
        "Both errors, for each model", "errors", lambda: paradox.error_rates(results.values(), threshold)
    )
    output.folded_table("Every pair's score", "scores", results.table, digits=4)
