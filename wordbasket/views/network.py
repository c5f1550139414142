"""Pairs of terms, and the network that the strongest of them make."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.network import thresholds
from wordbasket.analytics.network.pairs import (
    PairQuery,
    ScoredPairs,
    find_pairs,
    focus_pairs,
    pair_measures,
    partner_measures,
    phi_matrix,
    significant_only,
    without_pairs,
)
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.study import Study, view
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.chance import chance_message, significant_share
from wordbasket.views.data import nouns, numbers
from wordbasket.views.matrix import (
    COUNTED,
    WITHOUT_OUTCOME,
    counted_matrix,
    find_counted,
    implied_pairs,
    matrix_without_copies,
)
from wordbasket.views.vocabulary import required_term

if TYPE_CHECKING:  # networkx is slow to import, and the pair table does not need it
    from wordbasket.analytics.network.graph import TermGraph

_QUERY = (*COUNTED, "pairs.min_count", "pairs.negative", "pairs.focus", "pairs.without")
_TESTED = (*_QUERY, "pairs.significant")
_PAIRS = (*COUNTED, "pairs")
_NETWORK = (*_PAIRS, "network", "columns")


class PairThresholds(NamedTuple):
    phi: float
    min_count: int
    significant: bool  # only significant pairs pass


@dataclass(frozen=True, eq=False)
class PairSummary:
    count: int
    largest_phi: float | None  # the highest threshold that leaves a pair
    positions: Floats  # along the phi slider
    counts: Ints  # the pairs that pass at each position
    message: str  # why no pair passes, or ""
    fixes: tuple[Fix, ...]


class WordNetwork(NamedTuple):
    nodes: LazyTable  # by falling degree
    edges: LazyTable  # rows of the pair table, with a `weight` from 0 to 1
    pairs: int  # that pass the thresholds and column filters. The edges are the strongest
    overall_mean: float | None  # of the `mean` column, over all documents
    base: "TermGraph"  # all that the phi slider can show, which fixes communities and layout


@view(*_PAIRS)
def pair_thresholds(study: Study) -> PairThresholds:
    """The user's thresholds, or else round ones that give a readable network."""
    study, phi = with_test_decided(study), study.settings.pairs.phi
    phi = _default_phi(study) if phi is None else phi
    return PairThresholds(phi, _query(study).min_count, bool(study.settings.pairs.significant))


@view(*_PAIRS)
def pair_table(study: Study) -> LazyTable:
    """Every pair that passes the thresholds, strongest first."""
    pairs = _pairs(with_test_decided(study))
    return pair_measures(counted_matrix(study), pairs, pairs.passing(pair_thresholds(study).phi))


@view(*_PAIRS)
def pair_summary(study: Study) -> PairSummary:
    """How many pairs pass, how many would at other values of phi, and why none does."""
    study = with_test_decided(study)
    phi, cutoffs = pair_thresholds(study).phi, _pairs(study).cutoff
    count = int(np.count_nonzero(cutoffs >= phi))
    message, fixes = "", tuple[Fix, ...]()
    if not len(cutoffs) and len(_find_pairs(study, _query(study)).cutoff):
        message = chance_message(study, f"No two {nouns(study).words} go together")
        fixes = (Fix("Show the pairs anyway", {"pairs.significant": False}),)
    elif not count:
        message, fixes = thresholds.why_no_pairs(
            counted_matrix(study), partial(_tested_pairs, study), _query(study), phi, nouns(study)
        )
    largest = float(cutoffs.max()) if len(cutoffs) else None
    return PairSummary(count, largest, *_counts_by_phi(study), message, fixes)


def pair_remarks(study: Study) -> list[str]:
    """For the command line: why there are no pairs, or how many of them are significant."""
    if not len(table := pair_table(study)):
        summary = pair_summary(study)
        is_chance = any("pairs.significant" in fix.changes for fix in summary.fixes)
        return [summary.message + " --no-significant lists the pairs anyway." * is_chance]
    if pair_thresholds(study).significant:
        return []
    return [significant_share(table, "pairs")]


