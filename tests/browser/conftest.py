import sys

import pytest
from playwright.sync_api import expect

from tests import server as real
from tests.helpers import ROOT, need

APP = [sys.executable, "-m", "core", "app", "--no-browser", "--port", "{port}"]
expect.set_options(timeout=45_000)


@pytest.fixture(scope="package")
def browser():
    need(real.chromium_path(), "Chromium")
    with real.chromium() as opened:
        yield opened


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with real.serving(APP, ROOT, tmp_path_factory.mktemp("server") / "log", {}) as running:
        yield running


@pytest.fixture(scope="module")
def bare_server(tmp_path_factory):
    """As on a fresh machine with no network."""
    folder = tmp_path_factory.mktemp("bare")
    nothing = {
        "HF_HUB_CACHE": str(folder / "hub"),
        "SWAPLENS_CACHE": str(folder / "cache"),
        "HF_HUB_OFFLINE": "1",
    }
    with real.serving(APP, ROOT, folder / "log", nothing) as running:
        yield running


@pytest.fixture
def open_tab(browser):
    """Opens a URL as a new visitor. Afterwards, no tab may have asked for anything outside the app."""
    contexts, outside = [], []

    def opened(server, path="", width=1280, wait=True):
        contexts.append(browser.new_context(viewport={"width": width, "height": 720}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        own = (server.url, "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or outside.append(request.url))
        page.goto(f"{server.url}/{path}")
        if wait:
            real.settle(page)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert outside == []
