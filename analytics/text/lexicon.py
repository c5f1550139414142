"""The words of each distinct chunk, by ICU's rules, and the punctuation between them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from wordbasket.analytics.arrays import Ints, Mask, as_mask, offsets_of
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.strings import (
    among,
    byte_offsets,
    cut,
    fold,
    folded,
    matching,
    strings,
    unify,
)
from wordbasket.analytics.text.markup import BLOCK_END, INVISIBLE, cleaned

# What stands between a word and the one before. Each level includes those below it.
CLAUSE, SENTENCE, DOCUMENT = 1, 2, 3

_LOCALE = "en_US"
_BATCH_BYTES = 1 << 18
_SEPARATOR = "\v"  # ICU always breaks on both sides of it
_LETTER = r"[\pL\p{Nl}]"
_LETTER_OR_DIGIT = r"[\pL\p{Nl}\p{Nd}]"
_CLAUSE_END = r"[,;:()\[\]{}|•—–，；：、（）،؛¿¡]|-[ \v-]"
_SENTENCE_END = rf"[.!?…。！？؟۔।॥{BLOCK_END}]|\n[ \t\r]*\n"
_ABBREVIATIONS = (
    *("Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Sr", "Sra", "Dra", "Mme", "Mlle", "Hr", "Sig"),
    *("mr", "mrs", "dr", "MR", "MRS", "DR", "vs", "e.g", "i.e", "z.B", "bzw", "ca"),
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Chunk c holds the slots from offsets[c] to offsets[c + 1]; a slot is one word in it."""

    words: pa.Array  # folded, in code-point order
    offsets: Ints
    word: Ints  # for each slot, an index into words
    start: Ints  # for each slot, its first character in the chunk
    end: Ints
    capital: Mask
    before: Ints  # for each slot, the break between it and the slot before, or the chunk's start
    after: Ints  # for each chunk, the break after its last word
    sizes: Ints  # for each chunk, its words
    characters: Ints  # for each chunk, its length


class _Batch(NamedTuple):
    word: pa.Array
    start: Ints
    end: Ints
    capital: Mask
    before: Ints
    after: Ints
    sizes: Ints


def words_in(text: str) -> list[str]:
    """The words of one short text, without the cost of setting up arrays."""
    return [word for word in WordBreaker(fold(text), _LOCALE) if any(map(str.isalnum, word))]


def read_chunks(chunks: pa.Array, *, clean: bool) -> Lexicon:
    """With `clean`, links, markup and bare numbers are not words."""
    parts = [chunks[rows] for rows in shards(byte_offsets(chunks), _BATCH_BYTES)]
    batches = in_parallel("Finding words", lambda part: _read(part, clean), parts)
    words, numbers = unify([batch.word.dictionary for batch in batches], ordered=True)
    word = [ids[batch.word.indices.to_numpy()] for ids, batch in zip(numbers, batches, strict=True)]
    columns = {
        name: np.concatenate([getattr(batch, name) for batch in batches])
        for name in _Batch._fields[1:]
    }
    return Lexicon(
        words=words,
        offsets=offsets_of(columns["sizes"]),
        word=np.concatenate(word),
        characters=pc.utf8_length(chunks).to_numpy(),
        **columns,
    )


def _read(chunks: pa.Array, clean: bool) -> _Batch:
    pieces, sizes = _pieces(cleaned(chunks) if clean else chunks, clean)
    firsts = offsets_of(2 * sizes + 1)  # each chunk's first piece
    chunk = np.repeat(np.arange(len(sizes)), sizes)
    slots = chunk + 2 * np.arange(len(chunk)) + 1
    is_gap = np.ones(len(pieces), bool)
    is_gap[slots] = False

    written = pieces.take(slots).dictionary_encode()
    spellings, spelling = written.dictionary, written.indices.to_numpy()
    breaks = np.zeros(len(pieces), np.uint8)
    breaks[is_gap] = _breaks(pieces.filter(is_gap))
    shortened = slots[among(spellings, _ABBREVIATIONS)[spelling]] + 1
    breaks[shortened[matching(pieces.take(shortened), r"^\. *\v?$")]] = 0

    places = offsets_of(pc.utf8_length(pieces).to_numpy())
    origin = places[firsts[chunk]]
    capital = as_mask(pc.utf8_is_upper(pc.utf8_slice_codeunits(spellings, 0, 1)))
    visible = pc.replace_substring_regex(spellings, INVISIBLE, "") if clean else spellings
    return _Batch(
        word=pa.DictionaryArray.from_arrays(spelling, folded(visible)),
        start=(places[slots] - origin).astype(np.int32),
        end=(places[slots + 1] - origin).astype(np.int32),
        capital=capital[spelling],
        before=breaks[slots - 1],
        after=breaks[firsts[1:] - 1],
        sizes=sizes.astype(np.int32),
    )


def _pieces(chunks: pa.Array, clean: bool) -> tuple[pa.Array, Ints]:
    """Each chunk as a gap, a word, a gap and so on, ending with a gap; and its number of words."""
    segments = strings(WordBreaker(_SEPARATOR.join([*chunks.to_pylist(), ""]), _LOCALE))
    distinct = segments.dictionary_encode()
    is_word = matching(distinct.dictionary, _LETTER if clean else _LETTER_OR_DIGIT)
    words = np.flatnonzero(is_word[distinct.indices.to_numpy()])
    edges = byte_offsets(segments)
    borders = offsets_of(np.diff(byte_offsets(chunks)) + len(_SEPARATOR))
    sizes = np.diff(np.searchsorted(edges[words], borders))
    cuts = np.sort(np.concatenate([borders, edges[words], edges[words + 1]]))
    return cut(segments.buffers()[2], cuts), sizes


def _breaks(gaps: pa.Array) -> Ints:
    distinct = gaps.dictionary_encode()
    found = [matching(distinct.dictionary, pattern) for pattern in (_SENTENCE_END, _CLAUSE_END)]
    levels: Ints = np.select(found, [SENTENCE, CLAUSE])[distinct.indices.to_numpy()]
    return levels
