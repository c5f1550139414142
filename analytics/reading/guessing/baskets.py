"""Guess whether cells hold baskets: a list in one cell, or an item a cell along a row."""

import re
from collections import Counter
from collections.abc import Sequence

from wordbasket.analytics.reading.guessing.profiles import (
    BASKET_NAME,
    CUSTOMER_NAME,
    ITEM_NAME,
    TEXT_NAME,
    ColumnProfile,
    count_words,
    share,
)
from wordbasket.analytics.reading.table import TextRow
from wordbasket.analytics.reading.values import looks_like_number

SEPARATORS = (",", ";", "\t", "|")

_ITEM_WORDS = 4.5
_TERSE_WORDS = 1.6


def guess_item_separator(column: ColumnProfile) -> str:
    """The mark that most cells hold, or else a space."""
    cells = list(column.counts)
    if is_bracketed(column):
        return ","
    counts = {mark: sum(mark in cell for cell in cells) for mark in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else " "


def holds_lists(column: ColumnProfile) -> bool:
    """Whether the cells are lists of items rather than sentences."""
    if is_bracketed(column):
        return True
    separator = guess_item_separator(column)
    cells = [cell[:1000] for cell in column.cells[:200] if cell]
    if share(cells, lambda cell: separator in cell) < 0.3 or column.sentence_share >= 0.5:
        return False
    items = pooled_profile([[item.strip() for item in cell.split(separator)] for cell in cells])
    if separator == " ":
        return (
            items.distinct_share < 1 and share(items.examples, re.compile(r"[\d_]").search) >= 0.8
        )
    is_named = ITEM_NAME.fullmatch(column.name) or BASKET_NAME.fullmatch(column.name)
    is_plain = bool(is_named) and not TEXT_NAME.search(column.name) and items.mean_words <= 2
    return are_items(items) and (items.distinct_share <= 0.7 or is_plain)


def pooled_profile(rows: Sequence[TextRow]) -> ColumnProfile:
    """The profile of all the rows' non-blank cells, as if they were one column."""
    return ColumnProfile("", [cell for row in rows for cell in row if cell])


def are_items(items: ColumnProfile) -> bool:
    """Whether values are names of things: short, and not the ends of sentences."""
    return bool(items.counts) and items.mean_words <= _ITEM_WORDS and items.sentence_share < 0.2


def are_terse(rows: Sequence[TextRow]) -> bool:
    """Whether cells are a word or two long, and either all words or all numbers."""
    items = pooled_profile(rows)
    is_alike = share(items.examples, looks_like_number) in (0, 1)
    longest = max(map(count_words, items.examples), default=0)
    return is_alike and are_items(items) and items.mean_words <= _TERSE_WORDS and longest <= 3


def are_short_lists(rows: Sequence[TextRow]) -> bool:
    """Whether rows are terse and of unequal length, which shows baskets before any item recurs."""
    return len({len(row) for row in rows if any(row)}) > 1 and are_terse(rows)


def count_key_columns(columns: Sequence[ColumnProfile]) -> int:
    """How many of the first columns number, name or date the baskets."""
    has_words = any(column.has_words and column.kind != "id" for column in columns)

    def is_key(column: ColumnProfile) -> bool:
        is_named = BASKET_NAME.search(column.name) or CUSTOMER_NAME.search(column.name)
        is_code = column.kind in ("id", "number") and (column.name or column.distinct_share == 1)
        is_slot = column.name[-1:].isdigit()
        return bool(column.is_date or (is_named and not is_slot) or (has_words and is_code))

    return next((at for at, column in enumerate(columns) if not is_key(column)), 0)


def are_baskets(rows: Sequence[TextRow]) -> bool:
    """Whether rows hold an item a cell, so that a cell's column says nothing about it."""
    baskets = [[cell for cell in row if cell] for row in rows if any(row)]
    items = pooled_profile(baskets)
    if share(baskets, lambda basket: len(basket) > 1) < 0.3 or not are_items(items):
        return False
    is_packed = share(rows, lambda row: all(row[: sum(map(bool, row))])) >= 0.9
    is_distinct = sum(len(set(basket)) for basket in baskets) >= 0.85 * len(items.cells)
    lengths = Counter(map(len, baskets))
    is_ragged = max(lengths.values()) < 0.8 * len(baskets)
    positions = Counter(
        item for item, _ in {(item, at) for row in baskets for at, item in enumerate(row)}
    )
    moving_share = share(items.cells, lambda item: positions[item] > 1)
    return is_packed and is_distinct and (moving_share >= 0.5 or (is_ragged and len(lengths) > 2))


def is_bracketed(column: ColumnProfile) -> bool:
    """Whether nearly all values are lists in square or curly brackets."""
    return share(column.examples, re.compile(r"\[[^\[\]]*\]|\{[^{}:]*\}").fullmatch) >= 0.9
