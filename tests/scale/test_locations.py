"""Folders, patterns and URLs, in memory and in shards."""

import gzip
import json

import fsspec
import pytest

import wordbasket as wb
from tests.helpers import columns_of
from tests.scale.executors import in_shards
from wordbasket.cli import main
from wordbasket.runner import open_study
from wordbasket.views import data

FILES = {
    "2023/a.csv": b"comment,score\nslow marking here,1\nclear slides there,5\n",
    "2023/notes.md": b"Exported in spring",
    "2024/b.csv.gz": gzip.compress(b"Score;Comment\n" + b"4;a kind tutor\n" * 30),
    "2024/c.jsonl": json.dumps({"comment": "loud room", "score": 2}).encode(),
    "2024/other.csv": b"name,age\nAnn,31\nBob,52\n",
    "2024/broken.csv.gz": b"\x1f\x8bnot really",
}


@pytest.fixture
def folder(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    return tmp_path


@pytest.mark.parametrize("shard_bytes", [100, 9000, 100_000])
def test_a_folder_of_large_and_small_tables_accounts_for_every_file(folder, shard_bytes):
    study = open_study(folder)
    sharded = in_shards(study, shard_bytes)
    assert columns_of(data.table(sharded)) == columns_of(data.table(study))
    inspected = data.inspect(sharded)
    assert inspected == data.inspect(study)
    assert inspected["documents"] == 33
    left_out = [problem["file"] for problem in inspected["problems"]]
    assert left_out == ["2024/broken.csv.gz", "2024/other.csv", "2023/notes.md"]


@pytest.mark.parametrize("unit", [None, "line"])
def test_a_folder_of_texts(tmp_path, unit):
    for number in range(9):
        (tmp_path / f"{number}.txt").write_text(
            f"Chapter {number}\n" + "It rained.\n" * 900 * number
        )
    study = open_study(tmp_path).changed({"reading.unit": unit})
    sharded = in_shards(study, 15_000)
    assert columns_of(data.table(sharded)) == columns_of(data.table(study))
    assert len(data.table(sharded).cells.shards.parts) > 5


def test_an_order_whose_lines_lie_in_two_files_is_one_basket(tmp_path):
    (tmp_path / "a.csv").write_text("order,item\n1,tea\n2,jam\n1,Milk\n3,tea\n")
    (tmp_path / "b.csv").write_text("order,item\n4,milk\n1,jam\n3,milk\n1,tea\n")
    study = in_shards(open_study(tmp_path), 12).changed({"reading.shape": "long"})
    baskets = data.documents(study).content.gather().to_pylist()
    assert baskets == [["jam", "milk", "tea"], ["jam"], ["milk", "tea"], ["milk"]]
    assert data.ledger(study)["used"] == 8


@pytest.mark.parametrize("prefix", ["", "file://"])
def test_a_pattern_picks_its_files(folder, prefix):
    rows = wb.read(f"{prefix}{folder}/**/[ab].csv*").ledger("used")
    assert rows["file"].value_counts().to_dict() == {"2024/b.csv.gz": 30, "2023/a.csv": 2}


def test_a_file_whose_name_looks_like_a_pattern_is_itself(tmp_path):
    (tmp_path / "a[1].csv").write_bytes(FILES["2023/a.csv"])
    assert len(wb.read(tmp_path / "a[1].csv")) == 2


def test_a_url_names_a_file_or_a_folder(folder):
    fsspec.filesystem("memory").put(str(folder), "/survey", recursive=True)
    assert len(wb.read("memory://survey/2023/a.csv")) == 2
    assert len(wb.read("memory://survey")) == 33
    sharded = in_shards(open_study("memory://survey/2024/b.csv.gz"), 100)
    assert len(data.documents(sharded)) == 30


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("{}/*.tsv", "no file that matches"),
        ("memory://nothing/here.csv", '"here.csv" cannot be opened: there is no such file'),
        ("nosuchscheme://a/b.csv", "Protocol not known"),
    ],
)
def test_a_location_with_nothing_there_is_named(folder, location, message):
    with pytest.raises(wb.InputError, match=message):
        wb.read(location.format(folder))


def test_a_file_that_a_pattern_reads_is_never_written_over(folder, capsys):
    assert main(["terms", f"{folder}/2023/*.csv", "-o", str(folder / "2023/a.csv")]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert (folder / "2023/a.csv").read_bytes() == FILES["2023/a.csv"]
