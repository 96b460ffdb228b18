"""A user's files, edits and marks: nothing stale, nothing lost."""

import io

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.hands import answer, box, choose, click, download, idle, upload, visit

PAIRS = "text_a,text_b,label\nAnn paid Bo,Bo paid Ann,different\nHi there,Hello,same\n"
LOG = "query,intent\nBuses from Ghent to Lille,out\nBuses from Lille to Ghent,back\nIs it raining?,weather\n"


def with_pairs(server, open_tab, content=PAIRS, name="mine.csv"):
    page = open_tab(server, "your_pairs?detail=Scores")
    page.get_by_text("Load your pairs").click()
    upload(page, name, content)
    expect(answer(page)).to_contain_text("too few pairs")
    return page


def edit_cell(page, text, commit=True):
    """The first text of the first row."""
    page.locator("h1").scroll_into_view_if_needed()
    page.wait_for_timeout(300)
    grid = page.get_by_test_id("stDataFrame").first.bounding_box()
    page.mouse.move(grid["x"] + 100, grid["y"] + 52)
    page.wait_for_timeout(300)
    page.mouse.click(grid["x"] + 100, grid["y"] + 52, delay=200)
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(text)
    if commit:
        page.keyboard.press("Enter")
        idle(page)


def test_an_unreadable_file_takes_the_verdict_down_and_loses_nothing(server, open_tab):
    page = with_pairs(server, open_tab)
    upload(page, "broken.json", '{"a": [')
    expect(answer(page)).to_contain_text("no verdict")
    expect(page.locator(".js-plotly-plot")).to_have_count(0)
    click(page, "Go back to mine.csv")
    expect(answer(page)).to_contain_text("1 same and 1 different")
    click(page, "Forget my pairs")
    expect(page.get_by_text("An example on the bundled")).to_be_visible()


def test_edits_wait_until_used_and_then_count_at_once(server, open_tab):
    page = with_pairs(server, open_tab)
    page.get_by_role("tab", name="Edit").click()
    idle(page)
    edit_cell(page, "First edit")
    page.reload()
    expect(page.get_by_text("not in use yet")).to_be_visible()
    page.get_by_text("Load your pairs").click()
    page.get_by_role("tab", name="Edit").click()
    idle(page)
    click(page, "Use this table")
    assert "First edit,Bo paid Ann" in download(page, "Download CSV")
    edit_cell(page, "Second edit", commit=False)
    click(page, "Use this table")
    idle(page)
    assert "Second edit,Bo paid Ann" in download(page, "Download CSV")


def test_a_corrected_column_outlives_another_sheet_or_header(server, open_tab):
    book, saved = Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Later")):
        sheet.append(["text_a", "text_b", "better"])
        sheet.append([f"{sheet.title} one", "Old one", "New one"])
    book.save(saved)
    page = open_tab(server, "your_pairs?detail=Scores")
    page.get_by_text("Load your pairs").click()
    upload(page, "mine.xlsx", saved.getvalue())
    page.get_by_text("Preview the file").click()
    choose(page, "Second text", "better")
    choose(page, "Sheet", "Later")
    expect(box(page, "Second text")).to_have_value("better")
    choose(page, "The first row", "Is data")
    expect(box(page, "Second text")).to_have_value("column 3")
    choose(page, "The first row", "Names the columns")
    page.get_by_text("Preview the file").click()
    page.reload()
    expect(answer(page)).to_be_visible()
    idle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download CSV").last.click()
    assert "Later one,New one" in started.value.path().read_text(encoding="utf-8")


def test_marks_belong_to_their_log_and_are_taken_with_their_model(server, open_tab):
    page = open_tab(server, "audit?model=minilm-roles-2&threshold=0.6&verify=0", wait=False)
    page.get_by_text("Load your texts").click()
    upload(page, "log.csv", LOG)
    expect(answer(page)).to_contain_text("1 pair of the 3")
    page.get_by_role("radio", name="different").click()
    idle(page)
    page.reload()
    expect(page.get_by_role("radio", name="different")).to_be_checked()
    page.get_by_text("Your texts, from").click()
    upload(page, "other.txt", "Ann paid Bo\nBo was paid by Ann\n")
    expect(answer(page)).to_contain_text("1 pair of the 2")
    expect(page.get_by_role("button", name="Take the")).to_have_count(0)
    upload(page, "log.csv", LOG)
    click(page, "Take the 1 marked")
    expect(page.locator("h1")).to_contain_text("my pairs")
    idle(page)
    expect(page.locator(".annotation-text").first).to_have_text("MiniLM, repaired")
    expect(box(page, "Pairs")).to_have_value("Yours")


def test_groups_give_a_replay_and_the_audit_stays_out_of_a_report_on_pairs(server, open_tab):
    page = open_tab(server, "audit?check=Replay")
    page.get_by_text("Load your texts").click()
    upload(page, "log.csv", LOG)
    choose(page, "Column of the groups", "intent")
    expect(answer(page)).to_contain_text("33% of queries hit, and 100%")
    page.get_by_role("radio", name="Decision").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("def is_hit")
    assert "Buses from Ghent" in download(page, "Download the HTML report")
    visit(page, "Your pairs")
    assert "Buses from Ghent" not in download(page, "Download the HTML report")
