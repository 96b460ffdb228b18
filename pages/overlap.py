"""Overlap."""

from pages.widgets.frame import open_page

page = open_page("Overlap")  # Before the slow imports.

import pandas as pd
import streamlit as st

from core.presentation import charts, warnings
from core.presentation import overlap as words
from core.scoring import embedding_models
from core.studies import overlap
from pages.widgets import controls, output, text
from pages.widgets.kept import kept_pairs
from pages.widgets.results import Results, scored
from pages.widgets.session import session_cache

with page as top:
    with controls.row():
        name = controls.pick_model()
        suite = controls.pick_data()
        by_words = st.toggle("Words, not the model's tokens", key="words", **controls.BOUND)
        together = st.toggle("Models side by side", key="side_by_side", **controls.BOUND)
    column = "word_jaccard" if by_words else "jaccard"
    model = controls.embedder(name)
    if not (results := Results(controls.load_data(suite, 5000)).add(model)):
        st.stop()
    charted = st.container()
    text.note(words.CAPTION)
    text.warn(warnings(results.values()))
    if together:
        results.add(*embedding_models(), unasked=False)

    def _correlations(name: str) -> overlap.Correlations:
        return session_cache((results[name], column), lambda: overlap.correlations(results[name], column))

    shown = {one: result.rows for one, result in results.items()}
    for one in shown if (stars := kept_pairs()) else ():
        if kept := scored(stars, results[one].model):
            shown[one] = pd.concat([shown[one], kept.rows], ignore_index=True)
    with charted:
        output.pair_chart(charts.overlap_chart(shown, column), "overlap", list(shown.values()), wide=together)
    text.answer(top, words.answer(name, _correlations(name)))  # While the browser draws the chart.
    output.folded_table(
        "Correlations",
        "correlations",
        lambda: overlap.correlation_table({m: _correlations(m) for m in shown}),
    )
    output.folded_table("Category means", "means", lambda: overlap.category_means(results.table(), column))
    output.folded_table("Every pair's score", "scores", results.table, digits=4)
