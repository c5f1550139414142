"""Prepare a download. `server/results.py` hands it over."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS
from wordbasket.components.figures.pictures import svg
from wordbasket.components.figures.theme import theme
from wordbasket.components.protocol import Export, Reply, Request
from wordbasket.components.shell.screen import Screen, locate, open_context
from wordbasket.export.provenance import SETTINGS_FILE, record
from wordbasket.export.tables import write_table
from wordbasket.runner import run
from wordbasket.storage import settings_file
from wordbasket.storage.workspace import Workspace
from wordbasket.study import Study
from wordbasket.views.data import document_rows
from wordbasket.views.evidence import Subject, grouped_by, subject_by_group, subject_documents

_IN_MEMORY_BYTES = 16 << 20
_NAME_LETTERS = 60


class File(NamedTuple):
    """A download. A large one waits in a private temporary file, which closing removes."""

    name: str
    content: bytes | IO[bytes]

    def close(self) -> None:
        if not isinstance(self.content, bytes):
            self.content.close()


def prepare_download(workspace: Workspace, request: Request, reply: Reply) -> File:
    """The name and content of the file that the request's `export` asks for."""
    assert request.export
    screen = locate(open_context(workspace, request))
    if request.export.what == "settings":
        return File(SETTINGS_FILE, settings_file.save(screen.context.as_set().study))
    ending, data = _file(workspace, screen, request.export, reply)
    stem = _slug(PurePosixPath(screen.context.project.name).stem)
    return File(f"{stem or 'wordbasket'}-{ending}", data)


def _slug(*words: object) -> str:
    return re.sub(r"[^\w-]+", "-", " ".join(map(str, words)))[:_NAME_LETTERS].strip("-")


def _about(subject: Subject) -> list[str]:
    """The words that tell one subject's files from another's."""
    scope = subject.group, subject.predicted, *dict.fromkeys(subject.periods)
    return list(filter(None, [subject.phrase, *subject.names, *scope, "poor" * subject.is_poor]))


def _tab_details(screen: Screen) -> list[str]:
    """The words that tell a tab's table from others of its name: its arguments and settings."""
    own = screen.tab.overrides(screen.context).items()
    switches = [path.partition(".")[2] for path, value in own if value is True]
    values = [value for _, value in own if isinstance(value, str)]
    return [*screen.tab.arguments(screen.context), *switches * (not screen.tab.own_table), *values]


def _file(workspace: Workspace, screen: Screen, export: Export, reply: Reply) -> File:
    study, subject = screen.context.study, export.subject
    arguments: Sequence[object] = subject.left, subject.right
    command = None  # where it is not the one of the table's name
    details = _about(subject)
    match export.what:
        case "graph":
            return _graph(screen, export)
        case "report":
            report = run(screen.context.as_set().study, COMMANDS["report"])
            return File("report.html", report.encode())
        case "predictions":
            from wordbasket.views.classifier import predict_file

            with workspace.projects.taken(study.key, export.upload) as path:
                labelled = predict_file(study, Study(Source(path, export.file_name)))
                read = [name for name in labelled.columns if name.endswith("column_read")][-1]
                reply.message = (
                    f'Labelled the column "{labelled.values(read)[0]}" of {export.file_name}.'
                )
                return _table_file("predictions", labelled, "csv", {})
        case "evidence":
            documents = subject_documents(study, subject, export.counter)
            name, table = "documents", document_rows(study)[documents]
            arguments = [subject.phrase or subject.names]
            details += ["counter"] * export.counter
        case "codebook" | "code":
            name, table = export.what, run(study, COMMANDS[export.what])
        case "breakdown":
            study = grouped_by(study, export.column)
            name, table = "breakdown", subject_by_group(study, subject)
            details += ["by", export.column]
        case _:
            study = screen.arranged_context().study
            name, table, command = screen.tab.table_name, screen.table().rows, screen.tab.command
            arguments, details = screen.tab.arguments(screen.context), _tab_details(screen)
    made_by = COMMANDS.get(command or name)
    settings = record(study, made_by, arguments) if made_by and export.kind == "xlsx" else {}
    return _table_file(_slug(name, *dict.fromkeys(details)), table, export.kind, settings)


def _table_file(stem: str, table: LazyTable, kind: str, settings: Mapping[str, object]) -> File:
    name = f"{stem}.{kind}"
    try:
        with ExitStack() as cleanup:
            file = cleanup.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES))
            write_table(table, kind, settings, file)
            size = file.tell()
            file.seek(0)
            if size <= _IN_MEMORY_BYTES:
                return File(name, file.read())
            cleanup.pop_all()
            return File(name, file)
    except OSError as error:
        raise InputError(
            f"The export cannot be written to the temporary folder: {error.strerror}. "
            "Free some space there, or export fewer rows."
        ) from None


def _graph(screen: Screen, export: Export) -> File:
    from wordbasket.export.graphml import graphml

    context, _, tab = screen
    assert tab.drawing
    drawing = tab.drawing(context, screen.table().rows).moved(export.positions)
    name = f"{tab.charts[0]}.{export.kind}"
    if export.kind == "graphml":
        return File(name, graphml(*drawing.tables, directed=drawing.directed))
    return File(name, svg(drawing, theme(context.dark)).encode())  # the browser makes a PNG of it
