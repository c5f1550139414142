"""A graph ready to be drawn, on screen by `components/graph.py` or here as SVG."""

import math
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components.figures.theme import FONT, Theme

LABEL_SIZE = 12

Point = tuple[float, float]


class Node(NamedTuple):
    key: str
    label: str
    x: float
    y: float
    radius: float
    colour: str
    tip: str = ""
    actions: str = ""  # what a click does, from `actions.encoded`


class Edge(NamedTuple):
    source: str
    target: str
    weight: float  # from 0 to 1
    tip: str = ""
    actions: str = ""
    negative: bool = False

    @property
    def width(self) -> float:
        return 1 + 4 * self.weight


class Drawing(NamedTuple):
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    size: Point  # the canvas, from the origin. While it stays the same, so does the viewport
    tables: tuple[LazyTable, LazyTable]  # the nodes and edges with their measures, for GraphML
    directed: bool = False

    def moved(self, places: Mapping[str, Sequence[float]]) -> "Drawing":
        """With nodes where the user dragged them."""
        nodes = [
            node._replace(x=places[node.key][0], y=places[node.key][1])
            if node.key in places
            else node
            for node in self.nodes
        ]
        return self._replace(nodes=nodes)


def svg(drawing: Drawing, colours: Theme) -> str:
    nodes = {node.key: node for node in drawing.nodes}
    left, top, width, height = _bounds(drawing.nodes)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width}" height="{height}" font-family="{FONT}" font-size="{LABEL_SIZE}">',
        '<marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" '
        'markerUnits="userSpaceOnUse" orient="auto">'
        f'<path d="M0 0L8 4L0 8z" fill="{colours.edge}"/></marker>',
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{colours.surface}"/>',
        *(_line(each, nodes, drawing.directed, colours) for each in drawing.edges),
        *(_dot(each, colours) for each in drawing.nodes),
        "</svg>",
    ]
    return "\n".join(parts)


def _bounds(nodes: Sequence[Node]) -> tuple[int, int, int, int]:
    reach = [max(node.radius, len(node.label) * LABEL_SIZE / 2) + 12 for node in nodes]
    left = min((node.x - far for node, far in zip(nodes, reach, strict=True)), default=0)
    right = max((node.x + far for node, far in zip(nodes, reach, strict=True)), default=1)
    top = min((node.y - node.radius - 12 for node in nodes), default=0)
    bottom = max((node.y + node.radius + 30 for node in nodes), default=1)
    return round(left), round(top), round(right - left), round(bottom - top)


def _line(edge: Edge, nodes: Mapping[str, Node], directed: bool, colours: Theme) -> str:
    start, end = nodes[edge.source], nodes[edge.target]
    reach = 1 - end.radius / max(math.dist((start.x, start.y), (end.x, end.y)), end.radius)
    x, y = start.x + (end.x - start.x) * reach, start.y + (end.y - start.y) * reach
    look = f'stroke="{colours.opposite}" stroke-dasharray="5 4"' if edge.negative else ""
    look = look or f'stroke="{colours.edge}"'
    arrow = ' marker-end="url(#arrow)"' if directed else ""
    return (
        f'<path d="M{start.x:.1f} {start.y:.1f}L{x:.1f} {y:.1f}" {look} '
        f'stroke-width="{edge.width:.1f}" stroke-opacity="0.7"{arrow}/>'
    )


def _dot(node: Node, colours: Theme) -> str:
    label = escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", node.label))
    return (
        f'<circle cx="{node.x:.1f}" cy="{node.y:.1f}" r="{node.radius:.1f}" fill="{node.colour}"/>'
        f'<text x="{node.x:.1f}" y="{node.y + node.radius + LABEL_SIZE + 1:.1f}" '
        f'text-anchor="middle" fill="{colours.text}" stroke="{colours.surface}" stroke-width="3" '
        f'paint-order="stroke">{label}</text>'
    )
