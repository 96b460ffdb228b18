"""Making sentence B out of sentence A."""

import streamlit as st

from core.edits import KINDS, edits_of
from core.errors import InputError
from core.words import distinct_words, swap_phrases

from .controls import row
from .markdown import plain

_MOST_WORDS_OFFERED = 200


def _set_second(sentence: str) -> None:
    st.session_state["b"] = sentence


def swapper(sentence: str) -> None:
    """Pick two words or phrases of sentence A, and make their swap sentence B."""
    choices = distinct_words(sentence)[:_MOST_WORDS_OFFERED]
    with row():
        first, second = (
            st.selectbox(
                label,
                choices,
                None,
                key=f"{label} {hash(sentence)}",
                placeholder="word or phrase",
                accept_new_options=True,
            )
            for label in ("Swap", "with")
        )
        try:
            swapped, problem = swap_phrases(sentence, first, second) if first and second else "", ""
        except InputError as error:
            swapped, problem = "", str(error)
        st.button("Make it B", on_click=_set_second, args=(swapped,), disabled=not swapped)
    if problem:
        st.warning(plain(problem))


def edit_buttons(sentence: str) -> None:
    """The stress test's edits of sentence A. A click makes one sentence B."""
    with st.container(horizontal=True, gap="xsmall"):
        for edit in edits_of(sentence):
            about = "Keeps the meaning" if edit.keeps_meaning else "Changes the meaning"
            st.button(KINDS[edit.kind], help=about, on_click=_set_second, args=(edit.text,))
