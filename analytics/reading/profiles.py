"""What a sample of a column's cells says about it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

import pyarrow as pa

from wordbasket.analytics.arrays import sample_rows
from wordbasket.analytics.reading.values import (
    MOSTLY,
    is_absent,
    looks_like_date,
    looks_like_number,
)

T = TypeVar("T")
Kind = Literal["text", "category", "number", "date", "id", "empty"]

YES = frozenset(["true", "t", "yes", "y", "x", "✓", "wahr", "ja", "vrai", "oui", "verdadero", "sí"])
NO = frozenset(["false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso"])

_ANSWERS = YES | NO
_BIT = re.compile(r"[01]([.,]0+)?([eE]\+?0+)?").fullmatch
_SAMPLE_ROWS = 600
_SAMPLE_CELLS = 200_000
_CLOSE_LOOK = 40  # distinct values that are matched against patterns
_PROSE_WORDS = 6
# Scripts without spaces have a word in about every two letters.
_WORD = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,4}|[^\s,;|，。、\u3040-\u30ff\u3400-\u9fff]+"
)
_CODE = re.compile(r"(?=.*\d)[!-+\--:<-{]+|\w+://\S+|\S+@\S+")
_ID_NAME = re.compile(
    r"(?<!pa)(?<!val)id$|^id[_ ]|(^|[_ ])(no|nr|key|code|zip|index|row)\.?$", re.I
)


def count_words(cell: str) -> int:
    cell = cell[:1000]
    if cell.isascii():
        return len(cell.replace(",", " ").replace(";", " ").replace("|", " ").split())
    return len(_WORD.findall(cell))


def share(things: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(bool(test(thing)) for thing in things) / max(len(things), 1)


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    cells: Sequence[str]  # without their outer spaces

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.cells))

    @cached_property
    def examples(self) -> list[str]:
        distinct = list(self.counts)
        return distinct[:: len(distinct) // _CLOSE_LOOK + 1]

    @cached_property
    def words(self) -> float:
        """The mean number of words in a value."""
        return sum(map(count_words, self.examples)) / max(len(self.examples), 1)

    @property
    def variety(self) -> float:
        """From near 0, when one value fills the column, to 1, when none is repeated."""
        return len(self.counts) / max(self.counts.total(), 1)

    @cached_property
    def is_number(self) -> bool:
        return self._mostly(looks_like_number)

    @cached_property
    def is_date(self) -> bool:
        return self._mostly(looks_like_date)

    @property
    def has_words(self) -> bool:
        return bool(self.counts) and not self.is_number and not self.is_date

    @property
    def is_prose(self) -> bool:
        return self.has_words and self.words >= _PROSE_WORDS

    @cached_property
    def sentences(self) -> float:
        """The share of values that end as a sentence does."""
        return share(self.examples, lambda cell: cell[-1] in ".!?。！？")

    @cached_property
    def is_flag(self) -> bool:
        """Whether the cells say yes or no, perhaps as counts of which many are zero."""
        if (self.counts["0"] + self.counts["0.0"]) * 2 >= len(self.cells) and self.is_number:
            return True
        answers = (count for cell, count in self.counts.most_common(8) if _says_yes_or_no(cell))
        return sum(answers) >= 0.75 * self.counts.total()

    @cached_property
    def kind(self) -> Kind:
        if not self.counts:
            return "empty"
        if self.is_date:
            return "date"
        if self._is_id():
            return "id"
        if self.is_number:
            return "number"
        return "text" if self.variety > 0.5 and self.words >= 3 else "category"

    def _is_id(self) -> bool:
        if self.words < 2 and _ID_NAME.search(self.name):
            return True
        if self.is_number:
            return any(re.fullmatch(r"0\d+", cell) for cell in self.examples)
        return self.variety > 0.9 and self._mostly(_CODE.fullmatch)

    def _mostly(self, test: Callable[[str], object]) -> bool:
        given = [cell for cell in self.examples if not is_absent(cell)]
        passed = sum(self.counts[cell] for cell in given if test(cell))
        return passed > 0 and passed >= MOSTLY * sum(self.counts[cell] for cell in given)


def _says_yes_or_no(cell: str) -> bool:
    return len(cell) < 10 and (cell.lower() in _ANSWERS or is_absent(cell) or bool(_BIT(cell)))


def profile(name: str, cells: pa.ChunkedArray, rows: int = _SAMPLE_ROWS) -> Profile:
    return Profile(name, list(map(str.strip, sample_rows(cells, rows).to_pylist())))


def profiles(cells: pa.Table) -> list[Profile]:
    rows = max(20, min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(cells.num_columns, 1)))
    return [profile(name, cells[name], rows) for name in cells.column_names]
