"""The shape of each connected component, with room for every label.

A seeded networkx spring layout gives the outline. Stress majorisation then brings distances on
the page close to distances in the graph, while nodes push each other and passing links away.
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

_SEED = 0
_GAP = 7  # the pixels wanted round a box
_LEAST_GAP = 2  # and the pixels guaranteed
_LINK = 36  # the length of a link between two nodes that have no other
_WIDE = 1.35  # links are this much longer across than down, as labels and screens are wide
_TIGHTNESS = (1, 0.8, 0.62)
_ROUNDS = 120
_WORK = 20_000_000  # pairs of nodes times rounds; large graphs get fewer rounds


class _Springs(NamedTuple):
    """A spring between every two nodes of one component."""

    one: Ints
    other: Ints
    length: Floats


class _Bodies(NamedTuple):
    """The nodes' boxes and links, on a page that is `_WIDE` times narrower than the real one."""

    halves: Floats  # half the width and height of each box, with its gap
    drops: Floats  # how far its middle lies below the circle's
    links: Ints
    component: Ints
    frames: Floats  # for each component, half the width and height that it may take


def arrangements(
    graph: "nx.Graph[int]", parts: list[Ints], reach: Floats, room: Floats
) -> Iterator[Floats]:
    """Each node's place in its own component, with ever shorter links while that may help.

    `reach` is each node's box as seen from its place, and `room` the size of the canvas.
    """
    outline, springs = _outlines(graph, parts)
    halves, middles = (reach[:, 2:] - reach[:, :2]) / 2, (reach[:, 2:] + reach[:, :2]) / 2
    component = np.empty(len(reach), int)
    component[np.concatenate(parts)] = np.repeat(range(len(parts)), list(map(len, parts)))
    areas = np.bincount(component, (2 * halves + _GAP).prod(axis=1))
    frames = np.sqrt(np.maximum(2.2 * areas / room.prod(), 1))[:, None] * (room - [70, 55]) / 2
    links = np.array(graph.edges, int).reshape(-1, 2)
    narrow = np.array([_WIDE, 1])
    bodies = _Bodies((halves + _GAP / 2) / narrow, middles[:, 1], links, component, frames / narrow)
    for tightness in _TIGHTNESS if areas.sum() < room.prod() else _TIGHTNESS[1:2]:
        tight = springs._replace(length=springs.length * tightness)
        places = _relax(outline * tightness, tight, bodies)
        boxes = np.column_stack([places.real, places.imag]) * narrow + middles
        for part in parts:
            boxes[part] = _separate(boxes[part], halves[part])
        yield boxes - middles


def _outlines(graph: "nx.Graph[int]", parts: list[Ints]) -> tuple[Points, _Springs]:
    places, springs = np.zeros(len(graph), complex), []
    for part in parts:
        report("Laying out")
        if len(part) < 3:
            distances: Floats = _LINK * (1 - np.eye(len(part)))
            places[part] = distances[0]
        else:
            component = graph.subgraph(part.tolist())
            distances = _distances(component, part)
            places[part] = _outline(component, part, distances)
        one, other = np.triu_indices(len(part), 1)
        springs.append(_Springs(part[one], part[other], distances[one, other]))
    return places, _Springs(*map(np.concatenate, zip(*springs, strict=True)))


def _distances(component: "nx.Graph[int]", part: Ints) -> Floats:
    """Path lengths in pixels. Links are longer where there are many, to leave room."""
    links = nx.to_scipy_sparse_array(component, part.tolist(), format="coo")
    crowd = np.sqrt(links.sum(axis=1))
    links.data = _LINK + 10 * (crowd[links.row] + crowd[links.col] - 2)
    return np.asarray(shortest_path(links.tocsr(), method="D"))


