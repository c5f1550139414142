"""What an executor does, and the one that needs no workers."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from wordbasket.analytics.progress import report

Part = Any  # stands for a value: the value itself, or whatever an executor uses in its place


class Executor:
    """Does each call at once, in this process, and holds its value in memory."""

    shard_bytes: int | None = None  # of text. None keeps a corpus in one shard
    width = 1  # how many shards it works on at a time

    def shared(self, work: Callable[..., Any]) -> Part:
        """A function that many calls will use, with all that it refers to."""
        return work

    def call(self, work: Part, *arguments: Part) -> Part:
        """`work(*arguments)`. An executor may put this off, and then do it anew for each use."""
        return work(*arguments)

    def start(self, stage: str, part: Part) -> Part:
        """Begin to compute a part where its inputs are, for a call that may run elsewhere."""
        return part

    def keep(self, stage: str, parts: Iterable[Part], count: int) -> list[Part]:
        """Compute the `count` parts now, and hold them for later calls."""
        return list(parts)

    def gather(self, stage: str, parts: Iterable[Part], count: int) -> Iterator[Any]:
        """The values of the `count` parts, in order. Only the next few are under way at a time."""
        report(stage)
        yield from parts

    def gather_large(self, stage: str, parts: Iterable[Part], count: int) -> Iterator[Any]:
        """`gather`, for parts whose inputs are too large to have many under way."""
        return self.gather(stage, parts, count)

    def sources(self, part: Part) -> frozenset[object]:
        """The held values that a part is made from."""
        return frozenset()

    def close(self) -> None:
        """Stop whatever it has started."""


IN_MEMORY = Executor()
