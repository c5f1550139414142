"""The shape of each connected component, with room for every label.

A seeded networkx spring layout gives the outline. Stress majorisation then brings distances on
the page close to distances in the graph, while crowded nodes push each other away. Points are
complex numbers here, and a node's box is the rectangle round its circle and label.
"""

from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path
from scipy.spatial import KDTree

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.progress import report

Points = NDArray[np.complexfloating[Any, Any]]

_SEED = 0
_GAP = 8  # the pixels wanted between boxes
_LEAST_GAP = 2  # and the pixels guaranteed
_WIDE = 1.35  # links are this much longer across than down, as labels and screens are wide
_ROUNDS = 120
_WORK = 40_000_000  # pairs of nodes times rounds; large graphs get fewer rounds


class _Springs(NamedTuple):
    """A spring between every two nodes of one component."""

    one: Ints
    other: Ints
    length: Floats


def arrange(graph: "nx.Graph[int]", parts: list[Ints], reach: Floats, room: Floats) -> Floats:
    """Each node's place in its own component. `reach` is its box, as seen from that place."""
    places, springs = np.zeros(len(reach), complex), []
    for part in parts:
        report("Laying out")
        component = graph.subgraph(part.tolist())
        distances = _distances(component, part)
        places[part] = _outline(component, part, distances)
        one, other = np.triu_indices(len(part), 1)
        springs.append(_Springs(part[one], part[other], distances[one, other]))
    halves = (reach[:, 2:] - reach[:, :2]) / 2
    middles = (reach[:, 2:] + reach[:, :2]) / 2
    every = _Springs(*map(np.concatenate, zip(*springs, strict=True)))
    edges = np.array(graph.edges, int).reshape(-1, 2)
    places = _relax(places, every, edges, parts, halves, middles, room)
    boxes = np.column_stack([places.real * _WIDE, places.imag]) + middles
    for part in parts:
        boxes[part] = _separate(boxes[part], halves[part])
    return boxes - middles


def _distances(component: "nx.Graph[int]", part: Ints) -> Floats:
    """Path lengths in pixels. Links are longer where there are many, to leave room."""
    if len(part) < 3:
        return 36 * (1 - np.eye(len(part)))
    links = nx.to_scipy_sparse_array(component, part.tolist(), dtype=float, format="coo")
    crowd = np.sqrt(links.sum(axis=1))
    links.data = 18 + 10 * (crowd[links.row] + crowd[links.col])
    return np.asarray(shortest_path(links.tocsr()))


