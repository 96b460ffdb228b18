"""Changing a control in Chromium, with an empty cache, no models and no network."""

import statistics
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from core.suites import SUITES
from tests.server import address, chromium, settle

from .dashboard import PROJECTOR, launched
from .timing import row

Change = Callable[[Page, int], None]
"""Makes the nth change to one control."""

# From the last click or key press to the frame that shows the page's last change. A quiet spell ends it.
_WATCH = """() => { window.took = new Promise((done, fail) => {
  let start, last, quiet, ran;
  for (const on of ['keydown', 'pointerdown']) addEventListener(on, () => start = performance.now(), true);
  const finish = () => {
    if (!start || !ran || !document.querySelector('[data-test-script-state=notRunning]')) return;
    watcher.disconnect();
    done(last - start);
  };
  const watcher = new MutationObserver(changes => {
    ran ||= changes.some(one => one.attributeName || one.target.closest('.js-plotly-plot'));
    clearTimeout(quiet);
    requestAnimationFrame(() => setTimeout(() => {
      last = performance.now();
      clearTimeout(quiet);
      quiet = setTimeout(finish, 300);
    }));
  });
  watcher.observe(document.querySelector('[data-testid=stMain]'), {subtree: true, childList: true});
  const app = document.querySelector('[data-test-script-state]');
  watcher.observe(app, {attributeFilter: ['data-test-script-state']});
  setTimeout(() => fail(new Error('The page did not rerun and settle within 30 s.')), 30000);
}); }"""


def _slide(page: Page, _: int) -> None:
    page.locator("input[type=range], [role=slider]").first.press("ArrowRight")


def _click(labels: Sequence[str], page: Page, turn: int) -> None:
    page.locator("button, label", has_text=labels[turn % len(labels)]).first.click()


def _choose(label: str, options: Sequence[str], page: Page, turn: int) -> None:
    page.get_by_role("combobox", name=label, exact=True).click()
    page.wait_for_timeout(300)  # The list's opening is not part of the change.
    page.get_by_role("option", name=options[turn % len(options)], exact=True).click()


# Each goes round all its values and ends on the first, so most changes are to something not yet seen.
_MODEL = partial(
    _choose, "Model", ["minilm-l12", "mpnet", "e5-small", "multilingual", "minilm-roles", "minilm"]
)
_PAIRS = partial(_choose, "Pairs", [*list(SUITES)[1:], next(iter(SUITES))])
_CONTROLS: dict[str, dict[str, Change]] = {
    "The paradox": {"threshold": _slide, "model": _MODEL, "pairs": _PAIRS},
    "Overlap": {"words": partial(_click, ["Words, not the"]), "model": _MODEL, "pairs": _PAIRS},
    "Map": {"method": partial(_click, ["PCA", "UMAP"]), "model": _MODEL, "pairs": _PAIRS},
    "Cross-encoders": {
        "view": partial(_click, ["Overall", "Pair by pair", "Errors", "Cost", "By category"]),
        "model": _MODEL,
        "pairs": _PAIRS,
    },
    "Why": {
        "view": partial(_click, ["Layers", "Theorem", "Controls", "Length", "Probe", "Tokens"]),
        "model": _MODEL,
        "pairs": _PAIRS,
    },
    "Fixes": {"rule": partial(_click, ["Strict threshold", "Usual threshold"]), "pairs": _PAIRS},
    "Paper check": {"verdict": partial(_click, ["Differs", "Holds"])},
    "Your pairs": {"threshold": _slide, "pairs": _PAIRS},
    "Audit": {"threshold": _slide},
}


def _milliseconds(page: Page, change: Change, turn: int) -> float:
    page.evaluate(_WATCH)
    change(page, turn)
    return float(page.evaluate("window.took"))


def controls(rounds: int, _: Path) -> None:
    with chromium() as browser, launched(bare=True) as yardstick, launched(bare=False) as server:
        for name, changes in _CONTROLS.items():
            for control, change in changes.items():
                with (
                    browser.new_page(viewport=PROJECTOR) as page,
                    browser.new_page(viewport=PROJECTOR) as bare,
                ):
                    for tab, url in ((page, f"{server.url}/{address(name)}"), (bare, yardstick.url)):
                        tab.goto(url)
                        settle(tab)
                    turns = [
                        (_milliseconds(page, change, turn), _milliseconds(bare, _slide, turn))
                        for turn in range(2 * rounds)
                    ]
                ours, theirs = map(statistics.median, zip(*turns, strict=True))
                row(
                    f"changing a control: {name}, {control}",
                    ours / theirs,
                    f"{ours:.0f} ms, {theirs:.0f} ms",
                    most=2,
                )
                print("    ", [round(t[0]) for t in turns])
