"""What the tabs about change share: the thing to follow, and the periods."""

import numpy as np
from dash import html

from wordbasket.analytics.trends.periods import UNITS
from wordbasket.components.actions import change
from wordbasket.components.page import Content, Context, attempt
from wordbasket.components.widgets.basic import note
from wordbasket.components.widgets.controls import column_control, control, menu_choice, text_input
from wordbasket.views.codebook import codebook
from wordbasket.views.movers import mover_table
from wordbasket.views.periods import date_column, earlier_and_later, periods


def has_dates(context: Context) -> bool:
    return bool(context.settings.trends.date or attempt(lambda: date_column(context.study), None))


def what_to_follow(context: Context) -> str:
    """What was typed, or else the theme that changed most, or else the first."""
    if typed := context.input("what", "").strip():
        return typed
    movers = attempt(lambda: mover_table(context.study).select("item", "kind").records(), [])
    moved = (each["item"] for each in movers if each["kind"] == "theme")
    return next(moved, next(iter(codebook(context.study).themes), ""))


def what_controls(context: Context, label: str) -> list[Content]:
    hint = attempt(lambda: what_to_follow(context), "")
    box = text_input("what", label, placeholder=hint, debounce=400)
    themes = {
        name: change({"input.what": name})
        for name in attempt(lambda: codebook(context.study).themes, {})
    }
    choice = menu_choice("", "Choose a theme", themes, "choose-theme") if themes else None
    about = note(f"Or type a {context.nouns.word}, or several with + between them.")
    return [html.Div([box, choice, about], className="picker")]


def period_controls(context: Context) -> list[Content]:
    found = attempt(lambda: periods(context.study), None)
    later = attempt(lambda: earlier_and_later(context.study)[1].ends[0], None)
    starts = [found.names[at] for at in np.flatnonzero(found.sizes)[1:]] if found else []
    return [
        column_control(context, "trends.date", "date", "number", "category", "id"),
        control(context, "trends.period", {unit: unit.capitalize() for unit in UNITS}),
        control(context, "trends.since", starts, value=later) if starts else None,
    ]
