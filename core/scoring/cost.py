"""What a model costs to run: measured per pair, and estimated before long work."""

import statistics
import time
from collections.abc import Mapping
from typing import Any

from ..errors import NotMeasured
from ..models.memo import Missing, remember_json, uncached
from ..models.policy import policy
from ..models.registry import ModelSpec, registry
from ..pairs.pair_set import Pair
from ..pairs.suites import load_suite
from .methods import scorer

TIMED_PAIRS = 64
NOISE = 1.5
"""The ratio by which two timings of the same work can differ on a laptop."""
_SECONDS_PER_CHARACTER_AND_MB = 4e-7
_LOADING_SECONDS = 10


def _timed_pairs() -> list[Pair]:
    """No sentence occurs twice in this suite, so no method gains from reusing one."""
    return load_suite("swaps").sample(TIMED_PAIRS).pairs


def seconds_per_pair(spec: ModelSpec) -> float:
    """The median of three uncached runs on a loaded model. Stored figures are from the refreshing machine.

    Another pooling or other weights on one network are the same work, so they share its timing.
    """
    if spec.base and spec.has_vectors:
        return seconds_per_pair(registry()[spec.base])

    def once() -> float:
        with uncached(), policy(progress=None):
            start = time.perf_counter()
            scorer(spec).measure(_timed_pairs())
            return (time.perf_counter() - start) / TIMED_PAIRS

    def measure() -> Any:
        once()
        return statistics.median(once() for _ in range(3))

    return float(remember_json(spec, "timing", [], measure))


def levelled(timings: Mapping[str, float]) -> dict[str, float]:
    """Timings within NOISE of a faster one are shown as equal: their median, to one or two digits."""
    groups: list[list[str]] = []
    for name in sorted(timings, key=timings.__getitem__):
        if not groups or timings[name] > NOISE * timings[groups[-1][0]]:
            groups.append([])
        groups[-1].append(name)
    shown = {
        name: float(f"{middle:.{1 if middle < 10 else 2}g}")
        for group in groups
        for middle in [statistics.median(timings[name] for name in group)]
        for name in group
    }
    return {name: shown[name] for name in timings}


def seconds_per_character(spec: ModelSpec) -> float:
    """From its timing if it has one, and otherwise a guess from its size."""
    try:
        with policy(live=False):
            return seconds_per_pair(spec) * TIMED_PAIRS / sum(len(a) + len(b) for a, b in _timed_pairs())
    except NotMeasured:
        return _SECONDS_PER_CHARACTER_AND_MB * spec.size_mb * (2 if spec.method == "cross-encoder" else 1)


def estimated_seconds(missing: Missing) -> float:
    return _LOADING_SECONDS + seconds_per_character(missing.spec) * missing.characters


def duration(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, round(seconds / 5) * 5)} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
