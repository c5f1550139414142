"""The word network as a drawing."""

from typing import Any

import numpy as np

from wordbasket.components import formats
from wordbasket.components.actions import encoded, evidence
from wordbasket.components.figures.drawing import Drawing, Edge, Node
from wordbasket.components.figures.theme import DIVERGING, category, shade
from wordbasket.views.evidence import Subject
from wordbasket.views.network import Network


def word_network(network: Network, noun: str) -> Drawing:
    """Coloured by community, or by the mean's distance from the overall one if there is a mean."""
    records = network.nodes.records()
    scale = mean_scale(network)

    def node(each: dict[str, Any]) -> Node:
        tip = f"{each['term']}\n{formats.counted(each['documents'], noun)}"
        colour = category(each["community"] - 1)
        if network.overall_mean is not None:
            mean = network.overall_mean if each["mean"] is None else each["mean"]
            share = 0.5 if mean == scale[1] else float(np.interp(mean, scale, [0, 0.5, 1]))
            colour = shade(DIVERGING, share)
            tip += "" if each["mean"] is None else f"\nmean {formats.decimal(mean)}"
        place = each["x"], each["y"], each["radius"]
        opens = encoded(evidence(Subject(left=(each["term"],))))
        return Node(each["term"], each["label"], *place, colour, tip, opens)

    def edge(each: dict[str, Any]) -> Edge:
        ends = each["item1"], each["item2"]
        tip = pair_tip(*ends, each["phi"], each["count"], noun)
        opens = encoded(evidence(pair(*ends)))
        return Edge(*ends, each["weight"], tip, opens, negative=each["phi"] < 0)

    drawn = network.edges.select("item1", "item2", "phi", "count", "weight").records()
    size, tables = (network.width, network.height), (network.nodes, network.edges)
    return Drawing([node(each) for each in records], [edge(each) for each in drawn], size, tables)


def mean_scale(network: Network) -> list[float]:
    """The lowest mean, the overall one and the highest, for the ends and middle of the colours."""
    if (overall := network.overall_mean) is None:
        return []
    means = np.append(network.nodes.values("mean"), overall)
    return [float(np.nanmin(means)), overall, float(np.nanmax(means))]


def pair(one: str, other: str) -> Subject:
    return Subject(left=(one,), right=(other,), is_pair=True)


def pair_tip(one: str, other: str, phi: float, count: int, noun: str) -> str:
    both = formats.listed([one, other])
    return f"{both}\nphi {formats.decimal(phi)}, in {formats.counted(count, noun)}"
