"""The three ways in for a user's pairs: a file, pasted text and a table."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import sharing
from core.errors import InputError
from core.pairs import COLUMNS, DIFFERENT, SAME, PairSet
from core.reading import pairs_from_records, read_pairs

from . import choices, controls, intake, text
from .markdown import plain
from .option_names import for_page
from .visitor import Draft, mine

_SLOT = "pairs"
_MOST_EDITED = 2000
_ROLES = ("text_a", "text_b", "negative", "label", "grade", "category", "family")


def _adopt(data: PairSet, read_from: object) -> None:
    """Make these the user's pairs, and the chosen data set on every page."""
    sharing.check_size(len(data), sharing.MOST_ROWS, "pairs")
    held = mine()
    held.pairs, held.read_from = data, read_from
    choices.choose(data=controls.OWN)
    if held.draft and held.draft is not read_from:
        held.draft.live = False
        held.draft = held.draft if held.draft.pending else None


def replace_with(data: PairSet, draft: Draft | None = None) -> None:
    """For pairs that came from no file."""
    _adopt(data, draft)
    mine().given.pop(_SLOT, None)


def _forget() -> None:
    held = mine()
    held.pairs = held.read_from = held.draft = None
    intake.drop(_SLOT)


def _edit() -> None:
    held = mine()
    too_many = held.pairs is not None and len(held.pairs) > _MOST_EDITED
    if too_many:
        text.note("Your pairs are too many to edit here, so this is a new table that would replace them.")
    if held.draft is None:
        rows = (held.pairs if held.pairs and not too_many else PairSet.from_rows("", [{}])).frame
        held.draft = Draft(rows, rows)
    draft = held.draft
    if draft.key not in st.session_state:  # A new editor starts from where the last one stopped.
        st.session_state["_edited_from"] = draft.rows.reset_index(drop=True)
    draft.rows = st.data_editor(
        st.session_state["_edited_from"],
        num_rows="dynamic",
        hide_index=True,
        column_order=list(COLUMNS)[:4],
        column_config={"label": st.column_config.SelectboxColumn(options=["", SAME, DIFFERENT])},
        placeholder="",
        key=draft.key,
    ).reset_index(drop=True)
    if st.button("Use this table") or (draft.live and draft.pending):
        unused = [name for name in ("grade", "family") if draft.rows[name].replace("", None).isna().all()]
        replace_with(pairs_from_records(draft.rows.drop(columns=unused), name="your table"), draft)
        draft.settled, draft.live = draft.rows, True
    if draft.live:
        text.note("This table is in use, and further edits count at once.")


def _read_given() -> None:
    given = mine().given[_SLOT]
    options = intake.choose_options(given, _ROLES)
    if mine().read_from != (given.key, options):
        with st.spinner("Reading…"):
            _adopt(read_pairs(given.content, options, name=given.name), (given.key, options))


def _shown(step: Callable[[], None], place: DeltaGenerator) -> bool:
    """Pairs that cannot be read get a message, and leave those already loaded as they are."""
    try:
        with place:
            step()
    except InputError as error:
        st.error(plain(for_page(error)))
        return False
    return True


def loader() -> bool:
    """False if what the user last gave cannot be read: no verdict on other pairs may then stand."""
    held = mine()
    with st.expander("Load your pairs: a file, pasted text or a table"):
        uploading, pasting, editing = st.tabs(["Upload", "Paste", "Edit"], key="way_in", on_change="rerun")
        forgetting = st.empty()
    with uploading:
        intake.upload(_SLOT, "CSV, TSV, JSON, JSON Lines, xlsx or Parquet, with pairs or triplets")
    example = "text_a,text_b,label\nAnn paid Bo,Bo paid Ann,different"
    usable = _shown(
        lambda: intake.paste(_SLOT, "Rows from a spreadsheet, or any text format", example), pasting
    )
    if editing.open:
        usable &= _shown(_edit, editing)
    if _SLOT in held.given and not _shown(
        _read_given, st.expander("Preview the file, and change its columns or labels")
    ):
        usable = False
        back = f"Go back to {held.pairs.name}" if held.pairs else "Go back to the example"
        st.button(plain(back), on_click=intake.drop, args=(_SLOT,))
    if held.draft and held.draft.pending:
        with controls.row():
            st.warning("Your edits to the table are not in use yet. They wait under Edit.")
            st.button("Discard the edits", on_click=setattr, args=(held, "draft", None))
    if held.pairs:
        forgetting.button("Forget my pairs", on_click=_forget, type="tertiary")
    return usable
