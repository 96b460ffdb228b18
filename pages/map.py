"""Map."""

from pages.widgets.frame import open_page

page = open_page("Map")  # Before the slow imports.

from functools import partial

import pandas as pd
import streamlit as st

from core.models import DEFAULT_MODEL, REPAIRED_MODEL
from core.presentation import charts, warnings
from core.presentation import map as words
from core.studies import examples
from core.studies import map as study
from pages.widgets import controls, output, text
from pages.widgets.controls import BOUND
from pages.widgets.results import Results, scored
from pages.widgets.room_pairs import ROOM, room_pairs
from pages.widgets.session import session_cache
from pages.widgets.work import attempt

DEFAULTS = study.Settings()
FAMILIES = 4

with page as top:
    charted = st.container()
    with (switches := st.container(horizontal=True, vertical_alignment="center")):
        repair = st.container(width="content")
        everything = st.toggle("All the families", key="all", **BOUND)
    with (bar := controls.row()):
        model, suite = controls.pick_model_and_data()
    if repair.toggle(
        "The repaired model",
        key="repaired",
        help=words.REPAIRED,
        disabled=model.name != DEFAULT_MODEL,
        **BOUND,
    ):
        model = controls.embedder(REPAIRED_MODEL) if model.name == DEFAULT_MODEL else model
    data = controls.load_data(suite, study.MOST_PAIRS)
    if not (result := scored(data, model)):
        st.stop()
    with bar:
        anchor = controls.pick_example("Family", "family", result, suite)
    with switches, st.popover("Filter and tune"):
        method = st.segmented_control(
            "Method", ["UMAP", "PCA"], default="UMAP", required=True, key="method", **BOUND
        )
        hidden = st.multiselect("Hide categories", result.categories(), **controls.keyed("hide", suite))
        off = method == "PCA"
        neighbours = st.slider(
            "n_neighbors", 2, 100, DEFAULTS.neighbours, key="neighbours", disabled=off, **BOUND
        )
        distance = st.slider(
            "min_dist", 0.0, 0.95, DEFAULTS.distance, 0.05, key="distance", disabled=off, **BOUND
        )

    earlier = scored(data, base) if (base := study.before_repair(model)) else None
    compared = [one for one in (result, earlier) if one]
    nearness = session_cache(("nearness", *compared), lambda: [study.nearness(one) for one in compared])
    text.answer(top, words.answer(model, *nearness))
    settings = study.Settings(str(method), neighbours, round(distance, 2))
    drawn, stars = result if everything else compared[-1], room_pairs()  # The map holds still for the repair.
    if not (whole := attempt(drawn.model, (data.digest, settings), partial(study.project, drawn, settings))):
        st.stop()
    table = result.rows
    families = [examples.family(one, anchor, hidden) for one in compared]
    if stars and len(kept := Results(stars).add(*(one.model for one in compared))) == len(compared):
        place = partial(whole.plus, kept[drawn.model.name])
        whole = attempt(drawn.model, (data.digest, settings, stars.digest), place, subject=ROOM) or whole
        table = pd.concat([result.rows, kept[model.name].rows], ignore_index=True)
    shown = (whole if everything else whole.only(examples.handful(result, anchor, FAMILIES))).hiding(hidden)
    if shown.rows.empty or families[0].empty:
        charted.info("Too many categories are hidden to draw this.")
        st.stop()
    moved = table.loc[shown.rows.index] if earlier else None
    mapped, measured = charted.columns([2, 1.1] if everything else 2, gap="medium")
    with mapped:
        output.chart(charts.sentence_map(shown) if everything else charts.named_map(shown, moved), "map")
    with measured:
        if everything:
            output.chart(charts.true_distances(shown), "distances")
        else:
            output.chart(charts.family_distances(families[0], model.threshold, *families[1:]), "distances")
    if method == "UMAP" and len(whole.texts) < study.FEWEST_FOR_UMAP:
        text.line(words.TOO_FEW)
    text.note(words.ALL_CAPTION if everything else words.CAPTION)
    text.warn(warnings([result]))
    output.folded_table("Every pair's place", "map", whole.hiding(hidden).table)