def _outline(component: "nx.Graph[int]", part: Ints, distances: Floats) -> Points:
    """First places, with the component's long side lying across."""
    if len(part) < 3:
        return distances[0].astype(complex)
    # Classical scaling from a few nodes unfolds the graph, which a random start leaves tangled.
    squares = distances[:, :: 1 + len(part) // 60] ** 2
    squares = squares - squares.mean(axis=0)
    axes, sizes, _ = np.linalg.svd(squares - squares.mean(axis=1)[:, None], full_matrices=False)
    start = axes[:, :2] * np.sqrt(sizes[:2])
    start = start / np.ptp(start) + np.random.default_rng(_SEED).normal(0, 0.02, start.shape)
    rounds = int(np.clip(_WORK / 10 / len(part) ** 2, 1, 15))
    first = dict(zip(part.tolist(), start, strict=True))
    sprung = nx.spring_layout(component, pos=first, iterations=rounds, seed=_SEED, method="force")
    points = np.array([complex(*sprung[node]) for node in first])
    points *= np.exp(-0.5j * np.angle(np.sum(points**2)))
    return np.asarray(points * distances.mean() / np.abs(points[:, None] - points).mean())


def _relax(
    places: Points,
    springs: _Springs,
    edges: Ints,
    parts: list[Ints],
    halves: Floats,
    middles: Floats,
    room: Floats,
) -> Points:
    one, other, length = springs
    count = len(places)
    stiffness = length**-2.0
    total = np.bincount(one, stiffness, count) + np.bincount(other, stiffness, count) + 1e-12
    wide = (halves[one, 0] + halves[other, 0] + _GAP) / _WIDE
    tall = halves[one, 1] + halves[other, 1] + _GAP
    drop = middles[one, 1] - middles[other, 1]
    rounds = int(np.clip(_WORK / (len(one) + 1), 20, _ROUNDS))
    group = np.empty(count, int)
    for number, part in enumerate(parts):
        group[part] = number
    area = np.bincount(group, 4 * (halves + _GAP).prod(axis=1))
    limit = (np.maximum(room[1] - 50, np.sqrt(2 * area * room[1] / room[0])) / 2)[group]
    near = np.empty(0, int)
    for step in range(rounds):
        report("Laying out", step / rounds)
        late = step / rounds
        apart = places[one] - places[other]
        distance = np.abs(apart) + 1e-9
        pull = apart * (stiffness * (length / distance - 1))
        places = places + (_sum(one, pull, count) - _sum(other, pull, count)) / total * min(
            0.9, 2.2 * (1 - late) ** 1.5
        )
        if late < 0.25:
            continue
        if step % 5 == 0:
            near = np.flatnonzero(distance < wide + tall)
            node, link = _bystanders(places, edges, group)
        apart = places[one[near]] - places[other[near]] + 1j * drop[near]
        share = np.maximum(np.abs(apart.real) / wide[near], np.abs(apart.imag) / tall[near]) + 1e-9
        push = apart * np.maximum(1 / share - 1, 0) * 0.35
        places = places + _sum(one[near], push, count) - _sum(other[near], push, count)
        if len(near):
            start, end = places[edges[link, 0]], places[edges[link, 1]]
            along = np.clip(((places[node] - start) / (end - start + 1e-9)).real, 0, 1)
            away = places[node] - (start + along * (end - start))
            clear = halves[node, 1] - middles[node, 1] + 8
            push = away * np.maximum(clear / (np.abs(away) + 1e-9) - 1, 0) * 0.2
            places = (
                places
                + _sum(node, push, count)
                - _sum(edges[link, 0], push * (1 - along), count)
                - _sum(edges[link, 1], push * along, count)
            )
        if late < 0.9:
            low, high = (np.array([f(places.imag[p]) for p in parts[:3]]) for f in (np.min, np.max))
            for p, a, b in zip(parts, low, high):
                excess = (b - a) / 2 / limit[p[0]]
                if excess > 1:
                    places[p] = places[p].real * excess**0.15 + 1j * places[p].imag / excess**0.5
    return places


def _bystanders(places: Points, edges: Ints, group: Ints) -> tuple[Ints, Ints]:
    start, end = places[edges.T]
    close = np.abs(places[:, None] - (start + end) / 2) < np.abs(end - start) / 2
    node, link = np.nonzero(close & (group[:, None] == group[edges[:, 0]]))
    other = (edges[link] != node[:, None]).all(axis=1)
    return node[other], link[other]


def _sum(nodes: Ints, moves: Points, count: int) -> Points:
    return np.bincount(nodes, moves.real, count) + 1j * np.bincount(nodes, moves.imag, count)


def _separate(boxes: Floats, halves: Floats) -> Floats:
    """From the middle outwards, move each box that still overlaps to the nearest free place."""
    order = np.argsort(np.hypot(*(boxes - boxes.mean(axis=0)).T), kind="stable")
    boxes, halves = boxes[order], halves[order]
    for node in range(1, len(boxes)):
        report("Laying out")
        needed = halves[:node] + halves[node] + _LEAST_GAP
        offsets = boxes[:node] - boxes[node]
        moves, turns = np.zeros((1, 2)), np.arange(64)
        while True:
            near = (np.abs(offsets) < needed + np.abs(moves).max()).all(axis=1)
            free = ~(np.abs(offsets[near] - moves[:, None]) < needed[near]).all(axis=2).any(axis=1)
            if free.any():
                break
            spiral = 2.5 * np.sqrt(turns) * np.exp(2.4j * turns)  # a sunflower's even spread
            moves, turns = np.column_stack([spiral.real, spiral.imag]), turns + 64
        boxes[node] += moves[free.argmax()]
    return boxes[np.argsort(order)]
