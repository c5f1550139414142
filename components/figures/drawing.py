"""A graph with its positions and colours, for `widgets/graph.py` to show or to write as SVG."""

import math
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components.figures.theme import FONT, FONT_SIZE, Theme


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


class Drawing(NamedTuple):
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    size: tuple[float, float]  # of the canvas. While it stays the same, so does the viewport
    edge_table: LazyTable  # for GraphML: the keys of each edge's ends, then its measures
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


def svg(drawing: Drawing, colours: Theme) -> str:
    """The drawing as a standalone SVG image."""
    nodes = {node.key: node for node in drawing.nodes}
    left, top, width, height = _view_box(drawing.nodes)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width}" height="{height}" font-family="{FONT}" font-size="{FONT_SIZE}">',
        '<marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" '
        'markerUnits="userSpaceOnUse" orient="auto">'
        f'<path d="M0 0L8 4L0 8z" fill="{colours.edge}"/></marker>',
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{colours.surface}"/>',
        *(_edge_svg(edge, nodes, drawing.directed, colours) for edge in drawing.edges),
        *(_node_svg(node, colours) for node in drawing.nodes),
        "</svg>",
    ]
    return "\n".join(parts)


def _view_box(nodes: Sequence[Node]) -> tuple[int, int, int, int]:
    spans = [(node.x, max(node.radius, len(node.label) * FONT_SIZE / 2) + 12) for node in nodes]
    left = min((x - half_width for x, half_width in spans), default=0)
    right = max((x + half_width for x, half_width in spans), default=1)
    top = min((node.y - node.radius - 12 for node in nodes), default=0)
    bottom = max((node.y + node.radius + 30 for node in nodes), default=1)
    return round(left), round(top), round(right - left), round(bottom - top)


def _edge_svg(edge: Edge, nodes: Mapping[str, Node], directed: bool, colours: Theme) -> str:
    start, end = nodes[edge.source], nodes[edge.target]
    to_rim = 1 - end.radius / max(math.dist((start.x, start.y), (end.x, end.y)), end.radius)
    x, y = start.x + (end.x - start.x) * to_rim, start.y + (end.y - start.y) * to_rim
    colour = colours.opposite if edge.negative else colours.edge
    dashes = ' stroke-dasharray="5 4"' if edge.negative else ""
    arrow = ' marker-end="url(#arrow)"' if directed else ""
    return (
        f'<path d="M{start.x:.1f} {start.y:.1f}L{x:.1f} {y:.1f}" stroke="{colour}"{dashes} '
        f'stroke-width="{edge.width:.1f}" stroke-opacity="0.7"{arrow}/>'
    )


def _node_svg(node: Node, colours: Theme) -> str:
    label = escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", node.label))
    return (
        f'<circle cx="{node.x:.1f}" cy="{node.y:.1f}" r="{node.radius:.1f}" fill="{node.colour}"/>'
        f'<text x="{node.x:.1f}" y="{node.y + node.radius + FONT_SIZE + 1:.1f}" '
        f'text-anchor="middle" fill="{colours.text}" stroke="{colours.surface}" stroke-width="3" '
        f'paint-order="stroke">{label}</text>'
    )
