"""Why."""

from pages.widgets.frame import open_page

page = open_page("Why")  # Before the slow imports.

import streamlit as st

from core.presentation import layers as words
from core.presentation import warnings
from core.studies import layers
from core.studies.typed_pair import opening_pair, typed
from pages.widgets import controls, pair_editor, text
from pages.widgets.results import scored
from pages.widgets.why_views import VIEWS, Subject

with page as top:
    bar, typing = controls.row(), st.container()
    view = controls.views(list(VIEWS), "view")
    own_sentences = view == "Probe"
    with bar:
        name = controls.pick_model()
        suite = controls.pick_data(disabled=own_sentences)
    pair = opening_pair()
    with typing:
        data = controls.load_data(suite, 200)
        if not own_sentences:
            with bar:
                pair_editor.pick_bundled_pair(data)
            pair = pair_editor.type_pair()
    if (model := layers.looked_into(controls.embedder(name))).name != name:
        text.note(words.looks_inside(name, model.name))
    if not all(pair):
        text.answer(top, pair_editor.NO_PAIR)
        st.stop()
    text.answer(top, VIEWS[view](Subject(model, typed(pair), data)))
    if not own_sentences and (found := scored(typed(pair), model)):
        text.warn(warnings([found]))
