"""Find terms in the text as it was written, and highlight them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, concatenated_ranges, offsets_of, row_entries
from wordbasket.analytics.strings import join_rows
from wordbasket.analytics.text.phrases import PhraseIds
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.text.tokenizer import Tokenizer
from wordbasket.analytics.text.tokens import (
    Chunks,
    ChunkWords,
    Tokens,
    find_words,
    holds_text,
    split_chunks,
    text_tokens,
    tokenize,
)
from wordbasket.analytics.text.word_sequence import WordSequence

CharacterRange = tuple[int, int]  # the first character, and the one after the last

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


class Excerpt(NamedTuple):
    """Some documents of a corpus, held in this process. `terms` may have others too."""

    terms: TermTokens
    documents: Ints  # their numbers in `terms`
    spans_of: Callable[[Ints], TokenSpans]


def tokens_with_spans(
    documents: pa.Array, tokenizer: Tokenizer
) -> tuple[Tokens, Callable[[Ints], TokenSpans]]:
    """The tokens of some texts or baskets, and a function from their numbers to their spans."""
    if not holds_text(documents):
        return (tokens := tokenize(documents, tokenizer)), partial(basket_spans, tokens)
    words = find_words((chunks := split_chunks(documents)).texts, tokenizer)
    return text_tokens(chunks, words), partial(text_spans, chunks, words)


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
    positions, offsets = row_entries(parts.offsets, documents)
    ids = parts.ids[positions]
    places = offsets_of(pc.utf8_length(names.take(ids)).to_numpy() + len(joiner))
    starts = places[:-1] - np.repeat(places[offsets[:-1]], np.diff(offsets))
    return join_rows(names, ids, offsets, joiner).to_pylist(), ids, starts


def term_positions(terms: TermTokens, term: int | None) -> Ints:
    """The position of every token that is counted as the term."""
    return terms.tokens.positions("Finding passages", lambda rows: terms.term_ids(rows) == term)


def term_extents(terms: TermTokens, positions: Ints) -> tuple[Ints, Ints]:
    """The first token of the term at each position, and the token after its last."""
    joins, start, end = terms.joins, positions.copy(), positions + 1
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


def ngram_marks(text: WordSequence, spans: TokenSpans, words: PhraseIds) -> list[CharacterRange]:
    """The characters of each use of an n-gram in the one document of `text`."""
    ids, breaks = text.ids, text.starts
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
