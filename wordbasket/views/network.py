"""Pairs of terms, and the network that the strongest of them make."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.network import thresholds
from wordbasket.analytics.network.diagnosis import why_no_pairs
from wordbasket.analytics.network.pairs import (
    Pairs,
    Scope,
    find_pairs,
    pair_listing,
    partner_listing,
    phi_matrix,
    spokes_of,
)
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents, numbers
from wordbasket.views.matrix import term_matrix
from wordbasket.views.vocabulary import lookup

if TYPE_CHECKING:  # networkx is slow to import, and the pair table does not need it
    from wordbasket.analytics.network.graph import NetworkMap

_COUNTED = (*TERMS, "pairs.min_count", "pairs.negative", "pairs.focus", "pairs.without")
_PAIRS = (*TERMS, "pairs")
_NETWORK = (*_PAIRS, "network")


class PairThresholds(NamedTuple):
    phi: float
    min_count: int


@dataclass(frozen=True, eq=False)
class PairSummary:
    count: int
    largest_phi: float | None  # the highest threshold that leaves a pair
    positions: Floats  # along the phi slider, from 0 to a round number at or above the largest
    counts: Ints  # the pairs at each position
    message: str  # why no pair is left, or ""
    fixes: tuple[Fix, ...]


@dataclass(frozen=True, eq=False)
class Network:
    """The strongest of the `pairs` that pass, on a canvas of CSS pixels."""

    nodes: LazyTable  # the node table, and label, x, y, radius
    edges: LazyTable  # the pair table, and a weight from 0 to 1
    pairs: int
    width: float
    height: float
    overall_mean: float | None


@dataclass(frozen=True, eq=False)
class HeatMap:
    terms: tuple[str, ...]
    communities: Ints
    phi: Floats
    counts: Ints


@view(*_PAIRS)
def pair_thresholds(study: Study) -> PairThresholds:
    """The thresholds in force: the user's, or else round ones that give a readable network."""
    phi = study.settings.pairs.phi
    return PairThresholds(_starting_phi(study) if phi is None else phi, _min_count(study))


@view(*_PAIRS)
def pair_table(study: Study) -> LazyTable:
    """Every pair that passes, strongest first."""
    pairs = _pairs(study)
    return pair_listing(term_matrix(study), pairs, pairs.reaching(pair_thresholds(study).phi))


@view(*_PAIRS)
def pair_summary(study: Study) -> PairSummary:
    phi, least = pair_thresholds(study)
    levels = _pairs(study).level
    count = int(np.count_nonzero(levels >= phi))
    message, fixes = "", tuple[Fix, ...]()
    if not count:
        counted, is_text = partial(_counted, study), documents(study).is_text
        message, fixes = why_no_pairs(
            term_matrix(study), counted, phi, least, _scope(study), is_text
        )
    largest = float(levels.max()) if len(levels) else None
    return PairSummary(count, largest, *_curve(study), message, fixes)


@view(*_NETWORK, "average")
def network(study: Study) -> Network:
    """The drawn network. While the cap or phi picks the links, a word keeps its place."""
    from wordbasket.analytics.network import graph

    found, pairs, passing = term_matrix(study), _pairs(study), pair_table(study)
    chosen = study.settings.network
    rows = graph.strongest(pairs, passing, chosen.edges_by)[: chosen.max_edges]
    backbone = _backbone(study)
    mapped = backbone if np.isin(rows, backbone).all() else np.sort(rows)
    atlas = _atlas(study, tuple(mapped.tolist()))
    nodes, overall = graph.nodes_of(found, atlas, pairs, rows), None
    if (column := study.settings.average.mean) is not None:
        means, overall = graph.means(found, graph.terms_of(pairs, rows), numbers(study, column))
        nodes = nodes.with_columns({"mean": means})
    edges = graph.weighted(pair_listing(found, pairs, rows), chosen.edges_by, mapped)
    return Network(nodes, edges, len(passing), atlas.layout.width, atlas.layout.height, overall)


def node_table(study: Study) -> LazyTable:
    """The network's terms, best linked first."""
    nodes = network(study).nodes
    drawing = ("label", "x", "y", "radius")
    return nodes.select(*(name for name in nodes.columns if name not in drawing))


@view(*TERMS, "pairs.min_count", "pairs.negative", "pairs.without")
def partners(study: Study, word: str) -> LazyTable:
    """One word's partners, strongest first, whatever the phi threshold."""
    term = _term(study, word)
    focused = study.changed({"pairs.focus": word})
    spokes = spokes_of(term_matrix(study), term, _min_count(focused), _scope(focused))
    return partner_listing(term_matrix(study), term, spokes)


@view(*_NETWORK)
def heat_map(study: Study, size: int = 30) -> HeatMap:
    """Phi between every two of the network's best-linked words, ordered by community."""
    from wordbasket.analytics.network.graph import representatives

    found = term_matrix(study)
    nodes = representatives(network(study.changed({"average.mean": None})).nodes, size)
    names = tuple(nodes.values("term"))
    counts, phi = phi_matrix(found, np.array([found.find(name) for name in names], int))
    return HeatMap(names, nodes.values("community"), phi, counts)


def _pairs(study: Study) -> Pairs:
    return _counted(study, _min_count(study), _scope(study))


@view(*TERMS)
def _counted(study: Study, least: int, scope: Scope) -> Pairs:
    return find_pairs(term_matrix(study), least, scope)


@view(*_COUNTED)
def _min_count(study: Study) -> int:
    least = study.settings.pairs.min_count
    if least is not None:
        return least
    return thresholds.starting_count(term_matrix(study), partial(_counted, study), _scope(study))


@view(*_COUNTED)
def _starting_phi(study: Study) -> float:
    return thresholds.starting_phi(_pairs(study).level)


@view(*_COUNTED)
def _curve(study: Study) -> tuple[Floats, Ints]:
    return thresholds.curve(_pairs(study).level)


@view(*_COUNTED, "network.max_edges")
def _backbone(study: Study) -> Ints:
    return _pairs(study).loosest(study.settings.network.max_edges)


@view(*_COUNTED)
def _atlas(study: Study, rows: tuple[int, ...]) -> "NetworkMap":
    from wordbasket.analytics.network.graph import network_map

    return network_map(term_matrix(study), _pairs(study), np.array(rows, int))


@view(*TERMS, "pairs.negative", "pairs.focus", "pairs.without")
def _scope(study: Study) -> Scope:
    chosen = study.settings.pairs
    clear = Fix("Clear the focus", {"pairs.focus": None})
    focus = _term(study, chosen.focus, clear) if chosen.focus else None
    hidden = [lookup(study, typed).term for typed in chosen.without]
    return Scope(chosen.negative, focus, tuple(term for term in hidden if term is not None))


def _term(study: Study, typed: str, *fixes: Fix) -> int:
    found = lookup(study, typed)
    if found.term is None:
        raise InputError(found.reason, *found.fixes, *fixes)
    return found.term
