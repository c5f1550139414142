"""A number is applied or refused in its box, and a threshold is the same wherever it is kept."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Dashboard


def type_into(box, text, delay=30):
    box.select_text()
    box.press_sequentially(text, delay=delay)


def sent_thresholds(app, path):
    """A list that fills with every value of this threshold that the server is sent."""
    values = []

    def note(request):
        if "_dash-update-component" in request.url:
            values.append(request.post_data_json["inputs"][0]["value"]["thresholds"].get(path))

    app.page.on("request", note)
    return values


def reopened(app):
    """The project in a new tab, by an address that names no threshold."""
    expect(app.settle()["#saved"]).to_have_text("Saved")
    return Dashboard(app.page.context.new_page()).open(app.page.url.partition("&")[0])


@pytest.mark.parametrize(
    ("page", "name"), [("Rules", "support"), ("Rules", "confidence"), ("Network", "phi")]
)
def test_back_and_forward_set_the_box_the_slider_the_result_and_the_project(
    app, survey, page, name
):
    def shown(tab):
        thumb = tab[f"#{name}-slider [role=slider]"].get_attribute("aria-valuenow")
        return tab[f"#{name}-value"].input_value(), thumb, tab["#summary"].inner_text()

    seen = []
    app.upload(survey).go(page)
    for value in (0.15, 0.95):
        expect(app.threshold(name, value)["#saved"]).to_have_text("Saved")
        seen.append(shown(app))
    for move, expected in ((app.page.go_back, seen[0]), (app.page.go_forward, seen[1])):
        app[f"#{name}-value"].press("7")
        move()
        assert shown(app.settle()) == expected == shown(reopened(app))


def test_percentages_are_read_and_nothing_applies_on_the_way(app, survey):
    app.upload(survey).threshold("support", 0.2)
    values = sent_thresholds(app, "mining.support")
    type_into(app["#support-value"], "1%", delay=1200)
    expect(app["#support-value"]).to_have_value("0.01")
    for text, fraction in (("0.5%", "0.005"), ("15 %", "0.15"), ("0,25", "0.25")):
        type_into(app["#support-value"], text)
        app["#support-value"].blur()
        expect(app["#support-value"]).to_have_value(fraction)
        app.settle()
    assert set(values) - {0.2} == {0.01, 0.005, 0.15, 0.25}
    type_into(app["#support-value"], "0.1")
    expect(app["#support-note"]).to_contain_text("at least 2 comments")


def test_a_number_that_cannot_be_used_is_refused_beside_its_box(app, survey):
    app.upload(survey).threshold("confidence", 0.5)
    values, box = sent_thresholds(app, "rules.confidence"), app["#confidence-value"]
    for text in ("15", "150%", "-0.2", "1x", "0.1.2"):
        type_into(box, text)
        box.blur()
        expect(app["#confidence-note"]).to_contain_text(f"“{text}” was not used. Type a fraction")
        expect(box).to_have_value("0.5")
    box.press("ArrowUp")
    expect(app["#confidence-note"]).to_have_text("Right at least 55% of the time")
    assert set(values) - {0.5} == {0.55}
    length = app.control("Max length").input_value()
    for text in ("2.5", "0", "5%"):
        app.enter("Max length", text)
        expect(app["#mining-max_length-note"]).to_contain_text("Type a whole number from 1 up.")
    app.control("Max length").blur()
    expect(app.control("Max length")).to_have_value(length)
    app[".number:has(#mining-max_length-value) .steps > span"].first.click()
    expect(reopened(app).control("Max length")).to_have_value(str(int(length) + 1))
    expect(app.enter("Max length", "").control("Max length")).to_have_value(length)


def test_a_dialog_acts_only_on_the_number_that_it_shows(app, survey):
    downloads = []
    app.page.on("download", lambda download: downloads.append(download))
    box = app.upload(survey).click("Report").control("Quotes for each finding")
    before = box.input_value()
    type_into(box, "25", delay=1200)
    app.click("Download report")
    expect(app["#dialog"]).to_contain_text("Type a whole number from 0 to 20.")
    expect(box).to_have_value("25")
    expect(reopened(app).click("Report").control("Quotes for each finding")).to_have_value(before)
    assert downloads == []
    type_into(box, "0")
    assert "<mark>" not in app.download("Download report").path().read_text(encoding="utf-8")
    expect(app.click("Report").control("Quotes for each finding")).to_have_value("0")


def test_an_edit_shows_the_saved_thresholds_and_keeps_one_just_typed(app, survey):
    app.upload(survey).threshold("support", 0.1)
    other = reopened(app).threshold("support", 0.25)
    expect(other["#saved"]).to_have_text("Saved")
    app["#confidence-value"].fill("0.35")
    app.enter("Without", "tutor")
    for tab in (app, reopened(app)):
        expect(tab["#support-value"]).to_have_value("0.25")
        expect(tab["#confidence-value"]).to_have_value("0.35")
