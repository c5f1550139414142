"""A column of the table as numbers, dates, or labels in which case and outer spaces don't count."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Ints, as_mask, dictionary_encode
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.guessing.profiles import ColumnKind, Profile, profile_columns
from wordbasket.analytics.reading.repair import repair
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import MOSTLY, as_days, as_numbers, is_present
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import is_blank

MISSING = "(missing)"
_LISTED_VALUES = 200
_COUNTED_CELLS = 2_000_000
_COUNTED_TEXTS = 50_000
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")
_SCALE_POINTS = 22
_LABELLED_POINT = r"^\s*(\d\d?)\s*(?:[-–=:.)]\s*|\()\pL.*"  # such as "1 - Very poor"
_SPACES = " \t\n\r\v\f\0"
_INVISIBLE = "[\u00ad\u200b\u200e\u200f\u2060\ufeff]"
_OTHER_SPACE = r"\pZ*[^\PZ ]\pZ*"


@dataclass(frozen=True)
class ColumnInfo:
    """A column's summary. In a very large table, `distinct` and `values` come from a sample."""

    name: str
    kind: ColumnKind
    distinct: int
    values: tuple[str, ...]  # the commonest first; none for text
    has_blanks: bool


@dataclass(frozen=True, eq=False)
class EncodedColumn:
    """A dictionary-encoded column, so that each distinct value is parsed once."""

    name: str
    kind: ColumnKind
    values: pa.Array
    codes: Ints  # an index into values for each row of the table

    @cached_property
    def numbers(self) -> Floats | None:
        """The number that each value is, when the column is one of numbers."""
        if self.kind in ("text", "date"):
            return None
        values = self.values
        if len(values) <= _SCALE_POINTS:
            values = pc.replace_substring_regex(values, _LABELLED_POINT, r"\1")
        return self._if_mostly(as_numbers(values))

    @cached_property
    def days(self) -> Floats | None:
        """The day that each value is, when the column is one of dates in a known order."""
        days = as_days(self.values) if self.kind == "date" else None
        return None if days is None else self._if_mostly(days)

    def scale(self) -> Floats:
        """The numbers or days that values can be compared and cut by."""
        scale = self.days if self.kind == "date" else self.numbers
        if scale is not None:
            return scale
        if self.kind == "date":
            raise InputError(
                f'The dates in "{self.name}" do not show whether the day or the month comes first. '
                "Write them as 2024-01-31."
            )
        raise self.type_error("numbers or dates")

    def parse_bounds(self, text: str) -> tuple[float, float] | None:
        """The lowest and highest value that `text` means, such as a month's days; or None."""
        if self.kind != "date":
            number = as_numbers(pa.array([text]))[0]
            return None if np.isnan(number) else (number, number)
        if _PERIOD.fullmatch(text):
            try:
                period = np.datetime64(text)
            except ValueError:
                return None
            this_and_next = (period.astype(np.int64) + np.arange(2)).astype(period.dtype)
            first, after = this_and_next.astype("datetime64[D]").astype(float)
            return first, after - 1
        days = as_days(pa.concat_arrays([pa.array([text]), self.values]))
        return None if days is None or np.isnan(days[0]) or ":" in text else (days[0], days[0])

    def required_bounds(self, text: str) -> tuple[float, float]:
        """`parse_bounds`, or an InputError."""
        if found := self.parse_bounds(text.strip()):
            return found
        wanted = "dates, such as 2024-01-31" if self.kind == "date" else "numbers"
        raise InputError(f'"{self.name}" holds {wanted}, and "{text}" is not one.')

    def type_error(self, wanted: str) -> InputError:
        """The error that says that the column does not hold `wanted`, with an example."""
        given = self.values.filter(is_present(self.values))[:1000]
        odd = given.filter(np.isnan(as_numbers(given)))
        found = f'it has values such as "{odd[0].as_py()[:40]}"' if len(odd) else "it is empty"
        return InputError(f'"{self.name}" does not hold {wanted}: {found}. Choose another column.')

    def _if_mostly(self, parsed: Floats) -> Floats | None:
        counts = np.bincount(self.codes, minlength=len(self.values))
        found = counts[np.isfinite(parsed)].sum()
        return parsed if found and found >= MOSTLY * counts[is_present(self.values)].sum() else None


