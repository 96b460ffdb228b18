"""Regenerating the stored results, by asking for all that the pages open with and recording the answers."""

import json
import platform
import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial

from .analyses import scoreboard
from .analyses.projection import Settings, layout, map_vectors
from .auditing import retrieval
from .auditing.audit import run_audit
from .config import library_versions
from .errors import InputError, ModelUnavailable, NotMeasured
from .explain import length, probe, views
from .explain.studies import STUDIES
from .files import write_file
from .models import memo
from .models.facts import facts
from .models.memo import Recording
from .models.policy import policy
from .models.registry import (
    DEFAULT_MODEL,
    DEFAULT_RERANKER,
    DEFAULT_VERIFIER,
    REPAIRED_MODEL,
    ModelSpec,
    registry,
)
from .models.store import FORMAT, write_store
from .pairs.suites import SUITES, all_suites, load_suite
from .reading.sources import EXAMPLE, load_texts
from .scoring.cost import seconds_per_pair
from .scoring.methods import scorer
from .scoring.scorer import distinct_texts
from .training.results import unseen_results

_AUDITED_THRESHOLDS = (0.8, 0.85, 0.9, 0.95)


def _explanations(spec: ModelSpec) -> Iterator[Callable[[], object]]:
    swaps = views.studied(load_suite("paper"), "swap")
    yield from (partial(views.tokens, spec, pair) for pair in [*swaps.pairs, load_suite("roles").pairs[0]])
    yield partial(length.by_length, spec, swaps.where(swaps.frame.index == 0))
    yield partial(length.three_entities, spec)
    yield partial(probe.probe, spec)
    for suite in map(load_suite, SUITES):
        for measurement, categories in STUDIES.items():
            yield partial(measurement, spec, views.studied(suite, *categories))


def _audits(spec: ModelSpec) -> Iterator[Callable[[], object]]:
    for threshold in _AUDITED_THRESHOLDS:
        yield partial(run_audit, load_texts(EXAMPLE), spec, threshold, registry()[DEFAULT_VERIFIER])
    yield partial(retrieval.outcomes, spec, registry()[DEFAULT_RERANKER])


def _requests(spec: ModelSpec) -> Iterator[Callable[[], object]]:
    yield partial(scorer(spec).measure, all_suites().pairs)
    yield partial(seconds_per_pair, spec)
    if spec.source:
        yield partial(facts, spec)
    if spec.has_vectors:
        for suite in SUITES:
            texts, _ = distinct_texts(load_suite(suite).pairs)
            if spec.method == "bi-encoder":
                yield partial(map_vectors, spec, texts)
            yield partial(layout, spec, texts, Settings())
            yield partial(layout, spec, texts, Settings("PCA"))
    if spec.method == "bi-encoder":
        yield from _explanations(spec)
        yield from _audits(spec)
    if spec in scoreboard.remedies():
        yield partial(scoreboard.profile, spec)
    if spec.name in {DEFAULT_MODEL, REPAIRED_MODEL}:
        yield partial(unseen_results, spec)


def refresh(redo: Callable[[ModelSpec, str], bool], say: Callable[[str], None]) -> Collection[str]:
    """Rewrite the stored results and their manifest, and return the models that could not be run.

    Results for which `redo` is false are carried over. So are those of a model that cannot be had here.
    """
    import psutil

    manifest_path = memo.STORED.with_name("manifest.json")
    before = memo.manifest()
    recording, models, unavailable = Recording(redo), {}, []
    for spec in registry().values():
        with policy(recording=recording):
            try:
                for request in _requests(spec):
                    request()
            except ModelUnavailable as error:
                say(f"{spec.name}: {error}")
                unavailable.append(spec.name)
                _carry_over(spec, recording)
            if spec.name in recording.computed and spec.name not in unavailable:
                machine = f"{platform.machine()}, {psutil.cpu_count()} cores"
                source = {"source": spec.source, "revision": facts(spec).revision} if spec.source else {}
                models[spec.name] = {**source, "machine": machine, "libraries": library_versions()}
                say(f"{spec.name}: measured")
            elif spec.name in before:
                models[spec.name] = before[spec.name]
    try:
        memo.STORED.parent.mkdir(exist_ok=True)
        memo.stored().close()
        write_store(memo.STORED, recording.values)
        write_file(manifest_path, f"{json.dumps({'format': FORMAT, 'models': models}, indent=1)}\n".encode())
        memo.stored_revisions.cache_clear()
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"The stored results cannot be written: {error}") from error
    return unavailable


def _carry_over(spec: ModelSpec, recording: Recording) -> None:
    with policy(live=False, recording=Recording(lambda *_: False, recording.values)):
        for request in _requests(spec):
            with suppress(NotMeasured):
                request()
