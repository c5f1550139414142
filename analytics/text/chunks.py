"""Cut text at white space, so that the slow work is done once for each distinct chunk."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, offsets_of
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.progress import report
from wordbasket.analytics.strings import byte_offsets, cut, unify
from wordbasket.analytics.text.markup import SPACED_MARKUP

_SHARD_BYTES = 1 << 21
_MOST_SHARDS = 64  # each shard lists its own distinct chunks, and merging the lists takes time
_MARKUP = re.compile(SPACED_MARKUP.encode())


@dataclass(frozen=True, eq=False)
class Chunks:
    """Each document as chunks that end with their white space, and so add up to it exactly."""

    names: pa.Array
    ids: Ints
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]


def split(texts: pa.Array | pa.ChunkedArray) -> Chunks:
    whole = pa.chunked_array([texts]) if isinstance(texts, pa.Array) else texts
    whole = whole.cast(pa.large_string()).fill_null("")
    sizes = offsets_of(pc.binary_length(whole).to_numpy())
    parts = shards(sizes, max(_SHARD_BYTES, int(sizes[-1]) // _MOST_SHARDS))
    pieces = in_parallel("Splitting the text", lambda rows: _split(whole[rows]), parts)
    names, renumbered = unify([encoded.dictionary for encoded, _ in pieces])
    offsets = offsets_of(np.concatenate([lengths for _, lengths in pieces]))
    ids = np.empty(offsets[-1], np.int32)
    start = 0
    for (encoded, _), numbers in zip(pieces, renumbered, strict=True):
        report("Splitting the text")
        numbers.take(encoded.indices.to_numpy(), out=ids[start : start + len(encoded)], mode="clip")
        start += len(encoded)
    return Chunks(names, ids, offsets)


def _split(part: pa.ChunkedArray) -> tuple[pa.DictionaryArray, Ints]:
    """The chunks of all the texts, and how many each text has."""
    texts = part.chunk(0) if part.num_chunks == 1 else part.combine_chunks()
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
