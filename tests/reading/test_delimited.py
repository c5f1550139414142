import csv
import io
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import columns_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import limits
from wordbasket.views import data

HEADER = ["id", "rating", "comment"]
ROWS = [
    ["1", "5", "The café was lovely, and the staff were kind"],
    ["2", "1", "Slow; and the soup wasn’t hot"],
    ["3", "5", 'The "special" is worth it\nand so is the crème brûlée'],
    ["4", "1", "null again"],
]
COMMENTS = [row[2] for row in ROWS]


def written(rows, **options):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **options}).writerows(rows)
    return text.getvalue()


def content(study):
    return data.documents(study).content.gather().to_pylist()


CLEAN = written([HEADER, *ROWS])
SAVED = {
    "clean": CLEAN,
    "semicolons": written([HEADER, *ROWS], delimiter=";"),
    "tabs": written([HEADER, *ROWS], delimiter="\t"),
    "bars": written([HEADER, *ROWS], delimiter="|"),
    "all quoted": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "single quotes": written([HEADER, *ROWS], quotechar="'"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "no last line end": CLEAN.rstrip(),
    "title": "Spring survey\n\n" + CLEAN,
    "title that names a column": "Customer feedback\n" + CLEAN,
    "export details": "Exported:,2024-01-01\nBy:,Ann\n\n" + CLEAN,
    "separator line": "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "no header": written(ROWS),
    "title and no header": "Spring survey\n\n" + written(ROWS),
    "padding": written([[*row, "", ""] for row in [HEADER, *ROWS, [""] * 3]]),
    "blank row": written([HEADER, *ROWS[:2], [], *ROWS[2:]]),
    "row names from R": written([HEADER[1:], *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_a_table_is_saved_it_reads_the_same(upload, way):
    study = upload(SAVED[way], "Pasted text")
    assert content(study) == COMMENTS
    assert data.groups(study).codes.tolist() == [1, 0, 1, 0]
    assert data.warnings(study) == ()


@pytest.mark.parametrize(
    "lines",
    [
        ["Hello, world", "Yes, please", "Good, but slow"],
        ["Great", "Good", "Great, thanks", "Good"],
        ['"Stop," she said, and he did', '"Never closed', "Plain words", 'The end"'],
        ["房间很大,床很舒服,服务不错", "早餐太差,无论去多少人", "位置很好", "方便,合理,再来,推荐"],
        ["[1] a first note", "[2] a second note"],
    ],
)
@pytest.mark.parametrize("header", ["", "comment\n"])
def test_one_column_of_prose_keeps_its_punctuation(upload, header, lines):
    study = upload(header + "\n".join(lines), "Pasted text")
    assert content(study) == lines
    assert data.warnings(study) == ()


def test_one_column_saved_by_a_spreadsheet_loses_its_quotes(upload):
    assert content(upload(written([["Thoughts?"], *zip(COMMENTS)]))) == COMMENTS


def test_one_column_with_bare_commas_has_no_quoting_further_down(upload):
    lines = [*["well, fine"] * 300, '"Open here', 'and closed here"']
    assert content(upload("\n".join(["comment", *lines]))) == lines


def test_wrapped_prose_is_read_by_paragraph(upload):
    paragraph = "It was a long line of a plain book, wrapped by hand at about seventy\nletters."
    text = f"{paragraph}\n\n\n{paragraph}\n"
    assert content(upload(text, "book.txt")) == [paragraph] * 2
    assert len(content(upload(text, "book.txt", unit="line"))) == 4
    assert content(upload(text, "book.txt", unit="file")) == [text.strip()]


def test_broken_rows_are_kept_and_reported_by_line(upload):
    study = upload(
        'id,comment,score\n1,"two\nlines",5\n2,hello, all of you,4\n3,"never closed,3\n'
        '4,fine by me,2\n5,"a, b",1\n6,cut short\n'
    )
    kept = ["two\nlines", "hello, all of you", '"never closed', "fine by me", "a, b", "cut short"]
    assert content(study) == kept
    assert data.table(study).cells["score"].gather().to_pylist() == ["5", "4", "3", "2", "1", ""]
    assert data.ledger_rows(study, "problems").values("line").tolist() == [4, 5, 8]
    assert data.warnings(study)[1] == "Line 5 has a stray quote mark, and was read as one row."


def test_a_stray_quote_late_in_a_file_swallows_no_rows(upload):
    rows = [f"{number},plain words" for number in range(1000)]
    rows[700], rows[900] = '700,"open', '900,"a, b"'
    with patch.object(limits, "BATCH_BYTES", 500):
        table = data.table(upload("\n".join(["id,comment", *rows])))
    assert table.cells["id"].gather().to_pylist() == list(map(str, range(1000)))
    assert [problem.line for problem in table.problems] == [702]


def test_a_row_of_totals_is_left_out_and_reported(upload):
    study = upload("who,tea,jam\nAnn,1,0\nBob,1,1\nCy,0,1\nTotal,2,2\n")
    assert content(study) == [["tea"], ["jam", "tea"], ["jam"]]
    assert "totals" in data.warnings(study)[0]


def test_a_very_long_cell_is_whole(upload):
    cell = "word, " * 100_000
    assert content(upload(written([["id", "text"], [1, cell], [2, "short"]]))) == [cell, "short"]


def test_blank_and_repeated_names_become_distinct(upload):
    table = data.table(upload(",text,text\n1,a b,c d\n2,e f,g h\n"))
    assert table.cells.column_names == ["column 1", "text", "text (2)"]


def test_settings_override_each_guess(upload):
    study = upload("x\na:b\n~c:d~:e\n", separator=":", quote="~", header=False, skip_rows=1)
    assert columns_of(data.table(study)) == {"column 1": ["a", "c:d"], "column 2": ["b", "e"]}


PIECES = [
    "a",
    "tea",
    "text",
    "1",
    "0",
    " ",
    ",",
    ",",
    ";",
    "\t",
    '"',
    "'",
    "\n",
    "\n",
    "[",
    "{",
    "é",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from([None, None, "text", "baskets", "long", "onehot", "attributes"]),
    st.sampled_from([None, None, True, False]),
)
def test_any_text_is_accounted_for_or_refused(upload, text, shape, header):
    try:
        found = data.inspect(upload(text, shape=shape, header=header))
    except InputError:
        return
    assert found["rows"] == found["blank"] + found["used"]
    assert 0 < found["documents"] <= found["rows"] <= text.count("\n") + 1
