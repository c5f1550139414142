"""A row of a result as a title, a sentence, a tooltip or a subject for evidence."""

from collections.abc import Mapping
from typing import Any

from wordbasket.analytics import formats
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import encode_actions, open_evidence
from wordbasket.views.evidence import Subject

Rule = Mapping[str, Any]


def rule_subject(rule: Rule) -> Subject:
    return Subject(left=tuple(rule["antecedent"]), right=tuple(rule["consequent"]))


def item_subject(mover: Mapping[str, Any]) -> Subject:
    """The theme or the term in a row of the risers and fallers."""
    names = (mover["item"],)
    return Subject(themes=names) if mover["kind"] == "theme" else Subject(left=names)


def rule_title(rule: Rule) -> str:
    return f"{formats.side(rule['antecedent'])} ⇒ {formats.side(rule['consequent'])}"


def rule_sentence(rule: Rule, noun: str) -> str:
    """The rule's count, confidence and lift as a sentence. `noun` names the documents."""
    left, right = (formats.and_list(rule[side]) for side in ("antecedent", "consequent"))
    if not rule["count"]:
        return f"No {noun} with {left} also have {right}."
    n_left = counted(round(rule["count"] / rule["confidence"]), noun)
    share = formats.percent(rule["confidence"])
    return f"Of the {n_left} with {left}, {share} also have {right}, {_as_rate(rule['lift'])}."


def rule_details(rule: Rule, noun: str) -> tuple[str, str]:
    """The tooltip and the click's actions for a rule. `noun` names the documents."""
    count, confidence = counted(rule["count"], noun), formats.percent(rule["confidence"])
    lift = formats.decimal(rule["lift"])
    tip = f"{rule_title(rule)}\n{count}, confidence {confidence}, lift {lift}"
    return tip, encode_actions(open_evidence(rule_subject(rule)))


def group_title(column: str | None, name: str) -> str:
    """A group's name. A number or a range means little without its column."""
    return name if any(map(str.isalpha, name)) else f"{column} {name}"


def _as_rate(lift: float) -> str:
    if 0.95 <= lift < 1.05:
        return "about the usual rate"
    if lift < 1:
        return f"{formats.percent(lift)} of the usual rate"
    return f"{lift:,.{0 if lift >= 10 else 1}f} times the usual rate"
