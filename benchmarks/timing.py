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

from core.config import ROOT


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


# A child's peak memory starts at its parent's, so a small go-between runs the command and prints its peak.
_GO_BETWEEN = """import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)"""


def run_command(*arguments: object, main: str = "core") -> tuple[float, float, str]:
    """Run swaplens in a new process. Returns its seconds, its peak resident gigabytes and its stderr."""
    start = time.perf_counter()
    command = [sys.executable, "-c", _GO_BETWEEN, sys.executable, "-m", main, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    peak = int(done.stdout) / (1e9 if sys.platform == "darwin" else 1e6)
    return time.perf_counter() - start, peak, done.stderr
