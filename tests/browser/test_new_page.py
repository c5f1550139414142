"""A page needs only its declaration and a line in the list of pages."""

from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driving import Server
from wordbasket.analytics.errors import InputError
from wordbasket.components.page import Result, Tab


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data", script=Path(__file__).with_name("with_new_page.py"))
    yield running
    assert running.kill() == ""


def test_its_table_chart_controls_and_exports_work(app, tmp_path):
    (tmp_path / "till.csv").write_text("bun,butter,cod\nbun,cheese,cod\nbun,bread,butter\n")
    terms = app['.ag-cell[col-id="term"]']
    app.upload(tmp_path / "till.csv").go("Letters")['.ag-header-cell[col-id="letters"]'].click()
    for row, term in enumerate(["butter", "bread", "bun"]):
        expect(app.cell(row, "term")).to_have_text(term)
    expect(app.choose("Initial", "c").cell(0, "term")).to_have_text("cheese")
    expect(app[".bars .point"]).to_have_count(2)
    app[".bars .point"].first.click(force=True)
    workbook = pd.read_excel(app.download("#export-more", "Excel").path(), engine="openpyxl")
    assert workbook.values.tolist() == [["cheese", 6], ["cod", 3]]
    assert app.download("#export-more", "SVG").suggested_filename == "till-lengths.svg"

    app.filter_column("term", "o")
    expect(app["#summary"]).to_have_text("1 wordsOnly rows where Term contains “o”. Clear")
    expect(app.click("Clear")["#summary"]).to_have_text("2 words")
    app["#sidebar input[data-number]"].fill("2")
    expect(terms).to_have_text(["cod"])


def test_a_misspelt_command_is_named_when_the_tab_is_declared():
    with pytest.raises(InputError, match='Did you mean "rules"'):
        Tab("table", "Table", "rulez", lambda *_: Result(""))
