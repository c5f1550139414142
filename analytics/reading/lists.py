"""Baskets as people write them: a list in one cell, or an item a cell along a row."""

import re
from collections import Counter
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import names
from wordbasket.analytics.reading.profiles import Profile, count_words, share
from wordbasket.analytics.reading.table import TextRow
from wordbasket.analytics.reading.values import looks_like_number

SEPARATORS = (",", ";", "\t", "|")

_NAMES = {"tab": "\t", "space": " ", "none": ""}
_ALIASES = {"comma": ",", "semicolon": ";", "pipe": "|", "\\t": "\t"}
_BRACKETED = r"(?s)^\s*(?:\[(.*)\]|\{(.*)\})\s*$"
_END = "\x1f"
_ITEM_WORDS = 4.5
_TERSE_WORDS = 1.6


def character(setting: str, name: str) -> str:
    """The mark that a setting stands for; empty for none."""
    mark = (_NAMES | _ALIASES).get(setting.lower(), setting)
    if len(mark.encode()) > 1 or mark in ("\n", "\r"):
        raise InputError(
            f'The {name} must be one plain character, or tab, space or none, not "{setting}".'
        )
    return mark


def spelled(mark: str) -> str:
    """A mark as a setting."""
    return next((name for name, each in _NAMES.items() if each == mark), mark)


def split_items(cells: pa.Array, separator: str) -> pa.Array:
    """Each cell's items. The list may be in brackets, and an item in quotes."""
    marks = cells.buffers()[2]
    written = marks.to_pybytes() if marks else b""
    if b"[" in written or b"{" in written:
        cells = pc.replace_substring_regex(cells, _BRACKETED, r"\1\2")
    if not separator or (b'"' not in written and b"'" not in written):
        return pc.split_pattern(cells, separator or _END)
    mark = rf"\x{ord(separator):02x}"
    item = rf"""(?:\pZ*"((?:[^"]|"")*)"\pZ*|\pZ*'([^']*)'\pZ*|([^{mark}]*)){mark}"""
    closed = pc.binary_join_element_wise(cells, "", separator)
    ended = pc.replace_substring_regex(closed, item, rf"\1\2\3{_END}")
    return pc.split_pattern(pc.replace_substring(ended, '""', '"'), _END)


def join_items(lists: pa.Array) -> pa.Array:
    """Lists of strings as the cells that `split_items` takes apart again."""
    items = lists.values.fill_null("")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(items, '"', '""'), '"', "")
    items = pc.if_else(pc.match_substring_regex(items, """[,;|\t"']"""), quoted, items)
    inner = pc.binary_join(type(lists).from_arrays(lists.offsets, items), ", ")
    return pc.if_else(lists.is_valid(), pc.binary_join_element_wise("[", inner, "]", ""), "")


def list_separator(column: Profile) -> str:
    """The mark that most cells hold, or else a space."""
    cells = list(column.counts)
    if is_bracketed(column):
        return ","
    holding = {mark: sum(mark in cell for cell in cells) for mark in SEPARATORS}
    best = max(holding, key=holding.__getitem__)
    return best if holding[best] else " "


def holds_lists(column: Profile) -> bool:
    """Whether the cells are lists of items rather than sentences."""
    if is_bracketed(column):
        return True
    separator = list_separator(column)
    cells = [cell[:1000] for cell in column.cells[:200] if cell]
    if share(cells, lambda cell: separator in cell) < 0.3 or column.sentences >= 0.5:
        return False
    items = pooled([[item.strip() for item in cell.split(separator)] for cell in cells])
    if separator == " ":
        return items.variety < 1 and share(items.examples, re.compile(r"[\d_]").search) >= 0.8
    is_named = names.ITEM.fullmatch(column.name) or names.BASKET.fullmatch(column.name)
    is_plain = bool(is_named) and not names.TEXT.search(column.name) and items.words <= 2
    return are_items(items) and (items.variety <= 0.7 or is_plain)


def pooled(rows: Sequence[TextRow]) -> Profile:
    return Profile("", [cell for row in rows for cell in row if cell])


def are_items(items: Profile) -> bool:
    """Whether values are names of things: short, and not the ends of sentences."""
    return bool(items.counts) and items.words <= _ITEM_WORDS and items.sentences < 0.2


def are_terse(rows: Sequence[TextRow]) -> bool:
    """Whether cells are a word or two, and all words or all numbers: baskets, for all one knows."""
    items = pooled(rows)
    is_alike = share(items.examples, looks_like_number) in (0, 1)
    longest = max(map(count_words, items.examples), default=0)
    return is_alike and are_items(items) and items.words <= _TERSE_WORDS and longest <= 3


def are_short_lists(rows: Sequence[TextRow]) -> bool:
    """Whether rows are terse and of unequal length, which shows baskets before any item recurs."""
    return len({len(row) for row in rows if any(row)}) > 1 and are_terse(rows)


def count_keys(columns: Sequence[Profile]) -> int:
    """How many of the first columns number, name or date the baskets."""
    has_words = any(column.has_words and column.kind != "id" for column in columns)

    def is_key(column: Profile) -> bool:
        is_named = names.BASKET.search(column.name) or names.BUYER.search(column.name)
        is_code = column.kind in ("id", "number") and (column.name or column.variety == 1)
        is_slot = column.name[-1:].isdigit()
        return bool(column.is_date or (is_named and not is_slot) or (has_words and is_code))

    return next((at for at, column in enumerate(columns) if not is_key(column)), 0)


def are_baskets(rows: Sequence[TextRow]) -> bool:
    """Whether rows hold an item a cell, so that a cell's column says nothing about it."""
    baskets = [[cell for cell in row if cell] for row in rows if any(row)]
    items = pooled(baskets)
    if share(baskets, lambda basket: len(basket) > 1) < 0.3 or not are_items(items):
        return False
    is_packed = share(rows, lambda row: all(row[: sum(map(bool, row))])) >= 0.9
    is_distinct = sum(len(set(basket)) for basket in baskets) >= 0.85 * len(items.cells)
    lengths = Counter(map(len, baskets))
    is_ragged = max(lengths.values()) < 0.8 * len(baskets)
    places = Counter(
        item for item, _ in {(item, at) for row in baskets for at, item in enumerate(row)}
    )
    wander = share(items.cells, lambda item: places[item] > 1)
    return is_packed and is_distinct and (wander >= 0.5 or (is_ragged and len(lengths) > 2))


def is_bracketed(column: Profile) -> bool:
    return share(column.examples, re.compile(r"\[[^\[\]]*\]|\{[^{}:]*\}").fullmatch) >= 0.9
