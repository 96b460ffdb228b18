"""Map."""

from pages.widgets.frame import open_page

page = open_page("Map")  # Before the slow imports.

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.analyses import projection
from core.figures.distributions import spreads
from core.figures.sentence_map import sentence_map
from core.pairs.pair_set import kinds
from core.scoring.scorer import distinct_texts
from pages.widgets import controls, output, text
from pages.widgets.controls import BOUND
from pages.widgets.kept import KEPT, kept_pairs
from pages.widgets.results import Results, scored
from pages.widgets.work import attempt

DEFAULTS = projection.Settings()

with page as top:
    with (bar := controls.row()):
        model = controls.pick_model()
        suite = controls.pick_data()
    spec = controls.embedding_spec(model)
    data = controls.load_data(suite, projection.MOST_PAIRS)
    results = Results(data).add(spec)
    if not results.tables:
        st.stop()
    rows, judged = results.tables[model], results.judged[model]
    anchors = rows.loc[rows["family"] != "", "text_a"].unique().tolist()

    def named(key: str) -> dict[str, Any]:
        """The user's own sentences and categories stay out of the URL."""
        return {"key": f"own-{key}"} if suite == controls.OWN else {"key": key, **BOUND}

    with bar:
        family = st.selectbox("Zoom in on a family", anchors, None, disabled=not anchors, **named("family"))
        method = st.segmented_control(
            "Method", ["UMAP", "PCA"], default="UMAP", required=True, key="method", **BOUND
        )
        with st.popover("Filter and tune"):
            hidden = st.multiselect("Hide categories", judged.categories(), **named("hide"))
            off = method == "PCA"
            neighbours = st.slider(
                "Neighbours", 2, 100, DEFAULTS.neighbours, key="neighbours", disabled=off, **BOUND
            )
            distance = st.slider(
                "Least distance", 0.0, 0.95, DEFAULTS.distance, 0.05, key="distance", disabled=off, **BOUND
            )

    settings = projection.Settings(str(method), neighbours, round(distance, 2))
    texts, index = distinct_texts(data.pairs)
    points = attempt(spec, (data.digest, settings), lambda: projection.layout(spec, texts, settings))
    if points is None:
        st.stop()
    starts, ends = points[index[:, 0]], points[index[:, 1]]
    text.answer(top, projection.headline(judged, starts, ends))

    if (stars := kept_pairs()) and (kept := scored(stars, spec)):
        added = [sentence for pair in stars.pairs for sentence in pair]
        place = partial(projection.place, spec, texts, points, added)
        placed = attempt(spec, (data.digest, settings, *added), place, subject=KEPT)
        if placed is not None:
            rows = pd.concat([rows, kept[0]], ignore_index=True)
            starts, ends = np.vstack([starts, placed[::2]]), np.vstack([ends, placed[1::2]])
    shown = (~kinds(rows).isin(hidden) & ((rows["text_a"] == family) if family else True)).to_numpy()
    if not shown.any():
        st.info("Every category is hidden.")
        st.stop()
    visible = rows[shown]
    if method == "UMAP" and len(texts) < projection.FEWEST_FOR_UMAP:
        text.line(f"UMAP needs {projection.FEWEST_FOR_UMAP} different sentences, so this map is by PCA.")
    kind = kinds(visible).to_numpy()
    categories = list(dict.fromkeys(name for name in [*judged.categories(), "kept"] if name in kind))
    distances = [("<b>True cosine distance</b>", 1 - visible["score"].to_numpy())]
    plane = sentence_map(visible, starts[shown], ends[shown], named=bool(family))
    boxes = spreads(distances, kind, categories, "1 − cosine", 440)
    mapped, measured = st.columns([2, 1.1])
    with mapped:
        output.chart(plane, "map")
    with measured:
        output.chart(boxes, "distances")
    text.note(
        "A line joins the two sentences of a pair. UMAP pulls any near pair together, paraphrases too, so "
        "read distances on the right. Sentences on one spot share a marker: zoom in on their family to part "
        "them. Kept pairs are placed among their nearest neighbours, and the map holds still."
    )

    def places() -> pd.DataFrame:
        where = pd.DataFrame(np.hstack([starts, ends]), columns=["x_a", "y_a", "x_b", "y_b"])
        return pd.concat([rows[["text_a", "text_b", "category", "label", "score"]], where], axis=1)[shown]

    if family:
        output.table(places(), "map", column_order=["category", "text_b", "label", "score"])
    else:
        output.folded_table("Every pair's place", "map", places)
