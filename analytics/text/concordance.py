"""Every use of a term, with the words on each side of it."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, offsets_of, rows_at
from wordbasket.analytics.sharding.shards import concatenated
from wordbasket.analytics.strings import strings
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.text.passages import TokenSpans, term_extents, term_positions
from wordbasket.analytics.text.terms import CorpusTerms, TermTokens

_CONTEXT_WORDS = 8


class _Uses(NamedTuple):
    documents: Ints
    start: Ints  # the first token, counted from the document's
    end: Ints
    left: Ints  # the number of the word before, from 1; or 0 if there is none
    right: Ints


def tabulate_concordance(
    terms: CorpusTerms, term: int | None, spans_of: Callable[[Ints], TokenSpans]
) -> LazyTable:
    """A line for each use of the term. `left_key` and `right_key` are the nearest words."""
    owners, *others = zip(
        *terms.shards.results("Finding passages", partial(_uses, term)), strict=True
    )
    uses = _Uses(terms.shards.renumbered(owners), *map(concatenated, others))
    lengths = terms.tokens.lengths

    @lru_cache(1)  # the three columns are asked for in turn
    def lines(key: bytes) -> list[pa.Array]:
        rows = np.frombuffer(key, np.int64)
        wanted, which = np.unique(uses.documents[rows], return_inverse=True)
        spans, firsts = spans_of(wanted), offsets_of(lengths[wanted])
        first, last = uses.start[rows] + firsts[which], uses.end[rows] + firsts[which] - 1
        before, after = first - _CONTEXT_WORDS, last + _CONTEXT_WORDS
        sizes = np.array([len(text) for text in spans.texts], np.int64)[which]
        edges = [  # the characters at which left, word and right begin, and the line's end
            np.where(before > firsts[which], spans.start.take(before, mode="clip"), 0),
            spans.start[first],
            spans.end[last],
            np.where(after + 1 < firsts[which + 1], spans.end.take(after, mode="clip"), sizes),
        ]
        sides = (
            zip(which.tolist(), a.tolist(), b.tolist(), strict=True) for a, b in pairwise(edges)
        )
        return [
            pa.array([spans.texts[text][a:b] for text, a, b in cuts], pa.string()) for cuts in sides
        ]

    def cells(side: int, rows: Ints) -> pa.Array:
        return lines(rows.astype(np.int64).tobytes())[side]

    names = pa.concat_arrays([strings([""]), terms.tokens.words])
    return LazyTable.of({"document": uses.documents.astype(np.int64)}).with_columns(
        {
            **{name: partial(cells, side) for side, name in enumerate(("left", "word", "right"))},
            "left_key": TermColumn(Vocabulary(names, uses.left)),
            "right_key": TermColumn(Vocabulary(names, uses.right)),
        }
    )


def _uses(term: int | None, terms: TermTokens) -> _Uses:
    tokens, positions = terms.tokens, term_positions(terms, term)
    documents = rows_at(tokens.offsets, positions)
    start, end = term_extents(terms, positions)
    low, high = tokens.offsets[documents], tokens.offsets[documents + 1]
    left, right = (
        terms.word_numbers[tokens.ids.take(at, mode="clip")] + 1 for at in (start - 1, end)
    )
    return _Uses(documents, start - low, end - low, left * (start > low), right * (end < high))
