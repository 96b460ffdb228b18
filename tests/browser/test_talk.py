"""The talk on a projector: the clicker, labels that can be read, and charts to take away."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from core.presentation.talk import STEPS
from tests.browser.hands import idle, sentence
from tests.server import settle

# Each chart's labels, as boxes beside the chart's own.
LABELS = """() => [...document.querySelectorAll('.js-plotly-plot')].map(chart =>
  [chart, ...chart.querySelectorAll('.annotation-text, .ytick text')].map(one =>
    ({text: one === chart ? '' : one.textContent, ...one.getBoundingClientRect().toJSON()})))"""


def overlap(a, b):
    return (
        min(a["right"], b["right"]) - max(a["left"], b["left"])
        > 2
        < min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    )


@pytest.mark.parametrize("width", [1280, 1024])
def test_a_clicker_walks_the_talk_and_no_label_collides_or_is_cut(width, bare_server, open_tab):
    page, urls = open_tab(bare_server, width=width), []
    for number in range(1, len(STEPS) + 1):
        expect(page.locator(".step")).to_contain_text(f"{number} of")
        idle(page)
        settle(page)
        expect(page.locator(".js-plotly-plot").first).to_be_in_viewport(ratio=0.8)
        for chart, *labels in page.evaluate(LABELS):
            labels = [one for one in labels if one["width"]]
            assert [(a["text"], b["text"]) for a, b in combinations(labels, 2) if overlap(a, b)] == []
            assert [
                a["text"] for a in labels if a["left"] < chart["left"] - 1 or a["right"] > chart["right"] + 1
            ] == []
        urls.append(page.url)
        page.keyboard.press("PageDown" if number % 2 else "ArrowRight")
    assert len(set(urls)) == len(STEPS)
    for _ in range(4):  # Sooner than a page can change.
        page.keyboard.press("PageUp")
    expect(page.locator(".step")).to_contain_text("5 of")
    idle(page)
    expect(page.locator(".step")).to_contain_text("5 of")
    page.goto(urls[5])
    expect(page.locator(".step")).to_contain_text("6 of")
    idle(page)
    sentence(page, "A").press("ArrowLeft")
    idle(page)
    expect(page.locator(".step")).to_contain_text("6 of")


def test_a_chart_saves_with_its_title_legend_and_model(bare_server, open_tab):
    page, saved = open_tab(bare_server, "map?all=true&model=mpnet"), {}
    for kind in ("PNG", "SVG"):
        with page.expect_download() as started:
            page.get_by_role("button", name=kind).first.click()
        assert started.value.suggested_filename == f"swaplens-map.{kind.lower()}"
        saved[kind] = started.value.path().read_bytes()
    assert saved["PNG"].startswith(b"\x89PNG")
    assert all(text in saved["SVG"] for text in (b"Where sentences land", b"Model: MPNet", b">Paraphrase<"))
    expect(page.locator(".gtitle")).to_have_count(0)
