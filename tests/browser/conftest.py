import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import Dashboard, Server, launch


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    assert running.kill() == ""


@pytest.fixture
def window(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        yield context


@pytest.fixture
def app(window, server):
    """The start page. Every journey ends with no console error and no request to another host."""
    dashboard = Dashboard(window.new_page()).open(server.url)
    yield dashboard
    assert dashboard.errors == []
    assert [url for url in dashboard.requests if not url.startswith((server.url, "blob:"))] == []


@pytest.fixture
def survey(tmp_path):
    """Twenty comments, few enough to count by hand."""
    rows = [
        *["Rude and boring lectures,1,hard"] * 4,
        "Rude but fair,5,hard",
        *["The tutor wasn't helpful,1,easy"] * 3,
        *["Clear slides and a helpful tutor,5,easy"] * 6,
        *["Crème brûlée at the café,5,hard"] * 6,
    ]
    path = tmp_path / "survey.csv"
    path.write_text("\n".join(["comment,rating,level", *rows, ",3,easy"]), encoding="utf-8")
    return path
