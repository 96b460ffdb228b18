"""Map."""

from pages.widgets.frame import open_page

page = open_page("Map")  # Before the slow imports.

from functools import partial
from typing import Any

import streamlit as st

from core.presentation import charts
from core.presentation import map as words
from core.studies import map as study
from pages.widgets import controls, output, text
from pages.widgets.controls import BOUND
from pages.widgets.kept import KEPT, kept_pairs
from pages.widgets.results import scored
from pages.widgets.work import attempt

DEFAULTS = study.Settings()

with page as top:
    with (bar := controls.row()):
        name = controls.pick_model()
        suite = controls.pick_data()
    model = controls.embedder(name)
    if not (result := scored(controls.load_data(suite, study.MOST_PAIRS), model)):
        st.stop()
    anchors = result.rows.loc[result.rows["family"] != "", "text_a"].unique().tolist()

    def _keyed(key: str) -> dict[str, Any]:
        """The user's own sentences and categories stay out of the URL."""
        return {"key": f"own-{key}"} if suite == controls.OWN else {"key": key, **BOUND}

    with bar:
        family = st.selectbox("Zoom in on a family", anchors, None, disabled=not anchors, **_keyed("family"))
        method = st.segmented_control(
            "Method", ["UMAP", "PCA"], default="UMAP", required=True, key="method", **BOUND
        )
        with st.popover("Filter and tune"):
            hidden = st.multiselect("Hide categories", result.categories(), **_keyed("hide"))
            off = method == "PCA"
            neighbours = st.slider(
                "Neighbours", 2, 100, DEFAULTS.neighbours, key="neighbours", disabled=off, **BOUND
            )
            distance = st.slider(
                "Least distance", 0.0, 0.95, DEFAULTS.distance, 0.05, key="distance", disabled=off, **BOUND
            )

    settings = study.Settings(str(method), neighbours, round(distance, 2))
    key = result.data.digest, settings
    if not (whole := attempt(model, key, partial(study.project, result, settings))):
        st.stop()
    text.answer(top, words.answer(whole.gaps()))
    if (stars := kept_pairs()) and (kept := scored(stars, model)):
        whole = attempt(model, (*key, stars.digest), partial(whole.plus, kept), subject=KEPT) or whole
    if (shown := whole.showing(family, hidden)).rows.empty:
        st.info("Every category is hidden.")
        st.stop()
    if method == "UMAP" and len(whole.texts) < study.FEWEST_FOR_UMAP:
        text.line(words.TOO_FEW)
    plane, boxes = charts.sentence_map(shown, named=bool(family)), charts.true_distances(shown)
    mapped, measured = st.columns([2, 1.1])
    with mapped:
        output.chart(plane, "map")
    with measured:
        output.chart(boxes, "distances")
    text.note(words.CAPTION)
    if family:
        output.table(shown.table(), "map", column_order=["category", "text_b", "label", "score"])
    else:
        output.folded_table("Every pair's place", "map", shown.table)
