"""A file that is read in blocks gives the table that reading it whole gives."""

import bz2
import gzip
import json
import lzma
from unittest.mock import patch

import pyarrow as pa
import pytest
from backports import zstd
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from tests.helpers import columns_of, study_of
from tests.reading.test_batches import BROKEN
from tests.reading.test_delimited import written
from tests.scale.executors import in_shards
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import limits
from wordbasket.views import data

quick = settings(derandomize=True, deadline=None, max_examples=60)
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd.compress}
ROWS = [(str(n), f"comment {n} was\nabout the {n % 7} slides", str(n % 5)) for n in range(40)]
CSV = "id,comment,score\n" + written(ROWS)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blocks")

    def study(content, name="data.csv", **reading):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return study_of(folder / name, {f"reading.{key}": each for key, each in reading.items()})

    return study


def outcome(study):
    try:
        return columns_of(data.table(study)), data.inspect(study)
    except InputError as error:
        return str(error)


def assert_same(study, *sizes):
    """It also makes sure that the file was not simply read whole."""
    whole = outcome(study)
    for size in sizes:
        with patch.object(limits, "MAX_FILE_BYTES", 0):
            assert outcome(in_shards(study, size)) == whole
    return whole


def test_quoted_line_breaks_and_broken_rows_at_every_edge(saved):
    cells, inspected = assert_same(saved(BROKEN), *range(9, len(BROKEN), 2))
    assert cells["comment"][3] == 'three\n\nlines, "quoted"\n'
    assert [problem["line"] for problem in inspected["problems"]] == [7, 12, 16]


@quick
@given(
    st.lists(
        st.sampled_from(["a b", ",", ",", '"', '"', "\n", "\n", "\r\n", '"x\ny"', "é", "\ufeff"])
    ),
    st.integers(5, 40),
)
def test_malformed_text_reads_the_same_in_any_blocks(saved, pieces, size):
    options = {"separator": ",", "quote": '"', "header": True, "skip_rows": 0, "text": "b"}
    assert_same(saved("a,b\n1,the first\n" + "".join(pieces), **options), size)


@pytest.mark.parametrize("ending", PACKERS)
def test_a_packed_file_is_read_in_blocks(saved, ending):
    cells, _ = assert_same(saved(PACKERS[ending](CSV.encode()), f"data.csv.{ending}"), 100, 1000)
    assert cells["comment"] == [row[1] for row in ROWS]


@pytest.mark.parametrize("ending", PACKERS)
def test_a_packed_file_that_is_cut_short_is_refused(saved, ending):
    study = saved(PACKERS[ending](CSV.encode())[:-9], f"data.csv.{ending}")
    assert "cut short" in assert_same(study, 100)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "shift_jis"])
def test_encodings_and_line_ends(saved, encoding, line_end):
    word = "とても分かりやすい授業でした" if encoding == "shift_jis" else "café très agréable"
    text = CSV.replace("slides", word).replace("\n", line_end)
    cells, _ = assert_same(saved(text.encode(encoding)), 101, 250)
    assert cells["comment"][-1] == ROWS[-1][1].replace("slides", word)


def test_an_encoding_that_shows_only_past_the_start_holds_for_all(saved):
    study = saved((CSV + "40,un café très agréable à côté,1\n").encode("cp1252"))
    with patch.object(limits, "HEAD_BYTES", 400):
        cells, inspected = assert_same(study, 300)
    assert (cells["comment"][-1], inspected["encoding"]) == (
        "un café très agréable à côté",
        "cp1252",
    )


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("item1,item2\n" + "tea,jam\n" * 210 + "tea,jam,ham\n", {}),
        ("t1,milk,tea\nt2,tea\n\nt3,milk,jam,tea\nt4,tea\n" * 9, {"shape": "baskets"}),
        ('one line here\n\n"another\none line there\n' * 9, {"unit": "line"}),
        (
            "Title\n\nBy me\n\n  One\ntwo. \n \n\n\n  Three.\n\nThree.\n\n" * 9,
            {"unit": "paragraph"},
        ),
        ("Survey\n\n" + CSV + "Total,,80\n,,\n,,\n", {}),
    ],
)
def test_baskets_lines_paragraphs_and_padding(saved, text, reading):
    assert assert_same(saved(text, **reading), 57, 200)[0]


VALUES = st.sampled_from(
    [None, 1, 2.5, 1e-7, True, "word", ["a", "b"], {"x": 1}, {"y": {"z": "deep"}}]
)


@quick
@given(st.lists(st.dictionaries(st.sampled_from("abc"), VALUES), max_size=8), st.integers(40, 300))
def test_json_lines_get_the_columns_that_all_the_records_need(saved, later, size):
    first = [{"comment": f"the slides of week {n}"} for n in range(3)]
    lines = [*map(json.dumps, first), "{oops", *(json.dumps(each | first[0]) for each in later)]
    with patch("wordbasket.analytics.reading.guessing.json_records._SAMPLE_RECORDS", 3):
        _, inspected = assert_same(saved("\n".join(lines), "data.jsonl"), size)
    assert [problem["line"] for problem in inspected["problems"]] == [4]


def test_json_lines_of_orders_give_a_row_for_each_line_of_an_order(saved):
    orders = [{"order": n, "lines": [{"item": f"tea {n % 3}"}, {"item": "jam"}]} for n in range(30)]
    cells, inspected = assert_same(saved("\n".join(map(json.dumps, orders)), "o.jsonl"), 200)
    assert (len(cells["order"]), inspected["documents"]) == (60, 30)


@pytest.mark.parametrize("group_rows", [7, 1000])
def test_parquet(tmp_path, group_rows):
    columns = {
        "comment": [row[1] for row in ROWS],
        "tags": [["a"], None] * 20,
        "n": [0.5, None] * 20,
    }
    parquet.write_table(pa.table(columns), tmp_path / "a.parquet", row_group_size=group_rows)
    assert assert_same(study_of(tmp_path / "a.parquet"), 150, 700)[1]["documents"] == 40


def test_a_format_that_is_read_whole_is_still_shared_out(saved):
    study = saved(json.dumps([{"comment": row[1]} for row in ROWS], indent=1), "data.json")
    sharded = in_shards(study, 300)
    assert outcome(sharded) == outcome(study)
    assert len(data.table(sharded).cells.shards.parts) > 3
