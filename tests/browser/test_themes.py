"""Whole jobs with themes and trends, in the browser."""

import re

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import SAMPLES, Dashboard
from tests.trends.test_trends import survey

REVIEWS = SAMPLES / "reviews.csv"


def name(app, text):
    app["#new-name"].fill(text)
    app["#new-name"].press("Enter")
    return app.settle()


def size(app):
    """The count of the theme that is open."""
    text = app['.theme-list li:has([aria-pressed="true"]) .size'].inner_text()
    return int(text.split()[0].replace(",", ""))


def test_a_codebook_is_made_and_codes_the_next_file(app, tmp_path):
    reviews = pd.read_csv(REVIEWS)
    reviews[:3000].to_csv(tmp_path / "spring.csv", index=False)
    reviews[3000:4000].to_csv(tmp_path / "summer.csv", index=False)
    expect(app.upload(tmp_path / "spring.csv").go("Themes")["#theme-count"]).to_contain_text(
        "suggested"
    )
    app.click("Codebook").click("Start with no themes")
    name(app.click("New theme"), "Itchy")
    alone = size(app)
    app.enter("Add entries", "scratchy, zebrafish, -wool")
    expect(app["#new-entry"]).to_have_value("")
    expect(app["#new-entry"]).to_be_focused()
    expect(app[".entry.idle"]).to_have_text(re.compile("zebrafish.*matches nothing"))
    assert size(app) > alone

    before, new = size(app), int(app[".additions .link"].first.inner_text().split()[0])
    app[".additions .chip"].first.click()
    assert size(app.settle()) == before + new
    assert size(app.click("Undo theme edit")) == before
    app[".theme-list .size"].first.click()
    expect(app["#evidence-sentence"]).to_contain_text(f"In {before} of the 3,000")
    expect(app["#panel mark"].first).to_have_text(re.compile("itchy|scratchy", re.I))
    name(app.click("Close").click("Rename", "#body"), "Feel")
    app.page.reload()
    expect(app[".theme-editor h2"]).to_have_text("Feel")

    book = tmp_path / "book.xlsx"
    app.download("Codebook", "Save as Excel").save_as(book)
    coded = pd.read_csv(app.go("Themes", "Coded rows").download("#export-csv").path())
    assert (coded.theme_Feel.sum(), list(coded)[:-1]) == (before, list(reviews))
    app["input[type=file]"].set_input_files(tmp_path / "summer.csv")
    expect(app["#document-count"]).to_have_text("1,000 reviews")
    with app.page.expect_file_chooser() as chooser:
        app.go("Themes").click("Codebook").click("Load a file")
    chooser.value.set_files(book)
    expect(app["#theme-count"]).to_have_text("1 theme")
    expect(app[".entries"]).to_contain_text("zebrafish")


def test_themes_are_split_merged_filtered_by_and_fed_from_a_rule(app):
    total = len(app.upload(REVIEWS).go("Themes")[".theme-list li"].all()) - 1
    whole, first = size(app), app[".theme-editor h2"].inner_text()
    name(app.click("Split"), "Part")
    expect(app["#theme-count"]).to_have_text(f"{total + 1} themes")
    assert size(app) < whole
    app.click("Merge").click("Part", "#dialog")
    assert (size(app), app[".theme-editor h2"].inner_text()) == (whole, "Part")
    expect(app[".theme-list"]).not_to_contain_text(first)
    expect(app.click("Use as row filter")["#document-count"]).to_have_text(f"{whole:,} reviews")
    app.click("Theme: Part").go("Rules").cell(0, "rule").click()
    word = app.settle().click("Add to a theme")["#dialog .chip"].nth(1).inner_text()
    app.click(word, "#dialog").click("Part", "#dialog")
    expect(app.go("Themes")[".entries"]).to_contain_text(word)
    app.go("Network").click("Themes", "#sidebar").view("Table").cell(0, "item1").click()
    expect(app["#panel h2"]).to_contain_text("&")
    expect(app["#panel mark"].first).to_be_visible()


def test_the_list_takes_the_keyboard_a_double_click_and_another_tabs_edit(app):
    names = app.upload(REVIEWS).go("Themes")[".theme-list b"].all_inner_texts()
    app['.theme-list [aria-pressed="true"]'].press("ArrowDown")
    expect(app[".theme-editor h2"]).to_have_text(names[1])
    app[".theme-editor"].get_by_role("button", name="Delete").dblclick(delay=150)
    expect(app.settle()["#theme-count"]).to_have_text(f"{len(names) - 2} themes")
    other = Dashboard(app.page.context.new_page()).open(app.page.url)
    other.click(f"Delete {names[0]}")
    app[".theme-list b"].filter(has_text=names[3]).click()
    expect(app[".theme-editor h2"]).to_have_text(names[3])
    app.go("Rules").go("Themes").click("Rename", "#body").page.keyboard.type("Short\n")
    expect(app[".theme-editor h2"]).to_have_text("Short")
    expect(name(app.click("New theme"), names[2])["#message"]).to_contain_text("already")
    expect(app[".theme-editor h2"]).to_have_text("Short")


def test_the_poor_scores_can_be_turned_round(app):
    expect(app.upload(REVIEWS).go("Themes", "Drivers").cell(0, "poor")).to_contain_text("%")
    worst = app.cell(0, "theme").inner_text()
    poor = app.cell(0, "poor").inner_text().split()[0]
    assert "Return" in worst
    app.cell(0, "theme").click()
    expect(app["#evidence-sentence"]).to_contain_text(f"{poor} are poor")
    assert (
        app.click("Close").click("Turn the scale round").control("Poor scores").input_value()
        == "Over 3"
    )
    expect(app.cell(0, "theme")).not_to_have_text(worst)
    app.enter("Codes for no answer", "3")
    expect(app["#summary"]).to_contain_text("with no score")


def test_a_change_of_mix_is_drawn_and_said(app, tmp_path):
    survey().to_csv(tmp_path / "survey.csv", index=False)
    app.upload(tmp_path / "survey.csv").go("Trends").enter("Follow", "waiting")
    expect(app["#trend-sentence"]).to_contain_text("The mix of service explains all of this")
    expect(app[".legend"]).to_contain_text("Allowing for the mix of service")
    point = app[".scatterlayer .point"].last.bounding_box()
    app.page.mouse.move(point["x"] + 4, point["y"] + 4)
    expect(app[".hovertext"]).to_contain_text("164 of 1,000")
    app.page.mouse.click(point["x"] + 4, point["y"] + 4)
    expect(app["#evidence-sentence"]).to_contain_text("In 164 of the 1,000")
    app.click("Close").go("Trends", "Risers and fallers")
    expect(app["#table"]).not_to_contain_text("wait")
    app.click("Line", "#table")
    expect(app["#trend-sentence"]).to_contain_text("does not explain this")
