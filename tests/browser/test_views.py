"""The network, the groups and the phrases, and how every page looks."""

import itertools
from xml.etree import ElementTree

import networkx as nx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import SAMPLES

PLACES = "Figures.positions()"
SCREEN_PLACE = "key => cy.getElementById('node:' + key).renderedPosition()"
LABELS = (
    "cy.nodes('[key]').map(node => node.boundingBox({includeNodes: false, includeOverlays: false}))"
)
CLIPPED = """[...document.querySelectorAll('html, #header .top, #sidebar, #summary, #body')]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.id || each.tagName)"""


def every_tab(app):
    for page in app["#header nav button"].all_inner_texts():
        titles = app.go(page)["#tabs .tabs button"].all_inner_texts()
        titles += app.click("More", "#tabs")["[role=menuitem]"].all_inner_texts()
        app.page.keyboard.press("Escape")
        for tab in titles:
            views = app.tab(tab)["#tabs .views button"].all_inner_texts()
            yield f"{page}: {tab}", app
            yield from ((f"{page}: {tab}: {view}", app.view(view)) for view in views[1:])


def test_nodes_stay_put_can_be_dragged_and_open_their_documents(app):
    app.upload(SAMPLES / "reviews.csv").go("Network")
    app.page.wait_for_function("window.cy?.nodes().length > 20")
    before = app.page.evaluate(PLACES)
    for one, other in itertools.combinations(app.page.evaluate(LABELS), 2):
        across, down = (
            min(one[f"{a}2"], other[f"{a}2"]) - max(one[f"{a}1"], other[f"{a}1"]) for a in "xy"
        )
        assert min(across, down) < 9  # Cytoscape pads each label's box by about this much
    app.threshold("phi", float(app["#phi-value"].input_value()) + 0.08)
    after = app.page.evaluate(PLACES)
    assert 0 < len(after) < len(before)
    assert after == {word: before[word] for word in after}

    word, canvas = next(iter(after)), app["#graph"].bounding_box()
    at = app.page.evaluate(SCREEN_PLACE, word)
    x, y = canvas["x"] + at["x"], canvas["y"] + at["y"]
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x + 20, y + 10, steps=4)
    app.page.mouse.up()
    moved = app.page.evaluate(PLACES)[word]
    assert moved[0] > after[word][0] + 10
    drawn = ElementTree.parse(app.download("#export-more", "SVG").path())
    assert f"{moved[0]:.1f}" in [circle.get("cx") for circle in drawn.iterfind(".//{*}circle")]
    assert len(nx.read_graphml(app.download("#export-more", "GraphML").path())) == len(after)
    assert app.download("#export-more", "PNG").path().read_bytes().startswith(b"\x89PNG")
    app.page.mouse.click(x + 20, y + 10)
    expect(app["#panel h2"]).to_have_text(word)


def test_a_bar_opens_its_word_in_its_group(app, survey):
    app.upload(survey).go("Groups").choose("Group by", "level").click("Show tf-idf anyway")
    app[".bars .point"].first.click(force=True)
    expect(app["#evidence-sentence"]).to_have_text(
        "Used 9 times in 9 comments where level is easy."
    )
    expect(app[".quote mark"]).to_have_text(["tutor"] * 9)
    expect(app.choose("Group by", "rating")["#drawer"]).to_be_hidden()
    app.go("Groups", "Keyness", "Table").choose("Compare", "1")
    app.page.get_by_role("gridcell", name="rude", exact=True).click()
    expect(app.settle().click("Concordance")[".concordance mark"]).to_have_count(4 + 1)


def test_the_next_word_is_suggested_and_a_sentence_written(app, survey):
    app.upload(survey).go("Phrases", "Next word").control("Start typing").press_sequentially(
        "Rude and b"
    )
    expect(app[".suggestion"].first).to_contain_text("boring")
    app.settle()[".suggestion"].first.click()
    expect(app.control("Start typing")).to_have_value("Rude and boring ")
    expect(app[".suggestion"].first).to_contain_text("lectures")
    app.go("Phrases", "Generate").switch("Greedy").enter("Start with", "crème")
    expect(app[".passage"]).to_contain_text("crème brûlée at the café")


def test_the_keyboard_alone_reaches_a_rules_documents(app, survey):
    app.upload_for_rules(survey)
    slider = app.page.get_by_role("slider", name="Confidence")
    slider.press("Home")
    expect(app["#confidence-value"]).to_have_value("0")
    app.settle()["#export-csv"].focus()
    for _ in range(30):
        if not app[".ag-cell:focus"].count():
            app.page.keyboard.press("Tab")
    app.page.keyboard.press("Enter")
    expect(app["#drawer"]).to_be_focused()
    app.page.keyboard.press("Escape")
    expect(app["#drawer"]).to_be_hidden()
    expect(app[".ag-cell:focus"]).to_have_count(1)


@pytest.mark.parametrize(("scheme", "width", "height"), [("light", 1280, 720), ("dark", 820, 1180)])
def test_every_tab_has_a_result_that_fits_and_no_serious_axe_finding(
    app, tmp_path, scheme, width, height
):
    def faults():
        found = Axe().run(app.page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        named = [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]
        return named + app.page.evaluate(CLIPPED)

    lines = (SAMPLES / "reviews.csv").read_text(encoding="utf-8").splitlines()[:600]
    (tmp_path / "reviews.csv").write_text("\n".join(lines), encoding="utf-8")
    app.page.set_viewport_size({"width": width, "height": height})
    if scheme == "dark":
        app["#theme-switch"].click()
    expect(app["html"]).to_have_attribute("data-mantine-color-scheme", scheme)
    found = {"start": faults()}
    app.upload_for_rules(tmp_path / "reviews.csv").cell(0, "antecedent").click()
    found["evidence"] = app.settle() and faults()
    found["dialog"] = app.click("Close").click("Filter rows") and faults()
    for name, _ in every_tab(app.click("Cancel", "#dialog")):
        app["#sidebar details"].evaluate_all("all => all.forEach(each => each.open = true)")
        if not name.startswith(("Groups: Classify new", "Themes: Learn from")):  # these ask first
            expect(app["#summary h2"]).to_be_visible()
        found[name] = faults()
    assert {name: each for name, each in found.items() if each} == {}


def test_the_theme_recolours_figures_and_is_remembered(app, survey):
    label = app.upload(survey).go("Data", "Summary")[".ytick text"].first
    light = label.evaluate("text => getComputedStyle(text).fill")
    app["#theme-switch"].click()
    expect(label).not_to_have_css("fill", light)
    app.page.reload()
    expect(app["html"]).to_have_attribute("data-mantine-color-scheme", "dark")
    expect(label).not_to_have_css("fill", light)
