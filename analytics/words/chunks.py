"""Cut text at white space, so that the slow work is done once for each distinct chunk."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.words import shards as sharding
from wordbasket.analytics.words.markup import SPACED_MARKUP
from wordbasket.analytics.words.shards import in_parallel, offsets_of, shards, unify
from wordbasket.analytics.words.strings import byte_offsets, cut

_MARKUP = re.compile(SPACED_MARKUP.encode())


@dataclass(frozen=True, eq=False)
class Chunks:
    """Each document as chunks that end with their white space, and so add up to it exactly."""

    names: pa.Array
    ids: Ints
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]


def split(texts: pa.Array | pa.ChunkedArray) -> Chunks:
    blocks = getattr(texts, "chunks", [texts]) or [pa.array([], pa.string())]
    large = [block.cast(pa.large_string()).fill_null("") for block in blocks]
    parts = [block[rows] for block in large for rows in shards(byte_offsets(block), sharding.BYTES)]
    pieces = in_parallel("Splitting the text", _split, parts)
    names, renumbered = unify([encoded.dictionary for encoded, _ in pieces])
    offsets = offsets_of(np.concatenate([lengths for _, lengths in pieces]))
    ids = np.empty(offsets[-1], np.int32)
    start = 0
    for (encoded, _), numbers in zip(pieces, renumbered, strict=True):
        numbers.take(encoded.indices.to_numpy(), out=ids[start : start + len(encoded)], mode="clip")
        start += len(encoded)
    return Chunks(names, ids, offsets)


def _split(texts: pa.Array) -> tuple[pa.DictionaryArray, Ints]:
    """The chunks of all the texts, and how many each text has."""
    offsets = byte_offsets(texts)
    data = (texts.buffers()[2] or pa.py_buffer(b""))[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    blank = np.frombuffer(data, np.uint8) <= ord(" ")
    starts = np.zeros(len(blank) + 1, bool)
    np.greater(blank[:-1], blank[1:], out=starts[1:-1])
    for tag in _MARKUP.finditer(data):
        starts[tag.start() + 1 : tag.end()] = False
    starts[offsets] = True
    edges = np.flatnonzero(starts)
    return cut(data, edges).dictionary_encode(), np.diff(np.searchsorted(edges, offsets))
