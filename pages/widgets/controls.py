"""Pickers. Each is bound to the URL and keeps its value across pages."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitAPIException

from core.analyses.thresholds import COSINE_DIGITS
from core.errors import ModelUnavailable, NotMeasured
from core.models.policy import policy
from core.models.registry import DEFAULT_MODEL, DEFAULT_VERIFIER, SCALES, ModelSpec, registry, resolve
from core.pairs.pair_set import PairSet
from core.pairs.suites import SUITES, load_suite
from core.sharing import shared_url

from .frame import PAGES
from .history import is_travelling
from .markdown import plain
from .session import held, remembered
from .text import note
from .visitor import mine
from .work import attempt

BOUND: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}
OWN = "yours"
_ANY_MODEL = "Choose from the registry, or type any hub id or the path of a folder."


def carried(key: str, default: object) -> dict[str, Any]:
    """Arguments for a control that stands on several pages.

    Streamlit takes it for a new widget on each, so its value is handed over, and put back into the URL.
    After Back or Forward, the URL alone decides.
    """
    last_seen: dict[str, str] = held("_last_seen", dict)
    arrived = last_seen.get(key) != st.session_state["_page"]
    if arrived and key in st.session_state and not is_travelling():
        st.session_state[key] = value = st.session_state[key]
        if value != default and key not in st.query_params:
            with suppress(StreamlitAPIException):  # Already bound: then Streamlit restores the URL itself.
                st.query_params[key] = str(value)
    last_seen[key] = st.session_state["_page"]
    return {"key": key, **BOUND}


def go_to(page: str, **values: str | list[str]) -> None:
    """Open a page with these values in its controls."""
    st.session_state.update(values)
    st.switch_page(PAGES[page][0], query_params={key: value for key, value in values.items() if value})


def row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def pick_data(*, disabled: bool = False) -> str:
    names = [*SUITES, OWN] if mine().pairs else list(SUITES)
    if OWN not in names and st.query_params.get("data") == OWN and "data" not in st.session_state:
        st.toast(
            "These are bundled pairs: a link carries nobody's own. Load yours on Your pairs.", duration=20
        )
    about = "\n\n".join(f"**{name}**: {text}." for name, text in SUITES.items())
    chosen = st.selectbox(
        "Pairs", names, help=about, width=130, disabled=disabled, **carried("data", names[0])
    )
    return str(chosen)


def load_data(name: str, most: int) -> PairSet:
    """The chosen pairs or, of more than `most` of the user's own, a sample that is labelled as one."""
    own = mine().pairs
    if name != OWN or own is None:
        return load_suite(name)
    if len(own) > most:
        note(f"This page shows a random sample of {most:,} of your {len(own):,} pairs.")
    return remembered(("sample", own, most), lambda: own.sample(most))


def _names(fits: Callable[[ModelSpec], bool]) -> list[str]:
    return [name for name, spec in registry().items() if fits(spec)]


def _pick_one(
    label: str, key: str, default: str, fits: Callable[[ModelSpec], bool], disabled: bool = False
) -> str:
    names = _names(fits)
    chosen = st.selectbox(
        label,
        names,
        names.index(default),
        help=None if shared_url() else _ANY_MODEL,
        accept_new_options=not shared_url(),
        width=190,
        disabled=disabled,
        **carried(key, default),
    )
    return str(chosen or default)


def pick_model() -> str:
    """The embedding model."""
    return _pick_one("Model", "model", DEFAULT_MODEL, lambda spec: spec.has_vectors)


def pick_verifier(label: str, key: str, *, nli_only: bool, disabled: bool = False) -> str:
    def fits(spec: ModelSpec) -> bool:
        return spec.method == "cross-encoder" and (spec.task == "NLI" or not nli_only)

    return _pick_one(label, key, DEFAULT_VERIFIER, fits, disabled)


def pick_models(label: str, key: str, default: Sequence[str], fits: Callable[[ModelSpec], bool]) -> list[str]:
    return st.multiselect(
        label,
        _names(fits),
        list(default),
        key=key,
        help=None if shared_url() else _ANY_MODEL,
        accept_new_options=not shared_url(),
        select_all=False,
        **BOUND,
    )


def pick_threshold(*, disabled: bool = False) -> float:
    usual, about = SCALES["cosine"].threshold, "A pair counts as a match from this cosine up."
    step, bound = 10**-COSINE_DIGITS, carried("threshold", usual)
    return float(
        st.slider("Threshold", 0.0, 1.0, usual, step, "%.3f", help=about, disabled=disabled, **bound)
    )


def views(names: Sequence[str], key: str) -> str:
    """Tabs, of which only the open one is computed."""
    chosen = st.segmented_control(
        "View", names, default=names[0], required=True, key=key, label_visibility="collapsed", **BOUND
    )
    return str(chosen or names[0])


def specs_of(names: Sequence[str]) -> list[ModelSpec]:
    """A name that is not usable gets a message, and the page goes on with the others."""
    found = []
    for name in names:
        if shared_url() and name not in registry():
            st.warning("While the dashboard is shared, only the registry's models can be chosen.")
            continue
        try:
            with policy(live=False):
                found.append(resolve(name))
        except NotMeasured:
            unknown = ModelSpec(name, "bi-encoder", "cosine", "unknown task", source=name)
            if spec := attempt(unknown, "files", partial(resolve, name)):
                found.append(spec)
        except ModelUnavailable as error:
            st.warning(plain(str(error)))
    return found


def embedding_spec(name: str) -> ModelSpec:
    """The page cannot go on without it."""
    specs = specs_of([name])
    if not specs:
        st.stop()
    if not specs[0].has_vectors:
        raise ModelUnavailable(f"{name} gives no sentence vectors. Choose a bi-encoder.")
    return specs[0]
