"""Every word of some documents, in order, as an integer.

Text is cut into chunks at white space, so that ICU need only split each distinct chunk once.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, as_mask, offsets_of, rows_at
from wordbasket.analytics.parallel import in_parallel, row_slices
from wordbasket.analytics.progress import report
from wordbasket.analytics.strings import (
    byte_offsets,
    encode_together,
    is_in,
    matches_regex,
    strings,
    strings_from_buffer,
)
from wordbasket.analytics.text import sentences
from wordbasket.analytics.text.markup import SPACED_MARKUP, without_markup
from wordbasket.analytics.text.tokenizer import Tokenizer

# The bits of the break between a word and the one before. A document starts a sentence, and a
# sentence a clause, so those three compare as levels. OMISSION is where a number or link stood.
OMISSION, CLAUSE, SENTENCE, DOCUMENT = 1, 2, 4, 8

_SLICE_BYTES = 1 << 21
_MAX_SLICES = 64  # each slice lists its own distinct chunks, and merging the lists takes time
_ICU_BYTES = 1 << 19
_MARKUP = re.compile(SPACED_MARKUP.encode())
_HANGUL_LEAD_BYTES = range(0xEA, 0xEE)
_SEPARATOR = "\v"  # ICU always breaks on both sides of it
_OMITTED = r"[\pL\pN\p{Sm}\p{Sc}\p{So}&%]"  # what a reader would say aloud
_CLAUSE_END = rf"[,;:()\[\]{{}}|•—–，；：、（）،؛¿¡{sentences.END_MARKS}]|-[ \v-]"


class Chunks(NamedTuple):
    """Each document as chunks that end with their white space, and so add up to it exactly."""

    texts: pa.Array  # the distinct chunks
    ids: Ints
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]


@dataclass(frozen=True, eq=False)
class ChunkWords:
    """The words of the distinct chunks. Those of chunk c are offsets[c] to offsets[c + 1]."""

    words: pa.Array  # the distinct words, folded
    ids: Ints  # for each word of a chunk, an index into words
    start: Ints  # its first character in the chunk
    end: Ints
    capital: Mask
    break_before: Ints  # since the word before, or the chunk's start
    sizes: Ints  # for each chunk, its number of words
    break_after: Ints  # the break after its last word
    ends_quotation: Mask  # if so, the next chunk decides whether the sentence ends too

    @cached_property
    def offsets(self) -> Ints:
        return offsets_of(self.sizes)


def split_chunks(texts: pa.Array | pa.ChunkedArray) -> Chunks:
    """Cut each text after white space, except in a tag or a Korean clause. Null is empty."""
    whole = pa.chunked_array([texts]) if isinstance(texts, pa.Array) else texts
    whole = (whole if len(whole) else pa.chunked_array([strings([])])).cast(pa.large_string())
    whole = whole.fill_null("")
    sizes = offsets_of(pc.binary_length(whole).to_numpy())
    parts = row_slices(sizes, max(_SLICE_BYTES, int(sizes[-1]) // _MAX_SLICES))
    pieces = in_parallel("Splitting the text", lambda rows: _split_slice(whole[rows]), parts)
    distinct, renumbered = encode_together([encoded.dictionary for encoded, _ in pieces])
    offsets = offsets_of(np.concatenate([lengths for _, lengths in pieces]))
    ids = np.empty(offsets[-1], np.int32)
    for rows, (encoded, _), numbers in zip(parts, pieces, renumbered, strict=True):
        report("Splitting the text")
        own = ids[offsets[rows.start] : offsets[rows.stop]]
        numbers.take(encoded.indices.to_numpy(), out=own, mode="clip")
    return Chunks(distinct, ids, offsets)


def _split_slice(rows: pa.ChunkedArray) -> tuple[pa.DictionaryArray, Ints]:
    """The chunks of all the texts, and how many each text has."""
    texts = rows.chunk(0) if rows.num_chunks == 1 else rows.combine_chunks()
    offsets = byte_offsets(texts)
    data = (texts.buffers()[2] or pa.py_buffer(b""))[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    blank = np.frombuffer(data, np.uint8) <= ord(" ")
    starts = np.zeros(len(blank) + 1, bool)
    np.greater(blank[:-1], blank[1:], out=starts[1:-1])
    tagged = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("<"))
    for row in np.unique(rows_at(offsets, tagged)):
        for tag in _MARKUP.finditer(data, offsets[row], offsets[row + 1]):
            starts[tag.start() + 1 : tag.end()] = False
    _keep_korean_clauses(np.frombuffer(data, np.uint8), starts)
    starts[offsets] = True
    edges = np.flatnonzero(starts)
    lengths = np.diff(np.searchsorted(edges, offsets))
    return strings_from_buffer(data, edges).dictionary_encode(), lengths


def _keep_korean_clauses(data: Ints, starts: Mask) -> None:
    """Start no chunk at a space between Hangul syllables: the analyser needs a word's context."""
    if data.max(initial=0) < _HANGUL_LEAD_BYTES.start:
        return
    leads = np.flatnonzero(data >= _HANGUL_LEAD_BYTES.start)
    leads = leads[data[leads] < _HANGUL_LEAD_BYTES.stop]
    starts[leads[1:][np.diff(leads) == len("가 ".encode())]] = False


