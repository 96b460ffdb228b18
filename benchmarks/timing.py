"""Taking turns, medians and printing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from core.paths import ROOT


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """Each measure's median. They take turns, so that a change in the machine's load meets all alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def row(
    what: str, value: float, detail: str, *, most: float | None = None, least: float | None = None
) -> None:
    target = f"≤ {most:g}" if most is not None else f"≥ {least:g}" if least is not None else ""
    missed = (most is not None and value > most) or (least is not None and value < least)
    print(
        f"{what:<52}{value:>8.2f}  {target:<7}{'MISSED' if missed else 'ok' if target else '':<8}{detail}",
        flush=True,
    )


@contextmanager
def empty_cache() -> Iterator[Path]:
    """For this process and its children."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["SWAPLENS_CACHE"] = folder
        yield Path(folder)


def run_command(*arguments: object) -> tuple[float, float, str]:
    """Run swaplens in a new process. Returns its seconds, its peak resident gigabytes and its stderr."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "core", *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as child:
        assert child.stderr is not None
        said = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(said)
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6), said
