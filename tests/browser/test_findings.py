"""A file opens on its findings, which expand, open their evidence, and follow the sliders."""

import pandas as pd
from playwright.sync_api import expect

import wordbasket as wb
from tests.browser.driving import SAMPLES

REVIEWS = SAMPLES / "reviews.csv"


def test_read_expand_mark_tune_and_export(app):
    corpus = wb.read(REVIEWS)
    found = corpus.findings()
    expect(app.upload(REVIEWS)["#finding-count"]).to_have_text(f"{len(found)} findings")
    first = found.astype(object).iloc[0]
    expect(app.cell(0, "wording")).to_have_text(first.wording)
    expect(app.cell(0, "mean")).to_contain_text(
        f"{first['mean']:.2f} ▲ {first.mean_difference:.2f}"
    )

    app.click(f"{first.rules} rules ▾")
    expect(app.cell(first.rules, "rule")).to_have_text(found.rule[1])
    expect(app[".ag-center-cols-container .nested"]).to_have_count(int(first.rules) - 1)
    assert list(pd.read_csv(app.download("#export-csv").path()).rule) == list(found.rule)
    expect(app.click(f"{first.rules} rules ▴").cell(1, "rule")).to_have_text(found.rule[1])

    app.cell(0, "wording").click()
    expect(app["#drawer .tabs"]).to_contain_text(f"Reviews {first['count']}")
    expect(app.click("Actionable").cell(0, "mark")).to_have_text("actionable")
    app.click("Close", "#drawer").threshold("support", 0.03).threshold("confidence", 0.5)
    fewer = corpus.findings(support=0.03, confidence=0.5)
    expect(app["#finding-count"]).to_have_text(f"{len(fewer)} findings")


def test_low_ratings_are_one_click_away(app):
    every = app.upload(REVIEWS)["#finding-count"].inner_text()
    expect(app.click("What goes with a low rating?")["#finding-count"]).to_have_text("20 findings")
    expect(app.cell(0, "consequent")).to_have_text("rating=1 to 2")
    assert int(app.click("More", "#summary")["#finding-count"].inner_text().split()[0]) > 20
    expect(app.click("Back to all findings")["#finding-count"]).to_have_text(every)


def test_chance_is_named_and_the_untested_results_are_offered(app, tmp_path):
    rows = ["The tea was cold", "The tea was cold today", "A warm room", "A warm bed and tea"]
    (tmp_path / "few.csv").write_text("\n".join(["comment", *rows]))
    expect(app.upload(tmp_path / "few.csv")[".empty"]).to_contain_text("more often than chance")
    rules = app.rule_count()
    app[".empty"].get_by_role("button", name="untested").click()
    expect(app.settle()["#summary"]).to_contain_text(f"{rules} not significant")
    expect(app.go("Network")[".empty"]).to_contain_text("more often than chance")
    expect(app.click("Show the pairs anyway")["#summary"]).to_contain_text("not significant")


def test_long_names_are_not_cut(app, tmp_path):
    names = [
        f"{kind} REGENCY TEACUP AND SAUCER" for kind in ("ROSES", "GREEN", "PINK", "RED", "BLUE")
    ]
    rows = [",".join(names[n % 3 : n % 3 + 3]) for n in range(60)]
    (tmp_path / "till.csv").write_text("\n".join([*rows, names[0], f"{names[0]},{names[4]}"]))
    app.upload(tmp_path / "till.csv")
    is_cut = "cells => cells.some(cell => cell.scrollHeight > cell.clientHeight + 2)"
    for view in ("Table", "Scatter"):
        expect(app.go("Rules", "Rules", view).cell(0, "antecedent")).to_be_visible()
        assert not app[".ag-cell.words"].evaluate_all(is_cut)
