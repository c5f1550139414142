"""A force-directed layout of each connected component, with space for every label.

A seeded networkx spring layout is the start. Stress majorisation then brings distances on the
page close to distances in the graph, while nodes repel each other and the edges that pass them.
Points are complex numbers here, and a node's box is the rectangle round its circle and label.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.progress import report

Points = NDArray[np.complexfloating[Any, Any]]

_GAP, _MIN_GAP = 7, 2  # the pixels wanted round a box, and those guaranteed
_EDGE_LENGTH = 36  # between two nodes that have no other edge
_ASPECT = np.array([1.35, 1])  # edges are longer across than down, as labels and screens are wide
_SCALES = (1, 0.8, 0.62)  # of the edge lengths, tried in turn
_MAX_ITERATIONS = 120
_MAX_WORK = 20_000_000  # pairs of nodes times iterations, so large graphs get fewer iterations


class _Geometry(NamedTuple):
    """The boxes and edges of a graph, with sizes divided by `_ASPECT`."""

    half_sizes: Floats  # half the width and height of each box, with its gap
    box_offsets: Floats  # how far the centre of the box lies below that of the circle
    edges: Ints
    component: Ints  # of each node
    limits: Floats  # for each component, half the width and height that it may take


def component_layouts(
    graph: "nx.Graph[int]", components: list[Ints], boxes: Floats, space: Floats
) -> Iterator[Floats]:
    """Each node's x and y within its own component, in layouts with ever shorter edges.

    `boxes` are from `layout.node_boxes`, and `space` is the width and height to fit into.
    """
    start, component, springs = np.zeros(len(graph), complex), np.empty(len(graph), int), []
    for number, nodes in enumerate(components):
        report("Laying out")
        start[nodes], distances = _initial_layout(graph, nodes)
        component[nodes] = number
        one, other = np.triu_indices(len(nodes), 1)
        springs.append((nodes[one], nodes[other], distances[one, other]))
    one, other, lengths = map(np.concatenate, zip(*springs, strict=True))

    half_sizes, offsets = (boxes[:, 2:] - boxes[:, :2]) / 2, (boxes[:, 2:] + boxes[:, :2]) / 2
    areas = np.bincount(component, (2 * half_sizes + _GAP).prod(axis=1))
    limits = np.sqrt(np.maximum(2.2 * areas / space.prod(), 1))[:, None] * (space - [70, 55]) / 2
    edges, padded = np.array(graph.edges, int).reshape(-1, 2), half_sizes + _GAP / 2
    geometry = _Geometry(padded / _ASPECT, offsets[:, 1], edges, component, limits / _ASPECT)
    for scale in _SCALES if areas.sum() < space.prod() else _SCALES[1:2]:
        points = _relax(np.asarray(start * scale), one, other, lengths * scale, geometry)
        box_centres = np.column_stack([points.real, points.imag]) * _ASPECT + offsets
        for nodes in components:
            box_centres[nodes] = _remove_overlaps(box_centres[nodes], half_sizes[nodes])
        yield box_centres - offsets


def _initial_layout(graph: "nx.Graph[int]", nodes: Ints) -> tuple[Points, Floats]:
    """A component's starting points, long side across, and its path lengths in pixels."""
    if len(nodes) < 3:
        distances = _EDGE_LENGTH * (1 - np.eye(len(nodes)))
        return distances[0].astype(complex), distances
    subgraph = graph.subgraph(nodes.tolist())
    lengths = nx.to_scipy_sparse_array(subgraph, nodes.tolist(), format="coo")
    crowding = np.sqrt(lengths.sum(axis=1))  # edges are longer where there are many
    lengths.data = _EDGE_LENGTH + 10 * (crowding[lengths.row] + crowding[lengths.col] - 2)
    distances = shortest_path(lengths.tocsr(), method="D")

    # Classical scaling from a few nodes unfolds the graph, which a random start leaves tangled.
    squares = distances[:, :: 1 + len(nodes) // 60] ** 2
    squares = squares - squares.mean(axis=0)
    axes, sizes, _ = np.linalg.svd(squares - squares.mean(axis=1)[:, None], full_matrices=False)
    scaled = axes[:, :2] * np.sqrt(sizes[:2])
    scaled = scaled / np.ptp(scaled) + np.random.default_rng(0).normal(0, 0.02, scaled.shape)
    iterations = int(np.clip(_MAX_WORK / 5 / len(nodes) ** 2, 1, 15))
    start = dict(zip(nodes.tolist(), scaled, strict=True))
    layout = nx.spring_layout(subgraph, pos=start, iterations=iterations, seed=0, method="force")
    points = np.array([complex(*layout[node]) for node in start])
    points *= np.exp(-0.5j * np.angle(np.sum(points**2)))
    return points * distances.mean() / np.abs(points[:, None] - points).mean(), distances


def _relax(points: Points, one: Ints, other: Ints, lengths: Floats, geometry: _Geometry) -> Points:
    """Let springs of these lengths between nodes settle. They weaken, so repulsion wins at last."""
    stiffness = lengths**-2.0
    total_stiffness = np.bincount(np.append(one, other), np.tile(stiffness, 2), len(points)) + 1e-12
    touching = geometry.half_sizes.sum(axis=1)[one] + geometry.half_sizes.sum(axis=1)[other]
    iterations = int(np.clip(_MAX_WORK / (len(one) + 1), 20, _MAX_ITERATIONS))
    for step in range(iterations):
        done = step / iterations
        report("Laying out", done)
        delta = points[one] - points[other]
        distance = np.abs(delta) + 1e-9
        force = _net_moves(one, other, delta * (stiffness * (lengths / distance - 1)), len(points))
        points = points + force / total_stiffness * min(0.9, 2.2 * (1 - done) ** 1.5)
        if step % 5 == 0:
            close, crossed = np.flatnonzero(distance < touching), _near_edges(points, geometry)
        if done > 0.25:
            points += _node_repulsion(points, one[close], other[close], geometry)
            points += _edge_repulsion(points, *crossed, geometry)
        points = _within_limits(points, geometry)
    return points


def _node_repulsion(points: Points, one: Ints, other: Ints, geometry: _Geometry) -> Points:
    offsets = geometry.box_offsets
    delta = points[one] - points[other] + 1j * (offsets[one] - offsets[other])
    width, height = (geometry.half_sizes[one] + geometry.half_sizes[other]).T
    clearance = np.maximum(np.abs(delta.real) / width, np.abs(delta.imag) / height) + 1e-9
    return _net_moves(one, other, 0.35 * delta * np.maximum(1 / clearance - 1, 0), len(points))


def _near_edges(points: Points, geometry: _Geometry) -> tuple[Ints, Ints]:
    """Nodes, and for each an edge between two others that passes near it."""
    start, end = points[geometry.edges.T]
    close = np.abs(points[:, None] - (start + end) / 2) < np.abs(end - start) / 2
    close &= geometry.component[:, None] == geometry.component[geometry.edges[:, 0]]
    close[geometry.edges.T, np.arange(len(start))] = False
    nodes, edges = np.nonzero(close)
    return nodes, geometry.edges[edges]


def _edge_repulsion(points: Points, nodes: Ints, edges: Ints, geometry: _Geometry) -> Points:
    """Moves that take nodes off edges, since an edge across a circle seems to end there."""
    start, end = points[edges.T]
    along = np.clip(((points[nodes] - start) / (end - start + 1e-9)).real, 0, 1)
    away = points[nodes] - start - along * (end - start)
    clearance = geometry.half_sizes[nodes, 1] - geometry.box_offsets[nodes] + _GAP / 2
    push = 0.2 * away * np.maximum(clearance / (np.abs(away) + 1e-9) - 1, 0)
    on_ends = np.append(push * (1 - along), push * along)
    moves = _net_moves(np.tile(nodes, 2), edges.T.ravel(), on_ends, len(points))
    return np.asarray(moves * np.minimum(1, _GAP / (np.abs(moves) + 1e-9)))


def _within_limits(points: Points, geometry: _Geometry) -> Points:
    """Shrink each component that has outgrown its limits, moving its outer nodes most."""
    axes, component = [], geometry.component
    for values, limits in zip((points.real, points.imag), geometry.limits.T, strict=True):
        low, high = np.full(len(limits), np.inf), np.full(len(limits), -np.inf)
        np.minimum.at(low, component, values)
        np.maximum.at(high, component, values)
        half = (high - low) / 2 + 1e-9
        share = (values - (low + half)[component]) / half[component]
        excess = np.clip(half - limits, 0, half / 4)[component]
        axes.append(share * (half[component] - excess * np.abs(share)))
    return np.asarray(axes[0] + 1j * axes[1])


def _net_moves(one: Ints, other: Ints, moves: Points, count: int) -> Points:
    """Each node's total when every move is added to `one` and taken from `other`."""
    total = np.zeros(count, complex)
    np.add.at(total, one, moves)
    np.subtract.at(total, other, moves)
    return total


def _remove_overlaps(centres: Floats, half_sizes: Floats) -> Floats:
    """From the middle outwards, move each box that still overlaps to the nearest free place."""
    order = np.argsort(np.hypot(*(centres - centres.mean(axis=0)).T), kind="stable")
    centres, half_sizes = centres[order], half_sizes[order]
    for node in range(1, len(centres)):
        report("Laying out")
        needed = half_sizes[:node] + half_sizes[node] + _MIN_GAP
        centres[node] += _nearest_free(centres[:node] - centres[node], needed)
    return centres[np.argsort(order)]


def _nearest_free(obstacles: Floats, needed: Floats) -> Floats:
    """A short move that ends, in x or in y, as far from each obstacle as is `needed`."""
    moves, radius = np.zeros((1, 2)), 0.0
    while True:
        near = (np.abs(obstacles) < needed + radius).all(axis=1)
        gaps = [np.abs(obstacles[near, axis] - moves[:, axis, None]) for axis in (0, 1)]
        blocked = ((gaps[0] < needed[near, 0]) & (gaps[1] < needed[near, 1])).any(axis=1)
        if not blocked.all():
            return np.asarray(moves[blocked.argmin()])
        radius = 1.1 * radius + 2
        angles = radius + np.linspace(0, 2 * np.pi, 32, endpoint=False)
        moves = radius * np.column_stack([np.cos(angles), np.sin(angles)])
