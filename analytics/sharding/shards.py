"""A value for each shard of a corpus, and the passes over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordbasket.analytics.arrays import Ints, offsets_of
from wordbasket.analytics.sharding.executor import IN_MEMORY, Executor, Part

T = TypeVar("T", covariant=True)
U = TypeVar("U")
K = TypeVar("K")
Array = TypeVar("Array", bound=NDArray[Any])


@dataclass(frozen=True, eq=False)
class Shards(Generic[T]):
    """A value for each run of rows, or of documents.

    A pass calls `work` with a shard's value, followed by its value in each of the `others`. `work`
    may run in another process. It takes along all that it refers to, which cannot include `Shards`.
    """

    executor: Executor
    parts: Sequence[Part]
    sizes: Sequence[int] = ()  # the rows of each shard, once they are known

    @staticmethod
    def of(value: U, size: int) -> "Shards[U]":
        """One shard, in memory."""
        return Shards(IN_MEMORY, [value], [size])

    @cached_property
    def offsets(self) -> Ints:
        return offsets_of(np.array(self.sizes, np.int64))

    @property
    def total(self) -> int:
        """The rows of all the shards."""
        return int(self.offsets[-1])

    @property
    def is_in_memory(self) -> bool:
        return self.executor.shard_bytes is None

    @property
    def whole(self) -> T:
        """The value of the one shard that `is_in_memory`."""
        (value,) = self.parts
        return value  # type: ignore[no-any-return]

    def with_sizes(self, sizes: Iterable[int]) -> Self:
        return replace(self, sizes=list(sizes))

    def alongside(self, values: Iterable[U]) -> "Shards[U]":
        """A value of the caller's for each shard, to give to a pass."""
        return Shards(self.executor, list(values), self.sizes)

    def cut(self, values: NDArray[Any]) -> "Shards[NDArray[Any]]":
        """Each shard's slice of an array with a value for each row."""
        return self.alongside(values[start:stop] for start, stop in pairwise(self.offsets))

    def local(self, rows: Ints) -> "Shards[Ints]":
        """Each shard's share of the sorted `rows`, numbered from its own first row."""
        pieces = np.split(rows, np.searchsorted(rows, self.offsets[1:-1]))
        starts = self.offsets.tolist()
        return self.alongside(
            own - start if start else own for own, start in zip(pieces, starts, strict=False)
        )

    def map(self, work: Callable[..., U], *others: "Shards[Any]") -> "Shards[U]":
        """The results of `work`. Unless they are `kept`, each later pass may compute them anew."""
        return Shards(self.executor, list(self._calls(work, others)), self.sizes)

    def kept(self, stage: str) -> Self:
        """Compute the values now, and have the executor hold them."""
        return replace(self, parts=self.executor.keep(stage, self.parts, len(self.parts)))

    def results(self, stage: str, work: Callable[..., U], *others: "Shards[Any]") -> Iterator[U]:
        """The results of `work`, brought here in order."""
        return self.executor.gather(stage, self._calls(work, others), len(self.parts))

    def per_row(self, stage: str, work: Callable[..., Array], *others: "Shards[Any]") -> Array:
        """The arrays that `work` gives, end to end."""
        return concatenated(list(self.results(stage, work, *others)))

    def rows_found(self, stage: str, work: Callable[..., Ints], *others: "Shards[Any]") -> Ints:
        """The rows that `work` finds in each shard, numbered through the whole corpus."""
        return self.renumbered(self.results(stage, work, *others))

    def renumbered(self, found: Iterable[Ints]) -> Ints:
        """Rows that each shard has numbered from its own first, numbered through the corpus."""
        kind = np.int32 if self.total < 2**31 else np.int64
        starts = self.offsets[:-1].tolist()
        return concatenated(
            [
                rows.astype(kind) + start if start else rows
                for rows, start in zip(found, starts, strict=True)
            ]
        )

    def at_rows(self, stage: str, work: Callable[[T, Ints], U], rows: Ints) -> Iterator[U]:
        """`work` on just the shards with any of the sorted `rows`, each with its `local` ones."""
        local = self.local(rows).parts
        wanted = [at for at, own in enumerate(local) if len(own)] or [0]
        shared = self.executor.shared(work)
        calls = (self.executor.call(shared, self.parts[at], local[at]) for at in wanted)
        return self.executor.gather(stage, calls, len(wanted))

    def shuffled(
        self,
        stage: str,
        keys: Sequence[K],
        cut: Callable[[T, K], Any],
        combine: Callable[..., U],
    ) -> Iterator[U]:
        """For each key in turn: `combine(key, *pieces)`, of the piece that each shard `cut`s."""
        executor = self.executor
        cutter, combiner = executor.shared(cut), executor.shared(combine)

        def combined(key: K) -> Part:
            pieces = (executor.call(cutter, part, key) for part in self.parts)
            return executor.call(combiner, key, *(executor.start(stage, each) for each in pieces))

        return executor.gather_large(stage, map(combined, keys), len(keys))

    def _calls(self, work: Callable[..., Any], others: Sequence["Shards[Any]"]) -> Iterator[Part]:
        shared = self.executor.shared(work)
        for parts in zip(self.parts, *(each.parts for each in others), strict=True):
            yield self.executor.call(shared, *parts)


def concatenated(arrays: Sequence[Array]) -> Array:
    """The arrays end to end. A single one is not copied."""
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)  # type: ignore[return-value]
