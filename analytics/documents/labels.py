"""A column as groups: its values, or readable ranges of its numbers or dates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.documents.columns import MISSING, EncodedColumn, merge_spellings
from wordbasket.analytics.documents.order_lines import basket_keys, value_range
from wordbasket.analytics.reading.guessing.names import Hint
from wordbasket.analytics.reading.guessing.profiles import Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import as_numbers, is_present

_UNBINNED_NUMBERS = 12
_BINS = 5
_MAX_GUESSED_GROUPS = 30
_MAX_MIXED_SHARE = 0.01

Bins = tuple[list[str], Ints]  # the names, and each document's index into them or -1


@dataclass(frozen=True, eq=False)
class Labels:
    """A column as categories: an index into `names` for each document."""

    column: str
    names: tuple[str, ...]  # in natural order, with (missing) last
    codes: Ints

    @property
    def is_given(self) -> Mask:
        """Which documents have a value that is neither blank nor the likes of "n/a"."""
        names = pa.array(self.names, pa.string())
        return np.asarray(is_present(names) & (np.array(self.names) != MISSING))[self.codes]


def label_rows(column: EncodedColumn, rows: Ints, cuts: Sequence[str] = ()) -> Labels:
    """The group of each of `rows`. Only groups that have a document are named."""
    codes = column.codes[rows]
    if cuts:
        scale = column.scale()
        edges = np.unique([column.required_bounds(cut)[0] for cut in cuts])
        names, bins = _ranges(scale, edges, codes, is_date=column.kind == "date")
    elif column.days is not None:
        names, bins = _periods(column.days[codes])
    elif column.kind == "number" and (many := _numbers_to_bin(column, codes)) is not None:
        names, bins = _ranges(many, _round_edges(many[codes]), codes, is_date=False)
    else:
        names, bins = _categories(column, codes)
    if MISSING not in names:
        names = [*names, MISSING]
    return used_labels(column.name, names, np.where(bins < 0, names.index(MISSING), bins))


def used_labels(column: str, names: Sequence[str], bins: Ints) -> Labels:
    """Labels from each document's index into `names`, without the names that none has."""
    used = np.bincount(bins, minlength=len(names)) > 0
    kept = tuple(name for name, is_used in zip(names, used, strict=True) if is_used)
    return Labels(column, kept, (np.cumsum(used, dtype=np.int32) - 1)[bins])


def guess_group(table: FileTable) -> str | None:
    """The column that best divides the rows into a few well-filled groups."""
    reading = table.reading
    taken = {*reading.text, reading.transaction, reading.item}
    others = [name for name in table.cells.column_names if name not in taken]
    columns = profile_columns(table.cells.select(others))
    ranked = sorted(filter(_could_group, columns), key=_group_score, reverse=True)
    names = (column.name for column in ranked)
    if reading.transaction is not None and ranked:
        keys, has_no_id = basket_keys(table)
        lines = np.flatnonzero(~has_no_id)
        names = (name for name in names if _describes_baskets(table, name, keys[lines], lines))
    return next(names, None)


def _describes_baskets(table: FileTable, name: str, keys: Ints, lines: Ints) -> bool:
    """Whether a column is the same on all the lines of nearly every basket."""
    values, codes = table.cells[name].encode()
    codes = merge_spellings(values, codes[lines])[1]
    low, high = value_range(keys, np.where(codes < 0, np.nan, codes), keys.max(initial=0) + 1)
    return bool(np.mean(low < high) <= _MAX_MIXED_SHARE)


def _could_group(column: Profile) -> bool:
    if column.kind not in ("category", "number"):
        return False
    is_named = bool(Hint.GROUP.search(column.name))
    max_groups = _UNBINNED_NUMBERS if column.is_number else _MAX_GUESSED_GROUPS
    is_few = len(column.counts) <= max_groups and column.distinct_share <= (1 if is_named else 0.6)
    return len(column.counts) > 1 and is_few and column.counts.total() * 2 >= len(column.cells)


