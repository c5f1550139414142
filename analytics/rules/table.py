"""The columns of a table of rules."""

from functools import partial

import numpy as np
import pyarrow as pa

from wordbasket.analytics import measures
from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.rules.filters import Sieve
from wordbasket.analytics.rules.marks import VERDICTS
from wordbasket.analytics.rules.ruleset import Measure
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn

_MARKS = pa.array([None, *VERDICTS[1:]])


def listing(sieve: Sieve, rows: Ints) -> LazyTable:
    rules, scores, verdicts = sieve.rules, sieve.scores, sieve.verdicts
    least = sieve.thresholds.count

    def measured(measure: Measure) -> Column:
        return partial(rules.measured, measure)

    reverse = measured(lambda both, _left, right, _total: measures.ratio(both, right))
    columns: dict[str, Column] = {
        "antecedent": TermColumn(rules.sets.vocabulary, rules.sides.left),
        "consequent": TermColumn(rules.sets.vocabulary, rules.sides.right),
        "count": lambda rows: rules.both[rows].astype(np.int64),
        "support": lambda rows: measures.ratio(rules.both[rows], rules.matrix.total),
        "confidence": rules.confidence,
        **({"reverse_confidence": reverse} if sieve.settings.fold else {}),
        "coverage": measured(lambda _both, left, _right, total: measures.ratio(left, total)),
        "lift": rules.lift,
        "adjusted_lift": scores.adjusted_lift,
        "leverage": measured(measures.leverage),
        "conviction": measured(measures.conviction),
        "phi": measured(measures.phi),
        "g2": measured(measures.g2),
        "p_value": scores.p_value,
        "significant": lambda rows: scores.significant(rows, np.minimum(least, rules.both[rows])),
        "redundant": lambda rows: rules.sides.gain[rows] <= 0,
        "length": lambda rows: rules.length[rows].astype(np.int64),
        "mark": lambda rows: _MARKS.take(verdicts[rows]),
    }
    return LazyTable(columns, rows)
