"""Audit."""

from pages.widgets.frame import open_page

page = open_page("Audit")  # Before the slow imports.

import streamlit as st

from core import sharing
from core.auditing.collisions import BUDGET, check_verifier
from core.reading import read_texts
from core.sources import EXAMPLE, load_texts
from pages.widgets import controls, intake, text
from pages.widgets.audit_views import VIEWS, Subject
from pages.widgets.markdown import plain
from pages.widgets.session import remembered

SLOT = "_texts_given"

with page as top:
    label = "Load your texts: they stay on this machine. Until then, this is an example query log."
    if given := st.session_state.get(SLOT):
        label = (
            f"Your texts, from {given.name or 'what you pasted'}. Change them, or the column that is read."
        )
    with st.expander(plain(label)):
        uploading, pasting = st.tabs(["Upload", "Paste"])
        with uploading:
            intake.upload(SLOT, "One text a line, or a column of a CSV, TSV, JSON, xlsx or Parquet file")
        with pasting:
            intake.paste(SLOT, "One text a line", "Trains from Lyon to Turin\nTrains from Turin to Lyon")
        if given:
            options = intake.choose_options(given, {"text": "Column of the texts"})
            st.button("Go back to the example", on_click=st.session_state.pop, args=(SLOT,))
    with controls.row():
        model = controls.pick_model()
        threshold = controls.pick_threshold()
        verifier = controls.pick_verifier("Verifier", "verifier", nli_only=True)
        about = "The most pairs that the verifier reads, riskiest first."
        budget = st.number_input(
            "Pairs to verify", 0, 20_000, BUDGET, 100, key="verify", help=about, width=140, **controls.BOUND
        )
    view = controls.views(list(VIEWS), "check")
    key = f"{given.key} {options}" if given else EXAMPLE
    data = remembered(
        key, lambda: read_texts(given.content, options, name=given.name) if given else load_texts(EXAMPLE)
    )
    if given:
        sharing.check_size(len(data), sharing.MOST_ROWS, "texts")
        intake.show_reading(data, "text-notes")
    spec = controls.embedding_spec(model)
    for checker in controls.specs_of([verifier]):
        text.answer(top, VIEWS[view](Subject(data, key, spec, threshold, check_verifier(checker), budget)))
