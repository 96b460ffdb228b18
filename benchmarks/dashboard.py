"""Starting the pages in Chromium, with an empty cache and, unless asked, no models and no network."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser, ViewportSize

from core import sharing
from core.config import ROOT
from pages.widgets.navigation import PAGES
from tests.server import CHART, Server, address, chromium, serving, settle

from .timing import empty_cache, in_turns, row

PROJECTOR: ViewportSize = {"width": 1280, "height": 720}


@contextmanager
def launched(bare: bool, models: bool = False, shared: bool = False) -> Iterator[Server]:
    with empty_cache() as folder:
        script = ROOT / "app.py"
        if bare:  # With the app's own settings, so that only the page differs.
            shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
            script = Path(shutil.copy(Path(__file__).with_name("bare_page.py"), folder))
        command = [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            str(script),
            "--server.headless=true",
            "--server.port={port}",
        ]
        nothing = {} if models else {"HF_HUB_CACHE": str(folder / "hub"), "HF_HUB_OFFLINE": "1"}
        room = {sharing.VARIABLE: "http://127.0.0.1", sharing.KEY_VARIABLE: "bench"} if shared else {}
        with serving(command, script.parent, folder / "log", nothing | room) as server:
            yield server


def _first_chart(browser: Browser, name: str | None) -> float:
    with browser.new_page(viewport=PROJECTOR) as page:
        start = time.perf_counter()
        with launched(bare=name is None) as server:
            page.goto(f"{server.url}/{address(name) if name else ''}", wait_until="commit")
            page.wait_for_function("chart => document.querySelector(chart)", arg=CHART)
            return time.perf_counter() - start


def launch(rounds: int, _: Path) -> None:
    with chromium() as browser:
        _first_chart(browser, None)  # Brings the libraries into the disk cache, for all alike.
        for name in [name for name in PAGES if name != "Room"]:  # It has no chart.
            launches = (partial(_first_chart, browser, page) for page in (name, None))
            ours, bare = in_turns(3 * rounds, *launches)  # One launch varies by as much as the target allows.
            row(f"launch to first chart: {name}", ours / bare, f"{ours:.2f} s, {bare:.2f} s", most=1.1)


def _megabytes(server: Server) -> float:
    return float(psutil.Process(server.process.pid).memory_info().rss / 1e6)


def memory(_: int, __: Path) -> None:
    with chromium() as browser, launched(bare=False) as server:
        page = browser.new_page(viewport=PROJECTOR)
        for name in PAGES:
            page.goto(f"{server.url}/{address(name)}")
            settle(page)
        row("server memory after every page, MB", _megabytes(server), "on stored results", most=500)
    with chromium() as browser, launched(bare=False, models=True) as server:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(f"{server.url}/{address('Try a pair')}?a=Ann+paid+Bo&b=Bo+paid+Ann")
        settle(page)
        row("  after a typed pair, MB", _megabytes(server), "with the default models loaded")
