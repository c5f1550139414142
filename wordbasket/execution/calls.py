"""Calls that wait until a worker runs them, and the base of the executors with workers."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyarrow as pa

from wordbasket.analytics.parallel import on_one_thread
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.executor import Executor, Part
from wordbasket.execution.spill import Spilled

SHARD_BYTES = 32 << 20  # working on a shard takes about twelve times its text
_POLL_SECONDS = 0.1
_AHEAD = 4  # tasks under way for each core


@dataclass(frozen=True, eq=False)
class Call:
    """A function and its arguments. Each may be a value, another call or a task."""

    parts: tuple[Part, ...]


class Task(ABC):
    """A call that was handed to a worker. It is dropped once nothing refers to it."""

    is_kept = False  # its value is `Spilled`

    @abstractmethod
    def wait(self, seconds: float) -> bool:
        """Whether it has finished within this time. If it failed, this raises its error."""

    @abstractmethod
    def result(self) -> Any:
        """Its value, in this process."""


def tasks_in(part: Part) -> list[Task]:
    """The tasks whose values a part needs, each once."""
    if isinstance(part, Call):
        return list(dict.fromkeys(task for each in part.parts for task in tasks_in(each)))
    return [part] if isinstance(part, Task) else []


def run(part: Part, value_of: Callable[[Any], Any], spill_folder: str, keep: bool) -> Any:
    """On a worker: the value of a part, given those of its tasks. If it is to be kept, on disk."""
    with on_one_thread():
        value = _evaluate(part, value_of, spill_folder, {})
    return Spilled(value).written_to(spill_folder) if keep else value


def release_memory() -> None:
    """Hand the memory that is no longer used back to the system, as allocators are slow to."""
    for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
        pool.release_unused()


def _evaluate(
    part: Part, value_of: Callable[[Any], Any], spill_folder: str, known: dict[Part, Any]
) -> Any:
    if not isinstance(part, Call | Task):
        return part
    if part not in known:
        if isinstance(part, Call):
            work, *values = (_evaluate(each, value_of, spill_folder, known) for each in part.parts)
            known[part] = work(*values)
        elif isinstance(value := value_of(part), Spilled):
            known[part] = value.written_to(spill_folder).load()
        else:
            known[part] = value
    return known[part]


class WorkerExecutor(Executor, ABC):
    """Runs each shard's calls as one task on a worker, and holds what is kept on its disk."""

    shard_bytes: int

    @abstractmethod
    def submit(self, stage: str, part: Part, *, keep: bool = False) -> Task:
        """Hand a part to a worker."""

    def call(self, work: Part, *arguments: Part) -> Part:
        return Call((work, *arguments))

    def start(self, stage: str, part: Part) -> Part:
        return self.submit(stage, part)

    def keep(self, stage: str, parts: Iterable[Part], count: int) -> list[Part]:
        return list(self._finished(stage, parts, count, _AHEAD * self.width, keep=True))

    def gather(self, stage: str, parts: Iterable[Part], count: int) -> Iterator[Any]:
        return (task.result() for task in self._finished(stage, parts, count, _AHEAD * self.width))

    def gather_large(self, stage: str, parts: Iterable[Part], count: int) -> Iterator[Any]:
        return (task.result() for task in self._finished(stage, parts, count, self.width + 1))

    def sources(self, part: Part) -> frozenset[object]:
        return frozenset(task for task in tasks_in(part) if task.is_kept)

    def _finished(
        self, stage: str, parts: Iterable[Part], count: int, ahead: int, *, keep: bool = False
    ) -> Iterator[Task]:
        """Submit the parts, `ahead` at a time, and yield their tasks in order as they finish."""
        tasks = (self.submit(stage, part, keep=keep) for part in parts)
        under_way: deque[Task] = deque()
        if count > ahead:
            release_memory()
        try:
            for done in range(count):
                under_way.extend(islice(tasks, ahead - len(under_way)))
                report(stage, done / count)
                while not under_way[0].wait(_POLL_SECONDS):
                    report(stage)
                yield under_way.popleft()
        finally:
            under_way.clear()
