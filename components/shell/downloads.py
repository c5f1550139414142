"""Prepare a download. `server/routes.py` hands it over."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from wordbasket.analytics.reading.table import Source
from wordbasket.commands import COMMANDS
from wordbasket.components.figures.drawing import svg
from wordbasket.components.figures.theme import theme
from wordbasket.components.protocol import Export, Reply, Request
from wordbasket.components.shell.screen import Screen, locate, open_context
from wordbasket.export.provenance import SETTINGS_FILE, record
from wordbasket.export.tables import encode_table
from wordbasket.runner import run
from wordbasket.storage import settings_file
from wordbasket.storage.workspace import Workspace
from wordbasket.study import Study
from wordbasket.views.data import document_rows
from wordbasket.views.evidence import grouped_by, subject_by_group, subject_documents

File = tuple[str, bytes]  # its name and its content


def prepare_download(workspace: Workspace, request: Request, reply: Reply) -> File:
    """The name and content of the file that the request's `export` asks for."""
    assert request.export
    screen = locate(open_context(workspace, request))
    if request.export.what == "settings":
        return SETTINGS_FILE, settings_file.save(screen.context.study)
    ending, data = _file(workspace, screen, request.export, reply)
    stem = re.sub(r"[^\w-]+", "-", PurePosixPath(screen.context.project.name).stem)
    return f"{stem.strip('-')[:60] or 'wordbasket'}-{ending}", data


def _file(workspace: Workspace, screen: Screen, export: Export, reply: Reply) -> File:
    study, subject = screen.context.study, export.subject
    arguments: Sequence[object] = subject.left, subject.right
    match export.what:
        case "graph":
            return _graph(screen, export)
        case "report":
            return "report.html", run(study, COMMANDS["report"]).encode()
        case "predictions":
            from wordbasket.views.classifier import predict_file

            with workspace.projects.taken(study.key, export.upload) as path:
                labelled = predict_file(study, Study(Source(path, export.file_name)))
                read = [name for name in labelled.columns if name.endswith("column_read")][-1]
                reply.message = (
                    f'Labelled the column "{labelled.values(read)[0]}" of {export.file_name}.'
                )
                return "predictions.csv", encode_table(labelled, "csv", {})
        case "evidence":
            documents = subject_documents(study, subject, export.counter)
            name, table = "documents", document_rows(study)[documents]
            arguments = [subject.phrase or subject.left + subject.right]
        case "breakdown":
            study = grouped_by(study, export.column)
            name, table = "breakdown", subject_by_group(study, subject)
        case _:
            study = screen.arranged_context().study
            name, table = screen.tab.table_name, screen.table().rows
            arguments = screen.tab.arguments(screen.context)
    has_settings = export.kind == "xlsx" and name in COMMANDS
    settings = record(study, COMMANDS[name], arguments) if has_settings else {}
    return f"{name}.{export.kind}", encode_table(table, export.kind, settings)


def _graph(screen: Screen, export: Export) -> File:
    from wordbasket.export.graphml import graphml

    context, page, tab = screen
    assert tab.drawing
    drawing = tab.drawing(context, screen.table().rows).moved(export.positions)
    if export.kind == "svg":
        return f"{page.key}.svg", svg(drawing, theme(context.dark)).encode()
    return f"{page.key}.graphml", graphml(*drawing.tables, directed=drawing.directed)
