"""Who is told before texts go to a server. Like the run options, this is set for each thread."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Outgoing:
    """Texts that are about to be sent."""

    url: str
    texts: Sequence[str]

    def __str__(self) -> str:
        return f"{len(self.texts):,} text{'s' * (len(self.texts) != 1)} to {self.url}"


def _log(outgoing: Outgoing) -> None:
    logging.getLogger("swaplens").warning("Sending %s", str(outgoing))


_listener: ContextVar[Callable[[Outgoing], None]] = ContextVar("before sending", default=_log)


@contextmanager
def before_sending(listener: Callable[[Outgoing], None]) -> Iterator[None]:
    """Within it, `listener` is told in place of the log. If it raises, nothing is sent."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def announce(outgoing: Outgoing) -> None:
    """Call before any of these texts is sent."""
    if outgoing.texts:
        _listener.get()(outgoing)
