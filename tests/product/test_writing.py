"""Writing a result loses nothing, holds little in memory, and suits other programs."""

import csv
import io
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import igraph
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordbasket as wb
from tests.helpers import encode_table
from tests.product.screens import Session
from wordbasket.analytics.progress import CancelledError, watching
from wordbasket.analytics.tables import lazy_table
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.cli import main
from wordbasket.components.protocol import Export, Reply
from wordbasket.components.shell import downloads
from wordbasket.execution.jobs import Jobs
from wordbasket.export import tables
from wordbasket.export.graphml import graphml
from wordbasket.export.tables import write_table
from wordbasket.server.app import create_app

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or resource limits")
HEADER = '"term","count","documents"'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts" / "more").mkdir(parents=True)
    (tmp_path / "texts" / "01.txt").write_text("The mill stood by the river")
    (tmp_path / "texts" / "more" / "02.txt").write_text("The river ran past the mill")
    return tmp_path / "texts"


def terms(*arguments):
    return main(["terms", *map(str, arguments)])


def in_a_process(*arguments, file_bytes=None, **popen):
    import resource

    def limit():
        if file_bytes:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

    command = [sys.executable, "-B", "-m", "wordbasket", "terms", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, preexec_fn=limit, **popen)


@pytest.mark.parametrize("link", [None, os.link, pytest.param(os.symlink, marks=posix)])
def test_a_file_of_the_input_folder_is_never_written_over(folder, link, capsys):
    path = text = folder / "more" / "02.txt"
    if link:
        link(text, path := folder.parent / "other.txt")
    assert terms(folder, "-o", path) == 2
    assert "is an input" in capsys.readouterr().err
    with pytest.raises(wb.InputError, match="is an input"):
        wb.read(folder).report(path)
    assert text.read_text() == "The river ran past the mill"


def test_a_report_is_not_written_over_the_stop_list(folder):
    (stop_list := folder.parent / "stop.txt").write_text("the")
    with pytest.raises(wb.InputError, match="is an input"):
        wb.read(folder, stopwords=stop_list).report(stop_list)
    with pytest.raises(wb.InputError, match="is an input"):
        wb.read(folder).report(stop_list, stopwords=stop_list)


@posix
@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_a_failed_export_leaves_the_earlier_file_and_nothing_else(folder, kind):
    (earlier := folder.parent / f"terms.{kind}").write_text("precious")
    done = in_a_process(folder, "-o", earlier, file_bytes=40)
    assert (done.returncode, earlier.read_text()) == (2, "precious")
    assert done.stderr.endswith("The earlier file is unchanged.\n")
    assert set(folder.parent.iterdir()) == {folder, earlier}


@posix
@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_output_that_is_cut_short_is_an_error(folder, unbuffered):
    with (folder.parent / "out").open("wb") as out:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        assert in_a_process(folder, file_bytes=40, stdout=out, env=environment).returncode == 2


@posix
def test_a_link_is_followed_and_permissions_are_kept(folder):
    target, link, new, usual = (folder.parent / f"{name}.csv" for name in "abcd")
    target.touch()
    target.chmod(0o640)
    link.symlink_to(target)
    usual.touch()
    assert terms(folder, "-o", link) == terms(folder, "-o", new) == 0
    assert link.is_symlink()
    assert target.read_text("utf-8-sig").startswith(HEADER)
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    assert new.stat().st_mode == usual.stat().st_mode


@posix
def test_a_pipe_and_a_redirected_descriptor_are_written_to(folder):
    os.mkfifo(pipe := folder.parent / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text, "utf-8-sig")
        assert terms(folder, "-o", pipe) == 0
    assert received.result().startswith(HEADER)
    (log := folder.parent / "log").write_text("earlier\n")
    with log.open("ab") as out:
        assert in_a_process(folder, "-o", "/dev/stdout", stdout=out).returncode == 0
    assert log.read_text("utf-8") == f"earlier\n\ufeff{received.result()}"


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("x.tsv", [], HEADER.replace(",", "\t")),
        ("x.txt", [], HEADER),
        ("x.txt", ["--format", "json"], "[{"),
        ("x.JSON", ["--format", "json"], "[{"),
    ],
)
def test_the_ending_or_else_the_option_gives_the_format(folder, name, options, start):
    assert terms(folder, "-o", folder.parent / name, *options) == 0
    assert (folder.parent / name).read_text("utf-8-sig").startswith(start)


@pytest.mark.parametrize("options", [[], ["--format", "json"]])
@pytest.mark.parametrize("name", ["x.xls", "x.jsonl", "x.csv.gz", "x.html", "x.ods"])
def test_an_ending_that_would_be_untrue_is_refused(folder, name, options, capsys):
    assert terms(folder, "-o", folder.parent / name, *options) == 2
    assert "End its name in one of .csv, .tsv" in capsys.readouterr().err
    assert not (folder.parent / name).exists()


