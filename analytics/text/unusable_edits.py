"""Merges and added phrases that cannot be used, and why."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.options import ListChange
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.text.edits import phrase_words, ways_to_read_merge


class UnusableEdit(NamedTuple):
    path: str  # of the list that holds it
    entry: str
    reason: str


def malformed_edits(settings: Words) -> Iterator[UnusableEdit]:
    """Merges that are not TERM=NAME, and added phrases of fewer than two words."""
    readers: dict[str, Callable[[str], object]] = {
        "merge": ways_to_read_merge,
        "add_phrase": lambda typed: phrase_words(typed, settings),
    }
    for name, read in readers.items():
        for entry in getattr(settings, name):
            try:
                read(entry)
            except InputError as error:
                yield UnusableEdit(f"words.{name}", entry, str(error))


def hiding_merge(entry: str, term: str, name: str, status: str) -> UnusableEdit:
    """A merge of `term` into `name`, which is left out as `status`, such as "a stop word"."""
    reason = (
        f'"{name}" is {status}, so merging "{term}" into it would leave "{term}" out too. '
        f'Restore "{name}" first, or choose another name.'
    )
    return UnusableEdit("words.merge", entry, reason)


def removal_of(unusable: Sequence[UnusableEdit]) -> dict[str, object]:
    """The changes that take these edits out of the settings."""
    return {
        path: ListChange(remove=tuple(each.entry for each in unusable if each.path == path))
        for path in {each.path for each in unusable}
    }
