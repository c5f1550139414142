"""Errors in a user's input or settings, and the changes that would fix them."""

import difflib
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Fix(NamedTuple):
    """A change of settings that would help. The dashboard shows it as a button."""

    label: str
    changes: Mapping[str, object]


class InputError(ValueError):
    """The input or a setting cannot be used. The message names the cause and the fix."""

    def __init__(self, message: str, *fixes: Fix) -> None:
        super().__init__(message)
        self.fixes = fixes


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among `choices`, suggesting the nearest."""
    known = list(choices)
    nearest = difflib.get_close_matches(name, known, n=1)
    if nearest:
        return InputError(f'There is no {kind} "{name}". Did you mean "{nearest[0]}"?')
    listed = ", ".join(known[:20]) + (", …" if len(known) > 20 else "")
    return InputError(f'There is no {kind} "{name}". Choose from: {listed}.')
