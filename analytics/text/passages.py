"""Find terms in the text as it was written: highlights and the concordance."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, concatenated_ranges, offsets_of, rows_at
from wordbasket.analytics.strings import join_rows, strings
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.text.phrases import PhraseIds
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.text.tokens import Chunks, ChunkWords, Tokens
from wordbasket.analytics.text.word_sequence import WordSequence

CharacterRange = tuple[int, int]  # the first character, and the one after the last

_CONTEXT_WORDS = 8
_ITEM_JOINER = ", "


class TextPiece(NamedTuple):
    """A stretch of a document, highlighted or not."""

    text: str
    marked: bool


class TokenSpans(NamedTuple):
    """Some documents as they were written, and the characters that each of their tokens covers."""

    texts: list[str]
    start: Ints
    end: Ints

    def marks(self, first: Ints, after: Ints) -> list[CharacterRange]:
        """The characters from each `first` token up to the token `after`."""
        return list(zip(self.start[first].tolist(), self.end[after - 1].tolist(), strict=True))


def text_spans(chunks: Chunks, words: ChunkWords, documents: Ints) -> TokenSpans:
    texts, ids, starts = _rebuild(chunks.texts, chunks, documents, "")
    origin = np.repeat(starts, words.sizes[ids])
    rows = concatenated_ranges(words.offsets[ids], words.sizes[ids])
    return TokenSpans(texts, origin + words.start[rows], origin + words.end[rows])


def basket_spans(tokens: Tokens, documents: Ints) -> TokenSpans:
    texts, ids, starts = _rebuild(tokens.words, tokens, documents, _ITEM_JOINER)
    return TokenSpans(texts, starts, starts + pc.utf8_length(tokens.words.take(ids)).to_numpy())


def _rebuild(
    names: pa.Array, parts: Chunks | Tokens, documents: Ints, joiner: str
) -> tuple[list[str], Ints, Ints]:
    """The documents' texts, the ids of their parts, and where each part starts in its text."""
    lengths = parts.offsets[documents + 1] - parts.offsets[documents]
    ids = parts.ids[concatenated_ranges(parts.offsets[documents], lengths)]
    offsets = offsets_of(lengths)
    places = offsets_of(pc.utf8_length(names.take(ids)).to_numpy() + len(joiner))
    starts = places[:-1] - np.repeat(places[offsets[:-1]], lengths)
    return join_rows(names, ids, offsets, joiner).to_pylist(), ids, starts


def term_positions(terms: TermTokens, term: int | None) -> Ints:
    """The position of every token that is counted as the term."""
    return terms.tokens.positions("Finding passages", lambda rows: terms.term_ids(rows) == term)


def term_extents(terms: TermTokens, positions: Ints) -> tuple[Ints, Ints]:
    """The first token of the term at each position, and the token after its last."""
    joins, start, end = terms.joined.joins, positions.copy(), positions + 1
    if len(joins.head):
        nearest = np.minimum(np.searchsorted(joins.head, positions), len(joins.head) - 1)
        hit = joins.head[nearest] == positions
        start[hit], end[hit] = joins.start[nearest[hit]], joins.end[nearest[hit]]
    return start, end


def term_marks(
    terms: TermTokens, document: int, spans: TokenSpans, wanted: Sequence[int]
) -> list[CharacterRange]:
    """The characters of each use of the `wanted` terms in a document."""
    ids, first = terms.term_ids(slice(document, document + 1)), terms.tokens.offsets[document]
    starts, ends = term_extents(terms, np.flatnonzero(np.isin(ids, wanted)) + first)
    return spans.marks(starts - first, ends - first)


def ngram_marks(
    text: WordSequence, document: int, spans: TokenSpans, words: PhraseIds
) -> list[CharacterRange]:
    """The characters of each use of an n-gram in a document."""
    own = slice(*text.offsets[document : document + 2])
    ids, breaks = text.ids[own], text.starts[own]
    starts = np.arange(len(ids) - len(words) + 1)
    for step, word in enumerate(words):
        starts = starts[(ids[starts + step] == word) & (~breaks[starts + step] | (step == 0))]
    return spans.marks(starts, starts + len(words))


def highlight_pieces(text: str, marks: Sequence[CharacterRange]) -> list[TextPiece]:
    """Pieces that add up to the text, with these stretches marked."""
    edges = [0]
    for start, end in sorted(marks):
        if len(edges) > 1 and start < edges[-1]:  # marks that overlap become one
            edges[-1] = max(edges[-1], end)
        else:
            edges += [start, end]
    cuts = enumerate(pairwise([*edges, len(text)]))
    return [TextPiece(text[a:b], bool(number % 2)) for number, (a, b) in cuts if a < b]


def tabulate_concordance(
    terms: TermTokens, term: int | None, spans_of: Callable[[Ints], TokenSpans]
) -> LazyTable:
    """A line for each use of the term. `left_key` and `right_key` are the nearest words."""
    tokens, positions = terms.tokens, term_positions(terms, term)
    documents = rows_at(tokens.offsets, positions)
    start, end = term_extents(terms, positions)
    low, high = tokens.offsets[documents], tokens.offsets[documents + 1]

    def column(side: int) -> Callable[[Ints], pa.Array]:
        def cells(rows: Ints) -> pa.Array:
            wanted, which = np.unique(documents[rows], return_inverse=True)
            spans = spans_of(wanted)
            firsts = offsets_of(tokens.offsets[wanted + 1] - tokens.offsets[wanted])
            shift = firsts[which] - low[rows]
            first, last = start[rows] + shift, end[rows] + shift - 1
            before, after = first - _CONTEXT_WORDS, last + _CONTEXT_WORDS
            sizes = np.array([len(text) for text in spans.texts], np.int64)[which]
            edges = [  # the characters at which left, word and right begin, and the line's end
                np.where(before > firsts[which], spans.start.take(before, mode="clip"), 0),
                spans.start[first],
                spans.end[last],
                np.where(after + 1 < firsts[which + 1], spans.end.take(after, mode="clip"), sizes),
            ]
            cuts = zip(which.tolist(), edges[side].tolist(), edges[side + 1].tolist(), strict=True)
            return pa.array([spans.texts[text][a:b] for text, a, b in cuts], pa.string())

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
