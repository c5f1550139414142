"""The table of frequent itemsets."""

import numpy as np

from wordbasket.analytics.arrays import stable_order
from wordbasket.analytics.measures import ratio
from wordbasket.analytics.mining.itemsets import Miner
from wordbasket.analytics.mining.partitions import Job
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn, Vocabulary
from wordbasket.study import Study, view
from wordbasket.views.matrix import ITEMS, item_matrix
from wordbasket.views.mining import Plan, attempt, exact_plan, floor_plan, mined


@view(*ITEMS, "mining", "itemsets", "rules.consequent_length")
def itemset_table(study: Study) -> LazyTable:
    """The frequent sets of terms, commonest first: items, count, support, length, closed, maximal.

    With `ahead`, they are filtered from what the rules' sliders have mined, where that serves.
    """
    job, algorithm = exact_plan(study)
    plan = floor_plan(study) if study.mines_ahead and not study.settings.outcome.outcome else None
    if plan is None or attempt(study, plan) is None:
        plan = Plan(Job(job.least, job.max_length), algorithm)
    terms_only = study.changed({"outcome.outcome": None, "outcome.outcome_cuts": ()})
    found, every = mined(terms_only, plan), _every(terms_only, plan)
    table = every.with_columns({"maximal": lambda rows: found.superset_counts[rows] < job.least})
    table = table[: np.count_nonzero(found.counts >= job.least)]
    kind = study.settings.itemsets.kind
    return table if kind == "all" else table[table.values(kind)]


def miner(study: Study) -> Miner:
    """The miner that ran. Only Eclat takes on a job that is too large for rules."""
    plan = floor_plan(study) if study.mines_ahead else exact_plan(study)
    if plan.algorithm in ("apriori", "eclat"):
        return plan.algorithm
    found = attempt(study, plan)
    return "eclat" if found is None else found.miner


@view(*ITEMS)
def _every(study: Study, plan: Plan) -> LazyTable:
    found, matrix = mined(study, plan), item_matrix(study)
    columns: dict[str, Column] = {
        "items": TermColumn(Vocabulary(matrix.names, found.ids)),
        "count": lambda rows: found.counts[rows].astype(np.int64),
        "support": lambda rows: ratio(found.counts[rows], matrix.total),
        "length": lambda rows: found.lengths[rows].astype(np.int64),
        "closed": lambda rows: found.superset_counts[rows] < found.counts[rows],
    }
    return LazyTable(columns, stable_order(-found.counts))
