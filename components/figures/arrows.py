"""Directed graphs: of rules, and of which word follows which."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import shortened
from wordbasket.components import formats
from wordbasket.components.actions import encoded, evidence
from wordbasket.components.figures.drawing import Drawing, Edge, Node
from wordbasket.components.figures.theme import SEQUENTIAL, shade, theme
from wordbasket.components.sentences import rule_subject, rule_tip
from wordbasket.views.evidence import Subject

_WORD_RADIUS = 4.5


def rule_graph(rules: LazyTable, noun: str, dark: bool) -> Drawing:
    """Words point to their rules, and rules to their consequents. Size is count, colour lift."""
    from wordbasket.analytics.network.layout import radii_for

    measures = rules.select("antecedent", "consequent", "count", "confidence", "lift")
    records, lifts = measures.records(), np.log(rules.values("lift"))
    shares = (lifts - lifts.min()) / (np.ptp(lifts) or 1)
    radii = radii_for(rules.values("count")) * 0.75
    words = sorted({word for rule in records for word in rule["antecedent"] + rule["consequent"]})
    nodes = [_word(f"word:{word}", word, theme(dark).edge, Subject(left=(word,))) for word in words]
    edges: list[Edge] = []
    for number, rule in enumerate(records):
        key, tip = f"rule:{number}", rule_tip(rule, noun)
        opens = encoded(evidence(rule_subject(rule)))
        colour = shade(SEQUENTIAL, shares[number])
        nodes.append(Node(key, "", 0, 0, radii[number], colour, tip, opens))
        edges += [Edge(f"word:{word}", key, 0.1, tip, opens) for word in rule["antecedent"]]
        edges += [Edge(key, f"word:{word}", 0.1, tip, opens) for word in rule["consequent"]]
    facts = [dict.fromkeys(measures.columns)] * len(words) + records
    links = {"source": [edge.source for edge in edges], "target": [edge.target for edge in edges]}
    return _placed(nodes, edges, facts, LazyTable.of({k: pa.array(v) for k, v in links.items()}))


def follows_graph(pairs: LazyTable, window: int, dark: bool) -> Drawing:
    records = pairs.records()
    words = sorted({pair[end] for pair in records for end in ("word", "follower")})
    nodes = [_word(word, word, theme(dark).accent, Subject(phrase=word)) for word in words]
    heaviest = max(pair["weight"] for pair in records) or 1
    edges = []
    for pair in records:
        ends = pair["word"], pair["follower"]
        described = following(*ends, pair["count"], pair["weight"], window)
        edges.append(Edge(*ends, pair["weight"] / heaviest, *described))
    return _placed(nodes, edges, [{}] * len(nodes), pairs)


def following(word: str, follower: str, count: int, weight: float, window: int) -> tuple[str, str]:
    """The tip and the actions for one word after another."""
    tip = " → ".join(map(formats.isolated, (word, follower)))
    tip += f"\n{formats.counted(count, 'times')}"
    tip += "" if weight == count else f", weight {formats.decimal(weight)}"
    return tip, encoded(evidence(Subject(phrase=f"{word} {follower}", window=window)))


def _word(key: str, word: str, colour: str, subject: Subject) -> Node:
    return Node(key, shortened(word), 0, 0, _WORD_RADIUS, colour, word, encoded(evidence(subject)))


def _placed(
    nodes: Sequence[Node], edges: Sequence[Edge], facts: list[dict[str, Any]], links: LazyTable
) -> Drawing:
    from wordbasket.analytics.network.layout import lay_out

    numbers = {node.key: number for number, node in enumerate(nodes)}
    sources, targets = np.array([(numbers[edge.source], numbers[edge.target]) for edge in edges]).T
    radii = np.array([node.radius for node in nodes])
    layout = lay_out([node.label for node in nodes], radii, sources, targets)
    placed = [node._replace(x=x, y=y) for node, x, y in zip(nodes, layout.x, layout.y, strict=True)]
    described = pa.Table.from_pylist(
        [
            {"key": node.key, "label": node.label, "x": node.x, "y": node.y, **each}
            for node, each in zip(placed, facts, strict=True)
        ]
    )
    table = LazyTable.of(dict(zip(described.column_names, described.columns, strict=True)))
    return Drawing(placed, edges, (layout.width, layout.height), (table, links), directed=True)
