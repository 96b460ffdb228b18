"""The three ways in for a user's pairs: a file, pasted text and a table."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import sharing
from core.errors import InputError
from core.pairs import COLUMNS, DIFFERENT, SAME, PairSet
from core.reading import pairs_from_records, read_pairs

from . import intake, session, text
from .controls import OWN
from .markdown import plain

_SLOT = "_pairs_given"
_MOST_EDITED = 2000
_ROLES = {
    "text_a": "First text",
    "text_b": "Second text",
    "negative": "Third text (different)",
    "label": "Label",
    "grade": "Graded score",
    "category": "Category",
    "family": "Family",
}


def adopt(data: PairSet) -> None:
    """Make these the user's pairs, and the chosen data set on every page."""
    sharing.check_size(len(data), sharing.MOST_ROWS, "pairs")
    session.set_own_pairs(data)
    st.session_state["data"] = OWN


def replace_with(data: PairSet) -> None:
    """For pairs that came from no file."""
    st.session_state.pop(_SLOT, None)
    st.session_state.pop("_pairs_read", None)
    adopt(data)


def _edit() -> None:
    own = session.own_pairs()
    if own is not None and len(own) > _MOST_EDITED:
        text.note(
            f"Your {len(own):,} pairs are too many to edit here, so this is a new table that would replace "
            "them."
        )
        own = None
    frame = (own or PairSet.from_rows("", [{}])).frame
    labels = st.column_config.SelectboxColumn(options=["", SAME, DIFFERENT])
    edited = st.data_editor(
        frame,
        num_rows="dynamic",
        hide_index=True,
        column_order=list(COLUMNS)[:4],
        column_config={"label": labels},
        placeholder="",
        key=f"editor-{own.digest if own else ''}",
    )
    if st.button("Use this table"):
        unused = [column for column in ("grade", "family") if edited[column].replace("", None).isna().all()]
        replace_with(pairs_from_records(edited.drop(columns=unused), name="your table"))


def _read_given() -> None:
    given = st.session_state[_SLOT]
    options = intake.choose_options(given, _ROLES)
    if st.session_state.get("_pairs_read") != (given.key, options):
        with st.spinner("Reading…"):
            adopt(read_pairs(given.content, options, name=given.name))
        st.session_state["_pairs_read"] = (given.key, options)


def _shown(step: Callable[[], None], place: DeltaGenerator) -> None:
    """Pairs that cannot be read get a message, and leave those already loaded as they are."""
    try:
        with place:
            step()
    except InputError as error:
        st.error(plain(str(error)))


def loader() -> None:
    with st.expander("Load your pairs: a file, pasted text or a table"):
        uploading, pasting, editing = st.tabs(["Upload", "Paste", "Edit"], key="way_in", on_change="rerun")
    with uploading:
        intake.upload(_SLOT, "CSV, TSV, JSON, JSON Lines, xlsx or Parquet, with pairs or triplets")
    example = "text_a,text_b,label\nAnn paid Bo,Bo paid Ann,different"
    _shown(lambda: intake.paste(_SLOT, "Rows from a spreadsheet, or any text format", example), pasting)
    if editing.open:
        _shown(_edit, editing)
    if _SLOT in st.session_state:
        _shown(_read_given, st.expander("Preview the file, and change its columns or labels"))
