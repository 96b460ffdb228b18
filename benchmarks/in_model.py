"""Runs a swaplens command, and ends its stderr with the seconds during which a network was running."""

import atexit
import runpy
import sys
import time
from typing import Any

from sentence_transformers.base.model import BaseModel

_spans: list[tuple[float, float]] = []
_forward = BaseModel.forward


def _timed_forward(*arguments: Any, **options: Any) -> Any:
    start = time.perf_counter()
    outputs = _forward(*arguments, **options)
    _spans.append((start, time.perf_counter()))
    return outputs


@atexit.register
def _report() -> None:
    total = reached = 0.0
    for start, end in sorted(_spans):  # Those of several threads overlap.
        total, reached = total + max(0, end - max(start, reached)), max(reached, end)
    print(total, file=sys.stderr)


BaseModel.forward = _timed_forward
runpy.run_module("core", run_name="__main__")
