"""What one visitor has loaded, kept and computed. It lives in their session, so no other visitor sees it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import streamlit as st

from core.pairs import Pair, PairSet

Value = TypeVar("Value")
_MOST_REMEMBERED = 96


def held(name: str, make: Callable[[], Value]) -> Value:
    if name not in st.session_state:
        st.session_state[name] = make()
    return cast(Value, st.session_state[name])


def remembered(key: Hashable, compute: Callable[[], Value]) -> Value:
    """Unlike st.cache_data, this lets `compute` drive a progress bar, and copies nothing."""
    values: dict[Hashable, Any] = held("_remembered", dict)
    values[key] = values.pop(key) if key in values else compute()
    if len(values) > _MOST_REMEMBERED:
        del values[next(iter(values))]
    return cast(Value, values[key])


def kept_pairs() -> dict[Pair, str]:
    """Each kept pair, with its label."""
    return held("_kept", dict)


def kept() -> PairSet:
    rows = ({"text_a": a, "text_b": b, "category": "kept", "label": x} for (a, b), x in kept_pairs().items())
    return PairSet.from_rows("kept", rows)


def own_pairs() -> PairSet | None:
    return cast(PairSet | None, st.session_state.get("_own"))


def set_own_pairs(data: PairSet | None) -> None:
    st.session_state["_own"] = data
