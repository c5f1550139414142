"""Count pairs of terms and their phi once, so that a phi threshold only has to filter them.

A term that is in every document has no phi, and is in no pair.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask, order_by, pair_keys
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix import doc_term
from wordbasket.analytics.matrix.bitsets import band_counts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.matrix.pair_counts import PairCounts, pair_blocks
from wordbasket.analytics.network.significance import corrected_level, is_significant
from wordbasket.analytics.parallel import map_rows
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import name_column

_MAX_PAIRS = 10_000_000


class PairQuery(NamedTuple):
    """Which pairs to count. Terms are given by their ids."""

    min_count: int
    negative: bool  # also pairs that avoid each other, if their expected count reaches min_count
    focus: int | None  # only this term's pairs, and the pairs among its partners
    without: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    """Unordered pairs of term ids, with `first < second`. A pair's index is called its row."""

    first: Ints
    second: Ints
    count: Ints
    phi: Floats
    strength: Floats  # phi, or its absolute value if the query is `negative`
    cutoff: Floats  # the highest phi threshold that keeps the pair
    level: float  # the p-value that makes a pair significant
    focus: int | None = None

    def passing(self, phi: float) -> Ints:
        """The rows that this threshold keeps, strongest first.

        The comparison is exact: when phi is a fraction its denominator is a whole square root,
        so it equals the float of the decimal that the user typed.
        """
        return self.ranked(np.flatnonzero(self.cutoff >= phi), self.strength)

    def top_by_cutoff(self, limit: int) -> Ints:
        """The first `limit` rows to pass as the threshold falls to zero."""
        rows = np.flatnonzero(self.cutoff >= 0)
        if len(rows) > limit:
            rows = rows[self.cutoff[rows] >= np.partition(self.cutoff[rows], -limit)[-limit]]
        return self.ranked(rows, self.cutoff)[:limit]

    def ranked(self, rows: Ints, scores: Floats) -> Ints:
        """Highest score first; ties go to the focus, the higher count, then alphabetically."""
        ties = -self.count[rows] - (self.has_focus(rows).astype(np.int64) << 32)
        return rows[order_by(-scores[rows], ties, pair_keys(self.first[rows], self.second[rows]))]

    def counts(self, rows: Ints | slice) -> PairCounts:
        return PairCounts(self.first[rows], self.second[rows], self.count[rows])

    def has_focus(self, rows: Ints) -> Mask:
        """Which rows hold the focus term; with no focus, all do."""
        if self.focus is None:
            return np.ones(len(rows), bool)
        return np.asarray((self.first[rows] == self.focus) | (self.second[rows] == self.focus))


class TooManyPairsError(InputError):
    def __init__(self, min_count: int, safe_count: int) -> None:
        super().__init__(
            f"A minimum count of {min_count:,} gives more than {_MAX_PAIRS:,} pairs, which is the "
            f"limit. A minimum count of {safe_count:,} fits.",
            Fix(f"Raise the minimum count to {safe_count:,}", {"pairs.min_count": safe_count}),
        )
        self.safe_count = safe_count


def find_pairs(matrix: DocTermMatrix, query: PairQuery) -> ScoredPairs:
    """Every pair that the query asks for, whatever its phi."""
    if query.focus is None:
        return _pairs_among(matrix, np.flatnonzero(_eligible_terms(matrix, query)), query)
    direct = focus_pairs(matrix, query)
    pairs = _pairs_among(matrix, np.union1d(direct.first, direct.second), query)
    # A pair of two partners passes only while the pairs of both with the focus do.
    with_focus = np.ones(len(matrix.names))
    with_focus[direct.first + direct.second - query.focus] = direct.strength
    cutoff = np.minimum.reduce([pairs.cutoff, with_focus[pairs.first], with_focus[pairs.second]])
    return replace(pairs, cutoff=cutoff, focus=query.focus)


