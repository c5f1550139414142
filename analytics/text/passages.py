"""Find terms in the original text."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, offsets_of, ranges, row_of
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import fold, positions, runs, strings
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.text.chunks import Chunks
from wordbasket.analytics.text.coding import Coding
from wordbasket.analytics.text.fixed_phrases import Phrase
from wordbasket.analytics.text.lexicon import Lexicon
from wordbasket.analytics.text.tokens import Tokens
from wordbasket.analytics.text.word_sequence import ngram_break

CONTEXT_WORDS = 8
ITEM_JOINER = ", "


class Piece(NamedTuple):
    text: str
    marked: bool


class Originals(NamedTuple):
    """Some documents as they were written, and the characters that each of their tokens covers."""

    texts: list[str]
    start: Ints
    end: Ints


class Marks(NamedTuple):
    """What to highlight."""

    candidates: list[int]
    ngrams: list[Phrase]  # as indices of words
    limit: int  # the break that no n-gram crosses


def text_originals(chunks: Chunks, lexicon: Lexicon, documents: Ints) -> Originals:
    lengths = chunks.offsets[documents + 1] - chunks.offsets[documents]
    ids = chunks.ids[ranges(chunks.offsets[documents], lengths)]
    origin = np.repeat(_places(lexicon.characters[ids], lengths), lexicon.sizes[ids])
    slots = ranges(lexicon.offsets[ids], lexicon.sizes[ids])
    texts = runs(chunks.names, ids, offsets_of(lengths), "").to_pylist()
    return Originals(texts, origin + lexicon.start[slots], origin + lexicon.end[slots])


def basket_originals(tokens: Tokens, documents: Ints) -> Originals:
    own = tokens.take(documents)
    characters = pc.utf8_length(own.words.take(own.ids)).to_numpy()
    start = _places(characters + len(ITEM_JOINER), np.diff(own.offsets))
    texts = runs(own.words, own.ids, own.offsets, ITEM_JOINER).to_pylist()
    return Originals(texts, start, start + characters)


def _places(characters: Ints, lengths: Ints) -> Ints:
    """Where each piece starts in its own document, given the pieces in each document."""
    places = offsets_of(characters)
    inside: Ints = places[:-1] - np.repeat(places[offsets_of(lengths)[:-1]], lengths)
    return inside


def occurrences(coding: Coding, candidates: Sequence[int]) -> Ints:
    """The position of every token that carries one of the candidates."""
    return coding.tokens.places(
        "Finding passages", lambda part: np.isin(coding.codes(part), candidates)
    )


def marks_for(
    coding: Coding, terms: Sequence[str], phrases: Sequence[str], settings: Words
) -> Marks:
    candidates = [found for term in terms if (found := coding.find(term)) is not None]
    ngrams = [positions(coding.tokens.words, fold(phrase).split(" ")) for phrase in phrases]
    return Marks(candidates, [ngram for ngram in ngrams if ngram], ngram_break(settings))


def highlight_pieces(
    coding: Coding, document: int, originals: Callable[[Ints], Originals], marks: Marks
) -> list[Piece]:
    own = slice(document, document + 1)
    first = coding.tokens.span(own).start
    at = np.flatnonzero(np.isin(coding.codes(own), marks.candidates))
    starts, ends = coding.extents(at + first)
    found = list(zip(starts - first, ends - first, strict=True))
    for ngram in marks.ngrams:
        found += _ngram_runs(coding.tokens.part(own), ngram, marks.limit)
    original = originals(np.array([document]))
    spans = sorted((int(original.start[start]), int(original.end[end - 1])) for start, end in found)
    return _cut(original.texts[0], spans)


def concordance_listing(
    coding: Coding, at: Ints, originals: Callable[[Ints], Originals]
) -> LazyTable:
    """A line for the term at each position. `left_key` and `right_key` are the nearest words."""
    tokens = coding.tokens
    documents = row_of(tokens.offsets, at)
    start, end = coding.extents(at)
    low, high = tokens.offsets[documents], tokens.offsets[documents + 1]

    def column(side: int) -> Callable[[Ints], pa.Array]:
        def cells(rows: Ints) -> pa.Array:
            wanted, which = np.unique(documents[rows], return_inverse=True)
            original = originals(wanted)
            lengths = tokens.offsets[wanted + 1] - tokens.offsets[wanted]
            firsts = offsets_of(lengths)
            shift = firsts[which] - low[rows]
            edges = _line_edges(original, which, firsts, start[rows] + shift, end[rows] + shift)
            cuts = zip(which.tolist(), edges[side].tolist(), edges[side + 1].tolist(), strict=True)
            return pa.array([original.texts[text][a:b] for text, a, b in cuts], pa.string())

        return cells

    names = pa.concat_arrays([strings([""]), tokens.words])
    left = np.where(start > low, tokens.ids.take(start - 1, mode="clip") + 1, 0)
    right = np.where(end < high, tokens.ids.take(end, mode="clip") + 1, 0)
    return LazyTable.of({"document": documents}).with_columns(
        {
            **{name: column(side) for side, name in enumerate(("left", "word", "right"))},
            "left_key": TermColumn(Vocabulary(names, left)),
            "right_key": TermColumn(Vocabulary(names, right)),
        }
    )


def _line_edges(
    original: Originals, which: Ints, firsts: Ints, start: Ints, end: Ints
) -> list[Ints]:
    """The characters at which each line's left, word and right begin, and where it ends."""
    sizes = np.array([len(text) for text in original.texts], np.int64)
    before, after = start - CONTEXT_WORDS, end + CONTEXT_WORDS
    return [
        np.where(before > firsts[which], original.start.take(before, mode="clip"), 0),
        original.start[start],
        original.end[end - 1],
        np.where(
            after < firsts[which + 1], original.end.take(after - 1, mode="clip"), sizes[which]
        ),
    ]


def _ngram_runs(tokens: Tokens, words: Phrase, limit: int) -> list[tuple[int, int]]:
    starts = np.arange(len(tokens.ids) - len(words) + 1)
    for step, word in enumerate(words):
        same = tokens.ids[starts + step] == word
        starts = starts[same & ((tokens.breaks[starts + step] < limit) | (step == 0))]
    return [(start, start + len(words)) for start in starts.tolist()]


def _cut(text: str, spans: list[tuple[int, int]]) -> list[Piece]:
    """Pieces that add up to `text`. Spans that overlap become one piece."""
    edges = [0]
    for start, end in spans:
        if len(edges) > 1 and start < edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += [start, end]
    cuts = enumerate(pairwise([*edges, len(text)]))
    return [
        Piece(text[start:end], bool(number % 2)) for number, (start, end) in cuts if start < end
    ]
