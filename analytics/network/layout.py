"""Places for the nodes of a graph, in CSS pixels, at which no circles or labels overlap.

Each connected component is drawn tightly on its own. The components are then packed together,
and the whole is stretched to fill the canvas, which cannot bring any two nodes closer.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.network.forces import arrangements
from wordbasket.analytics.network.packing import pack

CANVAS = (940.0, 470.0)
FONT_SIZE = 12
LABEL_HEIGHT = 16  # a line of text, and the gap between it and the circle above
_MARGIN = 8
_MOST_STRETCH = 2.4


class Layout(NamedTuple):
    """The centre of each circle, with y growing downwards, and the canvas that holds them."""

    x: Floats
    y: Floats
    width: float
    height: float


def lay_out(
    labels: Sequence[str],
    radii: Floats,
    sources: Ints,
    targets: Ints,
    canvas: tuple[float, float] = CANVAS,
) -> Layout:
    """Place nodes that have a label, or "", centred under a circle. The result is repeatable.

    Edges are pairs of node numbers; their direction, repeats and loops make no difference.
    A graph that does not fit gets a larger canvas of the same shape.
    """
    if not len(labels):
        return Layout(np.empty(0), np.empty(0), *canvas)
    graph: nx.Graph[int] = nx.empty_graph(len(labels))
    ends = np.unique(np.sort(np.column_stack([sources, targets])), axis=0)
    graph.add_edges_from(ends[ends[:, 0] != ends[:, 1]].tolist())
    parts = [np.array(sorted(part)) for part in nx.connected_components(graph)]
    parts.sort(key=len, reverse=True)
    reach = extents(labels, radii)
    room = np.array(canvas) - 2 * _MARGIN
    tries = []
    for places in arrangements(graph, parts, reach, room):
        tries.append(_fitted(pack(places, reach, parts, graph, room), reach, room))
        if tries[-1].width <= canvas[0]:
            break
    return min(tries, key=lambda layout: layout.width)


def extents(labels: Sequence[str], radii: Floats) -> Floats:
    """For each node, the left, top, right and bottom of its circle and label, from its centre."""
    widths = np.array([label_width(label) for label in labels])
    side = np.maximum(radii, widths / 2)
    return np.column_stack([-side, -radii, side, radii + np.where(widths > 0, LABEL_HEIGHT, 0)])


def label_width(label: str) -> float:
    """A slightly generous width in pixels, for the usual sans-serif fonts."""
    return FONT_SIZE * sum(map(_ems, label))


def radii_for(sizes: Ints | Floats) -> Floats:
    """Radii whose circles grow with the sizes, smaller when there are many."""
    largest = np.interp(len(sizes), [20, 90], [20, 13])
    return np.asarray(4 + (largest - 4) * np.sqrt(sizes / sizes.max(initial=1)))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%…жмфшщыю":
        return 1.0
    if character in "fijlrtI .,:;'!|/-()":
        return 0.38
    return 0.75 if character.isupper() else 0.62


def _fitted(places: Floats, reach: Floats, room: Floats) -> Layout:
    """Stretch towards the edges of the canvas, and centre."""

    def bounds(stretch: Floats) -> tuple[Floats, Floats]:
        spread = places * stretch
        return (spread + reach[:, :2]).min(axis=0), (spread + reach[:, 2:]).max(axis=0)

    low, high = bounds(np.ones(2))
    room = room * max(1, *((high - low) / room))
    stretch = np.ones(2)
    for _ in range(3):  # labels do not stretch, so each round leaves a little room
        low, high = bounds(stretch)
        stretch *= 1 + (room - (high - low)) / np.maximum(np.ptp(places * stretch, axis=0), 1)
    stretch = np.minimum(stretch, min(_MOST_STRETCH, 1.5 * stretch.min()))
    low, high = bounds(stretch)
    x, y = (places * stretch + (room - low - high) / 2 + _MARGIN).T
    return Layout(x, y, *(room + 2 * _MARGIN).tolist())
