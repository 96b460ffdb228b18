"""Overlap."""

from pages.widgets.frame import open_page

page = open_page("Overlap")  # Before the slow imports.

import pandas as pd
import streamlit as st

from core.analyses import overlap
from core.figures.pair_points import overlap_chart
from core.models.registry import of_method
from core.scoring.caveats import caveats
from pages.widgets import controls, output, session, text
from pages.widgets.kept import kept_pairs
from pages.widgets.results import Results, scored

with page as top:
    with controls.row():
        model = controls.pick_model()
        suite = controls.pick_data()
        by_words = st.toggle("Words, not the model's tokens", key="words", **controls.BOUND)
        together = st.toggle("Models side by side", key="side_by_side", **controls.BOUND)
    column = "word_jaccard" if by_words else "jaccard"
    spec = controls.embedding_spec(model)
    results = Results(controls.load_data(suite, 5000)).add(spec)
    if not results.tables:
        st.stop()
    charted = st.container()
    text.note(
        "A point is a pair: hover to read it, or click to open it. Large markers are category means. Pairs "
        "with the same words are spread out over the shaded band. Brackets are 95% intervals."
    )
    text.warn(caveats(spec, results.tables[model]))
    if together:
        results.add(*of_method("bi-encoder"), unasked=False)

    def correlations(name: str) -> overlap.Correlations:
        return session.remembered(
            ("correlations", results.judged[name], column),
            lambda: overlap.correlations(results.tables[name], column, results.judged[name]),
        )

    shown = dict(results.tables)
    for name in shown if (stars := kept_pairs()) else ():
        if kept := scored(stars, results.specs[name]):
            shown[name] = pd.concat([shown[name], kept[0]], ignore_index=True)
    with charted:
        output.pair_chart(overlap_chart(shown, column), "overlap", list(shown.values()), wide=together)
    text.answer(top, overlap.headline(model, correlations(model)))  # While the browser draws the chart.
    output.folded_table(
        "Correlations", "correlations", lambda: overlap.correlation_table({m: correlations(m) for m in shown})
    )
    output.folded_table("Category means", "means", lambda: overlap.category_means(results.table(), column))
    output.folded_table("Every pair's score", "scores", results.table, digits=4)
