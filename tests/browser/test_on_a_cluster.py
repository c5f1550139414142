import psutil
from playwright.sync_api import expect

import wordbasket as wb
from tests.browser.driving import SAMPLES, Dashboard, Server
from tests.scale.clusters import have_ended, wait_until


def test_a_file_is_served_from_a_cluster_without_a_copy(window, tmp_path):
    path = SAMPLES / "reviews.csv"
    server, app = Server(tmp_path, path, "--workers", "2"), Dashboard(window.new_page())
    started = psutil.Process(server.process.pid).children(recursive=True)
    try:
        app.page.goto(server.url)
        expect(app["#page-progress .bar"]).to_be_visible()
        app.click("Cancel", "#page-progress")
        expect(app["#page-progress"]).to_contain_text("Stopped")
        app["#page-progress .retry"].click()
        corpus = wb.read(path)
        first = corpus.findings().iloc[0]
        expect(app.settle().cell(0, "wording")).to_contain_text(first["wording"])
        app.cell(0, "wording").click()
        expect(app.settle()["#drawer .tabs"]).to_contain_text(f"{first['count']:,}")
        expect(app[".quote mark"].first).to_be_visible()
        app.click("Close", "#drawer").click("Rules", "#tabs")
        app.threshold("support", 0.02).threshold("confidence", 0.5)
        assert app.rule_count() == len(corpus.rules(support=0.02, confidence=0.5))
        assert sum(each.stat().st_size for each in tmp_path.rglob("*") if each.is_file()) < 20_000
    finally:
        logged = server.kill()
    assert (logged, app.errors) == ("", [])
    wait_until(lambda: have_ended(started))
