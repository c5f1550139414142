"""Small pieces that every page uses."""

from collections.abc import Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from wordbasket.analytics.errors import Fix
from wordbasket.components.actions import Action, change, on_click
from wordbasket.components.page import Content

_CHART_CONFIG: Any = {"displayModeBar": False, "showSendToCloud": False, "showTips": False}
TABLE_FORMATS = {"xlsx": "Excel", "json": "JSON", "parquet": "Parquet"}


def icon(name: str) -> html.Span:
    return html.Span(className="icon", style={"maskImage": f"url(assets/icons/{name}.svg)"})


def button(
    label: Content, *actions: Action, look: str = "", icon_name: str = "", **details: Any
) -> html.Button:
    """`look` is primary, quiet, link, chip, danger or nothing, and may add `on`."""
    content = [icon(icon_name), label] if icon_name else label
    return html.Button(content, className=f"button {look}", **on_click(*actions), **details)


def icon_button(name: str, label: str, *actions: Action, **details: Any) -> html.Button:
    details |= {"title": label, "aria-label": label}
    return button(icon(name), *actions, look="quiet square", **details)


def choices(options: dict[str, Action], current: str | None, look: str = "choices") -> html.Div:
    """A row of buttons, by label, of which one is on."""
    return html.Div(
        [
            html.Button(label, **on_click(action), **aria(pressed=label == current))
            for label, action in options.items()
        ],
        className=look,
    )


def input_choices(name: str, values: dict[str, str], current: str) -> html.Div:
    """`choices` that set the unsaved input `name` to one of the `values`, which are by label."""
    actions = {label: change({f"input.{name}": value}) for label, value in values.items()}
    return choices(actions, next((label for label in values if values[label] == current), None))


def aria(**states: object) -> dict[str, Any]:
    return {
        f"aria-{name}": str(value).lower() if isinstance(value, bool) else value
        for name, value in states.items()
    }


def row(*content: Content) -> html.Div:
    return html.Div(list(content), className="row")


def note(*content: Content) -> html.Span:
    return html.Span(list(content), className="note")


def headline(title: str, *notes: Content, identifier: str = "result-count") -> list[Content]:
    """What the result is, in a few words, and then what else the reader should know."""
    return [html.H2(title, id=identifier), *(note(each) for each in notes if each is not None)]


def user_text(text: str) -> html.Bdi:
    """Isolated, so that right-to-left words do not reorder the sentence around them."""
    return html.Bdi(text)


def notice(*content: Content) -> html.Div:
    return html.Div([icon("triangle-alert"), html.Div(list(content))], className="notice")


def advice(message: str, fixes: Sequence[Fix]) -> html.Div:
    return notice(message, *(button(fix.label, change(fix.changes), look="link") for fix in fixes))


def empty(message: str, fixes: Sequence[Fix] = (), *more: Content) -> html.Div:
    """Stands in for a result: why there is none, and buttons that would bring one."""
    buttons = [
        button(fix.label, change(fix.changes), look="" if place else "primary")
        for place, fix in enumerate(fixes)
    ]
    return html.Div(
        [icon("search"), html.P(message), row(*buttons, *more)], className="empty", role="status"
    )


def stat(label: str, value: str, explanation: str = "") -> html.Div:
    return html.Div([html.Strong(value), html.Span(label)], className="stat", title=explanation)


def stats(*items: html.Div) -> html.Div:
    return html.Div(list(items), className="stats")


def card(title: str, *content: Content) -> html.Section:
    return html.Section([html.H3(title), *content], className="card")


def cards(*items: Content) -> html.Div:
    return html.Div(list(items), className="cards")


def chart(name: str, figure: Any, description: str) -> html.Div:
    """A point is clickable if its `customdata`, or the first entry of that, holds actions.

    It fills the space that it is given. A figure's own height is its least, and limits its most.
    """
    height = figure.layout.height
    graph = dcc.Graph(
        id={"chart": name},
        figure=figure,
        config=_CHART_CONFIG,
        responsive=True,
        style={"height": "100%"},
    )
    style = {"minHeight": height, "maxHeight": 1.7 * height} if height else {}
    return html.Div(graph, className="chart", style=style, role="img", **aria(label=description))


def small_table(header: Sequence[Content], rows: Sequence[Sequence[Content]]) -> html.Table:
    """Each row starts with its title."""
    return html.Table(
        [
            html.Thead(html.Tr([html.Th(cell) if cell else html.Td() for cell in header])),
            html.Tbody([html.Tr([html.Th(first), *map(html.Td, rest)]) for first, *rest in rows]),
        ],
        className="small-table",
    )


def pager(number: int, size: int, total: int, to: dict[int, Action]) -> html.Div:
    """`to` gives the action for a step of -1 and of 1. Pages are numbered from 0."""
    last = min((number + 1) * size, total)
    return html.Div(
        [
            icon_button("chevron-left", "Previous", to[-1], disabled=number == 0),
            note(f"{min(number * size + 1, total):,}–{last:,} of {total:,}"),
            icon_button("chevron-right", "Next", to[1], disabled=last >= total),
        ],
        className="pager",
    )


def menu(
    face: Content,
    sections: dict[str, dict[str, Action]],
    position: str,
    look: str = "",
    **details: str,
) -> Content:
    """`sections` holds actions by label, by the section's title. `details` go on the button."""
    items = []
    for title, entries in sections.items():
        items += [dmc.MenuLabel(title)] if entries and title else []
        items += [dmc.MenuItem(label, **on_click(action)) for label, action in entries.items()]
    # The library wraps its target and puts the menu's ARIA state on the wrapper.
    wrapper = {"component": "button", "className": f"button {look}", "w": None, **details}
    content = [dmc.MenuTarget(face, boxWrapperProps=wrapper), dmc.MenuDropdown(items)]
    return dmc.Menu(content, position=position, transitionProps={"duration": 0})


def colour_key(title: str, scale: list[str], low: str, high: str) -> Content:
    ramp = html.I(style={"background": f"linear-gradient(to right, {', '.join(scale)})"})
    return html.Span([note(user_text(title)), note(low), ramp, note(high)], className="key aside")
