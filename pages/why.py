"""Why."""

from pages.widgets.frame import open_page

page = open_page("Why")  # Before the slow imports.

import streamlit as st

from core.models.registry import registry
from core.scoring.caveats import caveats
from pages.widgets import controls, pair_card, pair_editor, text
from pages.widgets.results import scored
from pages.widgets.why_views import VIEWS, Subject

with page as top:
    bar, typing = controls.row(), st.container()
    view = controls.views(list(VIEWS), "view")
    own_sentences = view == "Probe"
    with bar:
        model = controls.pick_model()
        suite = controls.pick_data(disabled=own_sentences)
    text_a, text_b = pair_editor.opening_pair()
    with typing:
        data = controls.load_data(suite, 200)
        if not own_sentences:
            with bar:
                pair_editor.pick_bundled_pair(data)
            text_a, text_b = pair_editor.type_pair()
    spec = controls.embedding_spec(model)
    if spec.method != "bi-encoder":
        text.note(f"{model} pools the token vectors of {spec.base}, so this page looks inside {spec.base}.")
        spec = registry()[spec.base]
    if not (text_a and text_b):
        text.answer(top, "Type two sentences, and press Enter.")
        st.stop()
    pair = pair_card.typed((text_a, text_b))
    text.answer(top, VIEWS[view](Subject(spec, pair, data)))
    if not own_sentences and (found := scored(pair, spec)):
        text.warn(caveats(spec, found[0]))