def find_words(chunks: pa.Array, tokenizer: Tokenizer) -> ChunkWords:
    """The words of each chunk."""
    runs = row_slices(byte_offsets(chunks), _ICU_BYTES)
    found = in_parallel("Finding words", lambda rows: _words_of(chunks[rows], tokenizer), runs)
    words, numbers = encode_together([part.words for part in found], ordered=True)
    parts = [replace(part, ids=new[part.ids]) for new, part in zip(numbers, found, strict=True)]
    columns = zip(*(list(vars(part).values())[1:] for part in parts), strict=True)
    return ChunkWords(words, *map(np.concatenate, columns))


def _words_of(chunks: pa.Array, tokenizer: Tokenizer) -> ChunkWords:
    chunks = tokenizer.with_compounds(without_markup(chunks) if tokenizer.clean else chunks)
    pieces, sizes, written = _words_and_gaps(chunks, tokenizer)
    firsts = offsets_of(2 * sizes + 1)  # each chunk's first piece
    chunk = np.repeat(np.arange(len(sizes)), sizes)
    words = chunk + 2 * np.arange(len(chunk)) + 1  # the pieces that are words
    spellings, ids = written.dictionary, written.indices.to_numpy()
    is_abbreviation = is_in(spellings, sentences.ABBREVIATIONS)[ids]
    breaks = _breaks(chunks, pieces, words, is_abbreviation, tokenizer.clean)
    break_after = breaks[firsts[1:] - 1]
    quoted = break_after & ~np.uint8(OMISSION) == CLAUSE
    quoted[quoted] = matches_regex(chunks.filter(quoted), sentences.QUOTATION_END)
    places = offsets_of(pc.utf8_length(pieces).to_numpy())
    origin = places[firsts[chunk]]
    return ChunkWords(
        words=tokenizer.fold_each(spellings),
        ids=ids,
        start=(places[words] - origin).astype(np.int32),
        end=(places[words + 1] - origin).astype(np.int32),
        capital=as_mask(pc.utf8_is_upper(pc.utf8_slice_codeunits(spellings, 0, 1)))[ids],
        break_before=breaks[words - 1],
        sizes=sizes.astype(np.int32),
        break_after=break_after,
        ends_quotation=quoted,
    )


def _words_and_gaps(
    chunks: pa.Array, tokenizer: Tokenizer
) -> tuple[pa.Array, Ints, pa.DictionaryArray]:
    """The pieces of the chunks, each chunk's number of words, and the words.

    A chunk's pieces alternate: gap, word, ..., word, gap. A gap may be empty.
    """
    whole = pa.LargeListArray.from_arrays([0, len(chunks)], chunks)
    text = pc.binary_join(whole, pa.scalar(_SEPARATOR, chunks.type))[0].as_py()
    pieces, spellings = tokenizer.segments(text + _SEPARATOR)
    segments = strings(pieces)
    spelt = segments if spellings is pieces else strings(spellings)
    encoded = spelt.dictionary_encode()
    is_word = matches_regex(encoded.dictionary, tokenizer.word_pattern)
    ids = encoded.indices.to_numpy()
    words = np.flatnonzero(is_word.take(ids))
    numbers = (np.cumsum(is_word, dtype=np.int32) - 1).take(ids.take(words))
    written = pa.DictionaryArray.from_arrays(numbers, encoded.dictionary.filter(is_word))
    edges = byte_offsets(segments)
    borders = offsets_of(np.diff(byte_offsets(chunks)) + len(_SEPARATOR))
    sizes = np.diff(np.searchsorted(edges[words], borders))
    cuts = np.sort(np.concatenate([borders, edges[words], edges[words + 1]]), kind="stable")
    return strings_from_buffer(segments.buffers()[2], cuts), sizes, written


def _breaks(
    chunks: pa.Array, pieces: pa.Array, words: Ints, is_abbreviation: Mask, clean: bool
) -> Ints:
    """The break that each piece makes. The full stop of an abbreviation makes none."""
    breaks = np.zeros(len(pieces), np.uint8)
    is_gap = np.diff(byte_offsets(pieces)) > 0  # most chunks start with an empty one
    is_gap[words] = False
    gap_rows = np.flatnonzero(is_gap)
    gaps = pieces.take(gap_rows).dictionary_encode()
    breaks[gap_rows] = CLAUSE * _matching_repeats(gaps, _CLAUSE_END)
    full_stops = words[is_abbreviation] + 1
    breaks[full_stops[matches_regex(pieces.take(full_stops), r"^\. *\v?$")]] = 0
    last_bytes, offsets = sentences.sentence_ends(chunks) - 1, byte_offsets(chunks)
    last_bytes += len(_SEPARATOR) * rows_at(offsets - offsets[0], last_bytes)
    breaks[rows_at(byte_offsets(pieces), last_bytes)] = SENTENCE
    if clean:
        breaks[gap_rows] |= _matching_repeats(gaps, _OMITTED) * np.uint8(OMISSION)
    return breaks


