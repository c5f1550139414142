"""A settings file, the list of marks and the sliders, as a user meets them."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import SAMPLES, Dashboard


def sliders(app):
    return [app[f"#{name}-value"].input_value() for name in ("support", "confidence")]


def apply_file(app, project, path):
    with app.page.expect_file_chooser() as chooser:
        app.click(project).click("Apply a file")
    chooser.value.set_files(path)
    app["#applied"].wait_for()
    return app.settle()


def test_a_settings_file_says_what_it_changed_and_one_undo_takes_it_back(app, survey, tmp_path):
    app.upload(survey).threshold("support", 0.25).enter("Without", "tutor")
    saved = tmp_path / "saved.json"
    app.download("survey.csv", "Save to a file").save_as(saved)
    later = tmp_path / "later.csv"
    later.write_bytes(survey.read_bytes().replace(b"comment,", b"comments,", 1))
    app.click("Wordbasket").upload(later)
    before = sliders(app), app.rule_count()

    apply_file(app, "later.csv", saved)
    expect(app["#applied"]).to_contain_text("Without: added “tutor”")
    app.click('Use "comments"')
    expect(app["#support-value"]).to_have_value("0.25")
    app.click("Dismiss")
    expect(app["#applied"]).to_have_count(0)
    app.click("Undo settings file")
    assert (sliders(app), app.rule_count()) == before
    app.page.reload()
    assert (sliders(app.settle()), app.rule_count()) == before


def test_a_mark_of_another_outcome_is_listed_opened_and_removed(app, survey):
    app.upload_for_rules(survey).choose("Outcome", "rating").cell(0, "antecedent").click()
    sentence = app.settle()["#evidence-sentence"].inner_text()
    app.click("Actionable").click("Close").choose("Outcome", "level").tab("Marks")
    expect(app.cell(0, "status")).to_have_text("It was marked with the outcome rating.")
    app.cell(0, "antecedent").click()
    expect(app["#evidence-sentence"]).to_have_text(sentence)
    assert len(pd.read_csv(app.download("Export", "CSV").path()))
    app.click("Close").click("Remove", "#table")
    expect(app["#summary"]).to_contain_text("No rule is marked yet")


def test_restore_keeps_a_drop_from_another_tab(app, window, survey):
    app.upload(survey).go("Data", "Vocabulary").click("Drop", "#table").click("Dropped")
    other = Dashboard(window.new_page()).open(app.page.url).click("Counted")
    term = other.cell(0, "term").inner_text()
    other.click("Drop", "#table")
    app.click("Restore", "#table")
    expect(app["#result-count"]).to_have_text("1 word")
    expect(app.cell(0, "term")).to_have_text(term)


def test_a_word_edit_moves_no_slider_and_reset_starts_from_the_data(app, tmp_path):
    pd.read_csv(SAMPLES / "reviews.csv").head(1500).to_csv(tmp_path / "some.csv", index=False)
    start = sliders(app.upload(tmp_path / "some.csv"))
    app.go("Data", "Vocabulary").enter("Largest share", "0.05").go("Rules")
    assert sliders(app) == start
    app.click("Reset")
    expect(app["#support-value"]).not_to_have_value(start[0])
    reset = sliders(app)
    app.page.reload()
    assert sliders(app.settle()) == reset
