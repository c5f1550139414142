"""What the tabs of the Rules page share: the measures on show, and the notes above a result."""

from dash import html

from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.analytics.settings.options import value_at
from wordbasket.components.page import Content, Context
from wordbasket.components.widgets.basic import advice, note
from wordbasket.views.rule_summary import rule_summary
from wordbasket.views.rules import rule_miner


def shown_measures(context: Context) -> list[str]:
    """Those that the user chose, and those that a setting in force puts on screen."""
    settings = context.settings
    return [
        name
        for name, each in MEASURES.items()
        if (
            value_at(settings, each.shown_by)
            if each.shown_by
            else name in settings.display.measures
        )
    ]


def miner_note(context: Context) -> Content:
    return html.Span(note(f"Mined by {rule_miner(context.study).capitalize()}"), className="aside")


def rule_advice(context: Context) -> list[Content]:
    """Notices about typed words and a shortened max length."""
    return [advice(each.message, each.fixes) for each in rule_summary(context.study).notes]
