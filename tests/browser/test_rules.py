"""From an upload, through the sliders and the table, to an export."""

import io
import re
import shlex

import pandas as pd
from playwright.sync_api import expect

import wordbasket as wb
from tests.browser.driving import SAMPLES
from wordbasket.cli import main

REVIEWS = SAMPLES / "reviews.csv"


def exported(app):
    return pd.read_csv(app.download("#export-csv").path())


def sides(table):
    return list(zip(table.antecedent, table.consequent, strict=True))


def test_upload_tune_sort_filter_scroll_and_export(app, capsysbinary):
    app.upload_for_rules(REVIEWS)
    assert app.rule_count() > 20
    app.threshold("support", 0.004).threshold("confidence", 0.3)
    corpus = wb.read(REVIEWS)
    expected = corpus.rules(support=0.004, confidence=0.3)
    assert app.rule_count() == len(expected) > 1000

    app['.ag-header-cell[col-id="lift"]'].click()
    app['.ag-header-cell[col-id="confidence"]'].hover()
    app['.ag-header-cell[col-id="confidence"] .ag-header-cell-filter-button'].click()
    app[".ag-filter input[type=text], .ag-filter input[type=number]"].first.fill("50")
    expected = expected[expected.confidence >= 0.495].sort_values(
        "lift", ascending=False, kind="stable"
    )
    expect(app["#rule-count"]).to_have_text(f"{len(expected):,} rules")
    app.page.keyboard.press("Escape")
    names = [" + ".join(side) for side in expected.antecedent]
    expect(app.cell(0, "antecedent")).to_have_text(names[0])
    app[".ag-body-viewport"].evaluate("rows => rows.scrollTop = rows.scrollHeight")
    expect(app.cell(len(names) - 1, "antecedent")).to_have_text(names[-1])
    app.page.reload()
    expect(app.cell(0, "antecedent")).to_have_text(names[0])
    table = exported(app)
    assert (list(table.antecedent), list(table["count"])) == (names, list(expected["count"]))

    app["#export-more"].click()
    command, python = app.click("Command and Python")["#dialog pre"].all_inner_texts()
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(app.click("Copy")["#dialog"]).to_contain_text("Copied")
    assert app.page.evaluate("navigator.clipboard.readText()") == command
    main([str(REVIEWS) if word == "reviews.csv" else word for word in shlex.split(command)[1:]])
    assert pd.read_csv(io.BytesIO(capsysbinary.readouterr().out)).equals(table)
    scope = {}
    exec(python.replace("'reviews.csv'", repr(str(REVIEWS))), scope)
    assert list(scope["result"]["count"]) == list(table["count"])


def test_the_table_follows_a_drag_before_the_button_is_released(app):
    app.click("Grocery baskets What people buy in the same trip.")
    before = app["#rule-count"].inner_text()
    thumb = app.page.get_by_role("slider", name="Confidence").bounding_box()
    app.page.mouse.move(thumb["x"] + 8, thumb["y"] + 8)
    app.page.mouse.down()
    app.page.mouse.move(thumb["x"] - 30, thumb["y"] + 8, steps=10)
    expect(app["#rule-count"]).not_to_have_text(before)
    app.page.mouse.up()
    confidence = float(app.settle()["#confidence-value"].input_value())
    assert app.rule_count() == len(wb.read(SAMPLES / "baskets.csv").rules(confidence=confidence))
    expect(app["#support-note"]).to_contain_text("baskets")
    expect(app["#header nav button"]).to_have_text(["Data", "Rules", "Themes", "Network"])


def test_an_empty_table_names_the_threshold_and_offers_the_nearest(app, survey):
    app.upload_for_rules(survey).threshold("confidence", 0.5).threshold("support", 0.9)
    expect(app[".empty"]).to_contain_text("support threshold of 0.9")
    app[".empty .primary"].click()
    expect(app["#support-value"]).to_have_value("0.3")
    assert app.settle().rule_count() > 0
    app.threshold("support", 30)
    expect(app["#support-note"]).to_contain_text("Type a fraction")
    app["#support-value"].blur()
    expect(app["#support-value"]).to_have_value("0.3")


def test_a_number_typed_slowly_arrives_as_typed(app, survey):
    app.upload_for_rules(survey).control("Least lift").press_sequentially("3.05", delay=500)
    app.settle().control("Least lift").blur()
    expect(app.settle().control("Least lift")).to_have_value("3.05")
    expect(app["#message"]).to_be_hidden()
    assert 3.05 <= exported(app).lift.min() < 3.5


