"""Three whole jobs, as a course analyst, a literary scholar and a shop analyst would do them."""

import csv
from xml.etree import ElementTree

import pandas as pd
from playwright.sync_api import expect

import wordbasket as wb
from tests.browser.driving import SAMPLES


def test_an_analyst_hands_over_five_findings_about_low_ratings(app, window, tmp_path):
    app.upload_for_rules(SAMPLES / "reviews.csv").choose("Outcome", "rating").enter(
        "Cut outcome at", "3"
    )
    app.choose("Outcomes to show", "rating=1 to 2")
    assert app.rule_count() >= 20
    findings = []
    for row in range(5):
        findings.append(
            (app.cell(row, "antecedent").inner_text(), app.cell(row, "count").inner_text())
        )
        app.cell(row, "antecedent").click()
        app.settle().click("Actionable")
    app.click("By group").choose("Split by", "department")
    counts = [
        int(cell.split()[0]) for cell in app["#panel tbody td:nth-child(2)"].all_inner_texts()
    ]
    assert sum(counts) == int(findings[-1][1])

    app.click("Close").click("Report").enter("Quotes for each finding", "2")
    app.download("Download report").save_as(tmp_path / "report.html")
    report, fetched = window.new_page(), []
    report.on("request", lambda request: fetched.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    for (words, count), shown in zip(
        findings, report.locator("#marked article").all(), strict=True
    ):
        expect(shown).to_contain_text(f"{words} ⇒ rating=1 to 2")
        expect(shown).to_contain_text(f"{count} reviews")
        expect(shown.locator("blockquote:has(mark)")).to_have_count(2)
    assert fetched == [report.url]


def test_a_scholar_gets_a_figure_a_table_and_methods_then_attributes_a_passage(app, tmp_path):
    novels = pd.read_csv(SAMPLES / "austen.csv")
    novels = novels[novels.book.isin(["Emma", "Persuasion", "Northanger Abbey"])]
    unseen = novels[(novels.book == "Persuasion") & (novels.text.str.len() > 900)].iloc[[20, 40]]
    novels.drop(unseen.index).to_csv(tmp_path / "novels.csv", index=False)
    unseen[["text"]].to_csv(tmp_path / "unseen.csv", index=False)

    app.upload(tmp_path / "novels.csv").go("Data", "Vocabulary").choose("Preset", "Literature")
    expect(app.go("Groups")[".js-plotly-plot"]).to_contain_text("knightley")
    with_names = pd.read_csv(app.download("#export-csv").path())
    app.switch("Hide probable names").click("Show tf-idf anyway")
    expect(app[".js-plotly-plot"]).not_to_contain_text("knightley")
    figure = ElementTree.parse(app.download("#export-more", "SVG").path())
    assert "Northanger Abbey" in "".join(figure.getroot().itertext())
    assert app.download("#export-more", "PNG").path().read_bytes().startswith(b"\x89PNG")
    appendix = pd.read_excel(
        app.download("#export-more", "Excel").path(), engine="openpyxl", keep_default_na=False
    )
    both = appendix.merge(with_names, on=["group", "term"])
    assert (both.tf_idf_x - both.tf_idf_y).abs().max() < 1e-12
    assert "knightley" not in set(appendix.term)
    methods = app.download("Report", "Download report").path().read_text()
    assert "Probable names were hidden after scoring" in methods
    assert "SHA-256" in methods

    app.go("Groups", "Classifier")[".hm"].wait_for()
    cells = app[".nsewdrag"].bounding_box()
    app.page.mouse.click(cells["x"] + cells["width"] / 2, cells["y"] + cells["height"] / 6)
    expect(app["#panel h2"]).to_have_text("Emma taken for Northanger Abbey")
    mistaken = wb.read(tmp_path / "novels.csv", preset="literature").classify()["confusion"][0][1]
    expect(app["#evidence-sentence"]).to_contain_text(f"{mistaken} documents")
    app.go("Groups", "Classify new").enter("Paste a passage", unseen.text.iloc[0])
    expect(app["#result-count"]).to_contain_text("Most likely Persuasion")
    with app.page.expect_download() as download:
        with app.page.expect_file_chooser() as chooser:
            app.click("Choose a file")
        chooser.value.set_files(tmp_path / "unseen.csv")
    assert list(pd.read_csv(download.value.path()).predicted) == ["Persuasion"] * 2


def test_a_shop_analyst_takes_pairs_without_milk_to_excel(app, tmp_path):
    with (SAMPLES / "baskets.csv").open(encoding="utf-8") as file:
        baskets = list(csv.reader(file))
    rows = [(number, item) for number, basket in enumerate(baskets) for item in basket]
    pd.DataFrame(rows, columns=["receipt", "product"]).to_csv(tmp_path / "till.csv", index=False)

    app.upload_for_rules(tmp_path / "till.csv")
    expect(app["#document-count"]).to_have_text("20,000 baskets")
    expect(app.go("Network", "Network", "Table")[".ag-center-cols-container"]).to_contain_text(
        "milk"
    )
    app.enter("Without", "Milk")
    sheets = pd.read_excel(
        app.download("#export-more", "Excel").path(), engine="openpyxl", sheet_name=None
    )
    pairs = sheets["Results"]
    assert len(pairs) >= 20
    assert "milk" not in {*pairs.item1, *pairs.item2}
    assert pairs.phi.is_monotonic_decreasing
    best = {pairs.item1[0], pairs.item2[0]}
    assert pairs["count"][0] == sum(best <= set(basket) for basket in baskets)
    assert ["without", "Milk"] in sheets["Settings"].values.tolist()
