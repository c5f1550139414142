"""Open a study and run a command on it, for the command line and the API alike."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.commands import Command, by_path
from wordbasket.storage import settings_file
from wordbasket.study import Study
from wordbasket.views.data import group_column
from wordbasket.views.effective_settings import apply_changes

_SIDES = ("antecedent", "consequent", "words")  # arguments that may be several words

Location = str | os.PathLike[str]


def open_study(source: Location | pd.DataFrame, settings: Location | None = None) -> Study:
    loaded = settings_file.load(_contents(settings, "settings")) if settings else Settings()
    if isinstance(source, pd.DataFrame):
        return Study(Source(source.copy(deep=False), "DataFrame"), loaded)
    if not isinstance(source, str | os.PathLike) or source == "":
        raise InputError(
            "Give the path of a file or folder, or a DataFrame. "
            'For a list or Series of texts, use pandas.DataFrame({"text": texts}).'
        )
    path = Path(source).expanduser().absolute()
    if not path.exists():
        raise InputError(f'There is no file or folder "{source}".')
    return Study(Source(path, path.name), loaded)


def configured(study: Study, keywords: Mapping[str, object], sections: Iterable[str]) -> Study:
    """The study with options given by name, where the stop list may be a file."""
    stop_list = keywords.get("stopwords")
    if isinstance(stop_list, str | os.PathLike) and stop_list not in ("default", "none"):
        keywords = {**keywords, "stopwords": word_list(_contents(stop_list, "stop-word"))}
    changes = by_path(keywords, sections)
    return _checked(apply_changes(study, changes), changes)


def _checked(study: Study, changes: Mapping[str, object]) -> Study:
    """Refuse an option that would otherwise be passed over without a word."""
    if changes.get("outcome.outcome_cuts") and not study.settings.outcome.outcome:
        raise InputError("outcome_cuts needs an outcome. Name the column to cut.")
    if "rows.split_words" in changes and study.settings.rows.split != "words":
        raise InputError("split_words needs split to be words.")
    if changes.get("grouping.group"):
        group_column(study)
    return study


def run(study: Study, command: Command, *arguments: object) -> Any:
    for name, value in zip(command.arguments, arguments, strict=True):
        parts = value if name in _SIDES and isinstance(value, list | tuple) else [value]
        if not all(isinstance(part, str) for part in parts):
            raise InputError(f"{name} must be text, not {value!r}.")
    result = command.load()(study, *arguments)
    return (
        sort_and_filter(result, study.settings.arrangement)
        if isinstance(result, LazyTable)
        else result
    )


def predictions(study: Study, unlabelled: Location | pd.DataFrame) -> LazyTable:
    from wordbasket.views import classifier

    return classifier.predictions(study, open_study(unlabelled))


def word_list(data: bytes) -> tuple[str, ...]:
    from wordbasket.analytics.reading.decoding import decode

    return tuple(word for line in decode(data).splitlines() if (word := line.strip()))


def _contents(location: Location, noun: str) -> bytes:
    try:
        return Path(location).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f'Cannot read the {noun} file "{location}": {error.strerror}.') from None
