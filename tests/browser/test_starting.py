"""The start page on other machines, and after uploads and projects that went wrong."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, Dashboard, Server

APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X        \xff\xfe"


def test_a_wrong_registry_and_the_files_that_macos_leaves_break_nothing(window, tmp_path):
    for folder in ("analytics", "assets", "components", "sample_data", "wordbasket"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for folder in ("assets", "assets/icons", "sample_data", "analytics/text/languages"):
        for name in (".DS_Store", *(f"._{path.name}" for path in (tmp_path / folder).iterdir())):
            (tmp_path / folder / name).write_bytes(APPLE_DOUBLE)
    script = tmp_path / "start.py"  # beside the copy, which it therefore imports
    script.write_text(
        "import mimetypes\n"
        "for ending in ('.js', '.css', '.svg'):\n"
        "    mimetypes.add_type('text/plain', ending)\n" + (ROOT / "app.py").read_text()
    )
    server = Server(tmp_path / "data", script=script)
    try:
        app = Dashboard(window.new_page())
        app.page.goto(server.url)
        app[".tile"].filter(has_text="Clothing reviews").click()
        expect(app["#rule-count"]).to_be_visible(timeout=60_000)
        assert app.errors == []
        assert [url for url in app.requests if "/._" in url] == []
    finally:
        logged = server.kill()
    assert logged == ""


@pytest.fixture
def alone(window, tmp_path):
    """The start page of a server with a data folder of its own, and the start page's address."""
    server = Server(tmp_path / "data")
    yield Dashboard(window.new_page()).open(server.url), server.url
    assert server.kill() == ""


def test_a_refused_upload_is_neither_saved_nor_recent(alone, tmp_path):
    app, start = alone
    (tmp_path / "empty.csv").touch()
    app["input[type=file]"].set_input_files(tmp_path / "empty.csv")
    expect(app["#message"]).to_contain_text("The file is empty")
    expect(app["#drop-zone"]).to_be_visible()
    assert "Recent projects" not in app.open(start)["main:visible"].inner_text()
    assert list(tmp_path.rglob("original")) == []


def test_projects_that_are_damaged_leave_the_others_on_the_start_page(alone, survey, tmp_path):
    app, start = alone
    for _ in range(3):
        app.open(start).upload(survey)
    missing, damaged, _whole = tmp_path.rglob("project.json")
    missing.unlink()
    damaged.write_bytes(b"\xff{")
    app.open(f"{start}?project={missing.parent.name}")
    expect(app["#message"]).to_contain_text("project.json cannot be read")
    expect(app.open(start)[".tile"].filter(has_text="survey.csv")).to_have_count(1)
