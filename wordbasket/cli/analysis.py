"""Run an analysis from the command line and write its result."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import IO, Any

import msgspec
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import watching
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.charts import plot_command
from wordbasket.cli.parser import cluster_options
from wordbasket.commands import COMMANDS, Command, options_of, resolve
from wordbasket.export.destination import (
    check_destination,
    named_files,
    output_format,
    standard_output,
    writing,
)
from wordbasket.export.figures import figure_bytes
from wordbasket.export.provenance import flags, record
from wordbasket.export.shell import join_command
from wordbasket.export.tables import write_table
from wordbasket.runner import FILE_OPTIONS, configured, open_study, run, study_for
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.effective_settings import GUESSED_THRESHOLDS, effective_value
from wordbasket.views.language import language_notices
from wordbasket.views.long_rows import split_remarks
from wordbasket.views.matrix import counts_themes, find_counted
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import term_tokens


def analyse(given: argparse.Namespace) -> None:
    """Run the command and write its result. Remarks go to standard error."""
    command = plot_command(given.chart) if given.command == "plot" else COMMANDS[given.command]
    names = {option.name for option in options_of(command.all_sections)}
    keywords = {name: value for name, value in vars(given).items() if name in names}
    kind = output_format(given.output, given.format, command.returns)
    _check_output(given, kind)
    if command.returns == "figure" and not given.output and sys.stdout.isatty():
        raise InputError("A terminal cannot show a figure. Add -o FILE.html.")
    study = open_study(given.file, given.settings, cluster_options(given))
    with closing(study.source.executor):
        _analyse(study, command, keywords, given, kind)


def _analyse(
    study: Study,
    command: Command,
    keywords: dict[str, Any],
    given: argparse.Namespace,
    kind: str | None,
) -> None:
    with _progress_bar():
        study = configured(study, keywords, command.all_sections)
        arguments = list(_arguments(given, command))
        result = run(study, command, *arguments, variant=given.variant)
        result = figure_bytes(result, kind) if command.returns == "figure" else result
        settings = record(study_for(study, command), command, arguments) if kind == "xlsx" else {}
        notes = list(_remarks(study, command))
    if isinstance(result, LazyTable) and (
        saved := filters_text(result, command.name, study.settings.columns)
    ):
        notes.append(f"{saved} The settings file asks for that.")
    print(*notes, sep="\n", file=sys.stderr)
    with (
        writing(given.output) if given.output else standard_output() as file,
        nullcontext() if file.isatty() else _progress_bar(),
    ):
        _write(result, kind, settings, file, byte_order_mark=bool(given.output))


def _arguments(given: argparse.Namespace, command: Command) -> Iterator[str | None]:
    """The values of the command's arguments, all of which its variant does without."""
    for argument in command.arguments:
        value = getattr(given, argument.name)
        if command.variant and given.variant and value is not None:
            raise InputError(f"--{command.variant.name} takes no text. Leave out {argument.help}.")
        if command.variant and not given.variant and value is None:
            raise InputError(
                f"Give {argument.help}, in quotes, or ask for --{command.variant.name}."
            )
        yield value


def _check_output(given: argparse.Namespace, kind: str | None) -> None:
    """Refuse before the work, not after it."""
    if given.output:
        names = "file", "variant", "settings", *FILE_OPTIONS
        check_destination(given.output, named_files(getattr(given, name, None) for name in names))
    elif kind in ("xlsx", "parquet") and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {kind}. Add -o FILE.{kind}.")


def _write(
    result: Any,
    kind: str | None,
    settings: dict[str, object],
    file: IO[bytes],
    *,
    byte_order_mark: bool,
) -> None:
    if isinstance(result, str | bytes):
        file.write(result.encode() if isinstance(result, str) else result)
    elif not isinstance(result, LazyTable) and kind in (None, "json"):
        file.write(msgspec.json.format(msgspec.json.encode(result)) + b"\n")
    else:
        table = result if isinstance(result, LazyTable) else _one_row(result)
        write_table(table, kind or "csv", settings, file, byte_order_mark=byte_order_mark)


def _one_row(result: dict[str, object]) -> LazyTable:
    return LazyTable.of({name: pa.array([_cell(value)]) for name, value in result.items()})


def _cell(value: object) -> object:
    nested = isinstance(value, list | tuple | dict)
    return msgspec.json.encode(value).decode() if nested else value


@contextmanager
def _progress_bar() -> Iterator[None]:
    """On a terminal, once the work has taken half a second."""
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm

    layout = "{desc} {bar:30} {elapsed}"
    with tqdm(total=1, delay=0.5, leave=False, miniters=0, bar_format=layout) as bar:

        def show(stage: str, share: float | None) -> None:
            bar.set_description_str(stage, refresh=False)
            bar.update((share or 0) - bar.n)

        with watching(show):
            yield


def _remarks(study: Study, command: Command) -> Iterator[str]:
    """Lines for standard error: how the file was read, each guess, and what is left out."""
    yield data.describe(study)
    yield from data.warnings(study)
    yield from split_remarks(study) if command.uses_passages else ()
    study = study_for(study, command)
    own = [option.path for option in options_of(command.sections)]
    is_text = command.uses_words and data.documents(study).is_text
    paths = ["words.preset", "words.language"] if is_text else []
    paths += [path for path in GUESSED_THRESHOLDS if path in own]
    paths += ["grouping.group"] if command.uses_groups else []
    guesses = [
        join_command(list(flags(option.name, effective_value(study, option.path))))
        for option in options_of(paths)
        if value_at(study.settings, option.path) is None
    ]
    if guesses:
        yield f"Assumed {' '.join(guesses)}"
    if is_text:
        yield from (notice.message for notice in language_notices(study))
    words = study.settings.words
    edited = words.drop + words.restore if command.uses_words else ()
    for typed in edited:
        if term_tokens(study).find(typed) is None:
            yield lookup(study, typed).reason
    for typed in study.settings.pairs.without if "pairs.without" in own else ():
        if (item := find_counted(study, typed)).term is None:
            yield item.reason
    if command.uses_themes or counts_themes(study):
        yield from resolve("views.themes:idle_entry_remarks")(study)
    if command.remarks:
        yield from resolve(command.remarks)(study)
