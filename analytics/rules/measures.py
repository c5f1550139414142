"""The registry of rule measures.

The table, its column chooser, the evidence panel, the exports and the API's help all read it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.rules.marks import VERDICTS
from wordbasket.analytics.settings.output import ShownAs
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn

if TYPE_CHECKING:
    from wordbasket.analytics.rules.filters import Selection

_MARKS = pa.array([None, *VERDICTS[1:]])


class Measure(NamedTuple):
    """One column of the rule table."""

    label: str
    explanation: str  # one sentence, as a template for `Nouns.fill`
    column: Callable[["Selection"], Column | None]  # None leaves the column out
    shown_as: ShownAs = "number"
    shown_by: str = ""  # a setting that puts it on screen; the column chooser offers the others


def from_counts(
    formula: Callable[[Floats, Floats, Floats, float], Floats],
) -> Callable[["Selection"], Column]:
    """The column of a formula of the documents with both sides, the left, the right, and N.

    The counts come as floats, whose products cannot overflow.
    """

    def of_floats(both: Ints, left: Ints, right: Ints, total: int) -> Floats:
        return formula(both.astype(float), left.astype(float), right.astype(float), float(total))

    return lambda selection: lambda rows: selection.rules.compute(of_floats, rows)


def _reverse_confidence(selection: "Selection") -> Column | None:
    column = from_counts(lambda both, _left, right, _total: formulas.ratio(both, right))
    return column(selection) if selection.settings.fold else None


MEASURES = {
    "count": Measure(
        "Count",
        "The number of {documents} that hold all the {words}.",
        lambda selection: lambda rows: selection.rules.count[rows].astype(np.int64),
    ),
    "support": Measure(
        "Support",
        "The share of all {documents} that hold all the {words}.",
        from_counts(lambda both, _left, _right, total: formulas.ratio(both, total)),
        "share",
    ),
    "confidence": Measure(
        "Confidence",
        "Of the {documents} with the left side, the share that also have the right.",
        lambda selection: selection.rules.confidence,
        "share",
    ),
    "reverse_confidence": Measure(
        "Reverse confidence",
        "Of the {documents} with the right side, the share that also have the left.",
        _reverse_confidence,
        "share",
        shown_by="rules.fold",
    ),
    "coverage": Measure(
        "Coverage",
        "The share of all {documents} that hold the left side.",
        from_counts(lambda _both, left, _right, total: formulas.ratio(left, total)),
        "share",
    ),
    "lift": Measure(
        "Lift",
        "How many times its usual rate the right side has beside the left; 1 is chance.",
        lambda selection: selection.rules.lift,
    ),
    "adjusted_lift": Measure(
        "Adjusted lift",
        "Lift among {documents} of similar length, since long ones hold more of everything.",
        lambda selection: selection.statistics.adjusted_lift,
    ),
    "leverage": Measure(
        "Leverage",
        "Support minus the support that chance alone would give.",
        from_counts(formulas.leverage),
    ),
    "conviction": Measure(
        "Conviction",
        "How many times more often the rule would fail if the sides were unrelated.",
        from_counts(formulas.conviction),
    ),
    "phi": Measure(
        "Phi",
        "The correlation of the two sides: -1 never together, 0 chance, 1 always together.",
        from_counts(formulas.phi),
    ),
    "g2": Measure(
        "Evidence (G²)",
        "How strongly the counts speak against chance; negative when rarer than expected.",
        from_counts(formulas.g2),
    ),
    "p_value": Measure(
        "p-value",
        "The chance of at least this many shared {documents} if the sides were unrelated.",
        lambda selection: selection.statistics.p_value,
        "probability",
    ),
    "significant": Measure(
        "Significant",
        "Chance and {document} length do not explain it, even with so many candidates searched.",
        lambda selection: selection.is_significant,
    ),
    "redundant": Measure(
        "Redundant",
        "A shorter rule with the same right side is at least as confident.",
        lambda selection: lambda rows: selection.rules.sides.gain[rows] <= 0,
    ),
    "length": Measure(
        "Length",
        "The number of {words}, both sides together.",
        lambda selection: lambda rows: selection.rules.length[rows].astype(np.int64),
    ),
    "mark": Measure(
        "Mark",
        "What you made of the rule.",
        lambda selection: lambda rows: _MARKS.take(selection.verdicts[rows]),
        shown_by="rules.marks",
    ),
    "mean": Measure(
        "Mean",
        "The chosen column's mean in the {documents} that hold all the {words}.",
        lambda selection: selection.means,
        shown_by="average.mean",
    ),
}


def measure_table(selection: "Selection", rows: Ints) -> LazyTable:
    """These rows of the selection's rules, with their two sides and every measure."""
    itemsets, sides = selection.rules.itemsets, selection.rules.sides
    columns: dict[str, Column] = {
        "antecedent": TermColumn(itemsets.vocabulary, sides.left),
        "consequent": TermColumn(itemsets.vocabulary, sides.right),
    }
    for name, measure in MEASURES.items():
        if (column := measure.column(selection)) is not None:
            columns[name] = column
    return LazyTable(columns, rows)
