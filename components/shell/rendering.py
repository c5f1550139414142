"""Fill the regions of the screen, the quick ones first so that they show during long work."""

import time
from contextlib import suppress
from functools import partial

from dash import html

from wordbasket.analytics.errors import ExecutorError, InputError
from wordbasket.analytics.settings.options import value_at, with_list_changes
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.components.actions import change, go, open_dialog, pick
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Content, Result, TabTable, attempt
from wordbasket.components.protocol import Place, Reply, Request, Slider
from wordbasket.components.shell import header
from wordbasket.components.shell.long_rows import long_rows_line
from wordbasket.components.shell.screen import Screen, locate, open_context
from wordbasket.components.shell.start import start_page
from wordbasket.components.shell.undo import settings_notice
from wordbasket.components.widgets import grid
from wordbasket.components.widgets.basic import button, empty, user_text
from wordbasket.components.widgets.controls import SLIDERS
from wordbasket.components.widgets.graph import graph
from wordbasket.storage.edits import FilterColumns, UseName
from wordbasket.storage.workspace import Workspace
from wordbasket.views.named_columns import renamed
from wordbasket.views.words import term_counts

_PAUSE = 0.4  # seconds


def fill_page(workspace: Workspace, request: Request, reply: Reply) -> None:
    """Put the tab that is asked for into the reply, or the start page if no project opens."""
    try:
        context = open_context(workspace, request) if request.project else None
    except InputError as error:
        context, reply.error = None, str(error)
    if context is None:
        reply.place = Place()
        reply.publish(header=header.start_header(), start=start_page(workspace, request.recent))
        return
    reply.shown = context.settings
    thresholds = {each.path: value_at(context.settings, each.path) for each in SLIDERS}
    context, page, tab = screen = locate(context)
    reply.title = f"{page.title} · {context.project.name}"
    reply.place = Place(request.project, page.key, tab.key, thresholds)
    reply.publish(header=header.project_header(screen), start=None, tabs=header.tabs(screen))
    reply.publish(sidebar=attempt(lambda: tab.sidebar(context), None))
    reply.publish(toolbar=_toolbar(screen))
    given = {each.name: value_at(context.settings, each.path) for each in SLIDERS}
    unscaled = {name: Slider(value, 0, 1) for name, value in given.items() if value is not None}
    reply.sliders = attempt(lambda: tab.sliders(context), unscaled)
    try:
        _publish_result(screen, reply)
    except InputError as error:
        reply.publish(summary=None, body=_mistake(screen, error), table=None)
        return
    if tab.prepare:
        workspace.jobs.start(
            (request.browser_tab, "prepare"), request.serial, partial(_prepare, screen)
        )


def _prepare(screen: Screen, _results: object) -> None:
    """The tab's work ahead, after a pause in which its reply is sent. A mistake can wait."""
    assert screen.tab.prepare
    time.sleep(_PAUSE)
    with suppress(InputError, ExecutorError, MemoryError):
        screen.tab.prepare(screen.context)


def _toolbar(screen: Screen) -> Content:
    """The tab's own controls, below any notice of a settings file or of long rows."""
    controls = attempt(lambda: screen.tab.toolbar(screen.context), None)
    notices = settings_notice(screen.context), long_rows_line(screen)
    if not (shown := [each for each in notices if each is not None]):
        return controls
    return [*shown, *(controls if isinstance(controls, list) else [controls])]


def _mistake(screen: Screen, error: InputError) -> Content:
    """The error's message, with a button for each way to mend it."""
    settings = screen.context.settings
    fixes = [fix._replace(changes=with_list_changes(fix.changes, settings)) for fix in error.fixes]
    unknown = error.unknown_name
    if unknown and unknown.suggestions and renamed(settings, unknown.kind, unknown.name, ""):
        look = "primary" if len(unknown.suggestions) == 1 else ""
        uses = [
            button(f'Use "{name}"', UseName(unknown.kind, unknown.name, name), look=look)
            for name in unknown.suggestions
        ]
        return empty(
            str(error), (), *uses, *(button(fix.label, change(fix.changes)) for fix in fixes)
        )
    return empty(str(error), fixes, *([] if fixes else _ways_out(screen)))


def _ways_out(screen: Screen) -> list[Content]:
    """Buttons for a file that gives no words at all."""
    if attempt(lambda: term_counts(screen.context.study), None):
        return []
    check = button("Check how it was read", go("data")) if screen.page.key != "data" else None
    another = button("Choose another file", pick("corpus"), look="primary")
    return [another, check, button("Delete this project", open_dialog("delete"))]


def _publish_result(screen: Screen, reply: Reply) -> None:
    context, page, tab = screen
    table = screen.table() if tab.table else TabTable(screen.rows())
    filtered = filters_text(table.rows, tab.table_name, context.settings.columns)
    clear = button("Clear", FilterColumns(tab.table_name), look="link")
    if filtered and not (len(table.rows) or tab.grid):
        summary, body = Result(None, empty("No row passes the table's filters."))
    else:
        summary, body = tab.result(context, table.rows)
    if filtered:
        summary = list(summary) if isinstance(summary, list) else [summary]
        summary.append(html.Span([user_text(filtered), " ", clear], className="note filtered"))
    if tab.drawing and body is None:
        body = graph(tab.drawing(context, table.rows), theme(context.dark))
    widget = None
    if tab.grid and (len(table.rows) or filtered or context.settings.arrangement.having):
        reply.rows = grid.block(tab, table, context.settings.columns, 0)
        widget = grid.grid(table, reply.rows.grid, context.nouns)
    if body not in (None, []):
        body = html.Div(body, id=f"{page.key}-{tab.key}", className="content")
    reply.publish(summary=summary, body=body, table=widget)
