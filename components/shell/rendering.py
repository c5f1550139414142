"""Fill the regions of the screen, the quick ones first so that they show during long work."""

from typing import Any

import msgspec
import numpy as np
from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components.actions import go, panel, pick
from wordbasket.components.context import Request, attempt
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Content, TabTable
from wordbasket.components.regions import digest, publish
from wordbasket.components.screen import Screen, locate, open_context
from wordbasket.components.shell import header, start, tabs
from wordbasket.components.widgets import grid
from wordbasket.components.widgets.basic import button, empty, note
from wordbasket.components.widgets.graph import graph
from wordbasket.storage.workspace import Workspace
from wordbasket.views.words import term_counts


def render(workspace: Workspace, request: Request, results: dict[str, Any]) -> None:
    try:
        context = open_context(workspace, request) if request.project else None
    except InputError as error:
        context, results["error"] = None, str(error)
    if context is None:
        results["place"] = {"project": None}
        publish(results, header=header.bare(), start=start.page(workspace, request.recent))
        return
    results["shown"] = msgspec.to_builtins(context.settings)
    screen = locate(context)
    context = screen.context
    results["place"] = {"project": request.project, "page": screen.page.key, "tab": screen.tab.key}
    results["title"] = f"{screen.page.title} · {context.project.name}"
    publish(results, header=header.full(screen), start=None, tabs=tabs.strip(screen))
    publish(results, sidebar=screen.tab.sidebar(context))
    publish(results, toolbar=attempt(lambda: screen.tab.toolbar(context), None))
    if sliders := screen.tab.sliders:
        placed = attempt(lambda: sliders(context), {})
        results["sliders"] = {name: slider._asdict() for name, slider in placed.items()}
    try:
        _publish_result(screen, results)
    except InputError as error:
        ways_out = [] if error.fixes else _ways_out(screen)
        publish(results, summary=None, body=empty(str(error), error.fixes, *ways_out), table=None)
        results.pop("grid", None)


def _ways_out(screen: Screen) -> list[Content]:
    """For a file that gives no words at all."""
    if attempt(lambda: term_counts(screen.context.study), None):
        return []
    check = button("Check how it was read", go("data")) if screen.page.key != "data" else None
    another = button("Choose another file", pick("corpus"), look="primary")
    return [another, check, button("Delete this project", panel("delete"))]


def _publish_result(screen: Screen, results: dict[str, Any]) -> None:
    context, _, tab = screen
    table, asked = (
        screen.table() if tab.table else (TabTable(LazyTable({}, np.arange(0))), Arrangement())
    )
    summary, body = tab.result(context, table.listing)
    if by_column := asked.having[len(context.settings.arrangement.having) :]:
        clear = button("Clear", {"do": "unfilter", "table": tab.command}, look="link")
        summary = [*summary, note("Filtered by ", ", ".join(by_column), ". ", clear)]
    if tab.drawing and body is None:
        body = graph(tab.drawing(context, table.listing), theme(context.dark))
    widget = None
    if tab.grid and (len(table.listing) or asked.having):
        say = context.nouns.fill
        fields = [each._replace(explanation=say(each.explanation)) for each in table.fields]
        identifier = digest([tab.key, tab.command, [each[:3] for each in fields]])
        widget = grid.grid(table._replace(fields=fields), identifier)
        results["grid"] = {"id": identifier, "table": tab.command, **grid.block(table, 0)}
    if body not in (None, []):
        body = html.Div(body, id=f"{screen.page.key}-{tab.key}", className="content")
    publish(results, summary=summary, body=body, table=widget)
