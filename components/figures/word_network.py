"""The word network as a drawing."""

from typing import Any

import numpy as np

from wordbasket.analytics import formats
from wordbasket.analytics.wording import Nouns, counted, shortened
from wordbasket.components.actions import Action, encode_actions, open_evidence, open_terms
from wordbasket.components.figures.drawing import ColourKey, Drawing, Edge, Node, radii_for
from wordbasket.components.figures.theme import DIVERGING, category_colour, colour_at
from wordbasket.views.evidence import Subject
from wordbasket.views.network import WordNetwork


def word_network(network: WordNetwork, nouns: Nouns, mean: str | None) -> Drawing:
    """Nodes are coloured by their mean in the column `mean`, or else by community.

    It is the base graph that is laid out, so a word keeps its place while phi changes.
    """
    from wordbasket.components.figures.layout import lay_out  # networkx is slow to import

    terms, radii = network.base.names.to_pylist(), radii_for(network.base.documents)
    numbers, labels = {term: n for n, term in enumerate(terms)}, list(map(shortened, terms))
    centres, size = lay_out(labels, radii, network.base.edges.T)
    scale, noun = _mean_scale(network), nouns.documents

    def node(row: dict[str, Any]) -> Node:
        term, number = row["term"], numbers[row["term"]]
        tip = f"{term}\n{counted(row['documents'], noun)}"
        colour = category_colour(row["community"] - 1)
        if scale:
            is_middle = row["mean"] in (None, network.overall_mean)
            share = 0.5 if is_middle else float(np.interp(row["mean"], scale, [0, 0.5, 1]))
            colour = colour_at(DIVERGING, share)
            tip += "" if row["mean"] is None else f"\nmean {formats.decimal(row['mean'])}"
        radius, actions = float(radii[number]), encode_actions(open_terms(term))
        measures, (x, y) = {**row, "radius": radius}, centres[number].tolist()
        return Node(term, labels[number], radius, colour, tip, actions, measures, x, y)

    def edge(row: dict[str, Any]) -> Edge:
        ends = row["item1"], row["item2"]
        tip, actions = pair_details(*ends, row["phi"], row["count"], noun)
        return Edge(*ends, row["weight"], tip, actions, negative=row["phi"] < 0)

    edges = map(edge, network.edges.select("item1", "item2", "phi", "count", "weight").records())
    caption = f"Linked {nouns.words} turn up in the same {noun}. Size is frequency"
    caption += "." if scale else ", and a colour is a cluster that is linked mostly within itself."
    caption += " Dashed links avoid each other." * bool((network.edges.values("phi") < 0).any())
    nodes = list(map(node, network.nodes.records()))
    return Drawing(nodes, list(edges), size, network.edges, caption, mean_key(network, mean))


def mean_key(network: WordNetwork, column: str | None) -> ColourKey | None:
    """The key to the colours of the means, if a mean is asked for."""
    if not (scale := _mean_scale(network)):
        return None
    low, overall, high = map(formats.decimal, scale)
    return ColourKey(f"Mean {column} (grey is {overall}, overall)", DIVERGING, low, high)


def _mean_scale(network: WordNetwork) -> list[float]:
    """The lowest mean, the overall one and the highest; empty if no mean is asked for."""
    if (overall := network.overall_mean) is None:
        return []
    means = np.append(network.nodes.values("mean"), overall)
    return [float(np.nanmin(means)), overall, float(np.nanmax(means))]


def open_pair(one: str, other: str) -> Action:
    return open_evidence(Subject(left=(one,), right=(other,), is_pair=True))


def pair_details(one: str, other: str, phi: float, count: int, noun: str) -> tuple[str, str]:
    """The tooltip and the click's actions for a pair."""
    measures = f"phi {formats.decimal(phi)}, in {counted(count, noun)}"
    tip = f"{formats.and_list([one, other])}\n{measures}"
    return tip, encode_actions(open_pair(one, other))
