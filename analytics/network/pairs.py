"""Pairs of terms with their phi, counted once and then only filtered.

A pair needs `least` documents with both terms. For terms that avoid each other the evidence is
the meetings that are missing, so with `negative` it is enough that chance would give them that
many, even if they never meet. A term in every document has no phi, and is in no pair.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from wordbasket.analytics import measures
from wordbasket.analytics.arrays import Floats, Ints, Mask, order_by
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix import doc_term
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, PairCounts
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary

MOST_PAIRS = 10_000_000
_BLOCK = 1 << 13  # rows whose length bands are held at once


@dataclass(frozen=True)
class Scope:
    """Which pairs are wanted, whatever their count and phi."""

    negative: bool = False
    focus: int | None = None
    without: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Pairs:
    """Unordered pairs, with `first < second`, in no stated order."""

    first: Ints
    second: Ints
    both: Ints
    phi: Floats
    strength: Floats  # phi, or its size when negative correlations are wanted
    level: Floats  # the highest phi threshold at which the pair is shown
    focus: int | None = None

    def reaching(self, phi: float) -> Ints:
        """The rows that pass, strongest first.

        The comparison is exact on the threshold: a phi that is a fraction has a whole square
        root below the line, so it is the same float as the decimal that names it.
        """
        return self.ranked(np.flatnonzero(self.level >= phi), self.strength)

    def loosest(self, most: int) -> Ints:
        """The first `most` rows to appear as the threshold falls to zero."""
        rows = np.flatnonzero(self.level >= 0)
        if len(rows) > most:
            rows = rows[self.level[rows] >= np.partition(self.level[rows], -most)[-most]]
        return self.ranked(rows, self.level)[:most]

    def ranked(self, rows: Ints, by: Floats) -> Ints:
        """Highest first; ties go to the focus, then the commoner pair, then alphabetically."""
        names = self.first[rows].astype(np.int64) << 32 | self.second[rows]
        ties = -self.both[rows] - (self.focused(rows).astype(np.int64) << 32)
        return rows[order_by(-by[rows], ties, names)]

    def focused(self, rows: Ints) -> Mask:
        """Which rows hold the focus; with no focus, all do."""
        if self.focus is None:
            return np.ones(len(rows), bool)
        return np.asarray((self.first[rows] == self.focus) | (self.second[rows] == self.focus))


class TooManyPairsError(InputError):
    def __init__(self, least: int, fitting: int) -> None:
        super().__init__(
            f"A minimum count of {least:,} gives more than {MOST_PAIRS:,} pairs, which is the "
            f"limit. A minimum count of {fitting:,} fits.",
            Fix(f"Raise the minimum count to {fitting:,}", {"pairs.min_count": fitting}),
        )
        self.fitting = fitting


def find_pairs(matrix: DocTermMatrix, least: int, scope: Scope) -> Pairs:
    """Every pair in scope; with a focus, its neighbours' pairs with it and with each other."""
    if scope.focus is None:
        return _pairs_among(matrix, np.flatnonzero(_usable(matrix, least, scope)), least, scope)
    spokes = spokes_of(matrix, scope.focus, least, scope)
    pairs = _pairs_among(matrix, np.union1d(spokes.first, spokes.second), least, scope)
    tie = np.ones(len(matrix.names))
    tie[spokes.first + spokes.second - scope.focus] = spokes.strength
    level = np.minimum.reduce([pairs.level, tie[pairs.first], tie[pairs.second]])
    return replace(pairs, level=level, focus=scope.focus)


def spokes_of(matrix: DocTermMatrix, term: int, least: int, scope: Scope) -> Pairs:
    """The pairs that one term is in."""
    shared, usable = doc_term.shared_documents(matrix, term), _usable(matrix, least, scope)
    others = np.flatnonzero(usable & usable[term] & (np.arange(len(usable)) != term))
    found = PairCounts(np.minimum(others, term), np.maximum(others, term), shared[others])
    return _scored(matrix, _supported(matrix, found, least, scope), scope)


def pair_listing(matrix: DocTermMatrix, pairs: Pairs, rows: Ints) -> LazyTable:
    """The rows with their counts and measures."""
    vocabulary = Vocabulary(matrix.names, np.arange(len(matrix.names)))

    def margins(rows: Ints) -> tuple[Ints, Ints, Ints]:
        frequency = matrix.frequency
        return pairs.both[rows], frequency[pairs.first[rows]], frequency[pairs.second[rows]]

    def adjusted_lift(rows: Ints) -> Floats:
        bands, values = matrix.band_frequency, np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK):
            part = rows[start : start + _BLOCK]
            report("Adjusting lift", start / len(rows))
            values[start : start + _BLOCK] = measures.adjusted_lift(
                pairs.both[part],
                bands[pairs.first[part]],
                bands[pairs.second[part]],
                matrix.band_sizes,
            )
        return values

    return LazyTable(
        {
            "item1": TermColumn(vocabulary, pairs.first),
            "item2": TermColumn(vocabulary, pairs.second),
            "count": pairs.both,
            "count1": lambda rows: matrix.frequency[pairs.first[rows]],
            "count2": lambda rows: matrix.frequency[pairs.second[rows]],
            "phi": pairs.phi,
            "jaccard": lambda rows: measures.jaccard(*margins(rows)),
            "lift": lambda rows: measures.lift(*margins(rows), matrix.total),
            "adjusted_lift": adjusted_lift,
        },
        rows,
    )


