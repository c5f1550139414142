"""The executor for a large corpus without Dask: threads of this process."""

import weakref
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from wordbasket.analytics.parallel import THREADS
from wordbasket.analytics.sharding.executor import Part
from wordbasket.execution.calls import SHARD_BYTES, Task, WorkerExecutor, run
from wordbasket.execution.spill import default_spill_folder


class ThreadExecutor(WorkerExecutor):
    width = THREADS

    def __init__(self, shard_bytes: int = SHARD_BYTES) -> None:
        self.shard_bytes = shard_bytes
        self._pool = ThreadPoolExecutor(self.width)
        self._folder = default_spill_folder()

    def submit(self, stage: str, part: Part, *, keep: bool = False) -> Task:
        """The pool starts its tasks in order, so one never waits for another that has no thread."""
        return _ThreadTask(
            self._pool.submit(run, part, _ThreadTask.result, self._folder, keep), keep
        )

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class _ThreadTask(Task):
    def __init__(self, future: Future[Any], is_kept: bool) -> None:
        self._future, self.is_kept = future, is_kept
        weakref.finalize(self, future.cancel)

    def wait(self, seconds: float) -> bool:
        if is_done := bool(wait([self._future], seconds).done):
            self._future.result()
        return is_done

    def result(self) -> Any:
        return self._future.result()
