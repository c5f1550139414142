"""Small pieces that every page uses."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from wordbasket.analytics.errors import Fix
from wordbasket.components.actions import Action, change, on_click
from wordbasket.components.figures.drawing import ColourKey
from wordbasket.components.page import Content

_PLOTLY = {"displayModeBar": False, "showSendToCloud": False, "showTips": False}
_CHART: dict[str, Any] = {"config": _PLOTLY, "responsive": True, "style": {"height": "100%"}}
Menu = Mapping[str, Mapping[str, Action]]  # actions by label, by the title of their section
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


def choices(options: Mapping[str, Action], current: str | None, look: str = "choices") -> html.Div:
    """A row of buttons, by label, of which the one labelled `current` is pressed."""
    buttons = [
        html.Button(label, **on_click(action), **aria(pressed=label == current))
        for label, action in options.items()
    ]
    return html.Div(buttons, className=look)


def input_choices(name: str, values: dict[str, str], current: str) -> html.Div:
    """`choices` that set the unsaved input `name` to one of the `values`, which are by label."""
    actions = {label: change({f"input.{name}": value}) for label, value in values.items()}
    return choices(actions, next((label for label in values if values[label] == current), None))


def aria(**states: object) -> dict[str, Any]:
    """Accessibility attributes, to be passed to a component with `**`."""
    return {
        f"aria-{name}": str(value).lower() if isinstance(value, bool) else value
        for name, value in states.items()
    }


def row(*content: Content) -> html.Div:
    return html.Div(list(content), className="row")


def note(*content: Content) -> html.Span:
    return html.Span(list(content), className="note")


def headline(title: str, *notes: Content, identifier: str = "result-count") -> list[Content]:
    """A result's summary: a title such as "12 rules", followed by notes."""
    return [html.H2(title, id=identifier), *(note(each) for each in notes if each is not None)]


def user_text(text: str) -> html.Bdi:
    """Isolated, so that right-to-left words do not reorder the sentence around them."""
    return html.Bdi(text)


def notice(*content: Content) -> html.Div:
    return html.Div([icon("triangle-alert"), html.Div(list(content))], className="notice")


def advice(message: str, fixes: Sequence[Fix]) -> html.Div:
    return notice(message, *(button(fix.label, change(fix.changes), look="link") for fix in fixes))


def empty(message: str, fixes: Sequence[Fix] = (), *more: Content) -> html.Div:
    """Shown in place of a result: why there is none, and a button for each fix."""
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
    """A Plotly figure that fills its space, from its own height up to 1.7 times that.

    A point is clickable if its `customdata`, or the first entry of that, holds encoded actions.
    """
    height = figure.layout.height
    graph = dcc.Graph({"chart": name}, figure=figure, **_CHART)
    style = {"minHeight": height, "maxHeight": 1.7 * height} if height else {}
    return html.Div(graph, className="chart", style=style, role="img", **aria(label=description))


def small_table(header: Sequence[Content], rows: Sequence[Sequence[Content]]) -> html.Table:
    """A plain HTML table. The first cell of each row is its heading."""
    head = html.Thead(html.Tr([html.Th(cell) if cell else html.Td() for cell in header]))
    body = html.Tbody([html.Tr([html.Th(first), *map(html.Td, rest)]) for first, *rest in rows])
    return html.Table([head, body], className="small-table")


def pager(number: int, size: int, total: int, go_to: Callable[[int], Action]) -> html.Div:
    """Buttons to the pages before and after page `number`, which counts from 0."""
    last = min((number + 1) * size, total)
    back = icon_button("chevron-left", "Previous", go_to(number - 1), disabled=number == 0)
    forward = icon_button("chevron-right", "Next", go_to(number + 1), disabled=last >= total)
    place = note(f"{min(number * size + 1, total):,}–{last:,} of {total:,}")
    return html.Div([back, place, forward], className="pager")


def menu(face: Content, sections: Menu, position: str, look: str = "", **details: str) -> Content:
    """A button that shows `face` and opens a menu. `details` go on the button."""
    items = []
    for title, entries in sections.items():
        items += [dmc.MenuLabel(title)] if entries and title else []
        items += [dmc.MenuItem(label, **on_click(action)) for label, action in entries.items()]
    # The library wraps its target and puts the menu's ARIA state on the wrapper.
    wrapper = {"component": "button", "className": f"button {look}", "w": None, **details}
    content = [dmc.MenuTarget(face, boxWrapperProps=wrapper), dmc.MenuDropdown(items)]
    return dmc.Menu(content, position=position, transitionProps={"duration": 0})


def colour_key(key: ColourKey) -> Content:
    ramp = html.I(style={"background": f"linear-gradient(to right, {', '.join(key.scale)})"})
    content = [note(user_text(key.title)), note(key.low), ramp, note(key.high)]
    return html.Span(content, className="key aside")