def partner_listing(matrix: DocTermMatrix, term: int, spokes: Pairs) -> LazyTable:
    """One term's pairs, strongest first, each named by its other term."""
    others = spokes.first + spokes.second - term
    named = pair_listing(matrix, spokes, spokes.reaching(-1)).with_columns(
        {
            "term": TermColumn(Vocabulary(matrix.names, others)),
            "documents": matrix.frequency[others],
        }
    )
    return named.select("term", "count", "documents", "phi", "jaccard", "lift", "adjusted_lift")


def phi_matrix(matrix: DocTermMatrix, terms: Ints) -> tuple[Ints, Floats]:
    """The count and the phi of each of a few terms with each."""
    holders, frequency = matrix.by_item[terms], matrix.frequency[terms]
    both = (holders @ holders.T).toarray()
    return both, measures.phi(both, frequency[:, None], frequency, matrix.total)


def evidence(matrix: DocTermMatrix, first: Ints, second: Ints, both: Ints, scope: Scope) -> Ints:
    """The number that the minimum count is compared with."""
    if not scope.negative:
        return both
    by_chance = matrix.frequency[first] * matrix.frequency[second] // matrix.total
    return np.asarray(np.maximum(both, by_chance))


def _usable(matrix: DocTermMatrix, least: int, scope: Scope) -> Mask:
    usable = (matrix.frequency >= least) & (matrix.frequency < matrix.total)
    usable[list(scope.without)] = False
    return usable


def _pairs_among(matrix: DocTermMatrix, terms: Ints, least: int, scope: Scope) -> Pairs:
    by_chance = scope.negative or least == 0
    blocks = doc_term.pair_blocks(matrix, 1 if by_chance else least, terms)
    if by_chance:
        blocks = _with_strangers(matrix, terms, least, scope, blocks)
    return _scored(matrix, _within_budget(matrix, terms, least, blocks), scope)


def _within_budget(
    matrix: DocTermMatrix, terms: Ints, least: int, blocks: Iterable[PairCounts]
) -> PairCounts:
    kept, size = [PairCounts(*np.empty((3, 0), np.int32))], 0
    for block in blocks:
        kept.append(block)
        size += len(block.both)
        if size > MOST_PAIRS:
            # This many terms cannot make too many pairs, however often they meet.
            safe = int((2 * MOST_PAIRS) ** 0.5)
            raise TooManyPairsError(least, int(np.sort(matrix.frequency[terms])[-safe - 1]) + 1)
    return PairCounts(*map(np.concatenate, zip(*kept, strict=True)))


def _with_strangers(
    matrix: DocTermMatrix, terms: Ints, least: int, scope: Scope, blocks: Iterable[PairCounts]
) -> Iterator[PairCounts]:
    """The blocks' supported pairs, then those that never meet though chance says they should."""
    keys = [np.empty(0, np.int64)]
    for block in blocks:
        block = _supported(matrix, block, least, scope)
        keys.append(block.first.astype(np.int64) << 32 | block.second)
        yield block
    met = np.append(np.sort(np.concatenate(keys)), np.iinfo(np.int64).max)
    terms = terms[np.argsort(-matrix.frequency[terms], kind="stable")].astype(np.int32)
    frequency = matrix.frequency[terms]
    ends = np.searchsorted(-frequency, -least * matrix.total // frequency, side="right")
    for place in np.flatnonzero(ends > np.arange(len(terms)) + 1):
        report("Finding pairs that never meet")
        others = terms[place + 1 : ends[place]]
        first, second = np.minimum(others, terms[place]), np.maximum(others, terms[place])
        wanted = first.astype(np.int64) << 32 | second
        new = met[np.searchsorted(met, wanted)] != wanted
        yield PairCounts(first[new], second[new], np.zeros(new.sum(), np.int32))


def _supported(matrix: DocTermMatrix, found: PairCounts, least: int, scope: Scope) -> PairCounts:
    kept = evidence(matrix, *found, scope) >= least
    return PairCounts(*(column[kept] for column in found))


def _scored(matrix: DocTermMatrix, found: PairCounts, scope: Scope) -> Pairs:
    frequency = matrix.frequency
    phi = measures.phi(found.both, frequency[found.first], frequency[found.second], matrix.total)
    strength = np.abs(phi) if scope.negative else phi
    return Pairs(*found, phi, strength, strength)
