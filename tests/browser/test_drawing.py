"""What the pages' speed and look rest on, in Streamlit's and plotly's own code."""

import pytest
from playwright.sync_api import expect

from pages.widgets.navigation import PAGES
from tests import server as real
from tests.browser.conftest import APP
from tests.helpers import ROOT, python

# Plotly gives a chart's element an `on` method just before it first draws.
COUNT_DRAWINGS = """
window.drawings = 0;
Object.defineProperty(HTMLDivElement.prototype, 'on', {
  set(on) {
    Object.defineProperty(this, 'on', {value: on, writable: true, configurable: true});
    on('plotly_beforeplot', () => window.drawings++);
  },
});
"""


@pytest.mark.parametrize("path", ["", "overlap", "map"])
def test_each_chart_is_drawn_once(path, bare_server, browser):
    with browser.new_page() as page:
        page.add_init_script(COUNT_DRAWINGS)
        page.goto(f"{bare_server.url}/{path}")
        real.settle(page)
        page.wait_for_timeout(1000)
        assert page.evaluate("drawings") == page.locator(".js-plotly-plot").count()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_charts_text_has_the_themes_colour(scheme, bare_server, browser):
    with browser.new_page(color_scheme=scheme) as page:
        page.goto(bare_server.url)
        real.settle(page)
        colour = page.locator(".answer").evaluate("text => getComputedStyle(text).color")
        expect(page.locator(".ytick text").first).to_have_css("fill", colour)
        expect(page.locator(".brand")).to_have_css("font-weight", "700")


def test_a_new_server_has_plotly_fetched_before_any_chart_is_sent(tmp_path, open_tab):
    with real.serving(APP, ROOT, tmp_path / "log", {}) as server:
        page = open_tab(server, "map?model=no+such", wait=False)
        expect(page.locator("[data-testid=stAlert]")).to_be_visible()
        page.wait_for_function("performance.getEntries().some(entry => entry.name.includes('PlotlyChart'))")
        expect(page.locator(".js-plotly-plot")).to_have_count(0)


def test_the_frame_imports_nothing_slow():
    code = "import sys, pages.widgets.frame; print({'pandas', 'numpy'} & set(sys.modules))"
    assert python("-c", code).stdout.strip() == "set()"


def test_every_page_opens_at_once_on_a_new_server(tmp_path, open_tab):
    nothing = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    with real.serving(APP, ROOT, tmp_path / "log", nothing) as server:
        for tab in [open_tab(server, real.address(name), wait=False) for name in PAGES]:
            real.settle(tab)
            expect(tab.locator("[data-testid=stException]")).to_have_count(0)
        assert real.complaints(server) == []
