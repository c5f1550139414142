"""The graph whose edges are pairs of terms: its communities, and the centrality of its nodes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import networkx as nx
import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.formulas import ratio
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, item_sums
from wordbasket.analytics.network.pairs import ScoredPairs
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import LazyTable

_SOURCES_PER_BATCH = 100  # of shortest paths, between two reports of progress


@dataclass(frozen=True, eq=False)
class TermGraph:
    terms: Ints  # the sorted ids of the nodes
    names: pa.Array
    documents: Ints  # each node's document frequency
    edges: Ints  # a row of sources and a row of targets, as indices into `terms`
    phi: Floats

    @classmethod
    def of(cls, matrix: DocTermMatrix, pairs: ScoredPairs, rows: Ints) -> Self:
        terms = np.union1d(pairs.first[rows], pairs.second[rows])
        edges = np.searchsorted(terms, [pairs.first[rows], pairs.second[rows]])
        return cls(terms, matrix.names.take(terms), matrix.frequency[terms], edges, pairs.phi[rows])

    @cached_property
    def communities(self) -> Ints:
        """Each node's Louvain community by positive phi, numbered from 1, largest first."""
        graph = self._networkx(self.edges[:, self.phi > 0], self.phi[self.phi > 0])
        communities = nx.community.louvain_communities(graph, seed=0)
        communities.sort(key=lambda members: (-len(members), min(members)))
        numbers = np.empty(len(graph), np.int64)
        for number, members in enumerate(communities, 1):
            numbers[list(members)] = number
        return numbers

    def node_table(self, base: "TermGraph") -> LazyTable:
        """The nodes by falling degree, with their centrality here and their community in `base`."""
        graph = self._networkx(self.edges, np.abs(self.phi))
        pagerank = nx.pagerank(graph, max_iter=500, tol=1e-10)
        columns = {
            "term": self.names,
            "documents": self.documents,
            "community": base.communities[np.searchsorted(base.terms, self.terms)],
            "degree": np.bincount(self.edges.ravel(), minlength=len(graph)),
            "betweenness": _betweenness(graph),
            "pagerank": np.array([pagerank[node] for node in graph], float),
        }
        return LazyTable(columns, np.lexsort((-self.documents, -columns["degree"])))

    def _networkx(self, edges: Ints, weights: Floats) -> "nx.Graph[int]":
        graph: nx.Graph[int] = nx.empty_graph(len(self.terms))
        graph.add_weighted_edges_from(zip(*edges.tolist(), weights.tolist(), strict=True))
        return graph


def edge_order(pairs: ScoredPairs, table: LazyTable, measure: str) -> Ints:
    """The rows of a pair table, strongest by `measure` first. A focus's own pairs lead."""
    if measure == "phi":
        return pairs.ranked(table.rows, pairs.cutoff)
    rows = table.sorted(measure, descending=True).rows
    return rows[np.argsort(~pairs.has_focus(rows), kind="stable")]


def with_weights(edges: LazyTable, measure: str, scale_rows: Ints) -> LazyTable:
    """Add `weight`: the absolute `measure`, scaled to run from 0 to 1 over `scale_rows`."""

    def sizes(rows: Ints) -> Floats:
        return np.asarray(np.abs(replace(edges, rows=rows).values(measure)), float)

    scale = sizes(scale_rows)
    low, high = scale.min(initial=np.inf), scale.max(initial=0)

    def weights(rows: Ints) -> Floats:
        return (sizes(rows) - low) / (high - low) if high > low else np.full(len(rows), 0.5)

    return edges.with_columns({"weight": weights})


def term_means(matrix: DocTermMatrix, terms: Ints, values: Floats) -> tuple[Floats, float | None]:
    """The mean of the finite `values` in each term's documents, and in all documents."""
    known = np.isfinite(values)
    sums, sizes = item_sums(matrix, terms, np.column_stack([np.where(known, values, 0), known])).T
    return ratio(sums, sizes), float(values[known].mean()) if known.any() else None


def top_by_community(nodes: LazyTable, limit: int) -> LazyTable:
    """The first few nodes of each of the largest communities, ordered by community."""
    nodes = nodes.sorted("community")
    communities = nodes.values("community")
    ranks = np.arange(len(nodes)) - np.searchsorted(communities, communities)
    return nodes[np.sort(np.argsort(ranks // max(limit // 4, 1), kind="stable")[:limit])]


def _betweenness(graph: "nx.Graph[int]") -> Floats:
    """Normalised betweenness, found in batches so that it can be cancelled."""
    paths = np.zeros(len(graph))
    for members in nx.connected_components(graph):
        component, nodes = graph.subgraph(members).copy(), sorted(members)
        for start in range(0, len(nodes), _SOURCES_PER_BATCH):
            report("Measuring centrality", start / len(nodes))
            sources = nodes[start : start + _SOURCES_PER_BATCH]
            through = nx.betweenness_centrality_subset(component, sources, members)
            paths[list(through)] += list(through.values())
    return paths / max((len(graph) - 1) * (len(graph) - 2) / 2, 1)
