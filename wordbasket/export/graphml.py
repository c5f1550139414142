"""Write a graph as GraphML, for Gephi, Cytoscape and igraph."""

import io
import re
from typing import Any

import networkx as nx

from wordbasket.analytics.tables.lazy_table import LazyTable

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(nodes: dict[str, dict[str, Any]], edges: LazyTable, *, directed: bool = False) -> bytes:
    """`nodes` has each node's attributes by its key. The first two columns of `edges` are keys."""
    graph: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    ids = {key: f"n{number}" for number, key in enumerate(nodes)}
    graph.add_nodes_from((ids[key], _attributes(node)) for key, node in nodes.items())
    for edge in edges.records():
        source, target = (ids[edge.pop(column)] for column in list(edge)[:2])
        graph.add_edges_from([(source, target, _attributes(edge))])
    file = io.BytesIO()
    nx.write_graphml_xml(graph, file)
    return file.getvalue()


def _attributes(record: dict[str, Any]) -> dict[str, Any]:
    return {name: _xml_value(value) for name, value in record.items() if value is not None}


def _xml_value(value: object) -> object:
    text = " + ".join(value) if isinstance(value, list) else value
    return _NOT_XML.sub("\ufffd", text) if isinstance(text, str) else text
