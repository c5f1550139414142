"""Unpack in a process of its own, which is ended if it takes too much memory.

The readers of workbooks and Parquet expand repeats, shared texts and empty cells in native code,
where nothing can stop them, and a failed allocation there ends the whole process.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

import psutil

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.parsing import worker_tasks

T = TypeVar("T")

_WATCH_SECONDS = 0.01


class TaskError(Exception):
    """The file's reader failed, as it does on a damaged file."""


class Worker:
    """The process, which starts at the first task and again after one that ended it."""

    def __init__(self) -> None:
        self._popen: subprocess.Popen[bytes] | None = None
        self._process: psutil.Process | None = None  # on Windows, a child of the one started
        self._spare_bytes = 0

    @property
    def is_running(self) -> bool:
        return self._popen is not None

    def run(self, task: str, *arguments: object, spare_bytes: int = 0) -> Iterator[Any]:
        """What a method of `worker_tasks.Tasks` yields. Raises `TaskError` or `MemoryLimitError`.

        The process may take `spare_bytes` more memory than the file is allowed.
        """
        kind, self._spare_bytes = "part", spare_bytes
        try:
            if not self.is_running:
                self._start()
            self._watching(lambda: self._send((task, arguments)))
            while kind == "part":
                kind, value = self._receive()
                if kind == "part":
                    yield value
        finally:
            if kind == "part":
                self.close()
        if kind == "large":
            raise limits.MemoryLimitError
        if kind == "failed":
            raise TaskError(value)

    def close(self) -> None:
        self._kill()
        if self._popen:
            with suppress(OSError), self._popen:  # which closes its pipes
                pass
            self._popen.wait()
        self._popen = self._process = None

    def _start(self) -> None:
        command, pipe = [sys.executable, "-P", worker_tasks.__file__], subprocess.PIPE
        self._popen = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._process = psutil.Process(self._receive()[1])

    def _kill(self) -> None:
        if self._process:
            with suppress(psutil.NoSuchProcess):
                self._process.kill()
        if self._popen:
            self._popen.kill()

    def _send(self, call: object) -> None:
        assert self._popen
        assert self._popen.stdin
        pickle.dump(call, self._popen.stdin, pickle.HIGHEST_PROTOCOL)
        self._popen.stdin.flush()

    def _receive(self) -> Any:
        size = int.from_bytes(self._read(worker_tasks.HEADER_BYTES))
        limits.check_text_memory(size)
        return pickle.loads(self._read(size))

    def _read(self, size: int) -> bytes:
        assert self._popen
        answers = self._popen.stdout
        assert answers
        data = self._watching(lambda: answers.read(size))
        if len(data) < size:  # it ended, as it does when the system denies it memory
            raise limits.MemoryLimitError if self._process else OSError("Python did not start.")
        return data

    def _watching(self, transfer: Callable[[], T]) -> T:
        """Wait for the transfer. A cancel, or too much memory in the process, ends both."""
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(transfer)
            try:
                while wait([future], _WATCH_SECONDS).not_done:
                    report("Reading the file")
                    with suppress(psutil.NoSuchProcess):
                        memory = self._process.memory_info().rss if self._process else 0
                        limits.check_memory(memory - self._spare_bytes)
            except BaseException:
                self._kill()
                raise
            return future.result()


_shared: ContextVar[Worker | None] = ContextVar("worker", default=None)


@contextmanager
def shared_worker() -> Iterator[Worker]:
    """The worker of the enclosing block or else a new one, so that a folder's files share one."""
    if worker := _shared.get():
        yield worker
        return
    with closing(Worker()) as worker:
        _shared.set(worker)
        try:
            yield worker
        finally:
            _shared.set(None)
