"""Open a study and run a command on it, for the command line and the API alike."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.locations import locate, location_name
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.analytics.text.edits import ways_to_read_merge
from wordbasket.analytics.themes.codebook import Codebook
from wordbasket.commands import Command, by_path, resolve
from wordbasket.execution.choice import with_executor
from wordbasket.execution.options import ClusterOptions
from wordbasket.storage import settings_file
from wordbasket.study import Study
from wordbasket.views.applicability import refuse_inapplicable
from wordbasket.views.arrangement import arrangement
from wordbasket.views.codebook import codebook_setting
from wordbasket.views.data import group_column
from wordbasket.views.effective_settings import apply_changes
from wordbasket.views.long_rows import with_passages

Location = str | os.PathLike[str]
FILE_OPTIONS = ("stopwords", "codebook")


def open_study(
    source: Location | pd.DataFrame,
    settings: Location | None = None,
    cluster: ClusterOptions = ClusterOptions(),
) -> Study:
    """A study of some files or a DataFrame, with the defaults or a settings file's values.

    Close its `source.executor` afterwards, which stops any workers that were started for it.
    """
    loaded = load_settings(settings)
    return Study(with_executor(_source(source), cluster), loaded)


def load_settings(settings: Location | None) -> Settings:
    loaded = settings_file.load(_contents(settings, "settings")) if settings else Settings()
    for entry in loaded.words.merge:
        ways_to_read_merge(entry)  # refuses one that is not TERM=NAME
    return loaded


def _source(source: object) -> Source:
    if isinstance(source, pd.DataFrame):
        return Source(source.copy(deep=False), "DataFrame")
    if not isinstance(source, str | os.PathLike) or source == "":
        raise InputError(
            "Give the path of a file or folder, or a DataFrame. "
            'For a list or Series of texts, use pandas.DataFrame({"text": texts}).'
        )
    return Source(location := locate(source), location_name(location))


def configured(study: Study, keywords: Mapping[str, object], sections: Iterable[str]) -> Study:
    """The study with options given by name. One that would have no effect is refused."""
    stop_list = keywords.get("stopwords")
    if isinstance(stop_list, str | os.PathLike) and stop_list not in ("default", "none"):
        keywords = {**keywords, "stopwords": word_list(_contents(stop_list, "stop-word"))}
    changes = by_path(keywords, sections)
    codebook = changes.pop("themes.codebook", None)
    study = apply_changes(study, changes)
    if codebook is not None:
        own = study.settings.themes.theme if "themes.theme" in changes else ()
        study = study.changed({"themes.theme": (*codebook_setting(study, _source(codebook)), *own)})
    Codebook.from_setting(study.settings.themes.theme)  # refuses one that is not NAME=ENTRIES
    refuse_inapplicable(study, changes)
    if changes.get("grouping.group"):
        group_column(study)  # refuses a column that the file lacks
    return study


def study_for(study: Study, command: Command) -> Study:
    """The study whose documents the command counts."""
    if "items" not in command.sections:
        study = study.changed({"items.items": None})
    return with_passages(study) if command.uses_passages else study


def run(study: Study, command: Command, *arguments: object, variant: Any = None) -> Any:
    """The command's result or, if `variant` is a file or a flag that is on, its variant's."""
    study = study_for(study, command)
    if command.variant and variant is not None:
        if command.variant.takes_file:
            return resolve(command.variant.view)(study, Study(_source(variant)))
        if variant:
            return resolve(command.variant.view)(study)
    for argument, value in zip(command.arguments, arguments, strict=True):
        parts = value if argument.is_list and isinstance(value, list | tuple) else [value]
        if not all(isinstance(part, str) for part in parts):
            raise InputError(f"{argument.name} must be text, not {value!r}.")
    result = command.load()(study, *arguments)
    if not command.is_table:
        return result
    return sort_and_filter(result, arrangement(study, command.name, result))


def word_list(data: bytes) -> tuple[str, ...]:
    """The words of a stop list: a file that has one a line."""
    from wordbasket.analytics.reading.decoding import NotTextError, decode_text

    advice = "A stop list is a text file with one word a line."
    try:
        words = tuple(word for line in decode_text(data).splitlines() if (word := line.strip()))
    except NotTextError:
        raise InputError(f"This file is not text. {advice}") from None
    if not words:
        raise InputError(f'This file is empty. {advice} For no stop words, choose "none".')
    return words


def _contents(location: Location, noun: str) -> bytes:
    try:
        return Path(location).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f'Cannot read the {noun} file "{location}": {error.strerror}.') from None
