"""Pack components into the shape of the canvas: the largest in the middle, the rest beside it.

The page is cut into thin rows. A component is its left and right edge in each row, and slides in
from either side until it meets what is there, so small ones fill the bays of large ones.
"""

from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.progress import report

_ROW = 4
_PADDING = np.array([-7, -4, 7, 4])  # round each box, so that components stand apart


class _Shape(NamedTuple):
    top: float
    edges: Floats  # for each row, how far it reaches to the left (negated) and to the right


def pack(
    places: Floats, reach: Floats, parts: list[Ints], graph: "nx.Graph[int]", room: Floats
) -> Floats:
    """Move whole components, given largest first, so that none meets another."""
    boxes = np.tile(places, 2) + reach + _PADDING
    shapes = [_shape(boxes[part], _link_boxes(graph, part, places)) for part in parts]
    area = sum(float(shape.edges.sum()) for shape in shapes) * _ROW
    tallest = max(shape.edges.shape[1] for shape in shapes)
    ideal = np.sqrt(area * room[1] / room[0]) / _ROW
    heights = sorted({max(tallest, round(ideal * slack)) for slack in (1, 1.05, 1.1, 1.2, 1.3)})
    tries = [(*_slide_in(shapes, rows), rows * _ROW) for rows in heights]
    shifts, _, _ = min(tries, key=lambda each: max(each[1] / room[0], each[2] / room[1]))
    packed = places.copy()
    for part, shift in zip(parts, shifts, strict=True):
        packed[part] += shift
    return packed


def _link_boxes(graph: "nx.Graph[int]", part: Ints, places: Floats) -> Floats:
    """Small boxes strung along the component's links."""
    ends = places[np.array(list(graph.edges(part.tolist())), int).reshape(-1, 2)]
    shares = np.linspace(0, 1, 9)[:, None, None]
    points = ends[:, 0] * shares + ends[:, 1] * (1 - shares)
    corners = [np.minimum(points[1:], points[:-1]), np.maximum(points[1:], points[:-1])]
    return np.asarray(np.concatenate(corners, axis=2).reshape(-1, 4) + _PADDING)


def _shape(nodes: Floats, links: Floats) -> _Shape:
    left, top, right, bottom = np.vstack([nodes, links]).T
    rows = np.arange(top.min(), bottom.max() - 1e-6, _ROW)[:, None]
    inside = (top < rows + _ROW) & (bottom > rows)
    edges = [np.where(inside, side, -np.inf).max(axis=1) for side in (-left, right)]
    return _Shape(top.min(), np.array(edges))


def _slide_in(shapes: list[_Shape], rows: int) -> tuple[list[tuple[float, float]], float]:
    """The shift of each shape in a page of so many rows, and the width that they take."""
    fronts = np.zeros((2, rows))  # how far the taken part reaches to the left and to the right
    shifts = []
    for number, (top, edges) in enumerate(shapes):
        report("Laying out")
        height = edges.shape[1]
        if number == 0:
            row, x = (rows - height) // 2, (edges[0].max() - edges[1].max()) / 2
        else:
            slides = (sliding_window_view(fronts, height, axis=1) + edges[::-1, None]).max(axis=2)
            side, row = divmod(int((slides + edges.max(axis=1)[:, None]).argmin()), slides.shape[1])
            x = slides[side, row] * (1 if side else -1)
        taken = fronts[:, row : row + height]
        reached = edges + np.array([[-x], [x]])
        taken[:] = reached if number == 0 else np.maximum(taken, reached)
        shifts.append((x, row * _ROW - top))
    return shifts, float(fronts.max(axis=1).sum())
