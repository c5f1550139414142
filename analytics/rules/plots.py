"""What the plots of rules draw: parts of a table, and the curves above the sliders."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.mining.support import min_count_for
from wordbasket.analytics.rules.filters import CONFIDENCE, SIGNIFICANT, SUPPORT, Selection
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, join_sides

_POSITIONS = 41


class Curve(NamedTuple):
    """How many rules would be shown at each position of a slider; NaN where it is unknown."""

    positions: Floats
    rules: Floats


class RuleGrid(NamedTuple):
    """Rules laid out by their two sides."""

    antecedents: list[str]
    consequents: list[str]
    places: Ints  # antecedents by consequents: each cell's place in `rules`, or -1
    values: Floats  # the measure in each cell, or NaN
    rules: LazyTable


def scatter_sample(rules: LazyTable, limit: int = 3000) -> LazyTable:
    """At most `limit` rules: the first ones, the extremes of each axis, and an even spread."""
    if len(rules) <= limit:
        return rules
    extremes = limit // 10
    chosen = np.zeros(len(rules), bool)
    chosen[:extremes] = True
    for name in ("support", "confidence", "lift"):
        chosen[np.argpartition(-rules.values(name), extremes)[:extremes]] = True
    others = np.flatnonzero(~chosen)
    chosen[others[np.linspace(0, len(others) - 1, limit - chosen.sum()).astype(int)]] = True
    return rules[chosen]


def rule_grid(
    rules: LazyTable, measure: str = "lift", rows: int = 25, columns: int = 15
) -> RuleGrid:
    """A grid of the table's first consequents, by the first antecedents that they have."""
    rules, _, _ = _leading(rules, "consequent", columns)
    rules, antecedents, down = _leading(rules, "antecedent", rows)
    rules, consequents, across = _leading(rules, "consequent", columns)
    places = np.full((len(antecedents), len(consequents)), -1)
    places[down, across] = np.arange(len(rules))
    values = np.append(rules.values(measure), np.nan)[places]
    return RuleGrid(antecedents, consequents, places, values, rules)


def quartile_tops(rules: LazyTable, each: int = 5) -> LazyTable:
    """The highest lifts from each quarter of the rules with lift above 1, highest first."""
    lifted = rules[rules.values("lift") > 1].sorted("lift", descending=True)
    quarters = np.array_split(np.arange(len(lifted)), 4)
    return lifted[np.concatenate([quarter[:each] for quarter in quarters])]


def support_curve(selection: Selection, low: float, high: float, mined_count: int) -> Curve:
    """The curve over logarithmically spaced supports; unknown below `mined_count` documents."""
    positions = np.geomspace(low, high, _POSITIONS)
    min_counts = np.array([min_count_for(each, selection.rules.matrix.total) for each in positions])
    rows = np.flatnonzero(selection.passing(ignoring=[SUPPORT, SIGNIFICANT]))
    counts = selection.rules.count[rows]
    shown = _at_least(counts, min_counts)
    if selection.settings.significant:  # a lower support searches more, and so asks for more
        first = selection.statistics.first_significant(rows, min_counts)
        not_yet = np.minimum(first, min_counts.searchsorted(counts, side="right"))
        shown -= _at_least(not_yet, np.arange(1, _POSITIONS + 1))
    return Curve(positions, np.where(min_counts >= mined_count, shown, np.nan))


def confidence_curve(selection: Selection) -> Curve:
    """The curve over confidences from 0 to 1."""
    positions = np.arange(_POSITIONS) / (_POSITIONS - 1)
    confidences = selection.rules.confidence.compress(selection.passing(ignoring=[CONFIDENCE]))
    return Curve(positions, _at_least(confidences, positions).astype(float))


def _at_least(values: Ints | Floats, thresholds: Ints | Floats) -> Ints:
    """How many of the values reach each threshold."""
    return len(values) - np.sort(values).searchsorted(thresholds.astype(values.dtype))


def _leading(rules: LazyTable, side: str, limit: int) -> tuple[LazyTable, list[str], Ints]:
    """The rules with one of the first `limit` values of a side, those values, and their codes."""
    column = rules.columns[side]
    assert isinstance(column, TermColumn)
    codes, entries = pd.factorize(column.at(rules.rows))
    kept = codes < limit
    return (
        rules[kept],
        join_sides(column.vocabulary.decode(entries[:limit])).to_pylist(),
        codes[kept],
    )
