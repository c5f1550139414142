"""Run an analysis from the command line and write its result."""

import argparse
import codecs
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import watching
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS, FORMATS, Command, options_of, resolve
from wordbasket.export.provenance import record
from wordbasket.export.tables import encode_table
from wordbasket.runner import configured, open_study, run
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.effective_settings import GUESSED_THRESHOLDS, effective_value
from wordbasket.views.language import language_notices
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import term_tokens


def analyse(given: argparse.Namespace) -> None:
    """Run the command and write its result. Remarks go to standard error."""
    command = COMMANDS[given.command]
    names = {option.name for option in options_of(command.all_sections)}
    keywords = {name: value for name, value in vars(given).items() if name in names}
    study = configured(open_study(given.file, given.settings), keywords, command.all_sections)
    ending = given.output.suffix.lower().lstrip(".") if given.output else None
    kind = given.format or (ending if ending in FORMATS else None)
    _check_output(given, command, kind)
    with _progress_bar():
        arguments = list(_arguments(given, command))
        result = run(study, command, *arguments, variant=given.variant)
        encoded = _encode(result, kind, record(study, command, arguments) if kind == "xlsx" else {})
        notes = list(_remarks(study, command))
    if isinstance(result, LazyTable) and (
        saved := filters_text(result, command.name, study.settings.columns)
    ):
        notes.append(f"{saved} The settings file asks for that.")
    print(*notes, sep="\n", file=sys.stderr)
    if given.output:
        given.output.write_bytes(encoded)
    else:
        sys.stdout.buffer.write(encoded.removeprefix(codecs.BOM_UTF8))
        sys.stdout.buffer.flush()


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


def _check_output(given: argparse.Namespace, command: Command, kind: str | None) -> None:
    """Refuse before the work, not after it."""
    output: Path | None = given.output
    if output is None:
        if kind in ("xlsx", "parquet") and sys.stdout.isatty():
            raise InputError(f"A terminal cannot show {kind}. Add -o FILE.{kind}.")
        return
    if output.is_dir():
        raise InputError(f'"{output}" is a folder. Give -o the name of a file.')
    if command.returns == "html" and kind:
        raise InputError(f"A {command.name} is HTML. Give -o a name that ends in .html.")
    if not output.parent.is_dir():
        raise InputError(f'There is no folder "{output.parent}" to write in.')
    inputs = (getattr(given, name, None) for name in ("file", "variant", "settings", "stopwords"))
    existing = (Path(each) for each in inputs if isinstance(each, str) and Path(each).exists())
    if output.exists() and any(map(output.samefile, existing)):
        raise InputError(f'"{output}" is an input, and would be lost. Choose another name for -o.')


def _encode(result: Any, kind: str | None, settings: dict[str, object]) -> bytes:
    if isinstance(result, str):
        return result.encode()
    if not isinstance(result, LazyTable):
        if kind in (None, "json"):
            return msgspec.json.format(msgspec.json.encode(result)) + b"\n"
        result = LazyTable.of({name: pa.array([_cell(value)]) for name, value in result.items()})
    return encode_table(result, kind or "csv", settings)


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
    own = [option.path for option in options_of(command.sections)]
    is_text = command.uses_words and data.documents(study).is_text
    paths = ["words.preset", "words.language"] if is_text else []
    paths += [path for path in GUESSED_THRESHOLDS if path in own]
    paths += ["grouping.group"] if command.uses_groups else []
    guesses = [
        f"{option.flag} {shlex.quote(str(effective_value(study, option.path)))}"
        for option in options_of(paths)
        if value_at(study.settings, option.path) is None
    ]
    if guesses:
        yield f"Assumed {' '.join(guesses)}"
    if is_text:
        yield from (notice.message for notice in language_notices(study))
    words = study.settings.words
    edited = words.drop + words.restore if command.uses_words else ()
    for typed in edited + (study.settings.pairs.without if "pairs.without" in own else ()):
        if term_tokens(study).find(typed) is None:
            yield lookup(study, typed).reason
    if command.remarks:
        yield from resolve(command.remarks)(study)
