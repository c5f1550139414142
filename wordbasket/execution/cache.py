"""A cache that is bounded in bytes, where equal requests share one computation."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import CancelledError, current_watcher, report, watching
from wordbasket.execution.memory import Block, blocks

T = TypeVar("T")

DEFAULT_BYTES = 4 << 30
_ENTRY_BYTES = 8192  # an entry's key and small parts, so that tiny results are bounded too


@dataclass
class _Computation:
    future: Future[Any] = field(default_factory=Future)
    progress: tuple[str, float | None] = ("Working", None)
    waiting: set[int] = field(default_factory=set)  # the other threads that want the result

    def run(self, compute: Callable[[], T]) -> T | InputError:
        """Goes on after its own caller cancels, for as long as another is waiting."""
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

    def __init__(self, limit: int = DEFAULT_BYTES) -> None:
        self.limit = limit
        self.size = 0
        self._lock = threading.Lock()
        self._results: OrderedDict[Hashable, tuple[Any, set[Block]]] = OrderedDict()
        self._running: dict[Hashable, _Computation] = {}
        self._holders: Counter[Block] = Counter()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A mistake in the input is kept like a result, since finding it can take as long."""
        outcome = self._outcome(key, compute)
        if isinstance(outcome, InputError):
            raise outcome.with_traceback(None)
        return cast(T, outcome)

    def forget(self, doomed: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in [key for key in self._results if doomed(key)]:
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

    def _compute(
        self, key: Hashable, compute: Callable[[], T], computation: _Computation
    ) -> object:
        try:
            result = computation.run(compute)
            held = set(blocks(result, set()))
        except BaseException as error:
            with self._lock:
                del self._running[key]
            computation.future.set_exception(error)
            raise
        with self._lock:
            del self._running[key]
            self._keep(key, result, held)
        computation.future.set_result(result)
        return result

    def _keep(self, key: Hashable, result: object, held: set[Block]) -> None:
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
