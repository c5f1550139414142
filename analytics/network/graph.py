"""The word network: which links are drawn, and the place and standing of each word."""

from dataclasses import dataclass, replace

import networkx as nx
import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.measures import ratio
from wordbasket.analytics.network.layout import Layout, lay_out, radii_for
from wordbasket.analytics.network.pairs import Pairs
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import shortened

_SOURCES = 100  # the nodes whose shortest paths are followed between two reports


@dataclass(frozen=True, eq=False)
class NetworkMap:
    """Terms with their places and communities. A network shows all or some of them."""

    terms: Ints  # in order
    labels: tuple[str, ...]
    radii: Floats
    layout: Layout
    communities: Ints  # numbered from 1, largest first


def strongest(pairs: Pairs, passing: LazyTable, measure: str) -> Ints:
    """The passing rows in the order in which they earn a link."""
    if measure == "phi":
        return pairs.ranked(passing.rows, pairs.level)
    rows = passing.sorted(measure, descending=True).rows
    return rows[np.argsort(~pairs.focused(rows), kind="stable")]


def weighted(edges: LazyTable, measure: str, mapped: Ints) -> LazyTable:
    """Add a weight, from 0 for the weakest of the `mapped` rows to 1 for the strongest."""

    def sizes(rows: Ints) -> Floats:
        return np.asarray(np.abs(replace(edges, rows=rows).values(measure)), float)

    low, high = sizes(mapped).min(initial=np.inf), sizes(mapped).max(initial=0)

    def weights(rows: Ints) -> Floats:
        return (sizes(rows) - low) / (high - low) if high > low else np.full(len(rows), 0.5)

    return edges.with_columns({"weight": weights})


def network_map(matrix: DocTermMatrix, pairs: Pairs, rows: Ints) -> NetworkMap:
    terms, ends = _numbered(pairs, rows)
    labels = tuple(map(shortened, matrix.names.take(terms).to_pylist()))
    radii = radii_for(matrix.frequency[terms])
    # Words that avoid each other are linked on the page, but make no community.
    together = pairs.phi[rows] > 0
    graph = _graph(len(terms), ends[:, together], pairs.phi[rows][together])
    return NetworkMap(terms, labels, radii, lay_out(labels, radii, *ends), _communities(graph))


def nodes_of(matrix: DocTermMatrix, atlas: NetworkMap, pairs: Pairs, rows: Ints) -> LazyTable:
    """The terms of these links, most central first. Centrality counts these links alone."""
    terms, ends = _numbered(pairs, rows)
    graph = _graph(len(terms), ends, np.abs(pairs.phi[rows]))
    known = np.searchsorted(atlas.terms, terms)
    ranks = nx.pagerank(graph, max_iter=500, tol=1e-10)
    nodes = LazyTable.of(
        {
            "term": matrix.names.take(terms),
            "documents": matrix.frequency[terms],
            "community": atlas.communities[known],
            "degree": np.bincount(ends.ravel(), minlength=len(terms)),
            "betweenness": _betweenness(graph),
            "pagerank": np.array([ranks[node] for node in graph], float),
            "label": np.array(atlas.labels, object)[known],
            "x": atlas.layout.x[known],
            "y": atlas.layout.y[known],
            "radius": atlas.radii[known],
        }
    )
    return nodes.sorted("documents", descending=True).sorted("degree", descending=True)


def terms_of(pairs: Pairs, rows: Ints) -> Ints:
    """The terms of these links in order, which is how `nodes_of` numbers its rows."""
    return np.union1d(pairs.first[rows], pairs.second[rows])


def means(matrix: DocTermMatrix, terms: Ints, values: Floats) -> tuple[Floats, float | None]:
    """The mean of the known values in each term's documents, and in all documents."""
    known = np.isfinite(values)
    sums, sizes = (matrix.by_item[terms] @ np.column_stack([np.where(known, values, 0), known])).T
    return ratio(sums, sizes), float(values[known].mean()) if known.any() else None


def representatives(nodes: LazyTable, most: int) -> LazyTable:
    """The best-linked nodes of the largest communities, ordered by community."""
    nodes = nodes.sorted("community")
    communities = nodes.values("community")
    ranks = np.arange(len(nodes)) - np.searchsorted(communities, communities)
    return nodes[np.sort(np.argsort(ranks // max(most // 4, 1), kind="stable")[:most])]


def _numbered(pairs: Pairs, rows: Ints) -> tuple[Ints, Ints]:
    terms = terms_of(pairs, rows)
    return terms, np.searchsorted(terms, [pairs.first[rows], pairs.second[rows]])


def _graph(size: int, ends: Ints, weights: Floats) -> "nx.Graph[int]":
    graph: nx.Graph[int] = nx.empty_graph(size)
    graph.add_weighted_edges_from(zip(*ends.tolist(), weights.tolist(), strict=True))
    return graph


def _communities(graph: "nx.Graph[int]") -> Ints:
    found = nx.community.louvain_communities(graph, seed=0)
    numbers = np.empty(len(graph), np.int64)
    for number, members in enumerate(sorted(found, key=lambda each: (-len(each), min(each))), 1):
        numbers[list(members)] = number
    return numbers


def _betweenness(graph: "nx.Graph[int]") -> Floats:
    """For each node, the share of shortest paths between two others that pass through it."""
    paths = np.zeros(len(graph))
    for members in nx.connected_components(graph):
        part, nodes = graph.subgraph(members).copy(), sorted(members)
        for start in range(0, len(nodes), _SOURCES):
            report("Measuring centrality", start / len(nodes))
            found = nx.betweenness_centrality_subset(part, nodes[start : start + _SOURCES], members)
            paths[list(found)] += list(found.values())
    return paths / max((len(graph) - 1) * (len(graph) - 2) / 2, 1)
