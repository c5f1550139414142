"""The word network as a drawing."""

from typing import Any

from wordbasket.components import formats
from wordbasket.components.actions import encoded, evidence
from wordbasket.components.figures.drawing import Drawing, Edge, Node
from wordbasket.components.figures.theme import DIVERGING, category, shade
from wordbasket.views.evidence import Subject
from wordbasket.views.network import Network


def word_network(network: Network, noun: str) -> Drawing:
    """Coloured by community, or by the mean's distance from the overall one if there is a mean."""
    records = network.nodes.records()
    spread = mean_spread(network)

    def node(each: dict[str, Any]) -> Node:
        tip = f"{each['term']}\n{formats.counted(each['documents'], noun)}"
        colour = category(each["community"] - 1)
        if network.overall_mean is not None:
            mean = network.overall_mean if each["mean"] is None else each["mean"]
            colour = shade(DIVERGING, 0.5 + (mean - network.overall_mean) / (2 * spread))
            tip += "" if each["mean"] is None else f"\nmean {formats.decimal(mean)}"
        place = each["x"], each["y"], each["radius"]
        opens = encoded(evidence(Subject(left=(each["term"],))))
        return Node(each["term"], each["label"], *place, colour, tip, opens)

    def edge(each: dict[str, Any]) -> Edge:
        ends = each["item1"], each["item2"]
        tip = pair_tip(*ends, each["phi"], each["count"], noun)
        opens = encoded(evidence(pair(*ends)))
        return Edge(*ends, each["weight"], tip, opens, negative=each["phi"] < 0)

    drawn = network.edges.selecting("item1", "item2", "phi", "count", "weight").records()
    size, tables = (network.width, network.height), (network.nodes, network.edges)
    return Drawing([node(each) for each in records], [edge(each) for each in drawn], size, tables)


def mean_spread(network: Network) -> float:
    """How far the colour scale reaches on each side of the overall mean."""
    if network.overall_mean is None:
        return 1.0
    gaps = abs(network.nodes.values("mean") - network.overall_mean)
    return float(gaps[gaps > 0].max(initial=0)) or 1.0


def pair(one: str, other: str) -> Subject:
    return Subject(left=(one,), right=(other,), is_pair=True)


def pair_tip(one: str, other: str, phi: float, count: int, noun: str) -> str:
    both = formats.listed([one, other])
    return f"{both}\nphi {formats.decimal(phi)}, in {formats.counted(count, noun)}"
