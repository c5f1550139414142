"""The report's findings, between the marked rules and any top rules. None repeats."""

import html
from typing import Any

import numpy as np

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.masking import masked_pieces
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.components.report.section import MIN_SHARING, Section, is_masked, order_of
from wordbasket.components.sentences import rule_sentence, rule_subject, rule_title
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.evidence import Subject, highlight_subject, subject_by_group
from wordbasket.views.findings import findings, rule_wording, why_no_findings
from wordbasket.views.marked_rules import MarkedRule, marked_rules
from wordbasket.views.passages import around_marks
from wordbasket.views.quotes import QuoteChooser
from wordbasket.views.rules import rule_table

_MAX_GROUPS, _NAMED = 24, 3

Rule = dict[str, Any]


def findings_section(study: Study) -> Section:
    """A rule counts as shown already if one with the same items is, as its mirror has."""
    found, chooser, marks = findings(study), QuoteChooser(study), marked_rules(study)
    table, limit = as_on_screen(study, "findings", found.table), study.settings.report.top_rules
    shown = {frozenset(each.mark.antecedent + each.mark.consequent) for each in marks}
    marked = [_marked(each, chooser) for each in marks if each.mark.verdict != "trivial"]
    is_whole = limit and study.settings.outcome.outcome  # it has a few for each outcome
    heads = _first_new(table, set(shown), len(table) if is_whole else limit)
    top = [_described(study, rule, chooser) for rule in heads]
    rules = _top_rules(study, shown) if _asked_for_rules(study) else None
    reason = why_no_findings(study).message if not len(found.table) else ""
    pinned = [_quote(study, Subject(), each) for each in chooser.other_pinned()]
    if not (marks or top or pinned or (rules and rules["top"])):
        raise InputError(reason or "No finding passes the filters.")
    filters = (filters_text(table, name, study.settings.columns) for name in ("rules", "findings"))
    values = {
        "marked": marked,
        "trivial": [_marked(each, None) for each in marks if each.mark.verdict == "trivial"],
        "top": top,
        "pinned": pinned,
        "total": len(table),
        "order": order_of(study, "findings"),
        "filtered": " ".join(filters).strip(),
        "reason": reason,
        "mean_column": found.mean_column,
        "overall_mean": found.overall_mean,
        "rules": rules,
        "group_column": data.group_column(study),
    }
    return Section(values, _summary(study, marked, top) or reason)


def _summary(study: Study, marked: list[Rule], top: list[Rule]) -> str:
    """It has no counts, as a finding's documents are more than those with its very wording."""

    def name(rule: Rule) -> str:
        if not rule["wording"]:
            return str(rule["title"])
        outcome = f" ({formats.side(rule['consequent'])})" if study.settings.outcome.outcome else ""
        return f"“{formats.isolated(rule['wording'])}”{outcome}"

    leads = {
        "Marked for action": [rule for rule in marked if rule["mark"] == "actionable"],
        "Among the leading findings": [rule for rule in top if rule["wording"]] or top,
    }
    named = {lead: "; ".join(map(name, rules[:_NAMED])) for lead, rules in leads.items() if rules}
    return " ".join(f"{lead}: {names}." for lead, names in named.items())


def _first_new(table: LazyTable, shown: set[frozenset[str]], limit: int) -> list[Rule]:
    """The first rules whose items are not in `shown`, to which they are added."""
    kept: list[int] = []
    for start in range(0, len(table), block := 200):
        sides = table[start : start + block].select("antecedent", "consequent").records()
        for place, rule in enumerate(sides, start):
            if (
                len(kept) < limit
                and (items := frozenset(rule["antecedent"] + rule["consequent"])) not in shown
            ):
                shown.add(items)
                kept.append(place)
        if len(kept) == limit:
            break
    return table[np.array(kept, np.int64)].records()


def _asked_for_rules(study: Study) -> bool:
    """Whether the user set a threshold, or arranged the table of rules. Then it is listed too."""
    settings = study.settings
    arranged = [each.table for each in settings.columns.filters]
    arranged += [each.table for each in settings.columns.sorts]
    return "rules" in arranged or (settings.mining.support, settings.rules.confidence) != (
        None,
        None,
    )


def _top_rules(study: Study, shown: set[frozenset[str]]) -> dict[str, Any]:
    table = as_on_screen(study, "rules", rule_table(study))
    top = _first_new(table, shown, study.settings.report.top_rules)
    return {
        "total": len(table),
        "top": [rule | {"title": rule_title(rule)} for rule in top],
        "order": order_of(study, "rules"),
        "filtered": filters_text(table, "rules", study.settings.columns),
    }


def _marked(marked: MarkedRule, chooser: QuoteChooser | None) -> Rule:
    """A marked rule under its own outcome, even if the settings now hide it."""
    mark, own, measures, reasons = marked
    sides: Rule = {"antecedent": list(mark.antecedent), "consequent": list(mark.consequent)}
    rule = sides | {
        "title": rule_title(sides),
        "sentence": " ".join(reasons),
        "count": 0,
        "wording": "",
    }
    if chooser and measures.get("count"):
        rule = _described(own, measures, chooser) | {"groups": _in_groups(own, measures)}
    return rule | {"mark": mark.verdict, "note": mark.note}


def _described(study: Study, rule: Rule, chooser: QuoteChooser) -> Rule:
    """With its wording and quotes. Without quotes, a wording must be one that many share."""
    subject = rule_subject(rule)
    wording = rule_wording(study, list(rule["antecedent"]), list(rule["consequent"]))
    quotes = [_quote(study, subject, each) for each in chooser.choose(study, subject, wording.text)]
    is_shown = study.settings.report.quotes or wording.shared_by >= MIN_SHARING
    return rule | {
        "title": rule_title(rule),
        "sentence": rule_sentence(rule, data.nouns(study).documents),
        "wording": wording.text if is_shown else "",
        "quotes": quotes,
    }


def _quote(study: Study, subject: Subject, document: int) -> tuple[int, list[TextPiece]]:
    """Its row's number, and its text with the subject highlighted."""
    written = highlight_subject(study, subject, document)
    pieces = [TextPiece(html.unescape(piece.text), piece.marked) for piece in written]
    pieces = masked_pieces(pieces) if is_masked(study) else pieces
    return data.documents(study).rows[document] + 1, around_marks(pieces)


def _in_groups(study: Study, rule: Rule) -> list[dict[str, Any]]:
    labels = data.groups(study)
    if not labels or len(labels.names) < 2 or labels.column == study.settings.outcome.outcome:
        return []
    table = subject_by_group(study, rule_subject(rule))
    return table[table.values("out_of") > 0][:_MAX_GROUPS].records()
