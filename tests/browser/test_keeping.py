"""Work is kept, long work can be stopped, and text stays text."""

from playwright.sync_api import expect

from tests.browser.driving import SAMPLES, Dashboard, Server
from tests.browser.test_views import every_tab

MARKUP = "<img src=x onerror=alert(1)><b id=pwned>$x$"


def test_a_reload_a_second_tab_and_a_killed_server_return_to_the_same_place(
    window, survey, tmp_path
):
    def place(app):
        app.settle()
        return [app[part].inner_text() for part in ("#project", "#summary")], app[
            "#phi-value"
        ].input_value()

    server = Server(tmp_path / "data")
    try:
        app = Dashboard(window.new_page()).open(server.url).upload_for_rules(survey)
        app.click("survey.csv").click("Rename")["#new-name"].fill("Spring")
        app.click("Rename", "#dialog").go("Network", "Network", "Table").enter("Without", "tutor")
        app.threshold("phi", 0.35)
        expect(app["#saved"]).to_have_text("Saved")
        before, address = place(app), app.page.url
        assert before[0][0] == "Spring"
        assert "page=network&tab=pairs&phi=0.35" in address
        assert place(Dashboard(window.new_page()).open(address)) == before
        server.kill()
        server = Server(tmp_path / "data", port=server.port)
        assert place(app.open(address)) == before
        app.open(server.url)[".tile"].first.click()
        assert place(app.settle().view("Table")) == before

        app.click("Spring").click("Delete").click("Delete project")
        expect(app["#drop-zone"]).to_be_visible()
        assert {path.name for path in (tmp_path / "data" / "projects").iterdir()} <= {".lock"}
        expect(app.open(address)["#message"]).to_contain_text("may have been deleted")
    finally:
        server.kill()


def test_back_returns_to_the_last_threshold_and_page(app, survey):
    app.upload_for_rules(survey)
    for support in (0.1, 0.3):
        app.threshold("support", support)
        expect(app["#saved"]).to_have_text("Saved")
    app.go("Groups").page.go_back()
    expect(app["#support-value"]).to_have_value("0.3")
    app.page.go_back()
    expect(app["#support-value"]).to_have_value("0.1")


def test_another_browser_sees_no_projects(app, browser, server, survey):
    expect(app.upload(survey).click("Wordbasket")["#start"]).to_contain_text("survey.csv")
    with browser.new_context() as other:
        start = Dashboard(other.new_page()).open(server.url)["#start"]
        expect(start).to_contain_text("Or try a sample")
        expect(start).not_to_contain_text("survey.csv")


def test_long_work_shows_progress_hides_the_old_result_and_can_be_cancelled(app):
    app.upload(SAMPLES / "reviews.csv").go("Groups", "Classify new").choose(
        "Model", "Random forest"
    )
    app.click("More", "#tabs").page.get_by_role("menuitem", name="Classifier", exact=True).click()
    expect(app["#page-progress .bar"]).to_be_visible()
    expect(app["#summary"]).to_be_hidden()
    app.click("Cancel", "#page-progress")
    expect(app["#page-progress"]).to_contain_text("Stopped")
    app["#page-progress .retry"].click()
    expect(app["#page-progress .bar"]).to_be_visible()
    assert app.go("Rules").rule_count() > 0
    expect(app["#page-progress"]).to_be_hidden()


def test_markup_in_words_labels_columns_and_file_names_stays_text(app, window, tmp_path):
    def is_clean(page):
        return page.locator("#pwned, img[src=x], .MathJax").count() == 0

    rows = [f"{MARKUP};tea,{MARKUP}", f"{MARKUP};tea;jam,{MARKUP}", "soap;mop,b", "soap;mop;jam,b"]
    content = "\n".join([f"items,{MARKUP}", *rows * 6]).encode()
    app.page.on("dialog", lambda dialog: app.errors.append(dialog.message))
    app.upload_for_rules({"name": f'{MARKUP}";.csv', "mimeType": "text/csv", "buffer": content})
    expect(app["#project"]).to_contain_text(MARKUP)
    assert (
        app.download("#export-csv").suggested_filename
        == "img-src-x-onerror-alert-1-b-id-pwned-x-rules.csv"
    )
    app.page.get_by_role("gridcell", name=MARKUP, exact=True).first.click()
    expect(app[".quote mark"].first).to_have_text(MARKUP)
    app.click("Actionable").click("By group")
    assert is_clean(app.page)
    expect(app.go("Groups").choose("Group by", MARKUP)[".js-plotly-plot"]).to_contain_text(
        MARKUP[:19]
    )
    app[".bars .point"].first.hover(force=True)
    expect(app[".hovertext"]).to_contain_text(MARKUP)
    assert [name for name, _ in every_tab(app) if not is_clean(app.page)] == []

    app.click("Report").enter("Quotes for each finding", "1")
    app.download("Download report").save_as(tmp_path / "report.html")
    report = window.new_page()
    report.goto((tmp_path / "report.html").as_uri())
    for part in ("h1", "#marked h3", "#marked mark", ".panels", "#methods"):
        expect(report.locator(part).first).to_contain_text(MARKUP)
    assert is_clean(report)
