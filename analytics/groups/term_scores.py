"""Score each group's terms by tf-idf, as tidytext defines it, and by keyness."""

from collections.abc import Callable

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask, offsets_of, row_numbers, stable_order
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.comparison import Comparison
from wordbasket.analytics.groups.counts import GroupCounts
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Cells, Column, LazyTable, TermColumn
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


def keyness(comparison: Comparison, targets: Ints, visible: Mask, top: int | None) -> RankedTable:
    """Each target group's `visible` terms by falling G².

    Terms that only the other side uses are included. `top` limits the rows of each target.
    """
    compared = np.flatnonzero((comparison.totals > 0) & visible)
    if (size := len(targets) * min(len(compared), top or len(compared))) > _MAX_KEYNESS_ROWS:
        raise InputError(
            f"These groups and terms make {size:,} rows, and the limit is {_MAX_KEYNESS_ROWS:,}. "
            "Choose one target group, or set top to list fewer terms for each.",
            Fix("List the top 20 of each group", {"scoring.top": 20}),
        )
    rarest_first = compared[stable_order(comparison.totals[compared])]
    parts = []
    for done, target in enumerate(targets):
        report("Comparing groups", done / len(targets))
        terms, count = _candidates(comparison.spread.grouped, target, visible, rarest_first, top)
        order = stable_order(-comparison.g2(target, terms, count))[:top]
        parts.append(np.stack([terms[order], count[order]]).astype(np.int32))
    offsets = offsets_of(np.array([part.shape[1] for part in parts]))
    term, count = np.hstack(parts)
    parts.clear()
    group = np.repeat(targets.astype(np.int32), np.diff(offsets))
    return RankedTable(_keyness_table(comparison, group, term, count), offsets)


def key_terms(comparison: Comparison, targets: Ints, visible: Mask) -> RankedTable:
    """The rows of `keyness` whose term the group overuses significantly. `targets` must rise."""
    report("Comparing groups")
    counts = comparison.spread.grouped.counts
    cells = comparison.spread.groups, counts.indices, counts.data
    used = _keyness_table(comparison, *cells)[np.isin(cells[0], targets) & visible[counts.indices]]
    overused = used[used.values("g2") > 0]
    key = overused[overused.values("significant")]
    offsets = offsets_of(np.bincount(cells[0][key.rows], minlength=counts.shape[0])[targets])
    order = key.rows[order_within_groups(key.values("g2"), offsets)]
    return RankedTable(_keyness_table(comparison, *(each[order] for each in cells)), offsets)


def _keyness_table(comparison: Comparison, group: Ints, term: Ints, count: Ints) -> LazyTable:
    def column(measure: Callable[[Ints, Ints, Ints], Cells]) -> Column:
        return lambda rows: measure(group[rows], term[rows], count[rows])

    grouped = comparison.spread.grouped
    columns: dict[str, Column] = {
        "group": name_column(grouped.groups or (), group),
        "term": TermColumn(grouped.terms, term),
        "count": count,
        "other_count": column(comparison.other_count),
        "rate": column(comparison.rate),
        "other_rate": column(comparison.other_rate),
        "g2": column(comparison.g2),
        "log_ratio": column(comparison.log_ratio),
        "documents": column(comparison.documents),
        "mostly_one_row": column(comparison.mostly_one_row),
        "significant": column(comparison.significant),
    }
    return LazyTable(columns, np.arange(len(term)))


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
