"""Say how a result was made: as a list of settings, as a command and as Python."""

import hashlib
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wordbasket.analytics.settings.options import Option, value_at
from wordbasket.commands import CORPUS_SECTIONS, Command, options_of, resolve
from wordbasket.export.shell import join_command
from wordbasket.study import Study, view
from wordbasket.views.data import documents
from wordbasket.views.effective_settings import GUESSED_THRESHOLDS, effective_value, known_value
from wordbasket.views.matrix import counts_themes

SETTINGS_FILE = "wordbasket-settings.json"

# Spelled out even when they came from the data, because they decide the result.
_ALWAYS = ("reading.text", *GUESSED_THRESHOLDS)


def record(study: Study, command: Command, arguments: Sequence[object] = ()) -> dict[str, object]:
    """What decided a result: the release, the input, the arguments and each setting."""
    facts: dict[str, object] = {
        "command": command.name,
        "wordbasket": version("wordbasket"),
        "file": study.source.name,
        "sha256": fingerprint(study),
        "documents": len(documents(study)),
    }
    facts |= {each.name: value for each, value in zip(command.arguments, arguments, strict=False)}
    facts |= {name: resolve(function)(study) for name, function in command.facts.items()}
    for option in _options(study, command, command.all_sections):
        if (value := known_value(study, option.path)) not in (None, ()):
            facts[option.name] = value
    return facts


@view("reading")
def fingerprint(study: Study) -> str | None:
    """The SHA-256 of the input, if that is one file on this machine."""
    content = study.source.content
    if not (isinstance(content, Path) and content.is_file()):
        return None
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def needs_settings_file(study: Study, command: Command) -> bool:
    """Whether there are marks, a stop list or filters on another table: no option gives those."""
    has_marks = "rules" in command.sections and bool(study.settings.rules.marks)
    filtered = {each.table for each in study.settings.columns.filters}
    has_filters = not filtered.isdisjoint(command.built_on)
    return has_marks or has_filters or isinstance(study.settings.words.stopwords, tuple)


def command_line(study: Study, command: Command, arguments: Sequence[str]) -> str:
    """The command that gives this result, quoted for this machine's shell."""
    words = ["wordbasket", command.name]
    words += ["--settings", SETTINGS_FILE] if needs_settings_file(study, command) else []
    for name, value in _keywords(study, command, command.all_sections).items():
        words += flags(name, value)
    words += ["-o", f"{arguments[0]}.html"] if command.returns == "figure" else []
    positional = [study.source.name, *arguments]
    if any(each.startswith("-") for each in positional):
        return join_command([*words, "--", *positional])
    return join_command([*words[:2], *positional, *words[2:]])


def python_code(study: Study, *recipes: tuple[Command, Sequence[str]]) -> str:
    """The Python that gives the results of some commands, each with its arguments."""
    reading: dict[str, Any] = {}
    calls = []
    for command, arguments in recipes:
        reading |= {"settings": SETTINGS_FILE} if needs_settings_file(study, command) else {}
        reading |= _keywords(study, command, CORPUS_SECTIONS)
        own = _keywords(study, command, command.own_sections)
        name = arguments[0] if command.returns == "figure" else "result"
        calls.append(f"{name} = corpus.{command.name}({_call(arguments, own)})")
    read = f"corpus = wb.read({_call([study.source.name], reading)})"
    return "\n".join(["import wordbasket as wb", "", read, *calls])


def _options(study: Study, command: Command, sections: Sequence[str]) -> list[Option]:
    """The sections' options, without the themes if those play no part."""
    counts = "items" in command.sections and counts_themes(study)
    has_themes = command.uses_themes or counts or study.settings.rows.in_theme
    return [each for each in options_of(sections) if has_themes or each.path != "themes.theme"]


def _keywords(study: Study, command: Command, sections: Sequence[str]) -> dict[str, Any]:
    keywords = {}
    for option in _options(study, command, sections):
        value = value_at(study.settings, option.path)
        if option.path in _ALWAYS:
            value = effective_value(study, option.path)
        is_stop_list = option.path == "words.stopwords" and isinstance(value, tuple)
        if value != option.default and not is_stop_list:
            keywords[option.name] = list(value) if isinstance(value, tuple) else value
    return keywords


def flags(keyword: str, value: object) -> Iterator[str]:
    """The words of a command that give an option this value."""
    name = keyword.replace("_", "-")
    if isinstance(value, bool):
        yield f"--{name}" if value else f"--no-{name}"
        return
    for each in map(str, value if isinstance(value, list) else [value]):
        yield from [f"--{name}={each}"] if each.startswith("-") else [f"--{name}", each]


def _call(arguments: Sequence[str], keywords: dict[str, Any]) -> str:
    return ", ".join([*map(repr, arguments), *(f"{k}={v!r}" for k, v in keywords.items())])
