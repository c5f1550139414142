"""The parts of a table of rules that the plots draw. Compare lengths to say how much is shown."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, join_sides


class Matrix(NamedTuple):
    antecedents: list[str]
    consequents: list[str]
    places: Ints  # antecedents by consequents: each cell's place in `rules`, or -1
    values: Floats  # the measure in each cell, or NaN
    rules: LazyTable


def scatter(rules: LazyTable, most: int = 3000) -> LazyTable:
    """At most `most` rules: the first ones, the extremes of each axis, and an even spread."""
    if len(rules) <= most:
        return rules
    edge = most // 10
    chosen = np.zeros(len(rules), bool)
    chosen[:edge] = True
    for name in ("support", "confidence", "lift"):
        chosen[np.argpartition(-rules.values(name), edge)[:edge]] = True
    others = np.flatnonzero(~chosen)
    chosen[others[np.linspace(0, len(others) - 1, most - chosen.sum()).astype(int)]] = True
    return rules[chosen]


def matrix(rules: LazyTable, measure: str = "lift", rows: int = 25, columns: int = 15) -> Matrix:
    """The first consequents, the first antecedents of those, and every rule between them."""
    rules, _, _ = _leading(rules, "consequent", columns)
    rules, antecedents, down = _leading(rules, "antecedent", rows)
    rules, consequents, across = _leading(rules, "consequent", columns)
    places = np.full((len(antecedents), len(consequents)), -1)
    places[down, across] = np.arange(len(rules))
    values = np.append(rules.values(measure), np.nan)[places]
    return Matrix(antecedents, consequents, places, values, rules)


def quartile_tops(rules: LazyTable, each: int = 5) -> LazyTable:
    """The highest lifts from each quarter of the rules with lift above 1, highest first."""
    lifted = rules[rules.values("lift") > 1].sorted("lift", descending=True)
    quarters = np.array_split(np.arange(len(lifted)), 4)
    return lifted[np.concatenate([quarter[:each] for quarter in quarters])]


def _leading(rules: LazyTable, side: str, most: int) -> tuple[LazyTable, list[str], Ints]:
    """The rules with one of the first `most` values of a side, those values, and each rule's."""
    column = rules.columns[side]
    assert isinstance(column, TermColumn)
    codes, entries = pd.factorize(column.at(rules.rows))
    kept = codes < most
    return (
        rules[kept],
        join_sides(column.vocabulary.decode(entries[:most])).to_pylist(),
        codes[kept],
    )
