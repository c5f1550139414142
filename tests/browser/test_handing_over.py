"""Tabs with views, pictures, the report's dialog, and small screens."""

import re
import struct

from playwright.sync_api import expect

from tests.browser.driving import SAMPLES

REVIEWS = SAMPLES / "reviews.csv"


def test_an_old_address_opens_its_view_and_a_table_is_the_keyboards_way_to_a_chart(app):
    address = app.upload(REVIEWS).page.url.partition("&")[0]
    app.open(f"{address}&page=groups&tab=keyness-table")
    expect(app["#tabs [aria-pressed=true]"]).to_have_text(["Keyness", "Table"])
    app.open(f"{address}&page=phrases&tab=matrix")
    expect(app["#tabs [aria-pressed=true]"]).to_have_text(["Word order", "Matrix"])
    app.enter("What follows", "Runs").view("Table").cell(0, "follower").press("Enter")
    expect(app["#drawer h2"]).to_have_text("runs a")


def test_a_report_has_the_title_note_quote_and_sections_that_were_chosen(app):
    app.upload(REVIEWS).cell(0, "wording").click()
    app.settle().click("Actionable").enter("A note for the report", "Tell the buyers")
    row = app[".quote .facts b"].first.inner_text()
    expect(app.click("Pin in report")[".for-report .chosen"]).to_have_text("Pinned")
    app.click("Close").click("Report").click("Network", "#dialog").enter("Title", "Spring")
    page = app.download("#confirm").path().read_text("utf-8")
    assert re.search(r">Spring</h1>.*Tell the buyers", page, re.DOTALL)
    assert re.findall(r"\(row ([\d,]+)\)", page) == [row]
    assert 'id="network"' not in page


def test_pictures_are_cropped_and_downloads_have_names_of_their_own(app):
    app.upload(REVIEWS).go("Network")
    svg, png = (app.download("Save as", kind) for kind in ("SVG", "PNG"))
    size = re.search(r'width="(\d+)" height="(\d+)"', svg.path().read_text("utf-8")).groups()
    assert struct.unpack(">II", png.path().read_bytes()[16:24]) == tuple(3 * int(n) for n in size)
    names = [png.suggested_filename, app.go("Phrases").download("#export-csv").suggested_filename]
    names.append(app.tab("By group").download("#export-csv").suggested_filename)
    assert names == ["reviews-network.png", "reviews-ngrams.csv", "reviews-ngrams-by_group.csv"]


def test_a_first_mark_keeps_the_place_in_the_table(app):
    app.upload_for_rules(REVIEWS)[".ag-body-viewport"].evaluate("rows => rows.scrollTop = 2000")
    app.cell(60, "antecedent").click()
    app.settle().click("Actionable").click("Close")
    expect(app.cell(60, "mark")).to_have_text("actionable")
    assert app[".ag-body-viewport"].evaluate("rows => rows.scrollTop") > 1500


def test_clearing_the_scatters_box_clears_its_filter(app):
    every = app.upload(REVIEWS).go("Rules", "Rules", "Scatter").rule_count()
    plot, mouse = app[".nsewdrag"].bounding_box(), app.page.mouse
    mouse.move(plot["x"] + 10, plot["y"] + 10)
    mouse.down()
    mouse.move(plot["x"] + 200, plot["y"] + 200, steps=5)
    mouse.up()
    expect(app["#summary"]).to_contain_text("Only rows where")
    assert app.settle().rule_count() < every
    mouse.dblclick(plot["x"] + plot["width"] - 8, plot["y"] + 8, delay=30)
    expect(app["#summary"]).not_to_contain_text("Only rows where")
    assert app.settle().rule_count() == every


def test_the_middle_of_a_link_opens_the_pair(app):
    app.upload(REVIEWS).go("Network").page.wait_for_function("window.cy?.edges().length > 20")
    canvas = app["#graph"].bounding_box()
    links = app.page.evaluate("cy.edges().map(edge => edge.renderedMidpoint())")
    for at in links[:12]:
        app.page.mouse.click(canvas["x"] + at["x"], canvas["y"] + at["y"])
        expect(app["#drawer h2"]).to_contain_text(" + ")
        app.click("Close", "#drawer")


def test_a_search_finds_stop_words_and_a_half_typed_word_is_called_one(app):
    app.upload(REVIEWS).go("Data", "Vocabulary").enter("Search", "because")
    expect(app.cell(0, "status")).to_have_text("stop word")
    app.go("Phrases", "Next word").enter("Start typing", "salt and")
    expect(app["#summary h2"]).to_have_text("Words that start with “and”")


def test_no_page_scrolls_sideways_on_a_phone(app):
    app.page.set_viewport_size({"width": 375, "height": 700})
    wider = "() => [...document.querySelectorAll('html, main')].some(e => e.scrollWidth > 376)"
    assert not app.page.evaluate(wider)
    for page in app.upload(REVIEWS)["#header nav button"].all_inner_texts():
        assert not app.go(page).page.evaluate(wider), page
        app["#export-csv"].click(trial=True, timeout=5000)
