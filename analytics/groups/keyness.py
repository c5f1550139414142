"""How much more or less one group uses each term than another group or the rest."""

import numpy as np

from wordbasket.analytics import measures
from wordbasket.analytics.arrays import Floats, Ints, Mask, offsets_of, row_numbers, stable_order
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.counts import GroupCounts
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column

MOST_ROWS = 20_000_000


def keyness(
    grouped: GroupCounts, targets: Ints, reference: int | None, shown: Mask, top: int | None
) -> RankedTable:
    """Each target's terms by falling G², with those that only the other side uses."""
    counts, sizes = grouped.counts, grouped.sizes
    rest = reference is None
    pool: Ints = np.asarray((counts if reference is None else counts[[reference]]).sum(axis=0))
    pooled = np.flatnonzero((pool > 0) & shown)
    _check_size(len(targets) * min(len(pooled), top or len(pooled)))
    rarest = pooled[stable_order(pool[pooled])]
    other_sizes = sizes.sum() - sizes if rest else np.full(len(sizes), sizes[reference])

    def others(count: Ints, terms: Ints) -> Ints:
        return pool[terms] - count if rest else pool[terms]

    def g2(count: Ints, terms: Ints, groups: Ints) -> Floats:
        size, uses = sizes[groups], count + others(count, terms)
        return measures.g2(count, size, uses, size + other_sizes[groups])

    parts = []
    for done, target in enumerate(targets):
        report("Comparing groups", done / len(targets))
        terms, count = _candidates(grouped, target, shown, rarest, top)
        order = stable_order(-g2(count, terms, target))[:top]
        parts.append(np.stack([terms[order], count[order]]).astype(np.int32))
    offsets = offsets_of(np.array([part.shape[1] for part in parts]))
    term, count = np.hstack(parts)
    group = targets.astype(np.int32)[row_numbers(offsets)]

    def rate(rows: Ints) -> Floats:
        return measures.ratio(count[rows], sizes[group[rows]])

    def other_rate(rows: Ints) -> Floats:
        return measures.ratio(others(count[rows], term[rows]), other_sizes[group[rows]])

    columns: dict[str, Column] = {
        "group": name_column(grouped.groups or (), group),
        "term": TermColumn(grouped.terms, term),
        "count": count,
        "other_count": lambda rows: others(count[rows], term[rows]),
        "rate": rate,
        "other_rate": other_rate,
        "g2": lambda rows: g2(count[rows], term[rows], group[rows]),
        "log_ratio": lambda rows: _log2(measures.ratio(rate(rows), other_rate(rows))),
    }
    return RankedTable(LazyTable(columns, np.arange(len(term))), offsets)


def _candidates(
    grouped: GroupCounts, group: int, shown: Mask, rarest: Ints, top: int | None
) -> tuple[Ints, Ints]:
    """The terms that can reach the top, and their counts. Of unused terms, rare ones rank first."""
    row = slice(*grouped.counts.indptr[group : group + 2])
    used = grouped.counts.indices[row]
    wanted = np.zeros(len(shown), bool)
    wanted[rarest[: None if top is None else top + len(used)]] = True
    wanted[used] = shown[used]
    terms = np.flatnonzero(wanted)
    count = np.zeros(len(terms), np.int64)
    count[np.searchsorted(terms, used[shown[used]])] = grouped.counts.data[row][shown[used]]
    return terms, count


def _check_size(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"These groups and terms make {rows:,} rows, and the limit is {MOST_ROWS:,}. "
            "Choose one target group, or set top to list fewer terms for each.",
            Fix("List the top 20 of each group", {"scoring.top": 20}),
        )


def _log2(ratios: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log2(ratios)
