import datetime
import gzip
import io
import json
import os
import sys
import zipfile

import pandas as pd
import pytest
import xlsxwriter

from tests.helpers import columns_of, study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import limits
from wordbasket.storage.projects import Projects
from wordbasket.storage.workspace import Workspace
from wordbasket.views import data

FRAME = pd.DataFrame({"rating": [5, 2], "comment": ["clear slides", "slow marking"]})
CELLS = {"rating": ["5", "2"], "comment": ["clear slides", "slow marking"]}
CSV = FRAME.to_csv(index=False)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(sheets):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return saved.getvalue()


def open_document(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="One">{body}</table:table>',
        }
    )


def cells(study):
    return columns_of(data.table(study))


ROWS = [list(FRAME), *FRAME.to_numpy().tolist()]
FORMATS = {
    "gzip": gzip.compress(CSV.encode()),
    "zip": zipped({"a/data.csv": CSV, "__MACOSX/._data.csv": b"\0"}),
    "parquet": FRAME.to_parquet(),
    "excel": workbook({"Data": [["Spring survey"], [], *ROWS]}),
    "ods": open_document(ROWS),
    "json lines": FRAME.to_json(orient="records", lines=True),
    "json records": FRAME.to_json(orient="records").encode("utf-16"),
    "json columns": FRAME.to_json(),
    "json split": FRAME.to_json(orient="split"),
    "json lists": json.dumps(FRAME.to_dict("list")),
    "json wrapped": json.dumps({"count": 2, "results": FRAME.to_dict("records")}),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_a_format_is_told_by_its_content(upload, kind):
    assert cells(upload(FORMATS[kind], "nameless")) == CELLS


@pytest.mark.parametrize("kind", ["gzip", "zip", "excel"])
def test_a_file_cut_short_is_named_as_damaged(upload, kind):
    with pytest.raises(InputError, match="damaged"):
        data.table(upload(FORMATS[kind][:-20]))


def test_the_longest_sheet_is_read_unless_another_is_chosen(upload):
    notes = [["note", "day"], ["read me first", datetime.date(2024, 1, 31)]]
    saved = workbook({"Notes": notes, "Data": ROWS})
    assert data.table(upload(saved)).sheets == ("Notes", "Data")
    assert cells(upload(saved)) == CELLS
    assert cells(upload(saved, sheet="notes")) == {"note": ["read me first"], "day": ["2024-01-31"]}
    with pytest.raises(InputError, match='Did you mean "Data"'):
        data.table(upload(saved, sheet="Dta"))


def test_nested_json_is_flattened_and_a_broken_line_is_reported(upload):
    study = upload('{"text": "a b", "user": {"id": 9007199254740993}}\n{oops\n{"text": "c d"}\n')
    assert cells(study) == {"text": ["a b", "c d"], "user.id": ["9007199254740993", ""]}
    assert data.warnings(study) == ("Line 2 is not a JSON record, and was left out.",)


def test_text_files_are_a_document_each(upload, tmp_path):
    files = {
        "all/poe/a.txt": b"one, two\nthree",
        "all/shelley/b.txt": "café crème".encode("utf-16"),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(content)
    texts = ["one, two\nthree", "café crème"]
    expected = {"file": ["a.txt", "b.txt"], "folder": ["poe", "shelley"], "text": texts}
    assert cells(study_of(tmp_path)) == expected
    assert cells(upload(zipped(files))) == expected
    assert data.groups(upload(zipped(files))).names == ("poe", "shelley")
    assert cells(upload(zipped(files), unit="line"))["file"] == ["a.txt", "a.txt", "b.txt"]


def test_tables_with_the_same_columns_stack_and_others_are_reported(upload):
    other = "Comment;Rating\nkind tutor;4\n"
    packed = zipped({"a.csv": CSV, "b.csv": other, "c.csv": "id,name\n1,Ann\n", "notes.txt": "Hi"})
    study = upload(packed)
    assert cells(study) == {
        "rating": ["5", "2", "4"],
        "comment": ["clear slides", "slow marking", "kind tutor"],
        "file": ["a.csv", "a.csv", "b.csv"],
    }
    assert data.ledger_rows(study, "problems").values("file").tolist() == ["c.csv", "notes.txt"]
    assert cells(upload(packed, sheet="c.csv")) == {"id": ["1"], "name": ["Ann"]}


def test_a_damaged_word_file_is_named(upload):
    with pytest.raises(InputError, match="Word"):
        data.table(upload(zipped({"[Content_Types].xml": "", "word/document.xml": ""})))


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MAX_FILE_BYTES", CSV),
        ("MAX_UNPACKED_BYTES", FORMATS["gzip"]),
        ("MAX_UNPACKED_BYTES", FORMATS["zip"]),
        ("MAX_UNPACKED_BYTES", FORMATS["parquet"]),
        ("MAX_FILES", zipped({"a.txt": "a", "b.txt": "b"})),
        ("MAX_COLUMNS", CSV),
        ("MAX_COLUMNS", FORMATS["json lines"]),
        ("MAX_COLUMNS", FORMATS["excel"]),
        ("MAX_CELLS", CSV),
        ("MAX_SHEET_CELLS", FORMATS["excel"]),
    ],
    ids=lambda value: value if str(value).startswith("MAX") else "",
)
def test_input_past_a_limit_is_refused(upload, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="which is the limit"):
        data.table(upload(content))


@pytest.mark.parametrize(
    ("folder", "written"),
    [
        ("Köln", "Ko\u0308ln/".encode()),
        ("高評価", "高評価/".encode()),
        ("Größe São", "Größe São\\".encode("cp850")),
        ("Отзывы клиентов", "Отзывы клиентов\\".encode("cp866")),
        ("アンケートの表", "アンケートの表\\".encode("cp932")),
    ],
)
def test_zip_names_are_read_as_they_were_typed(upload, folder, written):
    mark = "#" * len(written)
    packed = zipped({mark: "", f"{mark}a.txt": "warm room", "other\\b.txt": "cold room"})
    found = cells(upload(packed.replace(mark.encode(), written)))
    assert dict(zip(found["file"], found["folder"], strict=True)) == {
        "a.txt": folder,
        "b.txt": "other",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_folder_with_a_name_that_is_not_utf8_can_be_stored(tmp_path):
    folder = tmp_path / "notes"
    folder.mkdir()
    (folder / os.fsdecode(b"caf\xe9.txt")).write_text("warm room")
    (folder / "hall.txt").write_text("cold room")
    workspace = Workspace(Projects(tmp_path))
    project = workspace.add_location(folder)
    stored = workspace.study(project, workspace.projects.load(project))
    assert cells(stored) == {"file": ["caf?.txt", "hall.txt"], "text": ["warm room", "cold room"]}
