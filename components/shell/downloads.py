"""Prepare a download. `server/routes.py` hands it over."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import msgspec

from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS
from wordbasket.components.context import Context, Request
from wordbasket.components.figures.drawing import svg
from wordbasket.components.figures.theme import theme
from wordbasket.components.screen import Screen, locate, open_context
from wordbasket.export.provenance import SETTINGS_FILE, record
from wordbasket.export.tables import encode_table
from wordbasket.runner import run
from wordbasket.storage import settings_file
from wordbasket.storage.workspace import Workspace
from wordbasket.study import Study
from wordbasket.views.data import document_rows
from wordbasket.views.evidence import Subject, by_group, matching, regrouped

File = tuple[str, bytes]  # the end of its name, and its content


def prepare(workspace: Workspace, request: Request, results: dict[str, Any]) -> None:
    screen = locate(open_context(workspace, request))
    what, project = request.details["what"], screen.context.project
    if what == "settings":
        results["file"] = SETTINGS_FILE, settings_file.dump(screen.context.settings)
        return
    ending, data = (
        _predictions(workspace, screen) if what == "predictions" else _MAKERS[what](screen)
    )
    stem = re.sub(r"[^\w-]+", "-", PurePosixPath(project.name).stem).strip("-")[:60]
    results["file"] = f"{stem or 'wordbasket'}-{ending}", data


def _table(screen: Screen) -> File:
    return _written(screen.table()[0].listing, screen.arranged_context(), screen.tab.command)


def _evidence(screen: Screen) -> File:
    study, details = screen.context.study, screen.context.request.details
    found = matching(study, msgspec.convert(details["subject"], Subject), details["counter"])
    return _written(document_rows(study)[found], screen.context, "documents")


def _breakdown(screen: Screen) -> File:
    details = screen.context.request.details
    context = replace(screen.context, study=regrouped(screen.context.study, details["column"]))
    table = by_group(context.study, msgspec.convert(details["subject"], Subject))
    return _written(table, context, "breakdown")


def _graph(screen: Screen) -> File:
    from wordbasket.analytics.network.graphml import graphml

    context, page, tab = screen
    assert tab.drawing
    kind, places = (context.request.details[name] for name in ("kind", "places"))
    drawing = tab.drawing(context, screen.table()[0].listing).moved(places)
    if kind == "svg":
        return f"{page.key}.svg", svg(drawing, theme(context.dark)).encode()
    return f"{page.key}.graphml", graphml(*drawing.tables, directed=drawing.directed)


def _report(screen: Screen) -> File:
    return "report.html", run(screen.context.study, COMMANDS["report"]).encode()


def _predictions(workspace: Workspace, screen: Screen) -> File:
    from wordbasket.views.classifier import predictions

    request = screen.context.request
    with workspace.projects.taken(request.project or "", request.details["upload"]) as path:
        labelled = predictions(screen.context.study, Study(Source(path, request.details["name"])))
        return "predictions.csv", encode_table(labelled, "csv", {})


def _written(listing: LazyTable, context: Context, command: str) -> File:
    kind = context.request.details["kind"]
    settings = record(context.study, COMMANDS[command]) if kind == "xlsx" else {}
    return f"{command}.{kind}", encode_table(listing, kind, settings)


_MAKERS: dict[str, Callable[[Screen], File]] = {
    "table": _table,
    "evidence": _evidence,
    "breakdown": _breakdown,
    "graph": _graph,
    "report": _report,
}
