"""On a scheduler and two worker processes that somebody else started."""

import socket
import sys
from contextlib import closing

import fsspec
import psutil
import pytest
from distributed import Client

import wordbasket as wb
from tests.helpers import study_of
from tests.scale.clusters import Cluster
from tests.scale.corpora import assert_same, result_of, reviews
from tests.scale.executors import on
from wordbasket.analytics.matrix import frequent
from wordbasket.analytics.progress import watching
from wordbasket.commands import COMMANDS
from wordbasket.execution import cluster as executors
from wordbasket.execution import versions

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="workers start from a shell")


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(executors, "_SMALLEST_SHARD", 1)
    monkeypatch.setattr(frequent, "_ONE_RUN_ENTRIES", 0)


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    reviews(400).to_csv(path := tmp_path_factory.mktemp("survey") / "reviews.csv", index=False)
    return path


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with closing(Cluster(tmp_path_factory.mktemp("cluster"))) as started:
        started.add_worker()
        started.add_worker()
        yield started


@pytest.fixture(scope="module")
def client(cluster):
    with Client(cluster.address, set_as_default=False) as connected:
        connected.wait_for_workers(2)
        yield connected


@pytest.fixture
def no_workers(tmp_path):
    with closing(Cluster(tmp_path)) as started:
        yield started


def test_every_command_gives_the_result_in_memory(survey, client):
    study = study_of(survey)
    sharded = on(executors.DaskExecutor(client, survey.stat().st_size, lambda: None), study)
    for name in COMMANDS.keys() - {"report"}:  # which names the miner
        expected = result_of(study, name)
        assert not isinstance(expected, str), expected
        assert_same(result_of(sharded, name), expected)
    assert all(client.has_what().values()), "both workers hold a part"


def test_an_address_or_a_client_which_is_left_open(survey, cluster, client):
    expected = wb.read(survey).rules()
    for given in (cluster.address, client):
        with wb.read(survey, cluster=given) as corpus:
            assert_same(corpus.rules(), expected)
    assert client.submit(abs, -1).result() == 1


def test_a_table_in_memory_is_sent_to_the_workers(client):
    table = reviews(200)
    assert_same(wb.read(table, cluster=client).pairs(), wb.read(table).pairs())


def test_a_file_that_the_workers_cannot_see(survey, client):
    fsspec.filesystem("memory").pipe("/here/reviews.csv", survey.read_bytes())
    assert len(wb.read("memory://here/reviews.csv")) == len(wb.read(survey))
    with pytest.raises(wb.InputError, match=r'A worker cannot read ".*reviews\.csv".* same path'):
        wb.read("memory://here/reviews.csv", cluster=client)


def test_another_version_on_the_cluster(survey, client, monkeypatch):
    own = versions.installed_versions()
    monkeypatch.setattr(versions, "installed_versions", lambda: {**own, "icu4py": "0.1"})
    with pytest.raises(wb.InputError, match=f"has version {own['icu4py']} of icu4py, and this is"):
        wb.read(survey, cluster=client)


def test_a_worker_that_is_killed_midway_changes_no_result(survey, cluster, client):
    expected, killed = wb.read(survey), []

    def kill_a_worker(_stage, _share):
        if not killed and any(client.processing().values()):
            killed.append(psutil.Process(cluster.processes[-1].pid))
            killed[0].kill()

    with wb.read(survey, cluster=client) as corpus:
        corpus.terms()
        assert all(client.has_what().values()), "it will take a part of the corpus with it"
        with watching(kill_a_worker):
            assert_same(corpus.rules(support=0.01), expected.rules(support=0.01))
        assert killed
        assert_same(corpus.ngrams(), expected.ngrams())
    cluster.add_worker()
    client.wait_for_workers(2)


def test_a_scheduler_that_does_not_answer(survey, monkeypatch):
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(wb.InputError, match=f'No Dask scheduler answers at "{address}"'):
            wb.read(survey, cluster=address)


def test_tls_without_its_files_names_the_one_that_is_missing(survey):
    with pytest.raises(wb.InputError, match="TLS__CA_FILE, which is not set"):
        wb.read(survey, cluster="tls://127.0.0.1:1")


def test_a_scheduler_with_no_worker_then_a_full_disk_then_no_scheduler(
    survey, no_workers, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(executors, "_WORKER_SECONDS", 0.3)
        with pytest.raises(wb.InputError, match="has had no worker"):
            wb.read(survey, cluster=no_workers.address)
    worker = no_workers.add_worker(before="ulimit -f 16", PYTHONDONTWRITEBYTECODE="1")
    with pytest.raises(wb.InputError, match=r"working files cannot be written in .* Free some"):
        wb.read(survey, cluster=no_workers.address)
    worker.kill()
    no_workers.add_worker()
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 1)
    with wb.read(survey, cluster=no_workers.address) as corpus:
        no_workers.scheduler.kill()
        with pytest.raises(wb.InputError, match="connection to the Dask scheduler was lost"):
            corpus.terms()
