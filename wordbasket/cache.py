"""A cache that is bounded in bytes, where equal requests share one computation."""

import dataclasses
import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future, wait
from typing import Any, TypeVar, cast

import numpy as np
import pyarrow as pa
from scipy.sparse import issparse

from wordbasket.analytics.progress import CancelledError, report

T = TypeVar("T")

DEFAULT_BYTES = 4 << 30
_ENTRY_BYTES = 2048  # an entry's key and small parts, so that tiny results are bounded too
_SAMPLE = 64  # longer Python containers are weighed by their first items


class Cache:
    """Drops the least recently used results. An array that results share is counted once."""

    def __init__(self, limit: int = DEFAULT_BYTES) -> None:
        self.limit = limit
        self.size = 0
        self._lock = threading.Lock()
        self._results: OrderedDict[Hashable, tuple[Any, set[tuple[int, int]]]] = OrderedDict()
        self._running: dict[Hashable, Future[Any]] = {}
        self._holders: Counter[tuple[int, int]] = Counter()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        while True:
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return cast(T, self._results[key][0])
                mine: Future[T] = Future()
                running = self._running.setdefault(key, mine)
            if running is mine:
                return self._compute(key, compute, mine)
            while not wait([running], timeout=0.1).done:
                report("Working")
            if not isinstance(running.exception(), CancelledError):
                return cast(T, running.result())

    def forget(self, doomed: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in [key for key in self._results if doomed(key)]:
                self._drop(key)

    def _compute(self, key: Hashable, compute: Callable[[], T], future: Future[T]) -> T:
        try:
            result = compute()
            blocks = set(_blocks(result, set()))
        except BaseException as error:
            with self._lock:
                del self._running[key]
            future.set_exception(error)
            raise
        with self._lock:
            del self._running[key]
            self._keep(key, result, blocks)
        future.set_result(result)
        return result

    def _keep(self, key: Hashable, result: object, blocks: set[tuple[int, int]]) -> None:
        self._results[key] = result, blocks
        self.size += _ENTRY_BYTES + sum(block[1] for block in blocks if block not in self._holders)
        self._holders.update(blocks)
        while self.size > self.limit and len(self._results) > 1:
            self._drop(next(iter(self._results)))

    def _drop(self, key: Hashable) -> None:
        self.size -= _ENTRY_BYTES
        for block in self._results.pop(key)[1]:
            self._holders[block] -= 1
            if not self._holders[block]:
                del self._holders[block]
                self.size -= block[1]


def _blocks(value: Any, seen: set[int]) -> Iterator[tuple[int, int]]:
    """The address and size of each block of memory that `value` keeps alive."""
    if id(value) in seen or isinstance(value, Cache | type | int | float | None):
        return
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        owner = value.base if isinstance(value.base, np.ndarray) else value
        yield owner.ctypes.data, owner.nbytes
    elif isinstance(value, pa.Table | pa.ChunkedArray | pa.Array):
        yield from _arrow_blocks(value)
    elif isinstance(value, str | bytes):
        yield id(value), sys.getsizeof(value)
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        items = list(value.values() if isinstance(value, Mapping) else value)
        inner = [block for item in items[:_SAMPLE] for block in _blocks(item, seen)]
        yield from inner
        if len(items) > _SAMPLE:
            typical = sum(size for _, size in inner) // _SAMPLE + 64
            yield id(value), typical * (len(items) - _SAMPLE)
    else:
        for part in _parts(value):
            yield from _blocks(part, seen)


def _arrow_blocks(value: Any) -> Iterator[tuple[int, int]]:
    for column in getattr(value, "columns", [value]):
        for chunk in getattr(column, "chunks", [column]):
            yield from ((each.address, each.size) for each in chunk.buffers() if each is not None)


def _parts(value: Any) -> list[Any]:
    if cells := getattr(value, "__closure__", None):
        return [cell.cell_contents for cell in cells]
    if hasattr(value, "func") and hasattr(value, "keywords"):
        return [value.func, *value.args, *value.keywords.values()]
    if hasattr(value, "__self__"):
        return [value.__self__]
    if dataclasses.is_dataclass(value) or issparse(value) or hasattr(value, "get_params"):
        return list(vars(value).values())
    return []
