"""Typing a pair, and changing it."""

import streamlit as st

from core import sharing
from core.edits import KINDS, edits_of
from core.errors import InputError
from core.explain.views import studied
from core.limits import MAX_TEXT_CHARS
from core.pairs import Pair, PairSet
from core.suites import load_suite
from core.words import distinct_words, swap_phrases

from .controls import carried, row
from .session import remembered
from .text import plain

_MOST_WORDS_OFFERED = 200


def sentence_input(label: str, key: str, default: str = "") -> str:
    """Too long a text is refused. The widget's own limit would cut it off without a word."""
    typed = str(st.text_input(label, default, autocomplete="off", **carried(key, default))).strip()
    if len(typed) > (most := sharing.MOST_CHARACTERS if sharing.shared_url() else MAX_TEXT_CHARS):
        st.error(f"{label} has {len(typed):,} characters. The limit is {most:,}.")
        return ""
    return typed


def type_pair() -> Pair:
    first, second = load_suite("paper").pairs[0]
    left, right = st.columns(2)
    with left:
        text_a = sentence_input("Sentence A", "a", first)
    with right:
        return text_a, sentence_input("Sentence B", "b", second)


def pick_bundled_pair(data: PairSet) -> None:
    """A picker that fills in the two sentences."""

    def fill_in() -> None:
        if (chosen := st.session_state["bundled"]) is not None:
            st.session_state["a"], st.session_state["b"] = chosen
            st.session_state["bundled"] = None

    offered = remembered(("offered", data.digest), lambda: list(dict.fromkeys(studied(data).pairs)))
    st.selectbox("Or take one of those pairs", offered, None, " / ".join, key="bundled", on_change=fill_in)


def set_second(sentence: str) -> None:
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
        st.button("Make it B", on_click=set_second, args=(swapped,), disabled=not swapped)
    if problem:
        st.warning(plain(problem))


def edit_buttons(sentence: str) -> None:
    """The stress test's edits of sentence A. A click makes one sentence B."""
    with st.container(horizontal=True, gap="xsmall"):
        for edit in edits_of(sentence):
            about = "Keeps the meaning" if edit.keeps_meaning else "Changes the meaning"
            st.button(KINDS[edit.kind], help=about, on_click=set_second, args=(edit.text,))
