"""The cluster that Wordbasket starts itself, and when it does."""

import os
import signal
import stat
import subprocess
import sys

import psutil
import pytest

import wordbasket as wb
from tests.scale.clusters import have_ended, wait_until
from tests.scale.corpora import assert_same
from wordbasket.execution import choice
from wordbasket.execution.cluster import DaskExecutor
from wordbasket.execution.threads import ThreadExecutor
from wordbasket.storage.samples import SAMPLES

BASKETS = SAMPLES["baskets"].path


def test_large_input_goes_to_a_private_cluster_that_leaves_nothing(tmp_path, monkeypatch):
    expected, earlier = wb.read(BASKETS).rules(), set(psutil.Process().children(recursive=True))
    monkeypatch.setattr(choice, "MAX_FILE_BYTES", 1000)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", None)
    with wb.read(BASKETS) as corpus:
        assert isinstance(corpus._study.source.executor, DaskExecutor)
        assert_same(corpus.rules(), expected)
        started = set(psutil.Process().children(recursive=True)) - earlier
        sockets = [each for process in started for each in process.net_connections()]
        listening = {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN}
        workers = corpus._study.source.executor.width
        assert len(listening) == 1 + 2 * workers  # the scheduler, and each with its nanny: no page
        assert {address.ip for address in listening} == {"127.0.0.1"}
        assert [stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()] == [0o700]
    wait_until(lambda: have_ended(started))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_command_leaves_no_process_or_file(tmp_path, sent, status):
    line = [sys.executable, "-m", "wordbasket", "report", SAMPLES["reviews"].path]
    process = subprocess.Popen(
        [*line, "-o", tmp_path / "report.html", "--workers", "2", "--worker-mb", "900"],
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    family = psutil.Process(process.pid)
    wait_until(lambda: family.net_connections() and len(family.children(recursive=True)) > 2)
    started = family.children(recursive=True)
    process.send_signal(sent)
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == status
    wait_until(lambda: have_ended(started))
    assert not list(tmp_path.iterdir())


def test_a_small_job_does_not_import_dask():
    program = "import sys, wordbasket; wordbasket.read(sys.argv[1]).rules(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, BASKETS], text=True).split()
    assert "mlxtend" in modules
    assert not {"dask", "distributed"} & set(modules)


def test_input_of_middling_size_is_kept_on_disk_without_dask(monkeypatch):
    expected = wb.read(BASKETS).rules()
    monkeypatch.setattr(choice, "_IN_MEMORY_BYTES", 1000)
    with wb.read(BASKETS) as corpus:
        assert isinstance(corpus._study.source.executor, ThreadExecutor)
        assert_same(corpus.rules(), expected)


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(choice, "find_spec", lambda _name: None)
    with pytest.raises(wb.InputError, match=r'A cluster needs Dask.* install "\.\[cluster\]"'):
        wb.read(BASKETS, cluster="local")
    monkeypatch.setattr(choice, "MAX_FILE_BYTES", 1000)
    with pytest.raises(wb.InputError, match=r'Input of 0\.0 GB needs Dask.* "\.\[cluster\]"'):
        wb.read(BASKETS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cluster": 3}, 'must be "local", the address of a scheduler, or a Dask Client'),
        ({"cluster": ""}, 'must be "local"'),
        ({"workers": 0}, "workers must be a whole number, 1 or more"),
        ({"worker_mb": 1.5}, "worker_mb must be a whole number, 500 or more"),
        ({"cluster": "tcp://127.0.0.1:1", "workers": 2}, "are for a local cluster"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(wb.InputError, match=message):
        wb.read(BASKETS, **options)
