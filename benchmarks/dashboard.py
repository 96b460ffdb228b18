"""The pages in Chromium, with an empty cache, no models and no network."""

import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from core.paths import ROOT
from pages.widgets.frame import PAGES
from tests.server import CHART, Server, address, chromium, serving, settle

from .timing import empty_cache, in_turns, row

# From a click or key press to the frame that shows the page's last change. Half a quiet second ends it.
_WATCH = """() => { window.took = new Promise(done => {
  let start, last, quiet;
  for (const on of ['keydown', 'pointerdown']) addEventListener(on, () => start = performance.now(), true);
  const finish = () => {
    if (!start || !document.querySelector('[data-test-script-state=notRunning]')) return;
    watcher.disconnect();
    done(last - start);
  };
  const watcher = new MutationObserver(() => {
    clearTimeout(quiet);
    requestAnimationFrame(() => setTimeout(() => {
      last = performance.now();
      clearTimeout(quiet);
      quiet = setTimeout(finish, 500);
    }));
  });
  watcher.observe(document.querySelector('[data-testid=stMain]'), {subtree: true, childList: true});
  watcher.observe(document.querySelector('[data-test-script-state]'), {attributes: true});
}); }"""
_SLIDER = "input[type=range], [role=slider]"
# Two things to click in turn on each page. The pages that are not named here have a slider to move.
_CLICKS = {
    "Overlap": ("Words, not the model's tokens",) * 2,
    "Map": ("PCA", "UMAP"),
    "Cross-encoders": ("Overall", "By category"),
    "Why": ("Layers", "Controls"),
    "Fixes": ("Strict threshold", "Usual threshold"),
    "Paper check": ("Differs", "Holds"),
}


@contextmanager
def _launched(bare: bool) -> Iterator[Server]:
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
        nothing = {"HF_HUB_CACHE": str(folder / "hub"), "HF_HUB_OFFLINE": "1"}
        with serving(command, script.parent, folder / "log", nothing) as server:
            yield server


def _first_chart(browser: Browser, name: str | None) -> float:
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        start = time.perf_counter()
        with _launched(bare=name is None) as server:
            page.goto(f"{server.url}/{address(name) if name else ''}", wait_until="commit")
            page.wait_for_function("chart => document.querySelector(chart)", arg=CHART)
            return time.perf_counter() - start


def launch(rounds: int, _: Path) -> None:
    with chromium() as browser:
        _first_chart(browser, None)  # Brings the libraries into the disk cache, for all alike.
        bare, *pages = in_turns(rounds, *(partial(_first_chart, browser, name) for name in (None, *PAGES)))
    for name, seconds in zip(PAGES, pages, strict=True):
        row(f"launch to first chart: {name}", seconds / bare, f"{seconds:.2f} s, {bare:.2f} s", most=1.25)


def _change(page: Page, name: str | None, turn: int) -> float:
    page.evaluate(_WATCH)
    if name in _CLICKS:
        page.locator("button, label", has_text=_CLICKS[name][turn % 2]).first.click()
    else:
        page.locator(_SLIDER).first.press("ArrowRight")
    return float(page.evaluate("window.took"))


def controls(rounds: int, _: Path) -> None:
    with chromium() as browser, _launched(bare=True) as yardstick, _launched(bare=False) as server:
        bare = browser.new_page(viewport={"width": 1280, "height": 720})
        bare.goto(yardstick.url)
        settle(bare)
        for name in PAGES:
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                page.goto(f"{server.url}/{address(name)}")
                settle(page)
                if name == "Try a pair":  # It has no suite to choose: its controls are the typed pair.
                    continue
                turns = [
                    (_change(page, name, turn), _change(bare, None, turn)) for turn in range(2 * rounds + 2)
                ]
            ours, theirs = map(statistics.median, zip(*turns, strict=True))
            row(f"changing a control: {name}", ours / theirs, f"{ours:.0f} ms, {theirs:.0f} ms", most=2)
        row(
            "server memory after every page, MB",
            psutil.Process(server.process.pid).memory_info().rss / 1e6,
            "",
            most=500,
        )
