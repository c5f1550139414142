"""Directed graphs: of rules, and of which word follows which."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted, shortened
from wordbasket.components.actions import Action, encode_actions, open_evidence
from wordbasket.components.figures.drawing import ColourKey, Drawing, Edge, Node, radii_for
from wordbasket.components.figures.theme import SEQUENTIAL, colour_at, theme
from wordbasket.components.sentences import rule_details
from wordbasket.views.evidence import Subject

_WORD_RADIUS = 4.5


def rule_graph(table: LazyTable, noun: str, dark: bool) -> Drawing:
    """Words point to their rules, and rules to their consequents. Size is count, colour lift."""
    rules = table.select("antecedent", "consequent", "count", "confidence", "lift").records()
    lifts, radii = np.log(table.values("lift")), radii_for(table.values("count")) * 0.75
    shares = (lifts - lifts.min()) / (np.ptp(lifts) or 1)
    words = sorted({word for rule in rules for word in rule["antecedent"] + rule["consequent"]})
    nodes = [_word_node(f"word:{w}", w, theme(dark).edge, Subject(left=(w,))) for w in words]
    edges: list[Edge] = []
    for number, rule in enumerate(rules):
        key, colour = f"rule:{number}", colour_at(SEQUENTIAL, shares[number])
        tip, actions = rule_details(rule, noun)
        nodes.append(Node(key, "", radii[number], colour, tip, actions, rule))
        edges += [Edge(f"word:{word}", key, 0.1, tip, actions) for word in rule["antecedent"]]
        edges += [Edge(key, f"word:{word}", 0.1, tip, actions) for word in rule["consequent"]]
    ends = {end: pa.array([getattr(edge, end) for edge in edges]) for end in ("source", "target")}
    caption = "A circle is a rule, from its left side to its right. Size is count."
    return _directed_drawing(nodes, edges, LazyTable.of(ends), caption)._replace(
        key=lift_key(table)
    )


def lift_key(table: LazyTable) -> ColourKey:
    """The key to the colours of a `rule_graph`."""
    lifts = table.values("lift")
    return ColourKey("Lift", SEQUENTIAL, formats.decimal(lifts.min()), formats.decimal(lifts.max()))


def follows_graph(table: LazyTable, window: int, dark: bool) -> Drawing:
    """An arrow from each word to its follower, as wide as its weight."""
    rows = table.records()
    words = sorted({row[end] for row in rows for end in ("word", "follower")})
    nodes = [_word_node(word, word, theme(dark).accent, Subject(phrase=word)) for word in words]
    heaviest, edges = max(row["weight"] for row in rows) or 1, []
    for row in rows:
        ends = row["word"], row["follower"]
        tip, actions = follower_details(*ends, row["count"], row["weight"], window)
        edges.append(Edge(*ends, row["weight"] / heaviest, tip, actions))
    return _directed_drawing(
        nodes, edges, table, "An arrow leads to the word that follows. Wider is stronger."
    )


def follower_details(
    word: str, follower: str, count: int, weight: float, window: int
) -> tuple[str, str]:
    """The tooltip and the click's actions for one word after another."""
    tip = " → ".join(map(formats.isolated, (word, follower)))
    tip += f"\n{counted(count, 'times')}"
    tip += "" if weight == count else f", weight {formats.decimal(weight)}"
    return tip, encode_actions(open_follower(word, follower, window))


def open_follower(word: str, follower: str, window: int) -> Action:
    return open_evidence(Subject(phrase=f"{word} {follower}", window=window))


def _word_node(key: str, word: str, colour: str, subject: Subject) -> Node:
    actions = encode_actions(open_evidence(subject))
    return Node(key, shortened(word), _WORD_RADIUS, colour, word, actions)


def _directed_drawing(
    nodes: list[Node], edges: list[Edge], edge_table: LazyTable, caption: str
) -> Drawing:
    from wordbasket.components.figures.layout import lay_out  # networkx is slow to import

    numbers = {node.key: number for number, node in enumerate(nodes)}
    ends = np.array([(numbers[edge.source], numbers[edge.target]) for edge in edges])
    labels, radii = [node.label for node in nodes], np.array([node.radius for node in nodes])
    centres, size = lay_out(labels, radii, ends)
    nodes = [node._replace(measures={"key": node.key, **node.measures}) for node in nodes]
    drawing = Drawing(nodes, edges, size, edge_table, caption, directed=True)
    return drawing.moved(dict(zip(numbers, centres.tolist(), strict=True)))
