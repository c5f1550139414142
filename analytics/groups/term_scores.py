"""Score each group's terms by tf-idf, as tidytext defines it, and by keyness."""

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask, offsets_of, row_numbers, stable_order
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.counts import GroupCounts
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column, order_within_groups

_MAX_KEYNESS_ROWS = 20_000_000


def tfidf(grouped: GroupCounts) -> RankedTable:
    """Each group's terms, highest score first. Terms that score zero follow, commonest first."""
    counts, sizes, names = grouped.counts, grouped.sizes, grouped.groups
    groups_with_term = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log(max(counts.shape[0], 1) / np.maximum(groups_with_term, 1))
    scores = idf[counts.indices]
    scores *= counts.data
    scores[scores == 0] = -1 / counts.data[scores == 0]
    offsets = counts.indptr.astype(np.int64)
    order = order_within_groups(scores, offsets)
    group, term, count = row_numbers(offsets), counts.indices[order], counts.data[order]
    columns: dict[str, Column] = {
        "group": name_column(names, group) if names else lambda rows: group[rows] + 1,
        "term": TermColumn(grouped.terms, term),
        "count": count,
        "tf": lambda rows: count[rows] / sizes[group[rows]],
        "idf": lambda rows: idf[term[rows]],
        "tf_idf": lambda rows: count[rows] / sizes[group[rows]] * idf[term[rows]],
        "rank": lambda rows: rows - offsets[group[rows]] + 1,
    }
    return RankedTable(LazyTable(columns, np.arange(len(term))), offsets)


def keyness(
    grouped: GroupCounts, targets: Ints, reference: int | None, visible: Mask, top: int | None
) -> RankedTable:
    """Each target group's `visible` terms by falling G², against the `reference` or the rest.

    Terms that only the other side uses are included. `top` limits the rows of each target.
    """
    counts, sizes, against_rest = grouped.counts, grouped.sizes, reference is None
    totals: Ints = np.asarray((counts if reference is None else counts[[reference]]).sum(axis=0))
    compared = np.flatnonzero((totals > 0) & visible)
    if (size := len(targets) * min(len(compared), top or len(compared))) > _MAX_KEYNESS_ROWS:
        raise InputError(
            f"These groups and terms make {size:,} rows, and the limit is {_MAX_KEYNESS_ROWS:,}. "
            "Choose one target group, or set top to list fewer terms for each.",
            Fix("List the top 20 of each group", {"scoring.top": 20}),
        )
    rarest_first = compared[stable_order(totals[compared])]
    other_sizes = sizes.sum() - sizes if against_rest else np.full(len(sizes), sizes[reference])

    def other_count(count: Ints, terms: Ints) -> Ints:
        return totals[terms] - count if against_rest else totals[terms]

    def g2(count: Ints, terms: Ints, groups: Ints) -> Floats:
        both_sides = count + other_count(count, terms)
        return formulas.g2(count, sizes[groups], both_sides, sizes[groups] + other_sizes[groups])

    parts = []
    for done, target in enumerate(targets):
        report("Comparing groups", done / len(targets))
        terms, count = _candidates(grouped, target, visible, rarest_first, top)
        order = stable_order(-g2(count, terms, target))[:top]
        parts.append(np.stack([terms[order], count[order]]).astype(np.int32))
    offsets = offsets_of(np.array([part.shape[1] for part in parts]))
    term, count = np.hstack(parts)
    parts.clear()
    group = np.repeat(targets.astype(np.int32), np.diff(offsets))

    def rate(rows: Ints) -> Floats:
        return formulas.ratio(count[rows], sizes[group[rows]])

    def other_rate(rows: Ints) -> Floats:
        return formulas.ratio(other_count(count[rows], term[rows]), other_sizes[group[rows]])

    def log_ratio(rows: Ints) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log2(formulas.ratio(rate(rows), other_rate(rows)))

    columns: dict[str, Column] = {
        "group": name_column(grouped.groups or (), group),
        "term": TermColumn(grouped.terms, term),
        "count": count,
        "other_count": lambda rows: other_count(count[rows], term[rows]),
        "rate": rate,
        "other_rate": other_rate,
        "g2": lambda rows: g2(count[rows], term[rows], group[rows]),
        "log_ratio": log_ratio,
    }
    return RankedTable(LazyTable(columns, np.arange(len(term))), offsets)


def _candidates(
    grouped: GroupCounts, group: int, visible: Mask, rarest_first: Ints, top: int | None
) -> tuple[Ints, Ints]:
    """The terms that can reach the top, and their counts. Of unused terms, rare ones rank first."""
    row = slice(*grouped.counts.indptr[group : group + 2])
    used, uses = grouped.counts.indices[row], grouped.counts.data[row]
    wanted = np.zeros(len(visible), bool)
    wanted[rarest_first[: None if top is None else top + len(used)]] = True
    wanted[used] = visible[used]
    terms = np.flatnonzero(wanted)
    count = np.zeros(len(terms), np.int64)
    count[np.searchsorted(terms, used[visible[used]])] = uses[visible[used]]
    return terms, count
