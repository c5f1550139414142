"""Work on a corpus a run of documents at a time, on as many threads as there are cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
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
    return [work(parts[0])] if len(parts) == 1 else _on_threads(stage, work, parts)


def _on_threads(stage: str, work: Callable[[S], T], parts: Sequence[S]) -> list[T]:
    pool = ThreadPoolExecutor(_THREADS)
    try:
        futures = [pool.submit(work, part) for part in parts]
        while pending := wait(futures, timeout=0.2).not_done:
            report(stage, 1 - len(pending) / len(futures))
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def watched(stage: str, work: Callable[[], T]) -> T:
    """One long call, which can then be cancelled."""
    return _on_threads(stage, lambda call: call(), [work])[0]


def unify(parts: Sequence[pa.Array], *, ordered: bool = False) -> tuple[pa.Array, list[Ints]]:
    """The distinct strings of all parts, and each part as indices into them."""
    ends = np.cumsum([len(part) for part in parts])
    encode = partial(_encode, parts, ordered)
    names, ids = watched("Listing words", encode) if ends[-1] > WORDS else encode()
    return names, np.split(ids, ends[:-1])


def _encode(parts: Sequence[pa.Array], ordered: bool) -> tuple[pa.Array, Ints]:
    large = pa.chunked_array([part.cast(pa.large_string()) for part in parts])
    encoded = large.dictionary_encode().combine_chunks()
    names, ids = encoded.dictionary, encoded.indices.to_numpy()
    if not ordered:
        return names, ids
    order = pc.array_sort_indices(names).to_numpy()
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order))
    return names.take(order), ranks[ids]