def focus_pairs(matrix: DocTermMatrix, query: PairQuery) -> ScoredPairs:
    """Only the pairs that hold the query's focus term."""
    assert query.focus is not None
    term, eligible = query.focus, _eligible_terms(matrix, query)
    others = np.flatnonzero(eligible & eligible[term] & (np.arange(len(eligible)) != term))
    shared = doc_term.shared_documents(matrix, term)[others]
    counts = PairCounts(np.minimum(others, term), np.maximum(others, term), shared)
    return _scored(matrix, _frequent(matrix, query)(counts), query)


def significant_only(
    pairs: ScoredPairs, matrix: DocTermMatrix, without_copies: DocTermMatrix
) -> ScoredPairs:
    """The pairs that are significant both in `matrix` and `without_copies`.

    With a focus, a pair of two partners stays only if the pairs of both with the focus do.
    """
    rows = np.flatnonzero(is_significant(matrix, pairs.counts(slice(None)), pairs.level))
    if without_copies.total < matrix.total:
        first, second, _ = pairs.counts(rows)
        both = band_counts(without_copies, np.column_stack([first, second])).sum(axis=1)
        rows = rows[is_significant(without_copies, PairCounts(first, second, both), pairs.level)]
    ends = np.stack([pairs.first[rows], pairs.second[rows]])
    rows = rows[np.isin(ends, ends[:, pairs.has_focus(rows)]).all(axis=0)]
    return _select(pairs, rows)


def without_pairs(pairs: ScoredPairs, left_out: Sequence[tuple[int, int]]) -> ScoredPairs:
    """Without these pairs of terms, each of which has its lower id first."""
    if not left_out:
        return pairs
    is_left_out = np.isin(pair_keys(pairs.first, pairs.second), pair_keys(*np.array(left_out).T))
    return _select(pairs, np.flatnonzero(~is_left_out))


def _select(pairs: ScoredPairs, rows: Ints) -> ScoredPairs:
    phi, strength, cutoff = pairs.phi[rows], pairs.strength[rows], pairs.cutoff[rows]
    return ScoredPairs(*pairs.counts(rows), phi, strength, cutoff, pairs.level, pairs.focus)


def pair_measures(matrix: DocTermMatrix, pairs: ScoredPairs, rows: Ints) -> LazyTable:
    """A table of these rows: the two terms, their counts and their measures."""

    def margins(rows: Ints) -> tuple[Ints, Ints, Ints]:
        frequency = matrix.frequency
        return pairs.count[rows], frequency[pairs.first[rows]], frequency[pairs.second[rows]]

    def adjusted_lift(rows: Ints) -> Floats:
        left, right = (matrix.band_frequency(side[rows]) for side in (pairs.first, pairs.second))
        return formulas.adjusted_lift(pairs.count[rows], left, right, matrix.band_sizes)

    columns: dict[str, Column] = {
        "item1": name_column(matrix.names, pairs.first),
        "item2": name_column(matrix.names, pairs.second),
        "count": pairs.count,
        "count1": lambda rows: matrix.frequency[pairs.first[rows]],
        "count2": lambda rows: matrix.frequency[pairs.second[rows]],
        "phi": pairs.phi,
        "jaccard": lambda rows: formulas.jaccard(*margins(rows)),
        "lift": lambda rows: formulas.lift(*margins(rows), matrix.total),
        "adjusted_lift": lambda rows: map_rows("Adjusting lift", adjusted_lift, rows),
        "significant": lambda rows: is_significant(matrix, pairs.counts(rows), pairs.level),
    }
    return LazyTable(columns, rows)


def partner_measures(matrix: DocTermMatrix, pairs: ScoredPairs, term: int) -> LazyTable:
    """A table of the other terms in these pairs with `term`, strongest first."""
    others = np.where(pairs.first == term, pairs.second, pairs.first)
    table = pair_measures(matrix, pairs, pairs.passing(-1)).with_columns(
        {"term": name_column(matrix.names, others), "documents": matrix.frequency[others]}
    )
    measures = "phi", "jaccard", "lift", "adjusted_lift", "significant"
    return table.select("term", "count", "documents", *measures)