def test_a_format_must_fit_the_ending(folder, capsys):
    assert terms(folder, "--format", "json", "-o", folder.parent / "x.xlsx") == 2
    assert "does not fit" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["csv", "tsv", "json", "parquet", "xlsx"])
def test_an_export_never_holds_all_of_its_rows(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(tables, "_BATCH", 20)
    monkeypatch.setattr(tables, "_ROW_GROUP_BYTES", 100_000)
    held = []

    def texts(rows):
        held.append(pa.total_allocated_bytes())
        return pa.array([os.urandom(2000).hex() for _ in rows])

    table = LazyTable({"text": texts}, np.arange(2000))  # 8 MB
    encode_table(table[:1], kind, {})
    tracemalloc.start()
    with (tmp_path / "out").open("wb") as file:
        write_table(table, kind, {}, file)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak + max(held) - min(held) < 2_000_000


def test_a_parquet_column_may_start_with_a_batch_of_blanks():
    table = LazyTable.of({"note": np.array([None] * 6000 + ["late"])})
    assert pq.read_table(io.BytesIO(encode_table(table, "parquet", {}))).equals(table.arrow())


def test_cells_are_the_same_when_computed_in_blocks(monkeypatch):
    monkeypatch.setattr(lazy_table, "_BLOCK", 2)
    table = LazyTable({"square": lambda rows: (rows - 1) ** 2}, np.arange(5))
    assert table.sorted("square").values("square").tolist() == [0, 1, 1, 4, 9]


def test_a_cancelled_workbook_leaves_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def cancel_midway(_stage, share):
        if share:
            assert list(tmp_path.iterdir())
            raise CancelledError

    with watching(cancel_midway), pytest.raises(CancelledError):
        encode_table(LazyTable.of({"n": np.arange(6000)}), "xlsx", {})
    assert not list(tmp_path.iterdir())


def test_a_large_download_is_served_from_a_file_that_is_then_removed(folder, monkeypatch):
    monkeypatch.setattr(downloads, "_IN_MEMORY_BYTES", 10)
    session = Session(folder.parent / "data", folder)
    request = session.request("phrases", "ngrams", export=Export("table", "json"))
    file = downloads.prepare_download(session.workspace, request, Reply())
    assert session.workspace.jobs.start(("a", "export"), 1, lambda it: it.update(file=file)).wait(9)
    with create_app(session.workspace).server.test_client().get("/api/downloads/a/1") as response:
        assert len(response.data) == response.content_length
        assert json.loads(response.data)[0]["count"] == 2
    assert file.content.closed


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_cancelled_download_is_removed(is_finished):
    file, may_finish = downloads.File("x", io.BytesIO()), threading.Event()
    job = Jobs().start("slot", 1, lambda results: results.update(file=may_finish.wait() and file))
    if is_finished:
        may_finish.set()
        job.wait(9)
    job.cancel()
    may_finish.set()
    assert job.wait(9)
    assert file.content.closed


@pytest.mark.parametrize("directed", [True, False])
def test_igraph_reads_our_graphml(tmp_path, directed):
    labels = ["café & <tea>", "日本語", "bell\x07"]
    nodes = {each: {"label": each, "documents": n, "x": n / 2} for n, each in enumerate(labels)}
    ends = {"item1": pa.array(labels[:2]), "item2": pa.array(labels[1:])}
    edges = LazyTable.of({**ends, "phi": np.array([0.5, -0.25]), "count": np.array([3, 4])})
    (tmp_path / "g.graphml").write_bytes(graphml(nodes, edges, directed=directed))
    graph = igraph.Graph.Read_GraphML(str(tmp_path / "g.graphml"))
    assert (graph.is_directed(), graph.get_edgelist()) == (directed, [(0, 1), (1, 2)])
    assert graph.vs["label"] == ["café & <tea>", "日本語", "bell\ufffd"]
    assert (graph.vs["documents"], graph.vs["x"]) == ([0, 1, 2], [0, 0.5, 1])
    assert (graph.es["phi"], graph.es["count"]) == ([0.5, -0.25], [3, 4])


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_our_workbook(tmp_path):
    texts = ["=1+1", "007", " café & <b>日本語</b>", "two\nlines"]
    table = LazyTable.of({"text": pa.array(texts), "lift": np.array([1.5, 2, -3, np.inf])})
    (tmp_path / "book.xlsx").write_bytes(encode_table(table, "xlsx", {"support": 0.01}))
    each_sheet_as_csv = (
        "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1"
    )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", each_sheet_as_csv]
    subprocess.run([*command, "book.xlsx"], cwd=tmp_path, check=True, timeout=180)

    def rows(sheet):
        text = (tmp_path / f"book-{sheet}.csv").read_text("utf-8")
        return list(csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))

    assert rows("Results")[1:] == list(map(list, zip(texts, [1.5, 2, -3, "inf"], strict=True)))
    assert rows("Settings") == [["setting", "value"], ["support", 0.01]]
