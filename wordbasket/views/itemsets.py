"""The table of frequent itemsets."""

import numpy as np

from wordbasket.analytics.arrays import stable_order
from wordbasket.analytics.listing import Column, Listing, Phrasebook, Spelled
from wordbasket.analytics.measures import ratio
from wordbasket.analytics.mining.itemsets import Miner
from wordbasket.analytics.mining.partitions import Job
from wordbasket.study import Study, view
from wordbasket.views.counts import ITEMS, items
from wordbasket.views.mining import Plan, attempt, exact_plan, floor_plan, mined


@view(*ITEMS, "mining", "itemsets", "rules.consequent_length")
def itemset_table(study: Study, *, ahead: bool = False) -> Listing:
    """The frequent sets of terms, commonest first: items, count, support, length, closed, maximal.

    With `ahead`, they are filtered from what the rules' sliders have mined, where that serves.
    """
    job, algorithm = exact_plan(study)
    plan = floor_plan(study) if ahead and not study.settings.outcome.outcome else None
    if plan is None or attempt(study, plan) is None:
        plan = Plan(Job(job.least, job.max_length), algorithm)
    terms_only = study.changed({"outcome.outcome": None, "outcome.outcome_cuts": ()})
    found, every = mined(terms_only, plan), _every(terms_only, plan)
    table = every.adding({"maximal": lambda rows: found.superset_counts[rows] < job.least})
    table = table[: np.count_nonzero(found.counts >= job.least)]
    kind = study.settings.itemsets.kind
    return table if kind == "all" else table[table.values(kind)]


def miner(study: Study, *, ahead: bool = False) -> Miner:
    """The miner that ran. Only Eclat takes on a job that is too large for rules."""
    plan = floor_plan(study) if ahead else exact_plan(study)
    if plan.algorithm in ("apriori", "eclat"):
        return plan.algorithm
    found = attempt(study, plan)
    return "eclat" if found is None else found.miner


@view(*ITEMS)
def _every(study: Study, plan: Plan) -> Listing:
    found, presence = mined(study, plan), items(study)
    columns: dict[str, Column] = {
        "items": Spelled(Phrasebook(presence.names, found.ids)),
        "count": lambda rows: found.counts[rows].astype(np.int64),
        "support": lambda rows: ratio(found.counts[rows], presence.total),
        "length": lambda rows: found.lengths[rows].astype(np.int64),
        "closed": lambda rows: found.superset_counts[rows] < found.counts[rows],
    }
    return Listing(columns, stable_order(-found.counts))