def phi_matrix(matrix: DocTermMatrix, terms: Ints) -> tuple[Floats, Ints]:
    """Two square matrices over a few terms: phi, and the number of shared documents."""
    counts, frequency = doc_term.cooccurrences(matrix, terms), matrix.frequency[terms]
    return formulas.phi(counts, frequency[:, None], frequency, matrix.total), counts


def qualifying_counts(frequency: Ints, total: int, pairs: PairCounts, query: PairQuery) -> Ints:
    """What must reach `min_count`: the count or, with `negative`, the expected count if higher."""
    if not query.negative:
        return pairs.both
    expected = frequency[pairs.first] * frequency[pairs.second] // total
    return np.asarray(np.maximum(pairs.both, expected))


def _eligible_terms(matrix: DocTermMatrix, query: PairQuery) -> Mask:
    eligible = (matrix.frequency >= query.min_count) & (matrix.frequency < matrix.total)
    eligible[list(query.without)] = False
    return eligible


def _pairs_among(matrix: DocTermMatrix, terms: Ints, query: PairQuery) -> ScoredPairs:
    blocks: Iterable[PairCounts]
    if query.negative or query.min_count == 0:
        blocks = _blocks_with_zero_counts(matrix, terms, query)
    else:
        blocks = pair_blocks(matrix, query.min_count, terms, limit=_MAX_PAIRS)
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        size += len(block.both)
        if size > _MAX_PAIRS:
            safe_terms = int((2 * _MAX_PAIRS) ** 0.5)  # so few cannot make too many pairs
            safe_count = int(np.sort(matrix.frequency[terms])[-safe_terms - 1]) + 1
            raise TooManyPairsError(query.min_count, safe_count)
    return _scored(matrix, PairCounts.concatenate(kept), query)


def _blocks_with_zero_counts(
    matrix: DocTermMatrix, terms: Ints, query: PairQuery
) -> Iterator[PairCounts]:
    """The frequent pairs, then those that share no document but are expected in `min_count`."""
    keys = [np.array([np.iinfo(np.int64).max])]  # above every key, so that a search ends in range
    for block in pair_blocks(matrix, 1, terms, _frequent(matrix, query), _MAX_PAIRS):
        keys.append(pair_keys(block.first, block.second))
        yield block
    seen = np.sort(np.concatenate(keys))
    terms = terms[np.argsort(-matrix.frequency[terms], kind="stable")].astype(np.int32)
    frequency = matrix.frequency[terms]
    ends = np.searchsorted(-frequency, -query.min_count * matrix.total // frequency, side="right")
    for index in np.flatnonzero(ends > np.arange(len(terms)) + 1):
        report("Finding pairs that never meet")
        others = terms[index + 1 : ends[index]]
        first, second = np.minimum(others, terms[index]), np.maximum(others, terms[index])
        candidates = pair_keys(first, second)
        unseen = seen[np.searchsorted(seen, candidates)] != candidates
        yield PairCounts(first[unseen], second[unseen], np.zeros(unseen.sum(), np.int32))


def _frequent(matrix: DocTermMatrix, query: PairQuery) -> Callable[[PairCounts], PairCounts]:
    """A filter for the pairs that reach the minimum count."""
    frequency, total = matrix.frequency, matrix.total

    def frequent(pairs: PairCounts) -> PairCounts:
        kept = qualifying_counts(frequency, total, pairs, query) >= query.min_count
        return PairCounts(*(column[kept] for column in pairs))

    return frequent


def _scored(matrix: DocTermMatrix, pairs: PairCounts, query: PairQuery) -> ScoredPairs:
    frequency = matrix.frequency
    phi = formulas.phi(pairs.both, frequency[pairs.first], frequency[pairs.second], matrix.total)
    strength = np.abs(phi) if query.negative else phi
    return ScoredPairs(*pairs, phi, strength, strength, corrected_level(matrix, query.min_count))
