"""The executor on dask.distributed. Dask places the tasks, and redoes a dead worker's."""

import pickle
import threading
import time
import uuid
import warnings
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle
import dask
from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm.core import CommClosedError

from wordbasket.analytics.errors import ExecutorError
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.executor import Part
from wordbasket.execution.calls import SHARD_BYTES, Call, Task, WorkerExecutor, tasks_in
from wordbasket.execution.dask_tasks import run_call
from wordbasket.execution.versions import check_versions

_INLINE_BYTES = 1 << 16  # a function this small goes with each of its calls
_MEMORY_FOR_EACH_BYTE = 32  # that a worker's thread needs, for a byte of a shard's text
_SMALLEST_SHARD = 2 << 20
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60  # that work waits for a cluster to have a worker
_LOST = "The connection to the Dask scheduler was lost. Start it again, then run this again."
_KILLED = (
    "A worker died several times on one part of the corpus, most likely for lack of memory. "
    "Give each worker more, with --worker-mb on a local cluster."
)

# A large function is sent once, as a task's input, so that Dask can send it again if it is lost.
warnings.filterwarnings("ignore", "Sending large graph", UserWarning, "distributed")


class DaskExecutor(WorkerExecutor):
    def __init__(self, client: Client, text_bytes: int, on_close: Callable[[], object]) -> None:
        """`text_bytes` is about the corpus's size, so that a small one reaches every worker too."""
        self._client, self._finalizer = client, weakref.finalize(self, on_close)
        self._lock = threading.Lock()
        self._checked_at = time.monotonic()
        try:
            workers = self._workers()
            check_versions(client)
        except BaseException:
            self.close()
            raise
        self.width = sum(each["nthreads"] for each in workers)
        memory = [each["memory_limit"] // each["nthreads"] for each in workers]
        largest = min([SHARD_BYTES, *(each // _MEMORY_FOR_EACH_BYTE for each in memory if each)])
        self.shard_bytes = max(min(largest, text_bytes // (2 * self.width)), _SMALLEST_SHARD)

    def shared(self, work: Callable[..., Any]) -> Part:
        data = cloudpickle.dumps(work)
        if len(data) <= _INLINE_BYTES:
            return Call((pickle.loads, data))
        with _reporting_failure():
            return _DaskTask(self, self._client.submit(pickle.loads, data, pure=False), False)

    def submit(self, stage: str, part: Part, *, keep: bool = False) -> Task:
        inputs = [task for task in tasks_in(part) if isinstance(task, _DaskTask)]
        # Dask sees a kept value as small, and would move it about. The task goes to it instead.
        holder = next((task.holder for task in inputs if task.is_kept), None)
        with _reporting_failure():
            future = self._client.submit(
                run_call,
                cloudpickle.dumps(part),
                keep,
                [task.name for task in inputs],
                *(task.future for task in inputs),
                key=f"{stage.lower().replace(' ', '_')}-{uuid.uuid4().hex}",
                workers=holder,
                allow_other_workers=holder is not None,
            )
        return _DaskTask(self, future, keep)

    def keep(self, stage: str, parts: Any, count: int) -> list[Part]:
        tasks = super().keep(stage, parts, count)
        with _reporting_failure():
            holders = self._client.who_has([task.future for task in tasks])
        for task in tasks:
            task.holder = next(iter(holders.get(task.future.key, ())), None)
        return tasks

    def close(self) -> None:
        self._finalizer()

    def check_workers(self) -> None:
        """Now and then, make sure that there is still a worker to wait for."""
        with self._lock:
            is_due = time.monotonic() - self._checked_at > _CONNECT_SECONDS
            self._checked_at = time.monotonic() if is_due else self._checked_at
        if is_due:
            self._workers()

    def _workers(self) -> list[dict[str, Any]]:
        deadline = time.monotonic() + _WORKER_SECONDS
        while time.monotonic() < deadline:
            with _reporting_failure():
                scheduler = self._client.scheduler
                if scheduler is None or self._client.status != "running":
                    raise ExecutorError(_LOST)
                workers = self._client.sync(scheduler.identity, n_workers=-1)["workers"]
            if workers:
                return list(workers.values())
            report("Waiting for a worker")
            time.sleep(0.2)
        raise ExecutorError(
            f"The Dask scheduler has had no worker for {_WORKER_SECONDS} seconds. Start some with: "
            "dask worker ADDRESS"
        )


class _DaskTask(Task):
    def __init__(self, executor: DaskExecutor, future: Future[Any], is_kept: bool) -> None:
        self.executor, self.future, self.is_kept = executor, future, is_kept
        self.name = uuid.uuid4().hex
        self.holder: str | None = None  # the address of the worker that has its value

    def __getstate__(self) -> dict[str, Any]:
        return {"name": self.name}

    def wait(self, seconds: float) -> bool:
        with _reporting_failure():
            try:
                error = None if self.future.status == "finished" else self.future.exception(seconds)
            except TimeoutError:
                self.executor.check_workers()
                return False
            if error:
                raise error
        return True

    def result(self) -> Any:
        with _reporting_failure():
            return self.future.result()


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except KilledWorker:
        raise ExecutorError(_KILLED) from None
    except (CancelledError, CommClosedError, ClosedClientError):
        raise ExecutorError(_LOST) from None


def connect(address: str, **options: Any) -> Client:
    """A client of the scheduler at an address. Dask's own configuration supplies any TLS files."""
    if address.startswith("tls://") and not options:
        _check_certificates()
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False, **options)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        cause = str(error.__cause__ or error).rpartition(": ")[2].strip(". ")
        raise ExecutorError(
            f'No Dask scheduler answers at "{address}" ({cause}). Give its address, such as '
            "tcp://10.0.0.5:8786 or tls://10.0.0.5:8786, or use --cluster local."
        ) from None


def _check_certificates() -> None:
    for name in ("CA_FILE", "CLIENT__CERT", "CLIENT__KEY"):
        file = dask.config.get(f"distributed.comm.tls.{name.lower().replace('__', '.')}", None)
        is_needed = file or name != "CLIENT__KEY"  # which may be in the certificate's file
        if is_needed and not (
            file and ("\n" in file or Path(file).is_file())
        ):  # it may be the PEM text itself
            problem = f'names no file: "{file}"' if file else "is not set"
            raise ExecutorError(f"TLS needs DASK_DISTRIBUTED__COMM__TLS__{name}, which {problem}.")
