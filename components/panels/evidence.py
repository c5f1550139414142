"""The evidence panel: the documents and the counts behind whatever was clicked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

import dash_mantine_components as dmc
import numpy as np
from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.analytics.settings.rules import Verdict
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.wording import shortened
from wordbasket.components.actions import CLOSE, change, export, go, open_dialog
from wordbasket.components.fields import field
from wordbasket.components.page import Content, Context, attempt
from wordbasket.components.panels import evidence_heading, quotes
from wordbasket.components.protocol import EvidencePanel, Say, WithText, digest
from wordbasket.components.sentences import rule_sentence
from wordbasket.components.widgets.basic import (
    TABLE_FORMATS,
    aria,
    button,
    choices,
    empty,
    icon,
    icon_button,
    input_choices,
    menu,
    note,
    pager,
    row,
    small_table,
    user_text,
)
from wordbasket.components.widgets.controls import select
from wordbasket.storage.edits import Judge
from wordbasket.views import data
from wordbasket.views.evidence import (
    Subject,
    grouped_by,
    subject_by_group,
    subject_documents,
    word_in_context,
)
from wordbasket.views.explain import Explanation, explain
from wordbasket.views.marks import marks_on_items, outcome_of, with_outcome
from wordbasket.views.periods import date_column

_QUOTES, _LINES = 15, 50  # on one page of the panel
_ORDERS = {"Text order": "", "Word before": "left_key", "Word after": "right_key"}

Section = tuple[Content, Content]  # what scrolls, and what stays at the foot


@dataclass(frozen=True)
class _OpenPanel:
    context: Context
    subject: Subject
    section: str
    page: int
    rule: Explanation | None

    def pager(self, size: int, total: int) -> Content:
        return pager(self.page, size, total, partial(EvidencePanel, self.subject, self.section))

    def rows(self, size: int) -> slice:
        return slice(self.page * size, (self.page + 1) * size)


def panel(context: Context, asked: EvidencePanel) -> Content:
    """The panel's title, sentence and tabs, and one page of the section that is asked for."""
    subject, key = asked.subject, asked.section
    outcome = outcome_of(context.study, subject.right)
    has_other_outcome = bool(outcome.outcome) and outcome != context.settings.outcome
    if has_other_outcome:  # as a marked rule may have
        context = replace(context, study=with_outcome(context.study, outcome))
    count = len(subject_documents(context.study, subject))
    rule = explain(context.study, subject.left, subject.right) if subject.right else None
    shown = _OpenPanel(context, subject, key, asked.page, rule)
    sections = _sections(shown, count)
    tabs = {title: EvidencePanel(subject, each) for each, title in sections.items()}
    content, foot = _SECTIONS[key](shown)
    if rule:
        sentence = rule_sentence(rule.measures, context.nouns.documents)
    else:
        sentence = evidence_heading.sentence(context, subject, count)
    head = [
        html.Div(
            [html.H2(evidence_heading.title(subject)), icon_button("x", "Close", CLOSE)],
            className="title",
        ),
        html.P(sentence, id="evidence-sentence"),
        _marks(shown, has_other_outcome) if rule and not subject.is_pair else None,
        _next_steps(shown),
        choices(tabs, sections[key], "tabs"),
    ]
    # Its id differs for each page of each subject, so that it starts at the top.
    scrolling = {"evidence": digest([subject, key, shown.page])}
    return [
        html.Div(head, className="head"),
        html.Div(content, id=scrolling, className="scroll", tabIndex=0),
        html.Div(foot, className="foot") if foot else None,
    ]


