"""Tell a file that no options can read from one that the right options would."""

from dataclasses import replace
from pathlib import Path

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.decoding import NotTextError
from wordbasket.analytics.reading.limits import MemoryLimitError
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.reading import Reading
from wordbasket.study import Study
from wordbasket.views.data import table

_PLAINEST_READINGS = Reading(shape="text"), Reading(unit="line")
_UTF16 = "utf-16-le", "utf-16-be"
_HEAD_BYTES = 4096


def refusal(study: Study) -> InputError | None:
    """Why the file is of no use, or None if it can be read as it is or with other options."""
    error = _error_without_fix(study)
    if error is None or (isinstance(error, NotTextError) and _is_utf16(study.source)):
        return None
    if isinstance(error, MemoryLimitError):  # each further try would take as long
        return error
    others = (replace(study, settings=Settings(reading=each)) for each in _PLAINEST_READINGS)
    return error if all(map(_error_without_fix, others)) else None


def _error_without_fix(study: Study) -> InputError | None:
    try:
        table(study)
    except InputError as error:
        return None if error.fixes else error
    return None


def _is_utf16(source: Source) -> bool:
    """Whether it is UTF-16, which with no byte-order mark is taken for a binary file."""
    if not isinstance(source.content, Path):
        return False
    with source.content.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    decodings = (head.decode(each, "ignore").split() for each in _UTF16)
    return any(len(words) > 1 and "".join(words).isprintable() for words in decodings)
