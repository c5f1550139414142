"""Run an analysis from the command line and write its result."""

import argparse
import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import watching
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.cli.remarks import remarks
from wordbasket.commands import COMMANDS, FORMATS, Command, options_of
from wordbasket.export.provenance import record
from wordbasket.export.tables import encode_table
from wordbasket.runner import configured, open_study, predictions, run
from wordbasket.study import Study


def analyse(given: argparse.Namespace) -> None:
    command = COMMANDS[given.command]
    names = {option.name for option in options_of(command.all_sections)}
    keywords = {name: value for name, value in vars(given).items() if name in names}
    study = configured(open_study(given.file, given.settings), keywords, command.all_sections)
    kind = _format(given)
    _check_output(given, kind)
    with _progress_bar():
        result = _result(study, command, given)
        data = _encode(result, kind, study, command)
        notes = list(remarks(study, command))
    print(*notes, sep="\n", file=sys.stderr)
    if given.output:
        given.output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data.removeprefix(codecs.BOM_UTF8))
        sys.stdout.buffer.flush()


def _result(study: Study, command: Command, given: argparse.Namespace) -> Any:
    if getattr(given, "predict", None):
        return predictions(study, given.predict)
    if getattr(given, "evaluate", False):
        from wordbasket.views.prediction import evaluate

        if given.context is not None:
            raise InputError("--evaluate tests on held-out documents, and takes no text.")
        return evaluate(study)
    if command.name == "predict" and given.context is None:
        raise InputError("Give the words so far, in quotes, or ask for --evaluate.")
    return run(study, command, *(getattr(given, name) for name in command.arguments))


def _format(given: argparse.Namespace) -> str | None:
    ending = given.output.suffix.lower().lstrip(".") if given.output else None
    return getattr(given, "format", None) or (ending if ending in FORMATS else None)


def _check_output(given: argparse.Namespace, kind: str | None) -> None:
    """Refuse before the work, not after it."""
    output: Path | None = given.output
    if output is None:
        if kind in ("xlsx", "parquet") and sys.stdout.isatty():
            raise InputError(f"A terminal cannot show {kind}. Add -o FILE.{kind}.")
        return
    if output.is_dir():
        raise InputError(f'"{output}" is a folder. Give -o the name of a file.')
    if given.command == "report" and kind:
        raise InputError("A report is HTML. Give -o a name that ends in .html.")
    if not output.parent.is_dir():
        raise InputError(f'There is no folder "{output.parent}" to write in.')
    inputs = (getattr(given, name, None) for name in ("file", "predict", "settings", "stopwords"))
    existing = (Path(each) for each in inputs if each and Path(each).exists())
    if output.exists() and any(map(output.samefile, existing)):
        raise InputError(f'"{output}" is an input, and would be lost. Choose another name for -o.')


def _encode(result: Any, kind: str | None, study: Study, command: Command) -> bytes:
    if isinstance(result, str):
        return result.encode()
    if not isinstance(result, LazyTable):
        if kind in (None, "json"):
            return msgspec.json.format(msgspec.json.encode(result)) + b"\n"
        result = LazyTable.of({name: pa.array([_cell(value)]) for name, value in result.items()})
    return encode_table(result, kind or "csv", record(study, command) if kind == "xlsx" else {})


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
