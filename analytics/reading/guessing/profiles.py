"""Statistics of a sample of a column's cells, and the kind of column that they suggest."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Literal, Self, TypeVar

from wordbasket.analytics.reading import values
from wordbasket.analytics.reading.guessing.names import Hint
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.sharding.table import ShardedTable

T = TypeVar("T")
ColumnKind = Literal["text", "category", "number", "date", "id", "empty"]

YES_WORDS = {"true", "t", "yes", "y", "x", "✓", "wahr", "ja", "vrai", "oui", "verdadero", "sí"}

_ANSWERS = YES_WORDS | {"false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso"}
_BIT = re.compile(r"[01]([.,]0+)?([eE]\+?0+)?").fullmatch
_SAMPLE_ROWS = 600
_SAMPLE_CELLS = 200_000
_MAX_EXAMPLES = 40  # distinct values that are matched against patterns
_PROSE_WORDS = 6
_WELL_FILLED = 0.3
# Scripts without spaces have a word in about every two letters.
_WORD = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,4}|[^\s,;|，。、\u3040-\u30ff\u3400-\u9fff]+"
)
_CODE = re.compile(r"(?=.*\d)[!-+\--:<-{]+|\w+://\S+|\S+@\S+")
_NUMBERS = re.compile(r"\d+([\s,;|]+\d+)*").fullmatch
_PRICE = re.compile(r"[.,](?!00)\d\d(?!\d)")


def cell_words(cell: str) -> int:
    """About how many words are in a cell's first 1,000 characters."""
    cell = cell[:1000]
    if cell.isascii():
        return len(cell.replace(",", " ").replace(";", " ").replace("|", " ").split())
    return len(_WORD.findall(cell))


def count_filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def share(things: Sequence[T], test: Callable[[T], object]) -> float:
    """The fraction of `things` that pass `test`; 0 of none."""
    return sum(bool(test(thing)) for thing in things) / max(len(things), 1)


@dataclass(frozen=True, eq=False)
class Profile:
    """Statistics of a sample of one column's cells."""

    name: str
    cells: Sequence[str]  # without their outer spaces

    @classmethod
    def of(cls, name: str, cells: ShardedColumn) -> Self:
        return cls(name, list(map(str.strip, cells.sample(_SAMPLE_ROWS).to_pylist())))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.cells))

    @cached_property
    def examples(self) -> list[str]:
        """A few distinct values, evenly spaced among them all."""
        distinct = list(self.counts)
        return distinct[:: len(distinct) // _MAX_EXAMPLES + 1]

    @cached_property
    def mean_words(self) -> float:
        """The mean number of words in a value."""
        return sum(map(cell_words, self.examples)) / max(len(self.examples), 1)

    @property
    def distinct_share(self) -> float:
        """From near 0, when one value fills the column, to 1, when none is repeated."""
        return len(self.counts) / max(self.counts.total(), 1)

    @property
    def is_well_filled(self) -> bool:
        return self.counts.total() >= _WELL_FILLED * len(self.cells)

    @property
    def recurs(self) -> bool:
        """Whether values repeat as often as the items of baskets do."""
        return self.distinct_share <= 0.7

    @cached_property
    def is_number(self) -> bool:
        return self._mostly(values.looks_like_number)

    @cached_property
    def is_date(self) -> bool:
        return self._mostly(values.looks_like_date)

    @cached_property
    def is_code(self) -> bool:
        """Whether the values are numbers or the like of `AB-1100`, however often they repeat."""
        return self._mostly(_CODE.fullmatch)

    @property
    def is_amount(self) -> bool:
        """Whether the values are quantities or prices, by their name or their two decimals."""
        is_named = Hint.AMOUNT.search(self.name)
        return self.is_number and bool(is_named or self._mostly(_PRICE.search))

    @property
    def has_words(self) -> bool:
        return bool(self.counts) and not self.is_number and not self.is_date

    @property
    def is_prose(self) -> bool:
        return self.has_words and self.mean_words >= _PROSE_WORDS

    @cached_property
    def sentence_share(self) -> float:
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
    def kind(self) -> ColumnKind:
        if not self.counts:
            return "empty"
        if self.is_date:
            return "date"
        if self._is_id():
            return "id"
        if self.is_number:
            return "number"
        return "text" if self.distinct_share > 0.5 and self.mean_words >= 3 else "category"

    def _is_id(self) -> bool:
        if self.mean_words < 2 and Hint.ID.search(self.name):
            return True
        if self.is_number:
            return any(re.fullmatch(r"0\d+", cell) for cell in self.examples)
        return self.distinct_share > 0.9 and self.is_code

    def _mostly(self, test: Callable[[str], object]) -> bool:
        given = [cell for cell in self.examples if not values.is_absent(cell)]
        passed = sum(self.counts[cell] for cell in given if test(cell))
        return passed > 0 and passed >= values.MOSTLY * sum(self.counts[cell] for cell in given)


def _says_yes_or_no(cell: str) -> bool:
    return cell.lower() in _ANSWERS or values.is_absent(cell) or bool(_BIT(cell))


def profile_rows(rows: Sequence[Sequence[str]], names: Sequence[str] = ()) -> list[Profile]:
    """A profile of each column of some rows, which may differ in length."""
    return [Profile(name, cells) for name, *cells in zip_longest(names, *rows, fillvalue="")]


def profile_columns(cells: ShardedTable) -> list[Profile]:
    rows = max(20, min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(cells.num_columns, 1)))
    sample = cells.sample(rows)
    return [
        Profile(name, list(map(str.strip, sample[name].to_pylist()))) for name in cells.column_names
    ]


def is_value(cell: str) -> bool:
    """Whether a cell is a number, several numbers or a date, and so is unlikely to be a name."""
    return values.looks_like_number(cell) or values.looks_like_date(cell) or bool(_NUMBERS(cell))