def _matching_repeats(encoded: pa.DictionaryArray, pattern: str) -> Mask:
    """`matches_regex`, but testing each distinct text once."""
    matches: Mask = matches_regex(encoded.dictionary, pattern).take(encoded.indices.to_numpy())
    return matches


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of texts, or the items of baskets."""

    words: pa.Array  # the distinct words, in code-point order
    ids: Ints  # for each token, an index into words
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]
    breaks: Ints  # for each token: 0, or the bits of the break before it
    capital: Mask  # for each token

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, documents: slice) -> Self:
        """A run of the documents, which shares its arrays with the whole."""
        offsets = self.offsets[documents.start : documents.stop + 1]
        return self.select(self.span(documents), offsets - offsets[0])

    def span(self, documents: slice) -> slice:
        """The positions of the tokens of a run of documents."""
        return slice(int(self.offsets[documents.start]), int(self.offsets[documents.stop]))

    def select(self, positions: slice | Ints | Mask, offsets: Ints) -> Self:
        """The tokens at these positions, as documents with these offsets."""
        ids, breaks, capital = self.ids[positions], self.breaks[positions], self.capital[positions]
        return replace(self, ids=ids, offsets=offsets, breaks=breaks, capital=capital)

    def positions(self, stage: str, test: Callable[[slice], Mask]) -> Ints:
        """The positions of the tokens that pass a test, which is given a run of documents."""

        def passing(documents: slice) -> Ints:
            return np.flatnonzero(test(documents)) + int(self.offsets[documents.start])

        return np.concatenate(in_parallel(stage, passing, row_slices(self.offsets)))


def holds_text(documents: pa.Array | pa.ChunkedArray) -> bool:
    """Whether the documents are strings. Baskets are lists of items."""
    return not pa.types.is_nested(documents.type)


def tokenize(documents: pa.Array | pa.ChunkedArray, tokenizer: Tokenizer) -> Tokens:
    """The tokens of texts or baskets."""
    if holds_text(documents):
        chunks = split_chunks(documents)
        return text_tokens(chunks, find_words(chunks.texts, tokenizer))
    lists = pa.chunked_array(documents.cast(pa.large_list(pa.large_string()))).combine_chunks()
    items, (ids,) = encode_together([lists.flatten()], ordered=True)
    offsets = offsets_of(lists.value_lengths().fill_null(0).to_numpy())
    breaks = np.full(len(ids), DOCUMENT, np.uint8)
    return Tokens(items, ids, offsets, breaks, np.zeros(len(ids), bool))


def text_tokens(chunks: Chunks, chunk_words: ChunkWords) -> Tokens:
    """Put the words of each chunk in its place."""
    parts = row_slices(chunks.offsets)

    def measure(documents: slice) -> Ints:
        offsets = chunks.offsets[documents.start : documents.stop + 1]
        sizes = chunk_words.sizes.take(chunks.ids[offsets[0] : offsets[-1]])
        lengths: Ints = np.diff(offsets_of(sizes)[offsets - offsets[0]])
        return lengths

    offsets = offsets_of(np.concatenate(in_parallel("Reading words", measure, parts)))
    ids, breaks, capital = (np.empty(offsets[-1], kind) for kind in (np.int32, np.uint8, bool))
    tokens = Tokens(chunk_words.words, ids, offsets, breaks, capital)

    def fill(documents: slice) -> None:
        out = tokens[documents]
        own = chunks.ids[chunks.offsets[documents.start] : chunks.offsets[documents.stop]]
        own = own.astype(np.intp)  # or each `take` would convert it
        sizes = chunk_words.sizes.take(own)
        ends = np.cumsum(sizes)
        words = np.repeat(chunk_words.offsets[1:].take(own) - ends, sizes)
        words += np.arange(len(words))
        chunk_words.ids.take(words, out=out.ids, mode="clip")
        chunk_words.capital.take(words, out=out.capital, mode="clip")
        breaks = np.append(chunk_words.break_before.take(words), np.uint8(0))
        levels = chunk_words.break_after.take(own)
        broken = np.flatnonzero(levels > 0)
        levels = levels.take(broken)
        quoted = np.flatnonzero(chunk_words.ends_quotation.take(own.take(broken)))
        following = chunks.texts.take(own.take(broken[quoted] + 1, mode="clip"))
        levels[quoted[~matches_regex(following, sentences.CONTINUATION)]] |= SENTENCE
        places, omissions = ends.take(broken), breaks & OMISSION
        omissions[places.take(np.flatnonzero(levels & OMISSION > 0))] = OMISSION
        np.maximum.at(breaks, places, levels)
        breaks |= omissions
        breaks[out.offsets] = DOCUMENT
        out.breaks[:] = breaks[:-1]

    in_parallel("Reading words", fill, parts)
    return tokens
