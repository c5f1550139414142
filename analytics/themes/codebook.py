"""A codebook: themes by name, each a list of entries. Editing one gives a new one."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.strings import name_key, resolve_name

UNCODED = "(uncoded)"  # stands for the documents that have no theme
NO_THEMES = ("none",)  # the setting for an empty codebook, since an empty one means "suggest"
MAX_THEMES, MAX_ENTRIES = 500, 20_000


@dataclass(frozen=True, eq=False)
class Codebook:
    themes: Mapping[str, Names]  # each theme's entries, by its name, in the user's order

    @classmethod
    def of(cls, themes: Iterable[tuple[str, Iterable[str]]]) -> Self:
        """Names, and a theme's entries, that differ only in case or spacing become one."""
        names: dict[str, str] = {}
        entries: dict[str, dict[str, str]] = {}
        for name, given in themes:
            known = entries.setdefault(names.setdefault(name_key(name), _checked_name(name)), {})
            for entry in filter(None, map(_tidied, given)):
                known.setdefault(name_key(entry), entry)
        if len(entries) > MAX_THEMES or sum(map(len, entries.values())) > MAX_ENTRIES:
            raise InputError(
                f"A codebook holds at most {MAX_THEMES} themes and {MAX_ENTRIES:,} entries."
            )
        return cls({name: tuple(known.values()) for name, known in entries.items()})

    @classmethod
    def from_setting(cls, lines: Sequence[str]) -> Self:
        """From lines such as "Waiting=wait, call back"."""
        return cls.of(_parse_line(line) for line in lines if line not in NO_THEMES)

    def as_setting(self) -> Names:
        lines = (f"{_quoted(name, '=')}={join_entries(each)}" for name, each in self.themes.items())
        return tuple(lines) or NO_THEMES

    def resolve(self, name: str) -> str:
        """The theme that a typed name means, or an InputError."""
        return resolve_name(name, self.themes, "theme")

    def entries(self, name: str) -> Names:
        return self.themes[self.resolve(name)]

    def with_theme(self, name: str, entries: Iterable[str]) -> Self:
        """With a new theme at the end."""
        self._refuse_taken(name)
        return self.of([*self.themes.items(), (name, entries)])

    def with_entries(self, name: str, entries: Iterable[str]) -> Self:
        return self.of([*self.themes.items(), (self.resolve(name), entries)])

    def without_entries(self, name: str, entries: Sequence[str]) -> Self:
        kept = [entry for entry in self.entries(name) if entry not in entries]
        return self.of({**self.themes, self.resolve(name): kept}.items())

    def without_theme(self, name: str) -> Self:
        name = self.resolve(name)
        return self.of(theme for theme in self.themes.items() if theme[0] != name)

    def renamed(self, name: str, new_name: str) -> Self:
        self.without_theme(name)._refuse_taken(new_name)
        names = {self.resolve(name): new_name}
        return self.of((names.get(each, each), entries) for each, entries in self.themes.items())

    def merged(self, name: str, into: str) -> Self:
        return self.without_theme(name).with_entries(into, self.entries(name))

    def split(self, name: str, moved: Sequence[str], new_name: str) -> Self:
        """With some entries moved to a new theme. Both keep the entries that rule documents out."""
        exclusions = filter(is_exclusion, self.entries(name))
        return self.without_entries(name, moved).with_theme(new_name, [*moved, *exclusions])

    def _refuse_taken(self, name: str) -> None:
        if name_key(name) in map(name_key, self.themes):
            raise InputError(f'There is a theme "{_tidied(name)}" already. Choose another name.')


def is_exclusion(entry: str) -> bool:
    return entry.startswith(("-", "–", "−"))  # word processors turn a hyphen into these


def split_entries(text: str) -> list[str]:
    """The entries between commas. One that holds a comma itself is in double quotes."""
    line = re.sub(r'("[^"]*")|[，、]', lambda match: match[1] or ",", _tidied(text))
    if len(line) > csv.field_size_limit():
        raise InputError("This list of entries is too long. Put it in a codebook file.")
    cells = next(csv.reader([line], skipinitialspace=True))
    return list(filter(None, map(_tidied, cells)))


def listed_entries(cell: str) -> list[str]:
    """As people type them: between commas, semicolons or line breaks, perhaps in brackets."""
    bare = cell[1:-1] if cell.startswith("[") and cell.endswith("]") else cell
    return [entry for line in re.split(r"[;\r\n]", bare) for entry in split_entries(line)]


def join_entries(entries: Iterable[str]) -> str:
    return ", ".join(_quoted(entry, ",，、") for entry in entries)


def _parse_line(line: str) -> tuple[str, list[str]]:
    line = _tidied(line)
    name = next(csv.reader([line[:1000]], delimiter="="), [""])[0]
    entries = line.removeprefix(_quoted(name, "=") if line.startswith('"') else name)
    if not entries.startswith("="):
        raise InputError(
            f'Write the theme "{line[:60]}" as NAME=ENTRIES, such as "Waiting=wait, call back".'
        )
    return name, split_entries(entries[1:])


def _quoted(text: str, separators: str) -> str:
    needs_quotes = any(each in text for each in separators + '"')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _checked_name(name: str) -> str:
    if not name.strip() or name_key(name) == UNCODED or len(name) > 200:
        raise InputError(f'A theme needs a name of at most 200 letters, other than "{UNCODED}".')
    return _tidied(name)


def _tidied(text: str) -> str:
    return " ".join(text.split())
