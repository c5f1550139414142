"""A small file is read or refused in little memory, and a stray cell blocks no table."""

import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.helpers import columns_of, study_of
from tests.reading.swelling import COMMENTS, SWELLING, ods, xlsb, xlsx, zipped
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import CancelledError, watching
from wordbasket.analytics.reading import limits
from wordbasket.views import data

TABLE = {(row, 0): text for row, text in enumerate(["comment", *COMMENTS])}
CORNERS = {(0, 0): "note", (1_048_575, 16_383): "x"}


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(limits, "MIN_ALLOWED_BYTES", 150_000_000)


@pytest.mark.parametrize("name", SWELLING)
def test_a_file_that_swells_is_refused_in_little_memory(tmp_path, name):
    (tmp_path / name).write_bytes(SWELLING[name]())
    command = [sys.executable, "-m", "wordbasket", "inspect", tmp_path / name]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                if sum(each.memory_info().rss for each in family) > 1_500_000_000:
                    for each in family:
                        each.kill()
                process.wait(0.02)
        assert "swells to more memory" in process.stderr.read()


@pytest.mark.usefixtures("little_memory")
def test_a_file_that_swells_is_left_out_of_a_folder_or_zip(upload, tmp_path):
    files = {"good.xlsx": xlsx(TABLE), "bad.ods": SWELLING["repeats.ods"]()}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for study in (study_of(tmp_path), upload(zipped(files))):
        assert data.table(study).cells["comment"].gather().to_pylist() == COMMENTS
        assert [each.file for each in data.table(study).problems] == ["bad.ods"]
    with pytest.raises(InputError, match=r"3\.ods: The file swells"):
        data.table(upload(zipped({f"{n}.ods": files["bad.ods"] for n in range(500, 504)})))


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize("save", [xlsx, ods])
@pytest.mark.parametrize("place", [(1_048_575, 78), (1_048_575, 16_383), (50_000, 3)])
def test_a_table_is_read_with_a_stray_cell_far_from_it(upload, save, place):
    study = upload(save(TABLE | {place: "x"}))
    comments, strays = columns_of(data.table(study)).values()
    assert (comments, strays[-1]) == ([*COMMENTS, "", ""], "x")
    assert "far below the others" in data.warnings(study)[0]


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize("save", [xlsx, ods])
def test_columns_stay_in_line_when_gaps_are_shortened(upload, save):
    far = {(0, 500): "shop", (2, 500): "north", (3, 500): "south", (0, 30): "day", (3, 30): "7"}
    cells = columns_of(data.table(upload(save(TABLE | far | {(900_000, 9000): "x"}))))
    assert (cells["shop"][:4], cells["day"][:4]) == (["", "north", "south", ""], ["", "", "7", ""])


@pytest.mark.parametrize("save", [xlsx, ods, xlsb])
@pytest.mark.parametrize("other", [CORNERS, {(0, 0): "note", (60_000, 1): "x"}])
def test_a_stray_cell_on_another_sheet_blocks_nothing(upload, save, other):
    for sheets in ((TABLE, other), (other, TABLE)):
        assert columns_of(data.table(upload(save(*sheets)))) == {"comment": COMMENTS}


def test_a_table_need_not_start_in_the_first_cell(upload):
    moved = {(row + 3, at + 2): text for (row, at), text in TABLE.items()}
    table = data.table(upload(xlsx(moved)))
    assert (columns_of(table), table.reading.skip_rows) == ({"comment": COMMENTS}, 0)


def test_a_cancel_ends_the_process_that_reads(upload):
    earlier = psutil.Process().children()

    def cancel_once_started(_stage, _share):
        if psutil.Process().children() != earlier:
            raise CancelledError

    with watching(cancel_once_started), pytest.raises(CancelledError):
        data.table(upload(SWELLING["repeats.ods"]()))
    assert psutil.Process().children() == earlier
