"""Column filters and sorts are the project's, and every tab and dialog follows them."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import SAMPLES, Dashboard

REVIEWS = SAMPLES / "reviews.csv"


def column(app, name):
    return app[f'.ag-cell[col-id="{name}"]'].all_inner_texts()


def test_filters_and_a_sort_survive_other_tabs_and_reach_the_report(app, browser):
    every = app.upload_for_rules(REVIEWS).rule_count()
    expect(app['[col-id="count"] .ag-header-cell-filter-button']).to_be_visible()
    app.filter_column("count", "400").filter_column("consequent", "e")
    app['.ag-header-cell[col-id="count"] .ag-header-cell-text'].click()
    kept, counts = app.settle().rule_count(), column(app, "count")
    assert 0 < kept < every
    expect(app.go("Rules", "Rules", "Scatter")[".scatterlayer .point"]).to_have_count(kept)
    assert app.rule_count() == kept
    expect(app.view("Table")['.ag-cell[col-id="count"]']).to_have_text(counts)
    expect(app[".ag-filter-active"]).to_have_count(2)
    report = Path(app.download("Report", "Download report").path()).read_text("utf-8")
    assert f"of {kept} rules, by falling count. Only rows where Count is at least 400" in report
    with browser.new_context() as elsewhere:
        assert Dashboard(elsewhere.new_page()).open(app.page.url).rule_count() == kept
    assert app.click("Clear", "#summary").rule_count() == every
    expect(app[".ag-filter-active"]).to_have_count(0)


def test_a_share_is_filtered_as_it_is_shown(app):
    shown = app.upload_for_rules(REVIEWS).cell(3, "confidence").inner_text()
    app.filter_column("confidence", shown, "Equals")
    expect(app["#summary"]).to_contain_text(f"Confidence is {shown}")
    expect(app['.ag-cell[col-id="confidence"]'].filter(has_not_text=shown)).to_have_count(0)
    expect(app.cell(0, "confidence")).to_have_text(shown)
    app.click("Clear", "#summary").filter_column("confidence", "0.8")
    expect(app["#summary"]).to_contain_text("Confidence is at least 80%")


def test_a_filter_is_not_rewritten_while_it_is_typed(app):
    app.upload_for_rules(REVIEWS)
    app['.ag-header-cell[col-id="confidence"] .ag-header-cell-filter-button'].click()
    app.page.keyboard.type("0.465", delay=300)
    expect(app["#summary"]).to_contain_text("Confidence is at least 46.5%")


def test_what_the_first_release_kept_in_the_browser_moves_to_the_project(app):
    app.upload_for_rules(REVIEWS)
    confident = {"filterType": "number", "type": "greaterThanOrEqual", "filter": 80}
    kept = {
        "rules": {"sort": [{"colId": "lift", "sort": "asc"}], "filter": {"confidence": confident}}
    }
    store = "kept => localStorage[`wordbasket-tables-${state.project}`] = kept"
    app.page.evaluate(store, json.dumps(kept))
    app.page.reload()
    expect(app["#summary"]).to_contain_text("Confidence is at least 80%")
    expect(app['.ag-header-cell[col-id="lift"]']).to_have_attribute("aria-sort", "ascending")
    app.settle().click("Clear", "#summary").page.reload()
    expect(app.cell(0, "lift")).to_be_visible()
    expect(app.settle()["#summary"]).not_to_contain_text("Confidence is")
