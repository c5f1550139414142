"""Every marked rule, measured under its own outcome, whatever hides it from the table."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.rules import Mark
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import listed
from wordbasket.study import Study, view
from wordbasket.views.data import nouns
from wordbasket.views.explain import explain, failed_column_filters
from wordbasket.views.marks import current_marks, has_outcome_value, outcome_of, with_outcome
from wordbasket.views.matrix import counts_themes, item_matrix
from wordbasket.views.rules import RULES


class MarkedRule(NamedTuple):
    mark: Mark
    study: Study  # with the mark's outcome
    measures: dict[str, Any]  # none if it cannot be measured
    reasons: list[str]  # why it cannot be measured, or else why the rule table lacks it


def marked_rules(study: Study) -> list[MarkedRule]:
    """A `MarkedRule` for each mark, by verdict."""
    marks = sorted(current_marks(study), key=lambda mark: mark.verdict)
    return [_measured(study, mark) for mark in marks]


@view(*RULES, "columns")
def mark_table(study: Study) -> LazyTable:
    """A row for each mark: antecedent, consequent, mark, count, confidence, lift, note, status."""
    rules, side = marked_rules(study), pa.list_(pa.string())

    def measure(name: str, missing: float) -> list[float]:
        return [rule.measures.get(name, missing) for rule in rules]

    statuses = [" ".join(rule.reasons) or "In the table." for rule in rules]
    return LazyTable.of(
        {
            "antecedent": pa.array([rule.mark.antecedent for rule in rules], side),
            "consequent": pa.array([rule.mark.consequent for rule in rules], side),
            "mark": pa.array([rule.mark.verdict for rule in rules], pa.string()),
            "count": np.array(measure("count", 0), np.int64),
            "confidence": np.array(measure("confidence", np.nan), float),
            "lift": np.array(measure("lift", np.nan), float),
            "note": pa.array([rule.mark.note for rule in rules], pa.string()),
            "status": pa.array(statuses, pa.string()),
        }
    )


def _measured(study: Study, mark: Mark) -> MarkedRule:
    outcome = outcome_of(study, mark.consequent)
    own = with_outcome(study, outcome)
    if mark.of_themes != counts_themes(study):
        items = "themes" if mark.of_themes else nouns(study).words
        return MarkedRule(mark, own, {}, [f"It was marked among the rules of {items}."])
    if both := set(mark.antecedent) & set(mark.consequent):
        return MarkedRule(mark, own, {}, [f'Its two sides were merged into "{min(both)}".'])
    try:
        item_matrix(own)  # says so, if the file lacks the outcome's column
        if outcome.outcome and not has_outcome_value(own, *mark.consequent):
            raise InputError(
                f'The {nouns(study).documents} in use now lack this value of "{outcome.outcome}".'
            )
        rule = explain(own, mark.antecedent, mark.consequent)
    except InputError as error:
        return MarkedRule(mark, own, {}, [str(error)])
    obstacles = [*rule.obstacles, *(failed_column_filters(own, rule.row) if rule.row else ())]
    reasons = [each.message for each in obstacles]
    if rule.measures.get("count") and outcome != study.settings.outcome:
        cuts = f", cut at {listed(outcome.outcome_cuts)}" if outcome.outcome_cuts else ""
        needed = f"the outcome {outcome.outcome}{cuts}" if outcome.outcome else "no outcome"
        reasons = [f"It was marked with {needed}."]
    return MarkedRule(mark, own, rule.measures, reasons)
