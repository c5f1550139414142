"""The size of the batches changes no cell, problem or line of the ledger."""

import io
import json
import pickle
from unittest.mock import patch

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from tests.helpers import columns_of, study_of
from tests.reading.test_containers import workbook, zipped
from tests.reading.test_delimited import written
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.guessing.formats import plan_file
from wordbasket.analytics.reading.parsing.delimited import (
    DelimitedOptions,
    Dialect,
    parse_delimited,
)
from wordbasket.analytics.reading.reader import collect
from wordbasket.analytics.reading.table import ReadPlan
from wordbasket.analytics.settings.reading import Reading
from wordbasket.views import data

quick = settings(derandomize=True, deadline=None, max_examples=200)


def batches_of(size):
    return patch.multiple(limits, BATCH_BYTES=size, BATCH_ROWS=size)


def parsed(text, options, size):
    with batches_of(size):
        batches = list(parse_delimited(text.encode(), options))
    rows = [tuple(row.values()) for batch in batches for row in batch.cells.to_pylist()]
    return rows, [problem for batch in batches for problem in batch.problems]


def outcome(study):
    study = study.changed({"rows.drop_duplicates": True})
    documents = data.documents(study)
    ledger = {line: rows.tolist() for line, rows in vars(documents.ledger).items()}
    cells = columns_of(data.table(study))
    return cells, data.inspect(study), ledger, documents.content.gather().to_pylist()


def as_parquet(columns):
    saved = io.BytesIO()
    parquet.write_table(pa.table(columns), saved)
    return saved.getvalue()


CELLS = st.text('ab é,;"\n\ufeff', max_size=6)


@quick
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=12), st.integers(1, 60))
def test_batches_of_any_size_give_back_what_was_written(rows, size):
    options = DelimitedOptions(Dialect(",", '"'), ["a", "b", "c"])
    assert parsed(written(rows), options, size) == (rows, [])


@quick
@given(
    st.lists(st.sampled_from(["a", " ", ",", ",", '"', '"', "\n", "\n", '"x\ny"', "\ufeff"])),
    st.sampled_from([(",", '"'), (",", ""), (" ", '"'), ("", '"')]),
    st.integers(1, 3),
    st.booleans(),
    st.integers(1, 12),
)
def test_malformed_text_reads_the_same_in_any_batches(pieces, marks, width, has_short_rows, size):
    text = "".join(pieces)
    options = DelimitedOptions(Dialect(*marks), list("abc"[:width]), 0, has_short_rows)
    assert parsed(text, options, size) == parsed(text, options, 1000)


BROKEN = (
    'Spring survey\n\nid,comment,score\n1,"two\nlines",5\n2, a space first,4\n'
    '3,too many, by one,4\n4,"three\n\nlines, ""quoted""\n",2\n5,"never closed,3\n6,,1\n'
    '7,"two\nlines",5\n8,cut short\n'
)


def test_quoted_line_breaks_and_broken_rows_at_every_edge(upload):
    comments = [
        *["two\nlines", " a space first", "too many, by one", 'three\n\nlines, "quoted"\n'],
        *['"never closed', "", "two\nlines", "cut short"],
    ]
    for size in range(1, len(BROKEN)):
        with batches_of(size):
            cells, inspected, ledger, _ = outcome(upload(BROKEN))
        assert cells["comment"] == comments
        assert [problem["line"] for problem in inspected["problems"]] == [7, 12, 16]
        assert (ledger["blank"], ledger["duplicates"]) == ([5], [6])


TEXTS = ["slow marking here", "", "clear slides", "slow marking here", "kind tutor"]
RECORDS = [{"comment": text, **({"late": 1.5} if "kind" in text else {})} for text in TEXTS]
FILES = {
    "ragged": ("t1,milk,tea\nt2,tea\n\nt3,milk,jam,tea\nt4,tea\n", {"shape": "baskets"}),
    "ragged after the sample": ("item1,item2\n" + "tea,jam\n" * 210 + "tea,jam,ham\n", {}),
    "lines": ('one line\n\n"another\none line\n', {"unit": "line"}),
    "paragraphs": (
        "Title\n\nBy me\n\n  One\ntwo. \n \n\n\n  Three.\n\nThree.\n\n",
        {"unit": "paragraph", "skip_rows": 2},
    ),
    "chat": (
        "1/2/24, 10:00 - Ann: hello\nagain\n1/2/24, 10:01 - Bob: <Media omitted>\n"
        "\u200e[1/2/24, 10:02:00] Ann: see you at\n10:00 then\n1/2/24, 10:03 - Bob: bye\n",
        {},
    ),
    "json": (json.dumps(RECORDS), {}),
    "json lines": ("\n".join(map(json.dumps, RECORDS)).replace("\n", "\n{oops\n", 1), {}),
    "workbook": (workbook({"Data": [["Title"], [], ["id", "comment"], *enumerate(TEXTS)]}), {}),
    "parquet": (
        as_parquet(
            {
                "cart": [["tea", "a,b"], None, ["jam"], [], ["jam"]],
                "amount": [15e10, 0.5, None, 3.0, float("nan")],
            }
        ),
        {},
    ),
    "text files": (zipped({f"{at}/a.txt": text for at, text in enumerate(TEXTS)}), {}),
    "tables": (zipped({"a.csv": BROKEN, "b.csv": BROKEN}), {}),
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("size", [1, 2, 3])
def test_every_format_reads_the_same_in_any_batches(upload, kind, size):
    content, reading = FILES[kind]
    whole = outcome(upload(content, **reading))
    with batches_of(size):
        study = upload(content, **reading)
        assert outcome(study) == whole
        assert data.table(study).cells.shards.whole.column(0).num_chunks > 1


def test_a_data_frame_reads_the_same_in_any_batches():
    frame = pd.DataFrame({"cart": [["tea"], ["it's"], [], ["jam", "tea"]], "n": [1, 0.5, 2e10, 3]})
    whole = outcome(study_of(dict(frame)))
    assert whole[0]["n"] == ["1", "0.5", "20000000000", "3"]
    with batches_of(1):
        assert outcome(study_of(dict(frame))) == whole


def test_the_table_shares_the_memory_of_its_batches():
    plan = plan_file(BROKEN.encode(), "data.csv", Reading())
    with batches_of(20):
        batches = list(plan.parser(plan.content))
    table = collect(ReadPlan(iter, batches, plan.format, plan.reading))

    def addresses(cells):
        return [chunk.buffers()[2].address for chunk in cells["comment"].chunks]

    assert addresses(table.cells.shards.whole) == [
        at for batch in batches for at in addresses(batch.cells)
    ]


def test_a_plan_made_from_a_sample_parses_other_rows_without_guessing_again():
    plan = plan_file(b"id;comment\n1;good labs\n2;slow marking\n", "data.csv", Reading())
    parser = pickle.loads(pickle.dumps(plan.parser))
    (batch,) = parser(b"3;a, b, c\n4;d, e, f\n", start=0)
    assert batch.cells.to_pydict() == {"id": ["3", "4"], "comment": ["a, b, c", "d, e, f"]}
