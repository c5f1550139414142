import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from tests.helpers import study_of
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import Nouns
from wordbasket.components.figures import layout
from wordbasket.components.figures.word_network import word_network
from wordbasket.execution.cache import Cache
from wordbasket.export.graphml import graphml
from wordbasket.views import network as views

# A chain, jam - tea - milk, and a couple that is never apart.
TEXTS = ["tea milk"] * 4 + ["tea jam"] * 3 + ["beer nuts"] * 2 + ["soap"]
PRICES = ["1", "2", "3", "", "5", "5", "5", "", "", "7"]


@pytest.fixture
def shop():
    changes = {"words.preset": "plain", "pairs.min_count": 1, "pairs.phi": 0}
    return study_of({"text": TEXTS, "price": PRICES}, changes)


def nodes(study, *fields):
    rows = views.network(study).nodes.records()
    return {row["term"]: tuple(row[field] for field in fields) for row in rows}


def drawing(study):
    return word_network(views.network(study), Nouns(), study.settings.average.mean)


def links(study):
    return [(row["item1"], row["item2"]) for row in views.network(study).edges.records()]


def test_nodes_by_hand(shop):
    assert nodes(shop, "documents", "community", "degree", "betweenness") == {
        "tea": (7, 1, 2, 1 / 6),
        "milk": (4, 1, 1, 0),
        "jam": (3, 1, 1, 0),
        "beer": (2, 2, 1, 0),
        "nuts": (2, 2, 1, 0),
    }
    first = views.node_table(shop).records()[0]
    assert first["term"] == "tea"
    assert first["pagerank"] == pytest.approx(0.03 * (1 + 2 * 0.85) / (1 - 0.85**2))


def test_means_leave_out_blanks(shop):
    priced = shop.changed({"average.mean": "price"})
    means = nodes(priced, "mean")
    assert [means[term] for term in ("milk", "tea", "beer")] == [(2,), (3.5,), (None,)]
    assert views.network(priced).overall_mean == 4


def test_nodes_stay_put_as_phi_moves_and_are_laid_out_once(shop, monkeypatch):
    def looks(study):
        return {n.key: (n.x, n.y, n.radius, n.colour) for n in drawing(study).nodes}

    loose = looks(shop)
    monkeypatch.delattr(layout, "component_layouts")
    strict = looks(shop.changed({"pairs.phi": 0.5}))
    assert strict == {term: loose[term] for term in ("tea", "milk", "beer", "nuts")}


def test_the_node_table_needs_no_layout(shop, monkeypatch):
    monkeypatch.setattr(layout, "_LAYOUTS", Cache())
    monkeypatch.delattr(layout, "component_layouts")
    fields = ["term", "documents", "community", "degree", "betweenness", "pagerank"]
    assert list(views.node_table(shop).frame()) == fields


def test_the_cap_keeps_the_strongest_by_the_chosen_measure(shop):
    capped = shop.changed({"network.max_edges": 1})
    by_count = capped.changed({"network.edges_by": "count"})
    assert (links(capped), views.network(capped).pairs) == ([("beer", "nuts")], 3)
    assert links(by_count) == [("milk", "tea")]
    assert links(by_count.changed({"pairs.phi": 0.9})) == [("beer", "nuts")]


def test_weights_span_the_measure(shop):
    edges = views.network(shop.changed({"network.edges_by": "count"})).edges
    assert edges.values("weight").tolist() == [1, 0.5, 0]


@pytest.mark.parametrize("measure", ["phi", "count", "jaccard", "adjusted_lift"])
def test_a_capped_focus_keeps_its_own_links_first(measure):
    texts = ["tea milk jam"] * 2 + ["milk jam"] * 2 + ["tea"] + ["soap"] * 5
    changes = {"pairs.focus": "tea", "network.max_edges": 1, "network.edges_by": measure}
    assert links(study_of(texts, changes | {"pairs.significant": False})) == [("jam", "tea")]


def test_rivals_are_linked_but_in_different_communities(shop):
    both = shop.changed({"pairs.negative": True})
    assert ("beer", "tea") in links(both)
    assert nodes(both, "community") == nodes(shop, "community")


def test_the_heat_map_is_ordered_by_community(shop):
    terms, phi, counts = views.heat_map(shop)
    assert terms == ("tea", "milk", "jam", "beer", "nuts")
    held = [[term in text.split() for text in TEXTS] for term in terms]
    assert phi == pytest.approx(np.corrcoef(held))
    assert counts[0].tolist() == [7, 4, 3, 0, 0]
    assert len(views.heat_map(shop, 3)[0]) == 3


def test_the_network_reads_back_from_graphml(shop):
    drawn = drawing(shop)
    graph = nx.parse_graphml(graphml(*drawn.tables))
    places = [(node["term"], node["x"], node["y"]) for node in graph.nodes.values()]
    assert places == [(node.key, node.x, node.y) for node in drawn.nodes]
    names = dict(graph.nodes(data="label"))
    counts = {frozenset([names[a], names[b]]): count for a, b, count in graph.edges(data="count")}
    assert counts == {
        frozenset(["milk", "tea"]): 4,
        frozenset(["jam", "tea"]): 3,
        frozenset(["beer", "nuts"]): 2,
    }


def test_graphml_keeps_direction_and_survives_any_characters():
    names = pa.array(["<a>&\x00", "<a>&\x01", "語"])
    means = dict(zip(names.to_pylist(), [1.5, None, 2.0], strict=True))
    graph = nx.parse_graphml(
        graphml(
            {name: {"label": name, "mean": mean} for name, mean in means.items()},
            LazyTable.of(
                {"from": names[1:], "to": names[:2], "side": pa.array([["a", "b"], ["c"]])}
            ),
            directed=True,
        )
    )
    assert list(graph.edges(data="side")) == [("n1", "n0", "a + b"), ("n2", "n1", "c")]
    assert graph.nodes["n1"] == {"label": "<a>&\ufffd"}