def _sections(shown: _OpenPanel, count: int) -> dict[str, str]:
    subject, nouns = shown.subject, shown.context.nouns
    sections = {"documents": f"{nouns.documents.capitalize()} {count:,}"}
    if sides := _compared_sides(subject):
        others = len(subject_documents(shown.context.study, subject, True))
        sections["documents"] = f"{shortened(sides[0], 16)}: {count:,}"
        sections["counter"] = f"{shortened(sides[1], 16)}: {others:,}"
    if shown.rule and shown.rule.counts:
        sections["counter"] = f"Counter-examples {shown.rule.counts.left - count:,}"
        sections["counts"] = "Counts"
    is_word = subject.is_terms and len(subject.names) == 1 and not nouns.counts_themes
    if is_word and nouns.is_text:
        sections["concordance"] = "Concordance"
    if subject.predicted is None and _group_columns(shown.context):
        sections["groups"] = "By group"
    return sections


def _compared_sides(subject: Subject) -> tuple[str, str] | None:
    if subject.is_poor:
        return "Poor", "Not poor"
    if subject.other_periods:
        return "Later", "Earlier"
    return (subject.group or "", subject.other_group or "The rest") if subject.is_compared else None


def _next_steps(shown: _OpenPanel) -> Content:
    """Links that take the subject's words into a theme, or follow them over time."""
    context, subject = shown.context, shown.subject
    outcome = subject.right if outcome_of(context.study, subject.right).outcome else ()
    names = [name for name in (subject.phrase, *subject.names) if name and name not in outcome]
    if not names or subject.learnt or subject.edited_theme or subject.window > 1:
        return None
    links = []
    if not (subject.themes or context.nouns.counts_themes):
        entry = " + ".join(names).replace(JOINER, " " if context.nouns.is_text else JOINER)
        links.append(button("Add to a theme", open_dialog("add_to_theme", entry), look="link"))
    if attempt(lambda: date_column(context.study), None):
        follow = change({"input.what": " + ".join(names)}), CLOSE, go("trends", "line")
        links.append(button("See it over time", *follow, look="link"))
    return html.Div(links, className="row links") if links else None


def _marks(shown: _OpenPanel, has_other_outcome: bool) -> Content:
    """A button for each verdict on the rule. A second click takes the mark off.

    That closes a rule of another outcome, which only its mark lets the panel show.
    """
    current = shown.rule and shown.rule.measures["mark"]
    buttons = [
        button(
            verdict.capitalize(),
            Judge(shown.subject.left, shown.subject.right, None if verdict == current else verdict),
            *([CLOSE] if has_other_outcome and verdict == current else []),
            look="chip on" if verdict == current else "chip",
            **aria(pressed=verdict == current),
        )
        for verdict in get_args(Verdict)
    ]
    return html.Div([row(note("Mark as"), *buttons), _note_box(shown) if current else None])


def _note_box(shown: _OpenPanel) -> Content:
    sides = {*shown.subject.left}, {*shown.subject.right}
    marks = marks_on_items(shown.context.study)
    mark = next((m for m in marks if ({*m.antecedent}, {*m.consequent}) == sides), None)
    if mark is None:
        return None
    name, label = f"mark-note-{digest([mark.antecedent, mark.consequent])}", "A note for the report"
    box = dmc.TextInput(id=name, value=mark.note, placeholder=label, **aria(label=label))
    judge = WithText(name, Judge(shown.subject.left, shown.subject.right, mark.verdict))
    save = button("Save note", judge, Say("The note is saved."), look="submit")
    return html.Div([box, save], className="row submits mark-note")


def _export(what: str, **details: object) -> Content:
    labels = {"csv": "CSV", **TABLE_FORMATS}
    kinds = {label: export(what, kind, **details) for kind, label in labels.items()}
    face = html.Span([icon("download"), "Export"], className="face")
    return menu(face, {"": kinds}, "top-end")


def _documents(shown: _OpenPanel) -> Section:
    counter = shown.section == "counter"
    numbers = subject_documents(shown.context.study, shown.subject, counter)
    if not len(numbers):
        return empty("There are none."), None
    is_for_report = bool(shown.rule) and not (counter or shown.subject.is_pair)
    page = numbers[shown.rows(_QUOTES)]
    content = list(quotes.quotes(shown.context, shown.subject, page, is_for_report))
    if counter and shown.subject.right:
        sides = (formats.and_list(side) for side in (shown.subject.left, shown.subject.right))
        content.insert(0, note("These have {} without {}.".format(*sides)))
    save = _export("evidence", subject=shown.subject, counter=counter)
    return content, [shown.pager(_QUOTES, len(numbers)), save]


