from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import core
from core.pairs.suites import load_suite
from tests import server as real
from tests.browser.conftest import APP
from tests.helpers import ROOT, python


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """Prefetched, then shared on loopback with the hub switched off."""
    folder = tmp_path_factory.mktemp("room")
    ready = python("-m", "core", "prefetch", SWAPLENS_CACHE=folder)
    assert (ready.returncode, ready.stdout.splitlines()[-1]) == (
        0,
        "All is ready for use without a network.",
    ), ready.stdout
    offline = {"HF_HUB_OFFLINE": "1", "SWAPLENS_CACHE": str(folder)}
    with real.serving([*APP, "--share", "--address", "127.0.0.1"], ROOT, folder / "log", offline) as running:
        yield running
        assert real.complaints(running) == []


def test_the_address_is_shown_and_a_phone_can_type_a_pair(room, open_tab):
    assert f"Anyone on this network can open {room.url}" in room.log.read_text()
    expect(open_tab(room).locator("[data-testid=stSidebar]")).to_contain_text(
        room.url.removeprefix("http://")
    )
    phone = open_tab(room, "try_a_pair", width=390)
    phone.get_by_label("Sentence B", exact=True).fill("Google acquired YouTube")
    phone.keyboard.press("Enter")
    expect(phone.locator(".answer")).to_contain_text("identical")


def test_ten_tabs_type_pairs_and_project_maps_at_once(room, open_tab):
    typed = [(f"Tab {n} paid Bo", text) for n, (_, text) in enumerate(load_suite("roles").pairs[:6])]
    expected = core.score(typed)["score"]
    maps = [open_tab(room, f"map?data=paper&neighbours={5 + n}", wait=False) for n in range(4)]
    tabs = [open_tab(room, f"try_a_pair?{urlencode({'a': a, 'b': b})}", wait=False) for a, b in typed]
    for tab, score in zip(tabs, expected, strict=True):
        expect(tab.locator(".answer")).to_contain_text(f"minilm ({score:.3f})", timeout=real.PATIENCE_MS)
    for tab in maps:
        expect(tab.locator(".answer")).to_contain_text("of the map's width", timeout=real.PATIENCE_MS)
    assert room.process.poll() is None


@pytest.mark.parametrize("path", ["why?", "fixes?fix=On+a+pair&", "audit?check=Retrieval&query=Who+paid&"])
def test_after_prefetch_typed_input_works_with_no_hub(path, room, open_tab):
    page = open_tab(room, f"{path}a=Ann+paid+Bo&b=Bo+paid+Ann", wait=False)
    expect(page.locator(".answer")).to_be_visible(timeout=real.PATIENCE_MS)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    expect(page.locator("[data-testid=stException]")).to_have_count(0)
    waiting = page.locator(".line", has_text="not measured").all_inner_texts()
    assert [line for line in waiting if not line.startswith("role-sets")] == []  # Its parser is optional.
