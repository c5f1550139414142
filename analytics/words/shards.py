"""Work on a corpus a run of documents at a time, on as many threads as there are cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.progress import report

S = TypeVar("S")
T = TypeVar("T")

WORDS = 1 << 18  # a shard this small keeps its working arrays in the processor's cache
BYTES = 1 << 21
_THREADS = min(os.cpu_count() or 1, 8)


def shards(offsets: Ints, size: int | None = None) -> list[slice]:
    """Runs of rows that hold about `size` elements each. No rows give one empty run."""
    marks = np.arange(offsets[0], offsets[-1], size or WORDS)[1:]
    rows = len(offsets) - 1
    cuts = sorted({0, rows, *np.searchsorted(offsets, marks).tolist()})
    return [slice(low, high) for low, high in pairwise(cuts)] or [slice(0, 0)]


def in_parallel(stage: str, work: Callable[[S], T], parts: Sequence[S]) -> list[T]:
    """`work` done on each part, with progress reported from the calling thread."""
    report(stage, 0)
    if len(parts) == 1:
        return [work(parts[0])]
    pool = ThreadPoolExecutor(_THREADS)
    try:
        futures = [pool.submit(work, part) for part in parts]
        while pending := wait(futures, timeout=0.2).not_done:
            report(stage, 1 - len(pending) / len(futures))
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)


def offsets_of(lengths: Ints) -> Ints:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The numbers from each start, `length` of them, one run after another."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def row_of(offsets: Ints, positions: Ints) -> Ints:
    """The row that holds each position."""
    return np.searchsorted(offsets, positions, side="right") - 1


def spread(total: int, most: int) -> Ints:
    """At most `most` evenly spaced numbers below `total`."""
    return np.linspace(0, total, min(total, most), endpoint=False).astype(np.int64)


def unify(parts: Sequence[pa.Array], *, ordered: bool = False) -> tuple[pa.Array, list[Ints]]:
    """The distinct strings of all parts, and each part as indices into them."""
    encoded = pa.concat_arrays([part.cast(pa.large_string()) for part in parts]).dictionary_encode()
    names, ids = encoded.dictionary, encoded.indices.to_numpy()
    if ordered:
        order = pc.array_sort_indices(names).to_numpy()
        ranks = np.empty(len(order), np.int32)
        ranks[order] = np.arange(len(order))
        names, ids = names.take(order), ranks[ids]
    return names, np.split(ids, np.cumsum([len(part) for part in parts])[:-1])
