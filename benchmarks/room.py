"""The presenter's redraw while 30 visitors type. The visitors speak Streamlit's protocol, with no browser."""

import itertools
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from core.pairs import load_suite
from tests.server import chromium

from .controls import measure_change, slide
from .dashboard import PROJECTOR, launched
from .timing import row

VISITORS = 30
TYPING_SECONDS = 10
"""How long a visitor takes over the next pair."""


@dataclass
class _Tally:
    waits: list[float] = field(default_factory=list)
    errors: int = 0


def _rerun(socket: ClientConnection, typed: dict[str, str], tally: _Tally) -> list[str]:
    """Run Room with these texts in its boxes, and give the boxes' ids."""
    request, boxes = BackMsg(), []
    request.rerun_script.page_name = "room"
    for box, text in typed.items():
        request.rerun_script.widget_states.widgets.add(id=box, string_value=text)
    socket.send(request.SerializeToString())
    while not (reply := ForwardMsg.FromString(bytes(socket.recv(decode=False)))).HasField("script_finished"):
        element = reply.delta.new_element
        boxes += [element.text_input.id] * element.HasField("text_input")
        tally.errors += element.HasField("exception") or element.alert.format == Alert.ERROR
    return boxes


def _visit(url: str, number: int, tally: _Tally, stop: threading.Event) -> None:
    pairs = itertools.cycle(load_suite("roles").pairs[6 * number :: 6])
    with connect(url.replace("http", "ws") + "/_stcore/stream", proxy=None, open_timeout=60) as socket:
        boxes = _rerun(socket, {}, tally)
        for pair in pairs:
            start, fresh = time.perf_counter(), (f"{text} {time.time_ns() % 9973}" for text in pair)
            _rerun(socket, dict(zip(boxes, fresh, strict=True)), tally)
            tally.waits.append(time.perf_counter() - start)
            if stop.wait(TYPING_SECONDS):
                return


def room(rounds: int, _: Path) -> None:
    with chromium() as browser, launched(bare=False, models=True, shared=True) as server:
        done = threading.Event()
        done.set()
        _visit(server.url, 0, _Tally(), done)  # Loads the models.
        page = browser.new_page(viewport=PROJECTOR)
        redraw = measure_change(page, f"{server.url}/?presenter=bench", slide)
        redraw()  # The first is slow, and would flatter the ratio.
        # Means, since a median would fall between the bursts of typing.
        alone = statistics.mean(redraw() for _ in range(6 * rounds))
        tally, stop = _Tally(), threading.Event()
        with ThreadPoolExecutor(VISITORS) as pool:
            visits = [pool.submit(_visit, server.url, number, tally, stop) for number in range(VISITORS)]
            busy = statistics.mean(redraw() for _ in range(12 * rounds))
            stop.set()
        errors = tally.errors + sum(visit.exception() is not None for visit in visits)
    row("presenter's redraw with 30 visitors", busy / alone, f"{busy:.0f} ms, {alone:.0f} ms", most=2)
    waited = (
        f"{len(tally.waits)} pairs, each answered in {statistics.median(tally.waits):.1f} s at the median"
    )
    row("  errors that visitors saw", errors, waited, most=0)