def test_a_rule_opens_exactly_its_documents_and_can_be_marked(app, survey):
    app.upload_for_rules(survey).choose("Outcome", "rating").threshold("support", 0.1)
    app.threshold("confidence", 0.5).enter("With", "rude")
    assert (
        sides(exported(app))
        == [("boring + rude", "rating=1"), ("rude", "rating=1")][-app.rule_count() :]
    )
    app.page.get_by_role("gridcell", name="rude", exact=True).click()
    expect(app["#evidence-sentence"]).to_have_text(
        "Of the 5 comments with rude, 80% also have rating=1, 2.3 times the usual rate."
    )
    expect(app[".quote mark"]).to_have_text(["Rude"] * 4)
    quotes = pd.read_csv(app.download("Export", "CSV").path())
    assert list(quotes.row) == [1, 2, 3, 4]
    expect(app.click("Counter-examples 1")[".quote p"]).to_have_text(["Rude but fair"])
    expect(app.click("Counts")["#panel table"].first.locator("tbody td")).to_have_text(
        ["4", "1", "5", "3", "12", "15", "7", "13", "20"]
    )
    expect(app.click("By group")["#panel tbody"]).to_contain_text("4 of 5")
    by_level = pd.read_csv(app.download("Export", "CSV").path())
    assert by_level[["group", "count", "out_of"]].values.tolist() == [
        ["easy", 0, 0],
        ["hard", 4, 5],
    ]
    app.click("Actionable").click("Close").choose("Marked as", "Actionable")
    assert exported(app)[["antecedent", "mark"]].values.tolist() == [["rude", "actionable"]]


def test_a_missing_rule_is_explained_and_brought_back(app, survey):
    app.upload_for_rules(survey).threshold("support", 0.3).threshold("confidence", 0.5)
    app.click("Why is a rule missing?").enter("If it has", "lectures").enter("Then it has", "Rude")
    expect(app["#dialog"]).to_contain_text("Of the 4 comments with lecture, 100% also have rude")
    app["#dialog .notice .link"].click()
    expect(app["#dialog"]).to_contain_text("Nothing hides it")
    expect(app["#support-value"]).to_have_value("0.2")


def test_a_box_on_the_scatter_filters_the_table(app):
    app.upload(REVIEWS).go("Rules", "Rules", "Scatter")
    every, plot = exported(app), app[".nsewdrag"].bounding_box()
    app.page.mouse.move(plot["x"] + 3, plot["y"] + 3)
    app.page.mouse.down()
    app.page.mouse.move(plot["x"] + plot["width"] / 2, plot["y"] + plot["height"] / 2, steps=5)
    app.page.mouse.up()
    expect(app["#summary"]).to_contain_text("Only rows where Support is at least")
    ends = re.findall(r"(?:least|most) ([\d.]+)%", app["#summary"].inner_text())
    low, high, *sure = (float(end) / 100 for end in ends)
    inside = exported(app)
    surely = every[every.support.between(low, high) & every.confidence.between(*sure)]
    assert 0 < len(inside) < len(every)
    assert inside.support.between(0.95 * low, 1.05 * high).all()
    assert len(surely) <= len(inside) == app.rule_count()
    expect(app[".scatterlayer .point"]).to_have_count(len(inside))
    assert app.click("Clear", "#summary").rule_count() == len(every)


def test_an_explosion_is_refused_with_settings_that_fit(app, tmp_path):
    wide = ",".join(f"w{number}" for number in range(60))
    (tmp_path / "wide.csv").write_text(f"{wide}\n{wide}\nx,y\nx\n")
    app.upload_for_rules(tmp_path / "wide.csv").enter("Max length", "10").threshold("support", 0.5)
    expect(app[".empty"]).to_contain_text("length")
    app[".empty"].get_by_role("button", name=re.compile("length")).click()
    assert app.settle().rule_count() > 0


def test_a_rule_stays_in_sight_among_many_measures(app):
    app.upload_for_rules(REVIEWS)
    for measure in ("Coverage", "Leverage", "Conviction", "Phi", "p-value", "Significant"):
        app.choose("Measures", measure)
    app.page.evaluate("Grid.api.ensureColumnVisible('significant')")
    for column in ("antecedent", "consequent", "significant"):
        expect(app.cell(0, column)).to_be_in_viewport(ratio=0.9)


def test_rank_by_sorts_the_table_and_best_restores_it(app):
    best = exported(app.upload_for_rules(REVIEWS))
    by_support = best.sort_values("support", ascending=False, kind="stable")
    assert sides(exported(app.click("Support", "#summary"))) == sides(by_support) != sides(best)
    expect(app['.ag-header-cell[col-id="support"]']).to_have_attribute("aria-sort", "descending")
    assert sides(exported(app.click("Best"))) == sides(best)
