"""Run work in slices on a pool of threads, with progress reports and cancelling."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import pairwise
from threading import Event
from typing import TypeVar

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.progress import CancelledError, current_watcher, report, watching

S = TypeVar("S")
T = TypeVar("T")

SLICE_ENTRIES = 1 << 18  # a slice this small keeps its working arrays in the processor's cache
SLICE_ROWS = 1 << 14  # likewise for the rows of a table
_THREAD_SIZE = 1 << 20  # elements that take long enough to be worth a thread
THREADS = min(os.cpu_count() or 1, 8)

_may_use_threads = ContextVar("may_use_threads", default=True)


@contextmanager
def on_one_thread() -> Iterator[None]:
    """Keep the enclosed work on this thread, because other shards have the other cores."""
    token = _may_use_threads.set(False)
    try:
        yield
    finally:
        _may_use_threads.reset(token)


def row_slices(offsets: Ints, size: int | None = None) -> list[slice]:
    """Slices of whole rows with about `size` entries each. No rows give one empty slice."""
    marks = np.arange(offsets[0], offsets[-1], size or SLICE_ENTRIES)[1:]
    rows = len(offsets) - 1
    cuts = sorted({0, rows, *np.searchsorted(offsets, marks).tolist()})
    return [slice(low, high) for low, high in pairwise(cuts)] or [slice(0, 0)]


def in_parallel(stage: str, work: Callable[[S], T], parts: Sequence[S]) -> list[T]:
    """`work` done on each part, with progress reported from the calling thread."""
    report(stage, 0)
    return [work(parts[0])] if len(parts) == 1 else _on_threads(stage, work, parts)


def map_rows(
    stage: str, compute: Callable[[Ints], Floats], rows: Ints, size: int = SLICE_ROWS
) -> Floats:
    """`compute(rows)`, done `size` rows at a time in parallel."""
    values = np.empty(len(rows))

    def fill(start: int) -> None:
        values[start : start + size] = compute(rows[start : start + size])

    in_parallel(stage, fill, range(0, max(len(rows), 1), size))
    return values


def _on_threads(stage: str, work: Callable[[S], T], parts: Sequence[S]) -> list[T]:
    """Work that is under way when the caller cancels stops at its own next report."""
    if not _may_use_threads.get():
        return list(map(work, parts))
    ended = Event()

    def stop_if_ended(_stage: str, _share: float | None) -> None:
        if ended.is_set():
            raise CancelledError

    def run(part: S) -> T:
        with watching(stop_if_ended):
            return work(part)

    pool = ThreadPoolExecutor(THREADS)
    try:
        futures = [pool.submit(run, part) for part in parts]
        while pending := wait(futures, timeout=0.1).not_done:
            report(stage, 1 - len(pending) / len(futures))
        return [future.result() for future in futures]
    finally:
        ended.set()
        pool.shutdown(wait=False, cancel_futures=True)


def cancellable(stage: str, work: Callable[[], T], size: int) -> T:
    """The result of `work()`. If its input's `size` is large, a thread lets it be cancelled."""
    report(stage)
    return _on_threads(stage, lambda call: call(), [work])[0] if size > _THREAD_SIZE else work()


def single_stage(stage: str, share: float) -> AbstractContextManager[None]:
    """Report this stage and share in place of whatever the enclosed work reports."""
    watcher = current_watcher()
    return watching(lambda _stage, _share: watcher(stage, share))
