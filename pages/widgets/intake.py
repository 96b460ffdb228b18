"""Taking in a user's file or pasted text, and letting them say which column is which."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import streamlit as st

from core import sharing
from core.errors import InputError
from core.pairs import PairSet
from core.reading import Preview, ReadOptions, TextSet, preview
from core.reading.options import IGNORE
from core.reporting.pairs import notes_table

from . import output, text
from .session import remembered

_KEPT: dict[str, Any] = {"persist_state": "session"}
_HEADER = {"Detect": None, "Names the columns": True, "Is data": False}


@dataclass(frozen=True)
class Given:
    """A file or pasted text. It is kept in the session, since an uploader forgets on a page switch."""

    name: str | None
    content: bytes

    def __post_init__(self) -> None:
        sharing.check_size(len(self.content), sharing.MOST_UPLOAD_MB * 2**20, "bytes")

    @cached_property
    def key(self) -> str:
        return hashlib.blake2b(self.content + repr(self.name).encode(), digest_size=8).hexdigest()


def upload(slot: str, label: str) -> None:
    def keep() -> None:
        if file := st.session_state[f"{slot}-file"]:
            st.session_state[slot] = Given(file.name, file.getvalue())

    st.file_uploader(label, key=f"{slot}-file", on_change=keep)


def paste(slot: str, label: str, placeholder: str) -> None:
    pasted = st.text_area(label, key=f"{slot}-pasted", placeholder=placeholder, height=140, **_KEPT)
    if st.button("Use this text", key=f"{slot}-use"):
        st.session_state[slot] = Given(None, pasted.encode(errors="replace"))
        st.rerun()  # What is drawn above may name the input.


def choose_options(given: Given, roles: Mapping[str, str]) -> ReadOptions:
    """Show the first rows, and a picker for each role. Whatever the user leaves alone stays detected."""

    def key(name: str) -> str:
        return f"read-{name}-{given.key}"

    with (bar := st.container(horizontal=True)):
        header = st.selectbox("The first row", list(_HEADER), key=key("header"), width=190, **_KEPT)
        delimiter = st.text_input("Separator", key=key("delimiter"), placeholder="detect", width=110, **_KEPT)
        encoding = st.text_input("Encoding", key=key("encoding"), placeholder="detect", width=130, **_KEPT)
    sheet = st.session_state.get(key("sheet"))
    options = ReadOptions(
        header=_HEADER[header], delimiter=delimiter or None, encoding=encoding or None, sheet=sheet
    )
    try:
        seen: Preview = remembered(
            (given.key, options), lambda: preview(given.content, options, name=given.name)
        )
    except InputError:
        return options  # Reading with these options gives the message.
    if len(seen.sheets) > 1:
        bar.selectbox("Sheet", seen.sheets, None, key=key("sheet"), placeholder="detect", width=170, **_KEPT)
    with st.container(horizontal=True):
        chosen: dict[str, Any] = {
            role: st.selectbox(
                label,
                [*seen.columns, IGNORE],
                None,
                key=key(f"{role}-{options}"),
                placeholder=seen.roles[role] or IGNORE,
                width=150,
                **_KEPT,
            )
            for role, label in roles.items()
        }
    if "label" in roles:
        with st.container(horizontal=True):
            values = st.text_input(
                "Labels that mean same",
                key=key("same"),
                placeholder="detect, or: yes, dup",
                width=220,
                **_KEPT,
            )
            chosen["same_values"] = tuple(filter(None, map(str.strip, values.split(",")))) or None
            chosen["same_from"] = st.number_input(
                "Same from this grade", value=None, key=key("from"), placeholder="detect", width=220, **_KEPT
            )
    st.dataframe(seen.head.head(5), hide_index=True)
    return replace(options, **chosen)


def show_reading(data: PairSet | TextSet, name: str) -> None:
    if data.understood:
        text.note(" ".join(data.understood))
    if data.notes:
        skipped = sum(note.skipped for note in data.notes)
        label = f"Rows skipped: {skipped:,}. Rows flagged: {len(data.notes) - skipped:,}."
        with st.expander(label, expanded=len(data.notes) <= 5):
            output.table(notes_table(data.notes), name)
