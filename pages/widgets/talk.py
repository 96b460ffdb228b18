"""Next and Back through the talk, and the speaker's notes. browser.js gives the buttons their keys."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.models import DEFAULT_MODEL
from core.presentation.talk import OTHER_MODEL, STEPS, Step

from .choices import choose, chosen
from .navigation import go_to


def _is_shown(step: Step) -> bool:
    return all(chosen(key) == [value] for key, value in step.controls.items())


def _current(page: str) -> int | None:
    """The step that this view is. On a page with none, it is the step that the presenter last showed."""
    own = [at for at, step in enumerate(STEPS) if step.page == page]
    exact = [at for at in own if len(own) > 1 and _is_shown(STEPS[at])]
    if own:
        st.session_state["_step"] = (exact or own)[0]
    return st.session_state.get("_step")


def _open(at: int) -> None:
    choose(data=None)  # Each step has its own pairs.
    go_to(STEPS[at].page, **STEPS[at].controls)


def draw(page: str, bar: DeltaGenerator, notes: DeltaGenerator) -> None:
    """The step's number and buttons in `bar`, and its notes in `notes` if they are switched on."""
    if (at := _current(page)) is None:
        return
    with bar:
        left = "Last shown: " * (STEPS[at].page != page)
        st.html(f'<p class="step">{left}{at + 1} of {len(STEPS)} · {STEPS[at].title}</p>')
        wanted = st.toggle("Notes", key="_notes", persist_state="session")
        back = st.button("← Back", key="talk-back", disabled=at == 0)
        onward = st.button("Next →", key="talk-next", type="primary", disabled=at == len(STEPS) - 1)
    if back or onward:
        _open(at + onward - back)
    if wanted:
        caution = "" if chosen("model") in (None, [DEFAULT_MODEL]) else f"{OTHER_MODEL} "
        notes.html(f'<p class="speaker">{escape(caution + STEPS[at].notes)}</p>')
