"""Calls to mlxtend's apriori. Each has a fixed cost, so small pieces of work share one."""

import warnings
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.mining.partitions import Job

with warnings.catch_warnings():  # mlxtend turns on DeprecationWarning for the whole process
    from mlxtend.frequent_patterns import apriori

_FEW_CELLS = 1_000_000  # pairs times documents that take about as long as a call's fixed part


class Found(NamedTuple):
    """Itemsets of one length, a row each, as ascending item numbers."""

    sets: Ints
    counts: Ints


class Piece(NamedTuple):
    """The work of finding the sets that add `fewest` or more of the items to the prefix."""

    prefix: list[int]
    items: Ints
    cells: Mask  # the items by the documents that hold the prefix
    fewest: int


class Calls:
    """Takes pieces and gives their sets, at once or with those of a later piece."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._waiting: dict[tuple[int, int], list[Piece]] = {}

    def add(self, piece: Piece) -> Iterator[Found]:
        cells = piece.cells.compress(piece.cells.sum(0, np.int16) >= piece.fewest, axis=1)
        if cells.shape[1] < self._job.least:
            return
        alike = self._waiting.setdefault((len(piece.prefix), piece.fewest), [])
        items, documents = np.sum([cells.shape, *(each.cells.shape for each in alike)], axis=0)
        if alike and items * items / 2 * documents > _FEW_CELLS:
            yield from _call(alike, self._job)
            alike.clear()
        alike.append(piece._replace(cells=cells))

    def finish(self) -> Iterator[Found]:
        for alike in self._waiting.values():
            yield from _call(alike, self._job)


def _call(pieces: list[Piece], job: Job) -> Iterator[Found]:
    """The pieces get items and documents of their own, so no frequent set spans two."""
    cells = _along_diagonal([piece.cells for piece in pieces])
    items = np.concatenate([piece.items for piece in pieces])
    sizes = [len(piece.items) for piece in pieces]
    prefixes = np.repeat([piece.prefix for piece in pieces], sizes, axis=0)
    documents, room = cells.shape[1], job.depth - prefixes.shape[1]
    # Half a document of slack, as mlxtend compares floats and would lose sets on the threshold.
    table = apriori(pd.DataFrame(cells.T, copy=False), (job.least - 0.5) / documents, max_len=room)
    supports, sets = table.to_numpy().T
    counts = np.rint(supports.astype(float) * documents).astype(np.int32)
    lengths = np.fromiter(map(len, sets), int, len(sets))
    for length in range(pieces[0].fewest, lengths.max(initial=0) + 1):
        chosen = lengths == length
        members = np.fromiter(chain.from_iterable(sets[chosen]), np.int32)
        places = np.sort(members.reshape(-1, length))
        whole = np.hstack([prefixes[places[:, 0]], items[places]], dtype=np.int32)
        yield Found(whole, counts[chosen])


def _along_diagonal(blocks: list[Mask]) -> Mask:
    corners = np.cumsum([(0, 0), *(block.shape for block in blocks)], axis=0)
    whole = np.zeros(corners[-1], bool)
    for block, (top, left) in zip(blocks, corners, strict=False):
        whole[top : top + len(block), left : left + block.shape[1]] = block
    return whole
