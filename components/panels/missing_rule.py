"""The dialog that measures any typed rule and says what hides it."""

from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.components.actions import open_evidence
from wordbasket.components.page import Content, Context
from wordbasket.components.panels.evidence import measure_stats
from wordbasket.components.sentences import rule_sentence, rule_subject
from wordbasket.components.shell.screen import Screen
from wordbasket.components.widgets.basic import advice, button, note, row
from wordbasket.components.widgets.controls import text_input
from wordbasket.views.evidence import parse_side
from wordbasket.views.explain import explain

_SIDES = {"panel_left": "If it has", "panel_right": "Then it has"}


def missing_rule(screen: Screen) -> Content:
    context = screen.context
    boxes = [
        text_input(name, label, size="sm", placeholder="One or more", debounce=200)
        for name, label in _SIDES.items()
    ]
    left, right = (parse_side(context.study, context.input(name, "")) for name in _SIDES)
    try:
        answer = _answer(context, left, right)
    except InputError as error:
        answer = [note(str(error))]
    return [html.Div(boxes, className="fields"), *answer]


def _answer(context: Context, left: tuple[str, ...], right: tuple[str, ...]) -> list[Content]:
    found, noun = explain(context.study, left, right), context.nouns.documents
    reasons: list[Content] = [advice(each.message, each.fixes) for each in found.obstacles]
    verdict = reasons or [html.Strong("Nothing hides it: this rule is in the table.")]
    if not found.counts or not found.counts.both:
        return [*map(note, found.notes), *verdict]
    return [
        html.P(rule_sentence(found.measures, noun)),
        measure_stats(found.measures, ("count", "support", "confidence", "lift", "phi")),
        *map(note, found.notes),
        *verdict,
        row(button(f"Read the {noun}", open_evidence(rule_subject(found.measures)))),
    ]