def _group_score(column: Profile) -> tuple[bool, ...]:
    is_balanced = max(column.counts.values()) <= 0.9 * column.counts.total()
    hints = Hint.GROUP.fullmatch(column.name), Hint.GROUP.search(column.name)
    is_wordy = column.has_words and not column.is_flag and not hints[1]
    return is_balanced, bool(hints[0]), bool(hints[1]), is_wordy


def _categories(column: EncodedColumn, codes: Ints) -> Bins:
    values = column.values
    if column.kind == "number":
        values = pc.replace_substring_regex(values, r"^(\s*-?\d+)[.,]00?\s*$", r"\1")
    spellings, bins = merge_spellings(values, codes)
    names = spellings.to_pylist()
    numbers = as_numbers(spellings) if column.kind == "number" else np.zeros(len(names))
    numbers = np.nan_to_num(numbers, nan=np.inf)
    order = sorted(
        range(len(names)),
        key=lambda at: (names[at] == MISSING, numbers[at], _natural_key(names[at])),
    )
    return [names[at] for at in order], np.append(np.argsort(order), -1)[bins]


def _natural_key(name: str) -> str:
    """A key that puts `week 2` before `week 10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name[:100].casefold())


def _numbers_to_bin(column: EncodedColumn, codes: Ints) -> Floats | None:
    """The column's numbers, if the rows have too many different ones to make a group of each."""
    if column.numbers is None:
        return None
    used = column.numbers[np.bincount(codes, minlength=len(column.values)) > 0]
    return column.numbers if len(np.unique(used[np.isfinite(used)])) > _UNBINNED_NUMBERS else None


def _round_edges(numbers: Floats) -> Floats:
    """Round numbers near the quantiles, so that the ranges are about equally full."""
    numbers = numbers[np.isfinite(numbers)]
    minimum = numbers.min()
    edges = np.quantile(numbers, np.arange(1, _BINS) / _BINS, method="higher")
    if edges[-1] == minimum:
        edges = np.quantile(numbers[numbers > minimum], [0, 0.5], method="higher")
    edges = np.unique(edges[edges > minimum])
    gaps = np.diff(edges, prepend=minimum)
    gaps = np.minimum(gaps, np.append(gaps[1:], np.inf))
    digits = -np.floor(np.log10(gaps)).astype(int)
    return np.unique([round(float(edge), int(n)) for edge, n in zip(edges, digits, strict=True)])


def _ranges(scale: Floats, edges: Floats, codes: Ints, *, is_date: bool) -> Bins:
    """A range starts at each edge. Whole numbers and dates are named by their first and last."""
    known = scale[np.isfinite(scale)]
    bins = np.where(np.isnan(scale), -1, np.searchsorted(edges, scale, side="right"))
    if np.any(known % 1):
        shown = list(map(_number, edges))
        inner = [f"{low} to under {high}" for low, high in pairwise(shown)]
        return [f"under {shown[0]}", *inner, f"{shown[-1]} or more"], bins[codes]
    show = _day if is_date else _number
    starts = np.ceil([known.min(), *edges, known.max() + 1]).clip(known.min(), known.max() + 1)
    names = [
        show(low) if after - low <= 1 else f"{show(low)} to {show(after - 1)}"
        for low, after in pairwise(starts)
    ]
    return names, bins[codes]


def _periods(days: Floats) -> Bins:
    """Years, or months or days when there would be too few of those."""
    known = np.isfinite(days)
    dates = days[known].astype(np.int64).astype("datetime64[D]")
    length = np.ptp(days[known]) if known.any() else 0
    unit = "Y" if length > 730 else "M" if length > 31 else "D"
    periods, places = np.unique(dates.astype(f"datetime64[{unit}]"), return_inverse=True)
    bins = np.full(len(days), -1)
    bins[known] = places
    return list(map(str, periods)), bins


def _number(number: float) -> str:
    return f"{number:.15g}"


def _day(day: float) -> str:
    return str(np.datetime64(int(day), "D"))
