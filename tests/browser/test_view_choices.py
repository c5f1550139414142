"""What the browser keeps of a view: dragged nodes, choices, typed text and the scrolled place."""

from xml.etree import ElementTree

import networkx as nx
import pytest
from playwright.sync_api import expect

from tests.browser.driving import SAMPLES, Dashboard

REVIEWS = SAMPLES / "reviews.csv"


def places(app):
    app.settle().page.wait_for_function("Object.keys(Figures.positions()).length")
    app.page.wait_for_timeout(300)  # Cytoscape fits the graph to its box
    return app.page.evaluate("Figures.positions()")


def drag(app, key):
    at = app.page.evaluate("key => cy.getElementById('node:' + key).renderedPosition()", key)
    canvas = app["#graph"].bounding_box()
    x, y = canvas["x"] + at["x"], canvas["y"] + at["y"]
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x + 40, y + 25, steps=4)
    app.page.mouse.up()
    return places(app)[key]


def test_a_dragged_node_keeps_its_place_until_the_layout_is_reset(app):
    automatic = places(app.upload(REVIEWS).go("Network"))
    phi = float(app["#phi-value"].input_value())
    word = next(iter(places(app.threshold("phi", phi + 0.08))))
    expect(app.page.get_by_role("button", name="Reset layout")).to_be_hidden()
    moved = drag(app, word)
    assert moved != automatic[word]
    assert places(app.threshold("phi", 1).threshold("phi", phi)) == automatic | {word: moved}
    app["#theme-switch"].click()
    assert places(app)[word] == moved
    assert places(app.go("Network", "Network", "Table").view("Graph"))[word] == moved
    app.page.reload()
    assert places(app) == automatic | {word: moved}
    graph = nx.read_graphml(app.download("#export-more", "GraphML").path())
    node = next(data for _, data in graph.nodes(data=True) if data["label"] == word)
    assert [node["x"], node["y"]] == pytest.approx(moved)
    drawn = ElementTree.parse(app.download("#export-more", "SVG").path())
    assert f"{moved[0]:.1f}" in [circle.get("cx") for circle in drawn.iterfind(".//{*}circle")]
    picture = app.download("#export-more", "PNG").path().read_bytes()
    assert places(app.click("Reset layout")) == automatic
    assert app.download("#export-more", "PNG").path().read_bytes() != picture
    app.page.reload()
    assert places(app) == automatic


def test_a_dragged_rule_does_not_hand_its_place_to_the_next_of_its_rank(app):
    places(app.upload(REVIEWS).go("Rules", "Rules", "Graph"))
    moved = drag(app, "rule:0")
    assert places(app.click("Support", "#toolbar"))["rule:0"] != moved
    assert places(app.click("Best"))["rule:0"] == moved


def test_choices_outlast_the_tab_and_typed_text_only_a_reload(app, survey):
    def pressed(tab):
        return tab["#toolbar [aria-pressed=true]"].first

    app.upload(survey).go("Data").click("Blank 1").go("Rules", "Rules", "Graph").click("Top 15")
    drag(app, next(iter(places(app))))
    app.go("Groups", "Classify new").enter("Paste a passage", "secret tutor").page.reload()
    expect(app.settle().control("Paste a passage")).to_have_value("secret tutor\n")
    expect(pressed(app.go("Data"))).to_have_text("Blank 1")
    other = Dashboard(app.page.context.new_page()).open(app.page.url)
    expect(pressed(other.go("Rules", "Rules", "Graph"))).to_have_text("Top 15")
    expect(other.go("Groups", "Classify new").control("Paste a passage")).to_have_value("")
    project = app.page.evaluate("state.project")
    app.click("survey.csv").click("Delete").click("Delete project")
    expect(app["#drop-zone"]).to_be_visible()
    assert project not in app.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_first_mark_leaves_the_table_where_it_was(app):
    app.upload_for_rules(REVIEWS).threshold("support", 0.004).threshold("confidence", 0.3)
    app[".ag-body-viewport"].evaluate("rows => rows.scrollTop = 3400")
    expect(app.cell(105, "antecedent")).not_to_be_empty()
    app.cell(105, "antecedent").click()
    app.settle().click("Actionable").click("Close")
    expect(app.cell(105, "mark")).to_have_text("actionable")
    assert app[".ag-body-viewport"].evaluate("rows => rows.scrollTop") == 3400


def test_an_error_goes_when_the_next_thing_works(app, survey):
    app.upload(survey).go("Data", "Vocabulary").click("Merge", '.ag-row[row-index="0"]')
    expect(app.click("Merge", "#dialog")["#message"]).to_be_visible()
    assert app.click("Drop", '.ag-row[row-index="0"]')["#message"].is_hidden()


def test_copy_works_without_the_clipboard_interface(app, survey):
    app.page.context.grant_permissions(["clipboard-read"])
    reader = Dashboard(app.page.context.new_page()).open(app.page.url).page
    app.page.add_init_script("delete Navigator.prototype.clipboard")
    app.open(app.page.url).upload(survey)["#export-more"].click()
    assert app.click("Command and Python").page.evaluate("navigator.clipboard") is None
    for name in ("command-line", "python-code"):
        app[f"#{name}-copy"].click()
        expect(app[f"#{name}-copy"]).to_have_text("Copied")
        assert reader.evaluate("navigator.clipboard.readText()") == app[f"#{name}"].text_content()
