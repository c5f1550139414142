"""The table of frequent itemsets."""

import numpy as np

from wordbasket.analytics.arrays import stable_order
from wordbasket.analytics.formulas import ratio
from wordbasket.analytics.mining.itemsets import Miner
from wordbasket.analytics.mining.job import MiningJob
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn, Vocabulary
from wordbasket.study import Study, view
from wordbasket.views.matrix import ITEMS, WITHOUT_OUTCOME, item_matrix
from wordbasket.views.mining import MINING, MiningPlan, exact_plan, mined, table_plan, try_mining


@view(*MINING, "itemsets")
def itemset_table(study: Study) -> LazyTable:
    """The frequent sets of terms, commonest first."""
    min_count, terms_only = exact_plan(study).job.min_count, _plan(study)
    itemsets = mined(*terms_only)
    table = _all_itemsets(*terms_only)[: np.count_nonzero(itemsets.counts >= min_count)]
    table = table.with_columns({"maximal": lambda rows: itemsets.superset_counts[rows] < min_count})
    kind = study.settings.itemsets.kind
    return table if kind == "all" else table[table.values(kind)]


def itemset_miner(study: Study) -> Miner:
    """The miner that found the itemsets of `itemset_table`."""
    return mined(*_plan(study)).miner


def _plan(study: Study) -> tuple[Study, MiningPlan]:
    """The study without its outcome, and a plan: the rule table's if that can be reused."""
    plan, (job, algorithm) = table_plan(study), exact_plan(study)
    if not study.mines_ahead or study.settings.outcome.outcome or try_mining(study, plan) is None:
        plan = MiningPlan(MiningJob(job.min_count, job.max_length), algorithm)
    return study.changed(WITHOUT_OUTCOME), plan


@view(*ITEMS)
def _all_itemsets(study: Study, plan: MiningPlan) -> LazyTable:
    itemsets, matrix = mined(study, plan), item_matrix(study)
    columns: dict[str, Column] = {
        "items": TermColumn(Vocabulary(matrix.names, itemsets.ids)),
        "count": lambda rows: itemsets.counts[rows].astype(np.int64),
        "support": lambda rows: ratio(itemsets.counts[rows], matrix.total),
        "length": lambda rows: itemsets.lengths[rows].astype(np.int64),
        "closed": lambda rows: itemsets.superset_counts[rows] < itemsets.counts[rows],
    }
    return LazyTable(columns, stable_order(-itemsets.counts))
