from playwright.sync_api import expect

import core
from tests.server import CHART

MARKUP = [
    ("=1+1 </script><script>document.title='run'</script>", "<img src=x> **b**", "different", "<i>kind</i>")
]
MARKUP += [("Ann paid Bo", "Bo was paid by Ann", "same", "plain")]


def test_an_upload_gets_a_verdict_and_downloads_that_load_back(server, open_tab, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "sentence1;sentence2;label\n=1+1 is two;@team left;0\nHi there;Hello;1\n"
    )
    page = open_tab(server, "your_pairs?detail=Scores")
    page.get_by_text("Load your pairs").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.csv")
    expect(page.locator(".answered")).to_contain_text("too few pairs")
    page.wait_for_selector("[data-test-script-state=notRunning]")
    with page.expect_download() as started:
        page.get_by_role("button", name="Download xlsx").click()
    started.value.save_as(tmp_path / "back.xlsx")
    assert core.read_pairs(tmp_path / "back.xlsx").digest == core.read_pairs(tmp_path / "mine.csv").digest
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the HTML report").click()
    assert "swaplens report: mine.csv" in started.value.path().read_text(encoding="utf-8")


def test_the_report_opens_offline_and_shows_text_as_typed(browser, tmp_path):
    core.report(MARKUP, tmp_path / "report.html", threshold=-1)
    context = browser.new_context(offline=True)
    page, asked = context.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(CHART).first).to_be_visible()
    for text in (*MARKUP[0][:2], "sentence-transformers/all-MiniLM-L6-v2"):
        expect(page.get_by_text(text, exact=True)).to_be_visible()
    expect(page.locator(".ytick", has_text="<i>kind</i>")).to_be_visible()
    assert page.title().startswith("swaplens report")
    assert asked == [page.url]
    context.close()
