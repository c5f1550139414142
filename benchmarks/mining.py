"""From a matrix of documents by frequent items to every frequent itemset and its count."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pyarrow as pa
from scipy.io import mmwrite
from scipy.sparse import csr_array, load_npz, save_npz

from benchmarks import inputs, peers, tables
from benchmarks.cases import Case, Cases
from benchmarks.racing import US, Answer, Entrant, Result, Run, race, timed
from wordbasket.analytics.matrix.counts import Counts, TermCounts, add_counts
from wordbasket.analytics.matrix.doc_term import doc_term_matrix
from wordbasket.analytics.mining.itemsets import FrequentItemsets
from wordbasket.analytics.mining.job import MiningJob
from wordbasket.analytics.mining.mine import Algorithm, mine
from wordbasket.analytics.mining.support import min_count_for
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.views.words import term_matrix

_APRIORI_SUPPORT = 0.001
_ANY_LENGTH = 30


def apriori(cases: Cases, turns: int, scratch: Path) -> None:
    """Against the library that it is built on."""
    case = cases.text._replace(support=max(_APRIORI_SUPPORT, cases.text.support))
    tables.heading("Itemsets with `apriori`", *tables.COMPARISON)
    _race(case, "apriori", ["mlxtend"], turns, scratch)


def eclat(cases: Cases, turns: int, scratch: Path) -> None:
    """mlxtend would take minutes at these depths."""
    rivals = [name for name in peers.installed() if name != "mlxtend"] + ["arules"] * peers.has_r()
    tables.heading("Itemsets with `eclat`", *tables.COMPARISON)
    races = [_race(case, "eclat", rivals, turns, scratch) for case in cases.deep]
    if rivals:
        leads = [tables.lead(results) for results in races]
        mean, lowest = geometric_mean(leads), min(leads)
        print(f"\nAgainst the fastest peer: geometric mean {mean:.1f}x, least {lowest:.1f}x.")


def _race(
    case: Case, algorithm: Algorithm, rivals: Iterable[str], turns: int, scratch: Path
) -> dict[str, Result]:
    found, path = term_matrix(inputs.plain(case)), scratch / "matrix.npz"
    min_count = min_count_for(case.support, found.total)
    matrix = found.rows(np.flatnonzero(found.frequency >= min_count)).whole.T.tocsr()
    save_npz(path, matrix, compressed=False)
    mmwrite(for_r := path.with_suffix(".mtx"), matrix, field="pattern", symmetry="general")
    entrants: dict[str, Entrant] = {US: partial(_ours, path, min_count, algorithm)}
    for name in rivals:
        in_r = partial(peers.in_r, "itemsets", for_r, min_count)
        entrants[name] = in_r if name == "arules" else partial(_theirs, path, min_count, name)
    results = race(entrants, turns)
    sets = int(results[US].answer[0])
    tables.compare(f"{case.name} at {case.support:g}: {sets:,} sets", results)
    return results


def _ours(path: Path, min_count: int, algorithm: Algorithm) -> Run:
    """Counting the items and indexing the matrix by item are on the clock."""
    matrix = csr_array(load_npz(path))
    names, job = pa.array(np.arange(matrix.shape[1])), MiningJob(min_count, _ANY_LENGTH)
    shards = Shards.of(Counts(np.arange(len(names)), matrix), matrix.shape[0])

    def work() -> FrequentItemsets | None:
        counts = add_counts(shards, 0, matrix.shape[0])[1]
        return mine(doc_term_matrix(TermCounts(**vars(counts), names=names)), job, algorithm)

    return timed(work, _digest)


def _theirs(path: Path, min_count: int, name: str) -> Run:
    import_module(peers.PEERS[name].module)
    return peers.PEERS[name].itemsets(csr_array(load_npz(path)), min_count)


def _digest(found: FrequentItemsets | None) -> Answer:
    if found is None:
        raise SystemExit("There are more itemsets than the limit. Give a higher --support.")
    return peers.itemset_answer(found.counts, found.lengths)
