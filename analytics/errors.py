"""Errors in a user's input or settings, and the changes that would fix them."""

import difflib
import re
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

_MAX_SUGGESTIONS = 6


class Fix(NamedTuple):
    """A change of settings that would help. The dashboard shows it as a button."""

    label: str
    changes: Mapping[str, object]  # by path; for a list, a `ListChange`


class UnknownName(NamedTuple):
    """A name that is not among the choices of its kind, such as the columns."""

    kind: str
    name: str
    suggestions: tuple[str, ...]  # the nearest choice, or else all of a few


class InputError(ValueError):
    """The input or a setting cannot be used. The message names the cause and the fix."""

    def __init__(self, message: str, *fixes: Fix) -> None:
        super().__init__(message)
        self.fixes = fixes
        self.unknown_name: UnknownName | None = None
        if isinstance(caught := sys.exception(), InputError) and str(caught) == message:
            self.unknown_name = caught.unknown_name  # this restates it, with other fixes

    def __reduce__(self) -> tuple[Any, ...]:
        """Come back from a worker as it is, whatever a subclass's constructor takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class ExecutorError(Exception):
    """The workers or their disk failed. Unlike an InputError, it says nothing about the data.

    So no analysis passes over it, and it is not cached. The message names the cause and the fix.
    """


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among `choices`, suggesting the nearest."""
    known = list(choices)
    nearest = (difflib.get_close_matches(name, known, n=1) or _sharing_words(name, known))[:1]
    listed = ", ".join(known[:20]) + (", …" if len(known) > 20 else "")
    advice = f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {listed}."
    error = InputError(f'There is no {kind} "{name}". {advice}')
    few = known if len(known) <= _MAX_SUGGESTIONS else []
    error.unknown_name = UnknownName(kind, name, tuple(nearest or few))
    return error


def _sharing_words(name: str, choices: list[str]) -> list[str]:
    """The choices that hold every word of the name, as "Review Text" does of "review"."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"[^\W_]+", text.casefold()))

    return [choice for choice in choices if words(name) and words(name) <= words(choice)]
