"""Guess whether cells hold baskets: a list in one cell, or an item a cell along a row."""

import re
from collections import Counter
from collections.abc import Sequence

from wordbasket.analytics.reading.guessing.names import Hint, is_item_slot
from wordbasket.analytics.reading.guessing.profiles import (
    Profile,
    cell_words,
    count_filled,
    profile_rows,
    share,
)
from wordbasket.analytics.reading.table import distinct_names, unused_name
from wordbasket.analytics.reading.values import looks_like_number
from wordbasket.analytics.settings.reading import Reading

SEPARATORS = (",", ";", "\t", "|")

_ITEM_WORDS = 4.5
_TERSE_WORDS = 1.6
_LEADING = 6  # columns among which a basket's ids and dates end and its items start


def guess_item_separator(column: Profile) -> str:
    """The mark that most cells hold, or else a space."""
    if is_bracketed(column):
        return ","
    counts = {mark: sum(mark in cell for cell in column.counts) for mark in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else " "


def holds_lists(column: Profile) -> bool:
    """Whether the cells are lists of items rather than sentences."""
    if is_bracketed(column):
        return True
    separator = guess_item_separator(column)
    cells = [cell[:1000] for cell in column.cells[:200] if cell]
    if share(cells, lambda cell: separator in cell) < 0.3 or column.sentence_share >= 0.5:
        return False
    items = pooled_profile([[item.strip() for item in cell.split(separator)] for cell in cells])
    if separator == " ":
        are_codes = share(items.cells, re.compile(r"[\d_]").search) >= 0.8
        return are_codes and (items.distinct_share < 1 or len(items.cells) > 4 * len(cells))
    is_named = _names_a_list(column.name) and items.mean_words <= 2
    return are_items(items) and (items.recurs or is_named)


def _names_a_list(name: str) -> bool:
    """Whether a name is the like of `Products` or `Cart`, but not `Description`."""
    is_named = Hint.ITEM.fullmatch(name) or Hint.BASKET.fullmatch(name)
    return bool(is_named) and not Hint.TEXT.search(name)


def pooled_profile(rows: Sequence[list[str]]) -> Profile:
    """The profile of all the rows' non-blank cells, as if they were one column."""
    return Profile("", [cell for row in rows for cell in row if cell])


def are_items(items: Profile) -> bool:
    """Whether values are names of things: short, and not the ends of sentences."""
    return bool(items.counts) and items.mean_words <= _ITEM_WORDS and items.sentence_share < 0.2


def are_terse(rows: Sequence[list[str]]) -> bool:
    """Whether cells are a word or two long, and either all words or all numbers."""
    items = pooled_profile(rows)
    is_alike = share(items.examples, looks_like_number) in (0, 1)
    longest = max(map(cell_words, items.examples), default=0)
    return is_alike and are_items(items) and items.mean_words <= _TERSE_WORDS and longest <= 3


def are_short_lists(rows: Sequence[list[str]]) -> bool:
    """Whether rows are terse and of unequal length, which shows baskets before any item recurs."""
    return len({len(row) for row in rows if any(row)}) > 1 and are_terse(rows)


def count_key_columns(columns: Sequence[Profile]) -> int:
    """How many of the first columns number, name or date the baskets."""
    has_words = any(column.has_words and column.kind != "id" for column in columns)

    def is_key(column: Profile) -> bool:
        is_named = Hint.BASKET.search(column.name) or Hint.CUSTOMER.search(column.name)
        is_code = column.kind in ("id", "number") and (column.name or column.distinct_share == 1)
        is_slot = column.name[-1:].isdigit()
        return bool(column.is_date or (is_named and not is_slot) or (has_words and is_code))

    return next((at for at, column in enumerate(columns) if not is_key(column)), 0)


def are_baskets(rows: Sequence[list[str]]) -> bool:
    """Whether rows hold an item a cell, so that a cell's column says nothing about it."""
    baskets = [[cell for cell in row if cell] for row in rows if any(row)]
    items = pooled_profile(baskets)
    if share(baskets, lambda basket: len(basket) > 1) < 0.3 or not are_items(items):
        return False
    is_packed = share(rows, lambda row: all(row[: count_filled(row)])) >= 0.9
    is_distinct = sum(len(set(basket)) for basket in baskets) >= 0.85 * len(items.cells)
    lengths = Counter(map(len, baskets))
    is_ragged = max(lengths.values()) < 0.8 * len(baskets)
    positions = Counter(
        item for item, _ in {(item, at) for row in baskets for at, item in enumerate(row)}
    )
    moving_share = share(items.cells, lambda item: positions[item] > 1)
    return is_packed and is_distinct and (moving_share >= 0.5 or (is_ragged and len(lengths) > 2))


def is_bracketed(column: Profile) -> bool:
    """Whether nearly all values are lists in square or curly brackets."""
    return share(column.examples, re.compile(r"\[[^\[\]]*\]|\{[^{}:]*\}").fullmatch) >= 0.9


def ragged_columns(
    header: list[str] | None, rows: Sequence[list[str]], reading: Reading
) -> list[str] | None:
    """Names for any leading ids or dates and then for the items; None unless rows are ragged.

    The items stay in one column, since a column for each would be nearly all blanks.
    """
    rows = [row for row in rows if any(row)]
    is_allowed = reading.shape in (None, "baskets") and not (reading.transaction or reading.item)
    if not rows or not is_allowed or any("\n" in cell for row in rows for cell in row):
        return None
    titles = distinct_names(header, len(header)) if header else []
    keys = count_key_columns(profile_rows([row[:_LEADING] for row in rows], titles[:_LEADING]))
    baskets = [row[keys:] for row in rows]
    if header is None:
        is_ragged = _are_ragged(baskets, keys, reading)
    else:
        is_ragged = _outgrow_header(header[keys:], baskets)
    names = distinct_names(header or [], keys)
    last = titles[keys] if len(titles) == keys + 1 else "items"
    names.append(unused_name(last, names))
    is_wanted = [name.lower() for name in reading.text] in ([], [names[-1].lower()])
    return names if is_ragged and is_wanted else None


def _are_ragged(baskets: Sequence[list[str]], keys: int, reading: Reading) -> bool:
    is_even = len(set(map(count_filled, baskets))) == 1 and len(baskets[0]) <= 3
    if reading.shape == "baskets":
        return not (keys and is_even)
    return (not is_even and are_baskets(baskets)) or are_short_lists(baskets)


def _outgrow_header(header: list[str], baskets: Sequence[list[str]]) -> bool:
    """Whether the header's columns are for items, and many rows have another number of them."""
    longer = share(baskets, lambda basket: len(basket) > len(header))
    other = share(baskets, lambda basket: len(basket) != len(header))
    items = pooled_profile(baskets)
    if not header or not other or not are_items(items) or any(map(Hint.TEXT.search, header)):
        return False
    if all(map(is_item_slot, header)):
        return True
    if len(header) == 1 and _names_a_list(header[0]):
        return longer >= 0.3
    return longer >= 0.1 and are_baskets(baskets) and items.recurs
