"""Find the uses of patterns among the tokens of some documents."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import (
    Ints,
    row_entries,
    rows_at,
    run_starts,
    stable_order,
)
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.themes.patterns import AFFIRMED, Pattern


class Stretches(NamedTuple):
    """Runs of tokens: the position of the first of each, and the position after its last."""

    start: Ints
    end: Ints


class Search(NamedTuple):
    patterns: Mapping[str, Sequence[Pattern]]  # of each part of an entry
    has_merges: bool

    def documents(self, terms: TermTokens) -> list[Ints]:
        """For each part, the documents that have it."""
        found = (np.sort(rows_at(terms.tokens.offsets, uses.start)) for _, uses in self.uses(terms))
        return [owners[run_starts(owners)].astype(np.int32) for owners in found]

    def uses(
        self, terms: TermTokens, documents: Ints | None = None
    ) -> Iterator[tuple[str, Stretches]]:
        """Each part with its uses in some documents, or in all."""
        tokens, word_terms = terms.tokens, terms.word_terms
        anchors = [_anchor(terms, each) for own in self.patterns.values() for each in own]
        is_wanted = np.isin(word_terms, [term for _, term in anchors])
        if documents is None:
            hits = tokens.positions(
                "Coding", lambda rows: is_wanted.take(tokens.ids[tokens.span(rows)])
            )
        else:
            hits, _ = row_entries(tokens.offsets, documents)
            hits = hits[is_wanted[tokens.ids[hits]]]
        hits = hits[stable_order(word_terms[tokens.ids[hits]])]
        hit_terms = word_terms[tokens.ids[hits]]
        for part, patterns in self.patterns.items():
            found = [Stretches(hits[:0], hits[:0])]
            for pattern in patterns:
                place, term = _anchor(terms, pattern)
                low, high = hit_terms.searchsorted(np.array([term, term + 1], hit_terms.dtype))
                found.append(_checked(terms, pattern, hits[low:high] - place))
                if self.has_merges and len(pattern.terms) == 1 and pattern.negator == AFFIRMED:
                    found.append(_merged_phrases(terms, term, documents))
            yield part, Stretches(*map(np.concatenate, zip(*found, strict=True)))


def _anchor(terms: TermTokens, pattern: Pattern) -> tuple[int, int]:
    """The place and the term of the word to look for first: no stop word, as those abound."""
    return min(enumerate(pattern.terms), key=lambda each: terms.stop[each[1]])


def _checked(terms: TermTokens, pattern: Pattern, starts: Ints) -> Stretches:
    """The runs from those of the `starts` at which the whole pattern stands."""
    tokens, size = terms.tokens, len(pattern.terms)
    if size > 1:
        starts = starts[(starts >= 0) & (starts + size <= len(tokens.ids))]
        for step, term in enumerate(pattern.terms):
            is_same = terms.word_terms[tokens.ids[starts + step]] == term
            starts = starts[is_same & ((tokens.breaks[starts + step] == 0) | (step == 0))]
    if pattern.negator is None:
        return Stretches(starts, starts + size)
    first, after, negators = terms.negations
    nearest = np.searchsorted(first, starts + size) - 1
    is_negated = after[nearest] > starts
    kept = np.where(is_negated, negators[nearest], AFFIRMED) == pattern.negator
    starts, nearest = starts[kept], nearest[kept]
    if pattern.negator == AFFIRMED:
        return Stretches(starts, starts + size)
    return Stretches(np.minimum(starts, first[nearest]), np.maximum(starts + size, after[nearest]))


def _merged_phrases(terms: TermTokens, term: int, documents: Ints | None) -> Stretches:
    """The phrases and negations that the user merged into a term."""
    joins, rows = terms.joins, np.flatnonzero(terms.join_terms == term)
    if documents is not None:
        rows = rows[np.isin(rows_at(terms.tokens.offsets, joins.head[rows]), documents)]
    return Stretches(joins.start[rows], joins.end[rows])
