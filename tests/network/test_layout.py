import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordbasket.analytics.wording import shortened
from wordbasket.components.figures.layout import CANVAS, label_width, lay_out, node_boxes


def checked(labels, radii, edges):
    """The layout, after checking that every node is on the canvas and clear of the others."""
    layout = lay_out(labels, radii, np.array(list(edges), int).reshape(-1, 2))
    boxes = np.tile(layout.centres, 2) + node_boxes(labels, radii)
    low, high = boxes[:, :2], boxes[:, 2:]
    assert (low >= 0).all()
    assert (high <= layout.size).all()
    meets = ((low[:, None] < high) & (high[:, None] > low)).all(axis=2)
    assert np.array_equal(meets, np.eye(len(labels), dtype=bool))
    return layout


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.data())
def test_nothing_overlaps_in_any_graph(data):
    node = st.tuples(st.text("imW語 ", max_size=30), st.floats(2, 30))
    labels, radii = zip(*data.draw(st.lists(node, min_size=1, max_size=30)), strict=True)
    ends = st.integers(0, len(labels) - 1)
    checked(labels, np.array(radii), data.draw(st.lists(st.tuples(ends, ends), max_size=60)))


@pytest.mark.parametrize(
    "graph",
    [
        nx.complete_graph(14),
        nx.star_graph(70),
        nx.path_graph(60),
        nx.balanced_tree(3, 4),
        nx.disjoint_union_all([nx.path_graph(2)] * 60),
        nx.gnm_random_graph(100, 90, seed=1),
    ],
    ids=["clique", "star", "chain", "tree", "couples", "random"],
)
def test_graphs_of_the_default_size_about_fit_the_canvas(graph):
    layout = checked(["basket"] * len(graph), np.full(len(graph), 7.0), graph.edges)
    assert layout.size[0] <= 1.1 * CANVAS[0]


def test_a_large_graph_gets_a_larger_canvas_of_the_same_shape():
    graph = nx.gnm_random_graph(400, 300, seed=1)
    layout = checked(["wordbasket"] * 400, np.full(400, 8.0), graph.edges)
    assert layout.size[0] > CANVAS[0]
    assert layout.size[0] / layout.size[1] == pytest.approx(2, rel=0.03)


def test_linked_nodes_are_near_and_direction_makes_no_difference():
    edges = np.array(nx.connected_caveman_graph(6, 5).edges)
    one, other = (checked([""] * 30, np.full(30, 6.0), each) for each in (edges, edges[::-1, ::-1]))
    assert np.array_equal(one.centres, other.centres)
    distances = np.linalg.norm(one.centres[:, None] - one.centres, axis=2)
    assert distances[*edges.T].mean() < distances.mean() / 2


def test_labels_are_measured_and_cut():
    assert label_width("東京") == 24
    assert label_width("e\u0301") == label_width("e") > label_width("i")
    assert shortened("two\nlines") == "two lines"
    assert shortened("x" * 99) == "x" * 29 + "…"
