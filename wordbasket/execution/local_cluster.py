"""A Dask cluster on this machine, in a process of its own that lasts as long as its standard input.

So the workers and their folder go when the program that started them ends, even if it is killed.
They listen on loopback only, and accept only a key that is made for the occasion.
"""

import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import dask
from distributed import Client, Nanny, Scheduler, Security, SpecCluster, Worker

from wordbasket.analytics.errors import ExecutorError

_LOOPBACK = "127.0.0.1"
_TLS_FIELDS = "tls_ca_file", "tls_client_key", "tls_client_cert"
_CONFIGURATION = {
    "distributed.worker.profile.enabled": False,
    # What is kept is on disk already, and a worker that paused would never go on.
    "distributed.worker.memory.spill": False,
    "distributed.worker.memory.pause": False,
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
    "logging.distributed": "critical",
}


def start_local_cluster(
    workers: int, worker_mb: int, spill_folder: str
) -> tuple[Client, Callable[[], None]]:
    """A client of a new cluster, and the function that stops both."""
    from wordbasket.execution.cluster import connect

    command = [sys.executable, "-P", "-m", __name__, str(workers), str(worker_mb), spill_folder]
    package_parent = str(Path(__file__).parents[2])  # for a checkout that is not installed
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), package_parent]))
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": paths},
        start_new_session=True,  # Ctrl-C is for this process, which then stops that one
    )
    clients: list[Client] = []

    def stop() -> None:
        for client in clients:
            client.close()
        process.communicate()

    try:
        assert process.stdout
        started = json.loads(process.stdout.readline() or '{"error": "It ended at once"}')
        if "error" in started:
            raise ExecutorError(f"The local cluster could not start: {started['error']}.")
        address = started.pop("address")
        clients.append(connect(address, security=Security(require_encryption=True, **started)))
    except BaseException:
        stop()
        raise
    return clients[0], stop


class _WithoutStatusPage:
    """Dask would serve HTTP on a port of its own, even with its dashboard turned off."""

    def start_http_server(self, *_arguments: Any, **_options: Any) -> None:
        pass


class _Scheduler(_WithoutStatusPage, Scheduler):
    pass


class _Worker(_WithoutStatusPage, Worker):
    pass


def _serve(workers: int, worker_mb: int, spill_folder: str) -> None:
    security = Security.temporary()
    common = {"host": _LOOPBACK, "protocol": "tls", "security": security, "dashboard": False}
    with (
        tempfile.TemporaryDirectory(prefix="wordbasket-", dir=spill_folder) as folder,
        dask.config.set({**_CONFIGURATION, "temporary-directory": folder}),
    ):
        worker = {
            **common,
            "worker_class": _Worker,
            "nthreads": 1,
            "memory_limit": worker_mb * 1_000_000,
            "silence_logs": logging.CRITICAL,
        }
        with SpecCluster(
            scheduler={"cls": _Scheduler, "options": {**common, "port": 0}},
            workers={number: {"cls": Nanny, "options": worker} for number in range(workers)},
            security=security,
            silence_logs=logging.CRITICAL,
        ) as cluster:
            keys = {name: getattr(security, name) for name in _TLS_FIELDS}
            _answer({"address": cluster.scheduler_address, **keys})
            sys.stdin.read()


def _answer(message: dict[str, str]) -> None:
    with suppress(BrokenPipeError):  # the program has gone already
        os.write(sys.stdout.fileno(), f"{json.dumps(message)}\n".encode())


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        _serve(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
    except (OSError, RuntimeError) as _error:
        _answer({"error": str(_error.__cause__ or _error)})