def encode_column(table: FileTable, name: str) -> EncodedColumn:
    name = table.resolve(name)
    values, codes = table.cells[name].encode()
    kind = Profile.of(name, table.cells[name]).kind
    if kind == "empty":  # in the sample, that is
        kind = Profile.of(name, ShardedColumn.of(pa.chunked_array([values]))).kind
    return EncodedColumn(name, kind, values, codes)


def describe_columns(table: FileTable) -> tuple[ColumnInfo, ...]:
    rows = max(1000, _COUNTED_CELLS // table.cells.num_columns)
    return tuple(_describe(table, column, rows) for column in profile_columns(table.cells))


def _describe(table: FileTable, column: Profile, rows: int) -> ColumnInfo:
    cells, reading = table.cells[column.name], table.reading
    has_blanks = any(cells.shards.results("Reading the rows", lambda own: is_blank(own).any()))
    if column.kind == "text" or (reading.shape == "text" and column.name in reading.text):
        distinct = pc.unique(cells.sample(_COUNTED_TEXTS))
        return ColumnInfo(column.name, "text", int((~is_blank(distinct)).sum()), (), has_blanks)
    names, codes = merge_spellings(*dictionary_encode(cells.sample(rows)))
    commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:_LISTED_VALUES]
    values = names.take(commonest).to_pylist()
    kind = Profile(column.name, values).kind if column.kind == "empty" else column.kind
    return ColumnInfo(column.name, kind, len(names), tuple(values), has_blanks)


def sorted_values(column: ColumnInfo) -> list[str]:
    """The column's listed values: numbers or dates in their order, then the rest by alphabet."""
    values = sorted(column.values, key=str.casefold)
    parse = as_days if column.kind == "date" else as_numbers
    scale = parse(pa.array(values, pa.string())) if values else None
    return values if scale is None else [values[i] for i in np.argsort(scale, kind="stable")]


def normalize_labels(values: pa.Array) -> pa.Array:
    """The values repaired, in NFC, with plain spaces, and no outer spaces or invisible marks."""
    values = pc.ascii_trim(repair(values), _SPACES)
    is_non_ascii = ~as_mask(pc.string_is_ascii(values))
    if not is_non_ascii.any():
        return values
    composed = pc.utf8_normalize(values.filter(is_non_ascii), "NFC")
    visible = pc.replace_substring_regex(composed, _INVISIBLE, "")
    spaced = pc.replace_substring_regex(visible, _OTHER_SPACE, " ")
    return pc.replace_with_mask(values, is_non_ascii, pc.ascii_trim(spaced, _SPACES))


def fold_case(values: pa.Array) -> pa.Array:
    return pc.utf8_lower(pc.utf8_upper(values))  # by way of capitals, so that σ and ς agree


def merge_spellings(values: pa.Array, codes: Ints) -> tuple[pa.Array, Ints]:
    """The commonest spelling of each name, in code-point order, and each cell's index into them.

    A blank cell gets -1. Of equally common spellings, the first in `values` wins.
    """
    names, positions = commonest_spellings(values, np.bincount(codes, minlength=len(values)))
    return names, positions[codes]


def commonest_spellings(values: pa.Array, uses: Ints) -> tuple[pa.Array, Ints]:
    """As `merge_spellings`, given each value's number of uses; gives an index for each value."""
    spellings, spelling = dictionary_encode(normalize_labels(values))
    counts = np.bincount(spelling, uses, len(spellings))
    keys, key = dictionary_encode(fold_case(spellings))
    order = np.lexsort((-counts, key))
    winners = order[np.unique(key[order], return_index=True)[1]]
    winners = winners[(counts[winners] > 0) & as_mask(pc.not_equal(keys, ""))]
    winners = winners[pc.array_sort_indices(spellings.take(winners)).to_numpy()]
    positions = np.full(len(keys), -1, np.int32)
    positions[key[winners]] = np.arange(len(winners))
    return spellings.take(winners), positions[key[spelling]]
