"""A graph as GraphML, for Gephi, Cytoscape and igraph."""

import io
import re
from typing import Any

import networkx as nx

from wordbasket.analytics.tables.lazy_table import LazyTable

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(nodes: LazyTable, edges: LazyTable, *, directed: bool = False) -> bytes:
    """The first column of `nodes` names them, and the first two of `edges` are such names.

    Every other column becomes an attribute. A node's name is also its `label`, unless it has one.
    """
    graph: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    key, ends = next(iter(nodes.columns)), list(edges.columns)[:2]
    ids: dict[str, str] = {}
    for node in nodes.records():
        name = node[key]
        ids[name] = f"n{len(ids)}"
        graph.add_nodes_from([(ids[name], _attributes({"label": name} | node))])
    for edge in edges.records():
        source, target = (ids[edge.pop(end)] for end in ends)
        graph.add_edges_from([(source, target, _attributes(edge))])
    written = io.BytesIO()
    nx.write_graphml_xml(graph, written)
    return written.getvalue()


def _attributes(record: dict[str, Any]) -> dict[str, Any]:
    return {name: _plain(value) for name, value in record.items() if value is not None}


def _plain(value: object) -> object:
    text = " + ".join(value) if isinstance(value, list) else value
    return _NOT_XML.sub("\ufffd", text) if isinstance(text, str) else text