def _outline(component: "nx.Graph[int]", part: Ints, distances: Floats) -> Points:
    """First places, with the component's long side lying across."""
    # Classical scaling from a few nodes unfolds the graph, which a random start leaves tangled.
    squares = distances[:, :: 1 + len(part) // 60] ** 2
    squares = squares - squares.mean(axis=0)
    axes, sizes, _ = np.linalg.svd(squares - squares.mean(axis=1)[:, None], full_matrices=False)
    start = axes[:, :2] * np.sqrt(sizes[:2])
    start = start / np.ptp(start) + np.random.default_rng(_SEED).normal(0, 0.02, start.shape)
    rounds = int(np.clip(_WORK / 5 / len(part) ** 2, 1, 15))
    first = dict(zip(part.tolist(), start, strict=True))
    sprung = nx.spring_layout(component, pos=first, iterations=rounds, seed=_SEED, method="force")
    points = np.array([complex(*sprung[node]) for node in first])
    points *= np.exp(-0.5j * np.angle(np.sum(points**2)))
    return np.asarray(points * distances.mean() / np.abs(points[:, None] - points).mean())


def _relax(places: Points, springs: _Springs, bodies: _Bodies) -> Points:
    """Let the springs settle. They weaken as it goes, so that crowding has the last word."""
    one, other, length = springs
    stiffness = length**-2.0
    load = np.bincount(np.append(one, other), np.tile(stiffness, 2), len(places)) + 1e-12
    touching = bodies.halves.sum(axis=1)[one] + bodies.halves.sum(axis=1)[other]
    rounds = int(np.clip(_WORK / (len(one) + 1), 20, _ROUNDS))
    for step in range(rounds):
        done = step / rounds
        report("Laying out", done)
        apart = places[one] - places[other]
        distance = np.abs(apart) + 1e-9
        pull = _spread(one, other, apart * (stiffness * (length / distance - 1)), len(places))
        places = places + pull / load * min(0.9, 2.2 * (1 - done) ** 1.5)
        if step % 5 == 0:
            near, passed = np.flatnonzero(distance < touching), _bystanders(places, bodies)
        if done > 0.25:
            places += _off_each_other(places, one[near], other[near], bodies)
            places += _off_links(places, *passed, bodies)
        places = _framed(places, bodies)
    return places


def _off_each_other(places: Points, one: Ints, other: Ints, bodies: _Bodies) -> Points:
    apart = places[one] - places[other] + 1j * (bodies.drops[one] - bodies.drops[other])
    wide, tall = (bodies.halves[one] + bodies.halves[other]).T
    clearance = np.maximum(np.abs(apart.real) / wide, np.abs(apart.imag) / tall) + 1e-9
    return _spread(one, other, 0.35 * apart * np.maximum(1 / clearance - 1, 0), len(places))


def _bystanders(places: Points, bodies: _Bodies) -> tuple[Ints, Ints]:
    """Nodes, and for each a link of others that passes near it."""
    start, end = places[bodies.links.T]
    close = np.abs(places[:, None] - (start + end) / 2) < np.abs(end - start) / 2
    close &= bodies.component[:, None] == bodies.component[bodies.links[:, 0]]
    close[bodies.links.T, np.arange(len(start))] = False
    nodes, links = np.nonzero(close)
    return nodes, bodies.links[links]


def _off_links(places: Points, nodes: Ints, links: Ints, bodies: _Bodies) -> Points:
    """A link that crosses a circle looks like two links that end there."""
    start, end = places[links.T]
    along = np.clip(((places[nodes] - start) / (end - start + 1e-9)).real, 0, 1)
    away = places[nodes] - start - along * (end - start)
    clear = bodies.halves[nodes, 1] - bodies.drops[nodes] + _GAP / 2
    push = 0.2 * away * np.maximum(clear / (np.abs(away) + 1e-9) - 1, 0)
    shares = np.append(push * (1 - along), push * along)
    moves = _spread(np.tile(nodes, 2), links.T.ravel(), shares, len(places))
    return np.asarray(moves * np.minimum(1, _GAP / (np.abs(moves) + 1e-9)))


def _framed(places: Points, bodies: _Bodies) -> Points:
    """Press each component that has outgrown its frame back into it, from the outside in."""
    axes = []
    for values, limits in zip((places.real, places.imag), bodies.frames.T, strict=True):
        low, high = np.full(len(limits), np.inf), np.full(len(limits), -np.inf)
        np.minimum.at(low, bodies.component, values)
        np.maximum.at(high, bodies.component, values)
        half = (high - low) / 2 + 1e-9
        share = (values - (low + half)[bodies.component]) / half[bodies.component]
        excess = np.clip(half - limits, 0, half / 4)[bodies.component]
        axes.append(share * (half[bodies.component] - excess * np.abs(share)))
    return np.asarray(axes[0] + 1j * axes[1])


def _spread(one: Ints, other: Ints, moves: Points, count: int) -> Points:
    """For each node, its moves as `one` less its moves as `other`."""
    total = np.zeros(count, complex)
    np.add.at(total, one, moves)
    np.subtract.at(total, other, moves)
    return total


def _separate(boxes: Floats, halves: Floats) -> Floats:
    """From the middle outwards, move each box that still overlaps to the nearest free place."""
    order = np.argsort(np.hypot(*(boxes - boxes.mean(axis=0)).T), kind="stable")
    boxes, halves = boxes[order], halves[order]
    for node in range(1, len(boxes)):
        report("Laying out")
        needed = halves[:node] + halves[node] + _LEAST_GAP
        boxes[node] += _way_out(boxes[:node] - boxes[node], needed)
    return boxes[np.argsort(order)]


def _way_out(obstacles: Floats, needed: Floats) -> Floats:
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