@view(*_NETWORK, "average", "scores")
def network(study: Study) -> WordNetwork:
    """The strongest pairs as edges, and their terms as nodes with community and centrality."""
    from wordbasket.analytics.network import graph

    study = with_test_decided(study)
    matrix, pairs, passing = (
        counted_matrix(study),
        _pairs(study),
        as_on_screen(study, "pairs", pair_table(study)),
    )
    settings, base_rows = study.settings.network, _slider_rows(study)
    rows = graph.edge_order(pairs, passing, settings.edges_by)[: settings.max_edges]
    if not np.isin(rows, base_rows).all():
        base_rows = np.sort(rows)
    base = _base_graph(study, tuple(base_rows.tolist()))
    shown = graph.TermGraph.of(matrix, pairs, rows)
    nodes, overall = shown.node_table(base), None
    if (column := study.settings.average.mean) is not None:
        means, overall = graph.term_means(matrix, shown.terms, numbers(study, column))
        nodes = nodes.with_columns({"mean": means})
    edges = graph.with_weights(pair_measures(matrix, pairs, rows), settings.edges_by, base_rows)
    return WordNetwork(nodes, edges, len(passing), overall, base)


def node_table(study: Study) -> LazyTable:
    return network(study).nodes


@view(*COUNTED, "pairs.min_count", "pairs.negative", "pairs.without", "pairs.significant")
def partners(study: Study, word: str) -> LazyTable:
    """The terms that pair with one word, strongest first, whatever the phi threshold."""
    term = required_term(find_counted(study, word))
    query = _query(study.changed({"pairs.focus": word}))
    pairs = focus_pairs(counted_matrix(study), query._replace(focus=term))
    pairs = without_pairs(pairs, implied_pairs(study, counted_matrix(study)))
    tested = _tested(with_test_decided(study.changed({"pairs.phi": None})), pairs)
    return partner_measures(counted_matrix(study), tested, term)


@view(*_NETWORK)
def heat_map(study: Study, size: int = 30) -> tuple[tuple[str, ...], Floats, Ints]:
    """The network's best-linked terms by community, and the phi and count of every two."""
    from wordbasket.analytics.network import graph

    matrix, nodes = counted_matrix(study), node_table(study.changed({"average.mean": None}))
    names = tuple(graph.top_by_community(nodes, size).values("term"))
    return names, *phi_matrix(matrix, np.array([matrix.find(name) for name in names], int))


def with_test_decided(study: Study) -> Study:
    """Unless the user has chosen, only significant pairs pass while no threshold is given."""
    given = study.settings.pairs
    if given.significant is not None:
        return study
    return study.changed({"pairs.significant": given.phi is None and given.min_count is None})


def _pairs(study: Study) -> ScoredPairs:
    return _tested_pairs(study, _query(study))


@view(*COUNTED, "pairs.significant")
def _tested_pairs(study: Study, query: PairQuery) -> ScoredPairs:
    return _tested(study, _find_pairs(study, query))


def _tested(study: Study, pairs: ScoredPairs) -> ScoredPairs:
    if not study.settings.pairs.significant:
        return pairs
    without_copies = matrix_without_copies(study.changed(WITHOUT_OUTCOME))
    return significant_only(pairs, counted_matrix(study), without_copies)


@view(*COUNTED)
def _find_pairs(study: Study, query: PairQuery) -> ScoredPairs:
    matrix = counted_matrix(study)
    return without_pairs(find_pairs(matrix, query), implied_pairs(study, matrix))


@view(*_QUERY)
def _query(study: Study) -> PairQuery:
    settings, clear = study.settings.pairs, Fix("Clear the focus", {"pairs.focus": None})
    focus = required_term(find_counted(study, settings.focus), clear) if settings.focus else None
    hidden = (find_counted(study, word).term for word in settings.without)
    without = tuple(term for term in hidden if term is not None)
    query = PairQuery(settings.min_count or 0, settings.negative, focus, without)
    if settings.min_count is not None:
        return query
    find = partial(_find_pairs, study)
    return query._replace(
        min_count=thresholds.default_min_count(counted_matrix(study), find, query)
    )


@view(*_TESTED)
def _default_phi(study: Study) -> float:
    return thresholds.default_phi(_pairs(study).cutoff)


@view(*_TESTED)
def _counts_by_phi(study: Study) -> tuple[Floats, Ints]:
    return thresholds.counts_by_phi(_pairs(study).cutoff)


@view(*_TESTED, "network.max_edges")
def _slider_rows(study: Study) -> Ints:
    """The edges at phi 0, of which every higher threshold shows a part."""
    return _pairs(study).top_by_cutoff(study.settings.network.max_edges)


@view(*_TESTED)
def _base_graph(study: Study, rows: tuple[int, ...]) -> "TermGraph":
    from wordbasket.analytics.network.graph import TermGraph

    return TermGraph.of(counted_matrix(study), _pairs(study), np.array(rows, int))
