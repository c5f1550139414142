"""Positions for the nodes of a graph, in CSS pixels, at which no circles or labels overlap.

`forces.py` shapes each connected component. The components are then packed, the largest in the
middle, and the whole is stretched to fill the canvas, which cannot bring two nodes closer.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.progress import report
from wordbasket.components.figures.forces import component_layouts
from wordbasket.components.figures.theme import FONT_SIZE
from wordbasket.execution.cache import Cache

CANVAS = (940.0, 470.0)
_MARGIN = 8
_LABEL_HEIGHT = 16  # a line of text, and the gap between it and the circle above
_MAX_STRETCH = 2.4
_ROW_HEIGHT = 4  # packing cuts the canvas into rows of this height
_PADDING = np.array([-7, -4, 7, 4])  # round each box, so that components stand apart
_LAYOUTS = Cache(8 << 20)  # by the graph itself, since a layout depends on nothing else


class GraphLayout(NamedTuple):
    centres: Floats  # x and y of each circle, with y growing downwards
    size: tuple[float, float]  # of the canvas


class _Outline(NamedTuple):
    top: float
    sides: Floats  # for each row, how far a component reaches to the left (negated) and the right


def lay_out(labels: Sequence[str], radii: Floats, edges: Ints) -> GraphLayout:
    """Place circles that have a label, or "", centred below. The result is repeatable and cached.

    `edges` has a row of two node numbers for each; direction, repeats and loops do not matter.
    A graph that does not fit `CANVAS` gets a larger canvas of the same shape.
    """
    if not len(labels):
        return GraphLayout(np.empty((0, 2)), CANVAS)
    key = tuple(labels), radii.tobytes(), edges.tobytes()
    return _LAYOUTS.get(key, lambda: _compute_layout(node_boxes(labels, radii), edges))


def node_boxes(labels: Sequence[str], radii: Floats) -> Floats:
    """For each node, the left, top, right and bottom of its circle and label, from its centre."""
    widths = np.array([label_width(label) for label in labels])
    side = np.maximum(radii, widths / 2)
    return np.column_stack([-side, -radii, side, radii + np.where(widths > 0, _LABEL_HEIGHT, 0)])


def label_width(label: str) -> float:
    """A slightly generous width in pixels, for the usual sans-serif fonts."""
    return FONT_SIZE * sum(map(_ems, label))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%…жмфшщыю":
        return 1.0
    if character in "fijlrtI .,:;'!|/-()":
        return 0.38
    return 0.75 if character.isupper() else 0.62


def _compute_layout(boxes: Floats, edges: Ints) -> GraphLayout:
    graph: nx.Graph[int] = nx.empty_graph(len(boxes))
    edges = np.unique(np.sort(edges), axis=0)
    graph.add_edges_from(edges[edges[:, 0] != edges[:, 1]].tolist())
    components = [np.array(sorted(nodes)) for nodes in nx.connected_components(graph)]
    components.sort(key=len, reverse=True)
    space, attempts = np.array(CANVAS) - 2 * _MARGIN, []
    for centres in component_layouts(graph, components, boxes, space):
        outlines = [_outline(graph, nodes, centres, boxes) for nodes in components]
        for nodes, shift in zip(components, _pack(outlines, space), strict=True):
            centres[nodes] += shift
        attempts.append(_stretched(centres, boxes, space))
        if attempts[-1].size[0] <= CANVAS[0]:
            break
    return min(attempts, key=lambda layout: layout.size[0])


def _outline(graph: "nx.Graph[int]", nodes: Ints, centres: Floats, boxes: Floats) -> _Outline:
    """The outline of one component's nodes, and of small boxes strung along its edges."""
    ends = centres[np.array(list(graph.edges(nodes.tolist())), int).reshape(-1, 2)]
    shares = np.linspace(0, 1, 9)[:, None, None]
    points = ends[:, 0] * shares + ends[:, 1] * (1 - shares)
    corners = [np.minimum(points[1:], points[:-1]), np.maximum(points[1:], points[:-1])]
    of_edges = np.concatenate(corners, axis=2).reshape(-1, 4)
    of_nodes = np.tile(centres[nodes], 2) + boxes[nodes]
    left, top, right, bottom = (np.vstack([of_nodes, of_edges]) + _PADDING).T
    rows = np.arange(top.min(), bottom.max() - 1e-6, _ROW_HEIGHT)[:, None]
    inside = (top < rows + _ROW_HEIGHT) & (bottom > rows)
    sides = [np.where(inside, side, -np.inf).max(axis=1) for side in (-left, right)]
    return _Outline(top.min(), np.array(sides))


def _pack(outlines: list[_Outline], space: Floats) -> Floats:
    """The shift of each component, in whichever of a few heights best suits the `space`."""
    area = sum(float(outline.sides.sum()) for outline in outlines) * _ROW_HEIGHT
    tallest = max(outline.sides.shape[1] for outline in outlines)
    ideal = np.sqrt(area * space[1] / space[0]) / _ROW_HEIGHT
    heights = sorted({max(tallest, round(ideal * slack)) for slack in (1, 1.05, 1.1, 1.2, 1.3)})
    attempts = [_slide_in(outlines, rows) for rows in heights]
    return min(attempts, key=lambda attempt: max(attempt[1] / space))[0]


def _slide_in(outlines: list[_Outline], rows: int) -> tuple[Floats, Floats]:
    """Slide each component in from the side until it touches. Gives shifts and the total size."""
    filled = np.zeros((2, rows))  # how far the placed components reach to the left and the right
    shifts = []
    for number, (top, sides) in enumerate(outlines):
        report("Laying out")
        height = sides.shape[1]
        if number == 0:
            row, x = (rows - height) // 2, (sides[0].max() - sides[1].max()) / 2
        else:
            stops = (sliding_window_view(filled, height, axis=1) + sides[::-1, None]).max(axis=2)
            side, row = divmod(int((stops + sides.max(axis=1)[:, None]).argmin()), stops.shape[1])
            x = stops[side, row] * (1 if side else -1)
        band, reached = filled[:, row : row + height], sides + np.array([[-x], [x]])
        band[:] = reached if number == 0 else np.maximum(band, reached)
        shifts.append((x, row * _ROW_HEIGHT - top))
    return np.array(shifts), np.array([filled.max(axis=1).sum(), rows * _ROW_HEIGHT])


def _stretched(centres: Floats, boxes: Floats, space: Floats) -> GraphLayout:
    """Stretch towards the edges of the canvas, and centre."""

    def bounds(stretch: Floats) -> tuple[Floats, Floats]:
        spread = centres * stretch
        return (spread + boxes[:, :2]).min(axis=0), (spread + boxes[:, 2:]).max(axis=0)

    stretch = np.ones(2)
    low, high = bounds(stretch)
    space = space * max(1, *((high - low) / space))
    for _ in range(3):  # labels do not stretch, so each round leaves a little space
        stretch *= 1 + (space - (high - low)) / np.maximum(np.ptp(centres * stretch, axis=0), 1)
        low, high = bounds(stretch)
    stretch = np.minimum(stretch, min(_MAX_STRETCH, 1.5 * stretch.min()))
    low, high = bounds(stretch)
    width, height = (space + 2 * _MARGIN).tolist()
    return GraphLayout(centres * stretch + (space - low - high) / 2 + _MARGIN, (width, height))
