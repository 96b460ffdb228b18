"""Numbers and lists, as a sentence holds them."""

import statistics
from collections.abc import Iterable, Mapping
from typing import TypeVar

from ..evaluation.stats import Estimate

Key = TypeVar("Key")
NOISE = 1.5
"""The ratio by which two timings of the same work can differ on a laptop."""


def percent(share: float) -> str:
    """Never rounds to 0% or 100% a share that is neither. Under 10% there is a decimal, unless it is 0."""
    if 0.001 <= share < 0.0995:
        return f"{round(100 * share, 1):g}%"
    if 0 < min(share, 1 - share) < 5e-5:
        return "under 0.01%" if share < 0.5 else "over 99.99%"
    digits = next((d for d in (0, 1, 2) if 0 < round(100 * share, d) < 100), 0)
    return f"{share:.{digits}%}"


def as_percent(found: Estimate) -> str:
    """Such as "12% (9% to 16%, n=300)"."""
    return f"{percent(found.value)} ({percent(found.low)} to {percent(found.high)}, n={found.n:,})"


def as_number(found: Estimate, digits: int = 3) -> str:
    """Such as "0.631 (0.610 to 0.652, n=300)"."""
    return f"{found.value:.{digits}f} ({found.low:.{digits}f} to {found.high:.{digits}f}, n={found.n:,})"


def counted(count: int, noun: str) -> str:
    """Such as "1 text" or "1,200 texts"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def joined(items: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def duration(seconds: float) -> str:
    """A rough wait, such as "20 s" or "3 min"."""
    if seconds < 55:
        return f"{max(5, round(seconds / 5) * 5)} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def _alike(names: list[Key], timings: Mapping[Key, float]) -> list[list[Key]]:
    """Groups within NOISE, fastest first. Cutting at the widest gap keeps the nearest timings together."""
    if timings[names[-1]] <= NOISE * timings[names[0]]:
        return [names]
    cut = min(range(1, len(names)), key=lambda at: timings[names[at - 1]] / timings[names[at]])
    return _alike(names[:cut], timings) + _alike(names[cut:], timings)


def levelled(timings: Mapping[Key, float]) -> dict[Key, float]:
    """Each group of like timings is shown as one: its median, to one or two digits."""
    groups = _alike(sorted(timings, key=timings.__getitem__), timings) if timings else []
    shown = {
        name: float(f"{middle:.{1 if middle < 10 else 2}g}")
        for group in groups
        for middle in [statistics.median(timings[name] for name in group)]
        for name in group
    }
    return {name: shown[name] for name in timings}
