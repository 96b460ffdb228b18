"""Audit."""

from pages.widgets.frame import open_page

page = open_page("Audit")  # Before the slow imports.

import streamlit as st

from core import sharing
from core.auditing.collisions import BUDGET
from core.auditing.verifying import check_verifier
from core.reading import read_texts
from core.reading.sources import EXAMPLE, load_texts
from pages.widgets import controls, intake, text
from pages.widgets.audit_views import VERIFYING, VIEWS, Subject
from pages.widgets.markdown import plain
from pages.widgets.session import remembered
from pages.widgets.visitor import mine

SLOT = "texts"
COLUMNS = {"text": "Column of the texts", "group": "Column of the groups"}

with page as top:
    label = "Load your texts: they stay on this machine. Until then, this is an example query log."
    if given := mine().given.get(SLOT):
        label = (
            f"Your texts, from {given.name or 'what you pasted'}. Change them, or name a column of groups."
        )
    with st.expander(plain(label), key="load-texts"):
        uploading, pasting = st.tabs(["Upload", "Paste"])
        with uploading:
            intake.upload(SLOT, "One text a line, or a column of a CSV, TSV, JSON, xlsx or Parquet file")
        with pasting:
            intake.paste(SLOT, "One text a line", "Trains from Lyon to Turin\nTrains from Turin to Lyon")
        if given:
            options = intake.choose_options(given, COLUMNS)
            st.button("Go back to the example", on_click=intake.drop, args=(SLOT,))
    bar = controls.row()
    view = controls.views(list(VIEWS), "check")
    with bar:
        model = controls.pick_model()
        threshold = controls.pick_threshold(disabled=view == "Retrieval")
        idle = view not in VERIFYING
        verifier = controls.pick_verifier("Verifier", "verifier", nli_only=True, disabled=idle)
        budget = st.number_input(
            "Pairs to verify",
            0,
            20_000,
            BUDGET,
            500,
            key="verify",
            help="The most collisions that are verified, riskiest first. The replay may take as many again.",
            width=140,
            disabled=idle,
            **controls.BOUND,
        )
    data = remembered(
        (given.key, options, "texts") if given else EXAMPLE,
        lambda: read_texts(given.content, options, name=given.name) if given else load_texts(EXAMPLE),
    )
    if given:
        sharing.check_size(len(data), sharing.MOST_ROWS, "texts")
        intake.show_reading(data, "text-notes")
    spec = controls.embedding_spec(model)
    for checker in controls.specs_of([verifier]):
        warnings = st.container()
        subject = Subject(data, str(hash(data.texts)), spec, threshold, check_verifier(checker), budget)
        if answer := VIEWS[view](subject):
            text.answer(top, answer)
            with warnings:
                text.warn(subject.cautions)
