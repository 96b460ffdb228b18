"""Getting a result on a page: at once if it is stored, with progress if it is quick, on request if not."""

import time
from collections.abc import Callable, Hashable
from typing import Literal, TypeVar, cast

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analyses.judged import Judged
from core.errors import ModelUnavailable, NotMeasured
from core.models import hub
from core.models.memo import Missing
from core.models.policy import Progress, policy
from core.models.registry import ModelSpec, default_models
from core.pairs import PairSet
from core.scoring.cost import duration, estimated_seconds
from core.scoring.table import score_table

from .session import held, remembered
from .text import line, plain

Value = TypeVar("Value")
_UNASKED_SECONDS = 40


def _requests() -> dict[Hashable, Literal["run", "stop"]]:
    return held("_requests", dict)


def _failures() -> dict[str, str]:
    """Why each model failed in this session, so that a dead network is waited for once."""
    return held("_failures", dict)


def progress_bar(place: DeltaGenerator) -> Progress:
    drawn = ("", 0.0)

    def update(what: str, done: int, total: int) -> None:
        nonlocal drawn
        if what != drawn[0] or time.monotonic() - drawn[1] > 0.2:
            drawn = what, time.monotonic()
            count = f", {done:,} of {total:,}" if total > 1 else "…"
            place.progress(done / max(total, 1), plain(what + count))

    return update


def attempt(
    spec: ModelSpec,
    about: Hashable,
    work: Callable[[], Value],
    *,
    unasked: bool = True,
    patient: bool = False,
    extra_seconds: float = 0,
) -> Value | None:
    """The result of `work`, or None with a line that says why not and a button that runs it.

    `about` tells this work from other work of the same model. Without `unasked`, even quick work waits
    for the button. With `patient`, even long work does not.
    """
    key = (spec.name, hub.revision(spec.source) if spec.source else "", about)
    job = (spec.name, about)

    def look_up() -> list[Value | NotMeasured]:
        try:
            with policy(live=False):
                return [work()]
        except NotMeasured as missing:
            return [missing.with_traceback(None)]

    known = remembered(key, look_up)
    if not isinstance(missing := known[0], NotMeasured):
        return missing
    needed = missing.spec if isinstance(missing, Missing) else spec
    needs_model = not isinstance(missing, Missing) or missing.needs_model
    download = needs_model and bool(needed.source) and not hub.local_copy(needed.source)
    seconds = extra_seconds + (
        estimated_seconds(missing) if isinstance(missing, Missing) and needs_model else 0
    )
    expected = any(needed.source == default.source for default in default_models())
    automatic = unasked and (patient or seconds <= _UNASKED_SECONDS) and (expected or not download)
    place = st.empty()
    failed = needs_model and needed.name in _failures()
    if not failed and _requests().get(job, "run" if automatic else "stop") == "run":
        try:
            with place.container(horizontal=True, vertical_alignment="center"):
                bar = st.empty()
                st.button("Stop", key=f"stop {job}", on_click=_requests().__setitem__, args=(job, "stop"))
            with policy(progress=progress_bar(bar)):
                known[0] = work()
            place.empty()
            return cast(Value, known[0])
        except ModelUnavailable as error:
            _failures()[needed.name] = str(error)
    with place.container():
        _offer(spec, needed, job, download, seconds)
    return None


def _offer(spec: ModelSpec, needed: ModelSpec, job: Hashable, download: bool, seconds: float) -> None:
    def run() -> None:
        _failures().pop(needed.name, None)
        _requests()[job] = "run"

    size = f"{needed.size_mb:,} MB to download" if needed.size_mb else "a download"
    costs = [size] * download + [f"about {duration(seconds)} to run"] * bool(seconds)
    stopped = _requests().get(job) == "stop"
    state = "stopped, and what was computed is kept" if stopped else "not measured yet"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Resume" if stopped else "Run", key=f"run {job}", on_click=run)
        line(f"{spec.name}: {state}. {' and '.join(costs).capitalize().replace(' mb', ' MB')}.")
    if failure := _failures().get(needed.name):
        st.warning(plain(failure))


def scored(data: PairSet, spec: ModelSpec, *, unasked: bool = True) -> tuple[pd.DataFrame, Judged] | None:
    def work() -> tuple[pd.DataFrame, Judged]:
        rows = score_table(data, [spec])
        return rows, Judged(data, rows["score"].to_numpy())

    return attempt(spec, data.digest, work, unasked=unasked)


class Results:
    """Several models' scores on one set of pairs. Models without a result are left out."""

    def __init__(self, data: PairSet) -> None:
        self.data = data
        self.specs: dict[str, ModelSpec] = {}
        self.tables: dict[str, pd.DataFrame] = {}
        self.judged: dict[str, Judged] = {}

    def add(self, *specs: ModelSpec, unasked: bool = True) -> "Results":
        for spec in specs:
            if spec.name not in self.specs and (found := scored(self.data, spec, unasked=unasked)):
                self.specs[spec.name] = spec
                self.tables[spec.name], self.judged[spec.name] = found
        return self

    @property
    def key(self) -> Hashable:
        """For remembering what is computed from these results."""
        return tuple(self.judged.values())

    def table(self) -> pd.DataFrame:
        return pd.concat(self.tables.values(), ignore_index=True)