def _counts(shown: _OpenPanel) -> Section:
    assert shown.rule
    assert shown.rule.counts
    _, left, right, total = shown.rule.counts
    both, left_only, right_only, neither = shown.rule.counts.cells().values()
    first, second = (formats.side(side) for side in (shown.subject.left, shown.subject.right))
    cells = {
        f"With {first}": (both, left_only, left),
        "Without": (right_only, neither, total - left),
        "All": (right, total - right, total),
    }
    table = small_table(
        ["", f"With {second}", "Without", "All"],
        [[title, *map(formats.whole, counts)] for title, counts in cells.items()],
    )
    measures, fill = shown.rule.measures, shown.context.nouns.fill
    described = [
        [each.label, each.text(measures[each.name]), note(fill(each.explanation))]
        for each in map(field, MEASURES)
        if measures.get(each.name) is not None
    ]
    measure_table = small_table(["Measure", "Value", ""], described)
    return [table, html.Div(measure_table, className="measures")], None


def _group_columns(context: Context) -> list[str]:
    kinds = ("category", "number", "date")
    usable = [each.name for each in data.columns(context.study) if each.kind in kinds]
    return list(dict.fromkeys(filter(None, [data.group_column(context.study), *usable])))


def _groups(shown: _OpenPanel) -> Section:
    context, subject = shown.context, shown.subject
    names = _group_columns(context)
    # Within one value of the outcome's own column, a rule is always or never right.
    first = next((name for name in names if name != context.settings.outcome.outcome), names[0])
    column = context.input("panel_group", first)
    table = subject_by_group(grouped_by(context.study, column), subject)
    x_max = max(table.values("high")[table.values("out_of") > 0], default=1)
    rows = [
        [
            user_text(each["group"]),
            f"{each['count']:,} of {each['out_of']:,}",
            *(_share_cells(each, x_max) if each["out_of"] else ("", "", "")),
        ]
        for each in table[shown.rows(_LINES)].records()
    ]
    header = [column, "Count", "Confidence" if subject.right else "Share", "95% interval", ""]
    content = [select("panel_group", "Split by", names, column), small_table(header, rows)]
    save = _export("breakdown", subject=subject, column=column)
    return content, [shown.pager(_LINES, len(table)), save]


def _share_cells(group: Mapping[str, Any], x_max: float) -> list[Content]:
    share, low, high = (group[name] for name in ("confidence", "low", "high"))
    whisker = html.I(style={"left": f"{low / x_max:.1%}", "width": f"{(high - low) / x_max:.1%}"})
    dot = html.B(style={"left": f"{share / x_max:.1%}"})
    interval = note(f"{low:.1%} – {high:.1%}" if high >= 0.01 else f"{low:.3%} – {high:.3%}")
    return [formats.percent(share), interval, html.Div([whisker, dot], className="interval")]


def _concordance(shown: _OpenPanel) -> Section:
    study, subject = shown.context.study, shown.subject
    lines = word_in_context(study, subject.left[0])
    numbers = np.union1d(*(subject_documents(study, subject, each) for each in (False, True)))
    lines = lines[np.isin(lines.values("document") - 1, numbers)]
    order = shown.context.input("panel_order", "")
    page = (lines.sorted(order) if order else lines)[shown.rows(_LINES)]
    sort_by = row(note("Sort by"), input_choices("panel_order", _ORDERS, order))
    return [sort_by, quotes.concordance_lines(page)], shown.pager(_LINES, len(lines))


_SECTIONS: dict[str, Callable[[_OpenPanel], Section]] = {
    "documents": _documents,
    "counter": _documents,
    "counts": _counts,
    "groups": _groups,
    "concordance": _concordance,
}
