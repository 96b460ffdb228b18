"""What the work in progress may do, and who hears of its progress.

The policy is held in a context variable, so each thread (each browser tab) has its own, and the analyses
between a page and a model need not pass it along.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .memo import Recording

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Policy:
    live: bool = True
    """Whether a model may run. If not, a result that is neither stored nor cached raises NotMeasured."""
    download: bool = True
    trust_remote_code: bool = False
    progress: Progress | None = None
    """Called with (what, done, total). It may raise to stop the work: finished batches stay cached."""
    recording: Recording | None = None


_current: ContextVar[Policy | None] = ContextVar("policy", default=None)


def current() -> Policy:
    return _current.get() or Policy()


@contextmanager
def policy(**changes: Any) -> Iterator[None]:
    token = _current.set(replace(current(), **changes))
    try:
        yield
    finally:
        _current.reset(token)


def report(what: str, done: int, total: int) -> None:
    if progress := current().progress:
        progress(what, done, total)
