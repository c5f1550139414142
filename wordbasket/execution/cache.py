"""A cache that is bounded in bytes, where equal requests share one computation."""

import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, is_dataclass
from typing import Any, TypeVar, cast

import numpy as np
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import CancelledError, current_watcher, report, watching
from wordbasket.analytics.sharding.shards import Shards

T = TypeVar("T")
_Block = tuple[int, int]  # the address and size of some memory

_DEFAULT_BYTES = 4 << 30
_ENTRY_BYTES = 8192  # an entry's key and small parts, so that tiny results are bounded too
_ON_DISK_BYTES = _DEFAULT_BYTES // 64
_SAMPLE = 64  # longer Python containers are weighed by their first items


@dataclass
class _Computation:
    future: Future[Any] = field(default_factory=Future)
    progress: tuple[str, float | None] = ("Working", None)
    waiting: set[int] = field(default_factory=set)  # the other threads that want the result

    def run(self, compute: Callable[[], T]) -> T | InputError:
        """The result or its InputError. A cancel is ignored while another thread is waiting."""
        outer = current_watcher()

        def relay(stage: str, share: float | None) -> None:
            self.progress = stage, share
            try:
                outer(stage, share)
            except CancelledError:
                if not self.waiting:
                    raise

        try:
            with watching(relay):
                return compute()
        except InputError as error:
            error.__context__ = None  # its frames would keep their arrays alive
            return error.with_traceback(None)

    def join(self) -> None:
        self.waiting.add(threading.get_ident())
        try:
            while not wait([self.future], timeout=0.05).done:
                report(*self.progress)
        finally:
            self.waiting.discard(threading.get_ident())


class Cache:
    """Drops the least recently used results. An array that results share is counted once."""

    def __init__(self, limit: int | None = None) -> None:
        self.limit, self._may_grow = limit or _DEFAULT_BYTES, limit is None
        self.size = 0
        self._lock = threading.Lock()
        self._results: OrderedDict[Hashable, tuple[Any, set[_Block]]] = OrderedDict()
        self._running: dict[Hashable, _Computation] = {}
        self._holders: Counter[_Block] = Counter()

    def make_room(self) -> None:
        """Raise the default limit, as a few results for a very large corpus can fill it."""
        if self._may_grow:
            import psutil

            self.limit = max(self.limit, psutil.virtual_memory().total // 2)
            self._may_grow = False

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result for `key`, computed once. An InputError is cached too, and raised again."""
        outcome = self._outcome(key, compute)
        if isinstance(outcome, InputError):
            raise outcome.with_traceback(None)
        return cast(T, outcome)

    def forget(self, key_matches: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in list(filter(key_matches, self._results)):
                self._drop(key)

    def _outcome(self, key: Hashable, compute: Callable[[], object]) -> object:
        while True:
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return self._results[key][0]
                mine = _Computation()
                running = self._running.setdefault(key, mine)
            if running is mine:
                return self._compute(key, compute, mine)
            running.join()
            if not isinstance(running.future.exception(), CancelledError):
                return running.future.result()

    def _compute(self, key: Hashable, compute: Callable[[], T], running: _Computation) -> object:
        try:
            result = running.run(compute)
            held = set(_blocks(result, set()))
        except BaseException as error:
            with self._lock:
                del self._running[key]
            running.future.set_exception(error)
            raise
        with self._lock:
            del self._running[key]
            self._keep(key, result, held)
        running.future.set_result(result)
        return result

    def _keep(self, key: Hashable, result: object, held: set[_Block]) -> None:
        self._results[key] = result, held
        self.size += _ENTRY_BYTES + sum(block[1] for block in held if block not in self._holders)
        self._holders.update(held)
        while self.size > self.limit and len(self._results) > 1:
            self._drop(next(iter(self._results)))

    def _drop(self, key: Hashable) -> None:
        self.size -= _ENTRY_BYTES
        for block in self._results.pop(key)[1]:
            self._holders[block] -= 1
            if not self._holders[block]:
                del self._holders[block]
                self.size -= block[1]


def _blocks(value: Any, seen: set[int]) -> Iterator[_Block]:
    """The address and size of each block of memory that `value` keeps alive."""
    if id(value) in seen or isinstance(value, type | int | float | None):
        return
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        owner = value.base if isinstance(value.base, np.ndarray) else value
        yield owner.ctypes.data, owner.nbytes
    elif isinstance(value, pa.Table | pa.ChunkedArray | pa.Array):
        yield from _arrow_blocks(value)
    elif isinstance(value, Shards) and not value.is_in_memory:
        # Shards on disk are given a nominal size, so that they are evicted too and free the disk.
        yield from ((id(task), _ON_DISK_BYTES) for task in value.executor.sources(value.parts[0]))
    elif isinstance(value, str | bytes):
        yield id(value), sys.getsizeof(value)
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        items = list(value.values() if isinstance(value, Mapping) else value)
        inner = [block for item in items[:_SAMPLE] for block in _blocks(item, seen)]
        yield from inner
        if len(items) > _SAMPLE:
            unshared = (block for block, holders in Counter(inner).items() if holders == 1)
            typical = sum(size for _, size in unshared) // _SAMPLE + 64
            yield id(value), typical * (len(items) - _SAMPLE)
    else:
        for part in _parts(value):
            yield from _blocks(part, seen)


def _arrow_blocks(value: Any) -> Iterator[_Block]:
    for column in getattr(value, "columns", [value]):
        for chunk in getattr(column, "chunks", [column]):
            yield from ((each.address, each.size) for each in chunk.buffers() if each is not None)


def _parts(value: Any) -> list[Any]:
    """What a closure, a partial, a bound method or an object refers to."""
    if cells := getattr(value, "__closure__", None):
        return [cell.cell_contents for cell in cells]
    if hasattr(value, "func") and hasattr(value, "keywords"):
        return [value.func, *value.args, *value.keywords.values()]
    if hasattr(value, "__self__"):
        return [value.__self__]
    # Dataclasses, sparse arrays and scikit-learn's estimators.
    if is_dataclass(value) or any(hasattr(value, name) for name in ("nnz", "fit")):
        return list(vars(value).values())
    return []
