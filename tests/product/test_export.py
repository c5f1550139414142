import csv
import io
import json

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook

from tests.helpers import encode_table
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.cli import main
from wordbasket.export import workbook


def rules():
    book = Vocabulary(pa.array(["=2+2", "café", "tea"]), np.array([[1, 2], [0, -1], [2, -1]]))
    columns = {
        "antecedent": TermColumn(book),
        "count": np.array([3, 7, 3]),
        "conviction": np.array([1.5, np.inf, np.nan]),
    }
    return LazyTable(columns, np.arange(3))


def as_csv(table):
    return list(csv.reader(io.StringIO(encode_table(table, "csv", {}).decode("utf-8-sig"))))


def as_workbook(table, settings=None):
    book = openpyxl.load_workbook(io.BytesIO(encode_table(table, "xlsx", settings or {})))
    return {sheet.title: list(sheet.iter_rows()) for sheet in book}


def values(rows):
    return [[cell.value for cell in row] for row in rows]


def test_csv_has_a_byte_order_mark_and_joins_each_side():
    assert encode_table(rules(), "csv", {}).startswith(b"\xef\xbb\xbf")
    assert as_csv(rules())[1:] == [
        ["café + tea", "3", "1.5"],
        ["'=2+2", "7", "inf"],
        ["tea", "3", ""],
    ]


@pytest.mark.parametrize("text", ["=A1", "+cmd", "-2+3", "@SUM(1)", "\t=A1", " =A1", "\r=A1"])
def test_no_cell_or_header_runs_as_a_formula(text):
    table = LazyTable.of({text: pa.array([text])})
    assert [cell[:2] for (cell,) in as_csv(table)] == ["'" + text[0]] * 2
    assert {cell.data_type for (cell,) in as_workbook(table)["Results"]} == {"s"}


def test_a_negative_number_in_a_text_column_stays_a_number():
    assert as_csv(LazyTable.of({"change": pa.array(["-5", "+1.5"])}))[1:] == [["-5"], ["+1.5"]]


def test_json_has_real_lists_and_null_for_infinity():
    assert json.loads(encode_table(rules(), "json", {}))[:2] == [
        {"antecedent": ["café", "tea"], "count": 3, "conviction": 1.5},
        {"antecedent": ["=2+2"], "count": 7, "conviction": None},
    ]


def test_parquet_keeps_types():
    assert pq.read_table(io.BytesIO(encode_table(rules(), "parquet", {}))).equals(rules().arrow())


def test_excel_has_numeric_cells_and_a_sheet_of_settings():
    sheets = as_workbook(rules(), {"support": 0.01, "drop": ("a", "b")})
    assert values(sheets["Results"])[1:3] == [["café + tea", 3, 1.5], ["=2+2", 7, "inf"]]
    assert values(sheets["Settings"])[1:] == [["support", 0.01], ["drop", "a"], ["drop", "b"]]


def test_excel_gives_back_every_kind_of_cell_in_its_place():
    texts = [" a & <b> ", "_x0041_ \x00\x1b\r\n\uffff", "", None, "<r>ไทย & 😀</r>"]
    columns = {
        "text": pa.array(texts),
        "number": np.array([1e-300, np.nan, -np.inf, 0.3, 3.0]),
        "flag": pa.array([True, None, False, True, False]),
        "nothing": pa.nulls(5),
        **{f"n{n}": np.arange(5) + n for n in range(30)},
    }
    data = encode_table(LazyTable.of(columns), "xlsx", {})
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    _, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[0] for row in rows] == [text or "" for text in texts]
    assert [row[1] for row in rows] == [1e-300, "", "-inf", 0.3, 3]
    assert [row[2] for row in rows] == [True, "", False, True, False]
    assert rows[4][3:] == ["", *range(4, 34)]
    assert openpyxl.load_workbook(io.BytesIO(data), read_only=True)["Results"].max_row == 6


def test_rows_past_excels_limit_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    sheets = as_workbook(LazyTable.of({"n": np.arange(5)}))
    assert [values(rows) for name, rows in sheets.items() if name != "Settings"] == [
        [["n"], [0], [1]],
        [["n"], [2], [3]],
        [["n"], [4]],
    ]


def test_a_text_too_long_for_excel_is_refused_rather_than_cut():
    with pytest.raises(InputError, match="Export as CSV"):
        encode_table(LazyTable.of({"text": pa.array(["x" * 40_000])}), "xlsx", {})


@pytest.mark.parametrize("size", [0, 45_000])
def test_every_row_is_written_once(size):
    table = LazyTable.of({"n": np.arange(size)})
    assert as_csv(table) == [["n"], *([str(n)] for n in range(size))]
    assert json.loads(encode_table(table, "json", {})) == [{"n": n} for n in range(size)]


@pytest.mark.parametrize(
    ("sort", "having", "rows"),
    [
        (["antecedent"], [], [1, 0, 2]),
        (["count:desc"], [], [1, 0, 2]),
        (["count", "antecedent:desc"], [], [2, 0, 1]),
        (["conviction:desc"], [], [1, 0, 2]),
        ([], ["antecedent~TEA"], [0, 2]),
        ([], ["antecedent~café + tea"], [0]),
        ([], ["antecedent=Tea"], [2]),
        ([], ["antecedent!~caf", "count <= 3"], [2]),
    ],
)
def test_sorting_and_filtering(sort, having, rows):
    asked = Arrangement(sort=tuple(sort), having=tuple(having))
    assert sort_and_filter(rules(), asked).rows.tolist() == rows


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("cont>1", 'mean "count"'),
        ("count", "needs a field, a sign and a value"),
        ("count>x", "not a number"),
    ],
)
def test_a_mistaken_filter_is_named(condition, message):
    with pytest.raises(InputError, match=message):
        sort_and_filter(rules(), Arrangement(having=(condition,)))


def test_a_workbook_records_the_arguments_of_its_command(tmp_path):
    source, output = tmp_path / "shop.csv", tmp_path / "partners.xlsx"
    source.write_text("tea,scone\ntea,scone\nsoap\n")
    assert main(["partners", str(source), "tea", "--shape", "baskets", "-o", str(output)]) == 0
    assert dict(openpyxl.load_workbook(output)["Settings"].values)["word"] == "tea"
