"""A rule in words."""

from collections.abc import Mapping
from typing import Any

from wordbasket.components import formats
from wordbasket.views.evidence import Subject

Rule = Mapping[str, Any]


def rule_subject(rule: Rule) -> Subject:
    return Subject(left=tuple(rule["antecedent"]), right=tuple(rule["consequent"]))


def rule_title(rule: Rule) -> str:
    return f"{formats.side(rule['antecedent'])} ⇒ {formats.side(rule['consequent'])}"


def rule_sentence(rule: Rule, noun: str) -> str:
    """Of the 1,746 comments with credit, 81% also have extra, 17 times the usual rate."""
    left, right = (formats.and_list(rule[side]) for side in ("antecedent", "consequent"))
    if not rule["count"]:
        return f"No {noun} with {left} also have {right}."
    holders = formats.counted(round(rule["count"] / rule["confidence"]), noun)
    share = formats.percent(rule["confidence"])
    return f"Of the {holders} with {left}, {share} also have {right}, {_rate(rule['lift'])}."


def rule_tip(rule: Rule, noun: str) -> str:
    count, confidence = formats.counted(rule["count"], noun), formats.percent(rule["confidence"])
    lift = formats.decimal(rule["lift"])
    return f"{rule_title(rule)}\n{count}, confidence {confidence}, lift {lift}"


def _rate(lift: float) -> str:
    if 0.95 <= lift < 1.05:
        return "about the usual rate"
    if lift < 1:
        return f"{formats.percent(lift)} of the usual rate"
    return f"{lift:,.{0 if lift >= 10 else 1}f} times the usual rate"
