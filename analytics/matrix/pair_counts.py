"""Count the documents that hold both of two items."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from wordbasket.analytics.arrays import Ints, stable_order
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.matrix.frequent import FrequentItems, frequent_items, search_runs
from wordbasket.analytics.parallel import THREADS, in_parallel, row_slices, single_stage

_STAGE = "Counting pairs"
_BLOCK_WORK = 20_000_000  # multiplications in one sparse product, which bound its time and size


class PairCounts(NamedTuple):
    """Unordered pairs of items, with `first < second`, and the documents that hold both."""

    first: Ints
    second: Ints
    both: Ints

    @classmethod
    def concatenate(cls, blocks: Iterable["PairCounts"]) -> Self:
        return cls(*map(np.concatenate, zip(np.empty((3, 0), np.int32), *blocks, strict=True)))


def pair_blocks(
    matrix: DocTermMatrix,
    min_count: int,
    among: Ints | None = None,
    keep: Callable[[PairCounts], PairCounts] | None = None,
    limit: float = np.inf,
) -> Iterator[PairCounts]:
    """The pairs in `min_count` or more documents, which is 1 or more, a block at a time.

    `keep` filters each block where it is counted. Past `limit` pairs, some may be missing.
    """

    def search(frequent: FrequentItems) -> list[PairCounts]:
        blocks, size = [], 0
        for rarer, commoner, both in numbered_pairs(frequent, min_count):
            one, other = frequent.items[rarer], frequent.items[commoner]
            block = PairCounts(np.minimum(one, other), np.maximum(one, other), both)
            blocks.append(keep(block) if keep else block)
            if (size := size + len(blocks[-1].both)) > limit:
                break
        return blocks

    items = frequent_items(matrix, min_count, among)
    return chain.from_iterable(search_runs(_STAGE, matrix, items, search) if len(items) > 1 else ())


def numbered_pairs(frequent: FrequentItems, min_count: int) -> Iterator[PairCounts]:
    """The pairs of each own item with a commoner one, as numbers of `frequent`, in their order."""
    if not len(frequent.by_item.values):
        return
    by_item = frequent.by_item.matrix(frequent.n_documents)
    by_document = frequent.by_document.matrix(len(frequent.items))
    typical_length = np.square(frequent.by_document.lengths, dtype=float).sum() / by_document.nnz
    work = frequent.by_item.starts[: frequent.own + 1].astype(np.int64) * int(typical_length)
    # A block for each thread, unless it would be too small to be worth one or too large.
    blocks = row_slices(work, min(max(work[-1] // THREADS + 1, _BLOCK_WORK // 32), _BLOCK_WORK))

    def count(rows: slice) -> PairCounts:
        product = (by_item[rows] @ by_document).tocoo()
        kept = np.flatnonzero(
            (product.data >= min_count) & (product.col > product.row + rows.start)
        )
        rarer, commoner = product.row[kept] + rows.start, product.col[kept]
        order = stable_order(rarer.astype(np.int64) * len(frequent.items) + commoner)
        return PairCounts(rarer[order], commoner[order], product.data[kept[order]])

    for done in range(0, len(blocks), THREADS):
        with single_stage(_STAGE, done / len(blocks)):
            counted = in_parallel(_STAGE, count, blocks[done : done + THREADS])
        yield from counted
