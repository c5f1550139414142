"""A graph with its positions and colours, for `widgets/graph.py` and `pictures.py`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.tables.lazy_table import LazyTable


class Node(NamedTuple):
    key: str
    label: str
    radius: float
    colour: str
    tip: str
    actions: str  # what a click does, from `encode_actions`
    measures: Mapping[str, Any] = {}  # for GraphML
    x: float = 0
    y: float = 0


class Edge(NamedTuple):
    source: str
    target: str
    weight: float  # from 0 to 1
    tip: str
    actions: str
    negative: bool = False

    @property
    def width(self) -> float:
        return 1 + 4 * self.weight


class ColourKey(NamedTuple):
    title: str
    scale: Sequence[str]
    low: str
    high: str


class Drawing(NamedTuple):
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    size: tuple[float, float]  # of the canvas. While it stays the same, so does the viewport
    edge_table: LazyTable  # for GraphML: the keys of each edge's ends, then its measures
    caption: str  # what its marks mean, for a picture that stands alone
    key: ColourKey | None = None
    directed: bool = False

    @property
    def tables(self) -> tuple[dict[str, dict[str, Any]], LazyTable]:
        """The nodes and edges as `graphml` takes them."""
        nodes = {n.key: {"label": n.label, "x": n.x, "y": n.y, **n.measures} for n in self.nodes}
        return nodes, self.edge_table

    def moved(self, positions: Mapping[str, Sequence[float]]) -> "Drawing":
        """A copy in which the nodes with these keys have a new x and y."""
        points = (positions.get(node.key, (node.x, node.y)) for node in self.nodes)
        nodes = [node._replace(x=x, y=y) for node, (x, y) in zip(self.nodes, points, strict=True)]
        return self._replace(nodes=nodes)


def radii_for(sizes: Ints | Floats) -> Floats:
    """Radii of circles whose areas grow with the sizes; smaller when there are many."""
    largest = np.interp(len(sizes), [20, 90], [20, 13])
    return np.asarray(4 + (largest - 4) * np.sqrt(sizes / sizes.max(initial=1)))
