"""Guess a table's shape, and the columns that hold its text or its items."""

from collections.abc import Sequence
from itertools import pairwise

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading import names
from wordbasket.analytics.reading.lists import (
    are_baskets,
    holds_lists,
    is_bracketed,
    list_separator,
    spelled,
)
from wordbasket.analytics.reading.profiles import Profile, profiles
from wordbasket.analytics.reading.table import Table, filled
from wordbasket.analytics.settings.reading import Reading, Shape

_SHORT_WORDS = 4


def with_roles(table: Table) -> Reading:
    """The table's reading, with the shape and each column that the shape needs."""
    reading = table.reading
    columns = {column.name: column for column in profiles(table.cells)}
    text = [columns[name] for name in dict.fromkeys(map(table.find, reading.text))]
    every = list(columns.values())
    shape = reading.shape or _shape(reading, text, every)
    blank = filled(reading, shape=shape, text=(), transaction=None, item=None, item_separator=None)
    if shape == "long":
        transaction, item = (
            name and table.find(name) for name in (reading.transaction, reading.item)
        )
        pair = _long_columns(every, transaction, item)
        if pair is None:
            raise InputError(
                "Long rows need two columns: one to name the basket and one to name the item.",
                _GUESS,
            )
        return filled(blank, transaction=pair[0].name, item=pair[1].name)
    chosen = text or _FINDERS[shape](every)
    if not chosen:
        raise InputError(_NONE_FOUND[shape], *([_GUESS] if reading.shape else []))
    if shape == "baskets" and len(chosen) == 1:
        separator = reading.item_separator or spelled(list_separator(chosen[0]))
        blank = filled(blank, item_separator=separator)
    return filled(blank, text=tuple(column.name for column in chosen))


def _shape(reading: Reading, text: Sequence[Profile], columns: Sequence[Profile]) -> Shape:
    if reading.transaction or reading.item:
        return "long"
    if reading.item_separator:
        return "baskets"
    if text:
        return "baskets" if len(text) == 1 and is_bracketed(text[0]) else "text"
    return _guess_shape(columns, has_header=bool(reading.header))


def _guess_shape(columns: Sequence[Profile], *, has_header: bool) -> Shape:
    best = next(iter(_text_column(columns)), None)
    is_named = has_header and best and _is_named_text(best)
    if best and (is_bracketed(best) or (not is_named and holds_lists(best))):
        return "baskets"
    if is_named or any(column.is_prose and column.variety > 0.9 for column in columns):
        return "text"
    needed = 0.8 if best and best.kind == "text" else 0.5
    if len(_flag_columns(columns)) >= max(2, needed * len(columns)):
        return "onehot"
    if (pair := _long_columns(columns, None, None)) and _is_long(*pair, len(columns)):
        return "long"
    slots = [each for each in columns if names.ITEM.match(each.name) and each.name[-1].isdigit()]
    is_bare = not has_header and (not best or (best.words <= 2 and len(columns) > 1))
    is_baskets = len(slots) > 1 or is_bare or are_baskets(_rows(_item_columns(columns)))
    return "baskets" if is_baskets else "text"


def _is_named_text(column: Profile) -> bool:
    return bool(names.TEXT.fullmatch(column.name)) and not names.ITEM.match(column.name)


def _text_column(columns: Sequence[Profile]) -> list[Profile]:
    """The column with the most to read, not counting repeats."""

    def amount(column: Profile) -> tuple[bool, float]:
        hint = 3 if names.TEXT.search(column.name) else 1
        return column.kind != "id", column.words * len(column.counts) * hint

    wordy = [column for column in columns if column.has_words]
    best = max(wordy, key=amount, default=None)
    return [best] if best and (best.kind != "id" or len(columns) == 1) else []


def _flag_columns(columns: Sequence[Profile]) -> list[Profile]:
    return [
        column for column in columns if column.is_flag and column.counts and column.kind != "id"
    ]


def _onehot_columns(columns: Sequence[Profile]) -> list[Profile]:
    """Every column but the ids, labels and dates. A rare item may be blank all through a sample."""
    flags = set(_flag_columns(columns))
    has_counts = not flags or any(column.is_number and len(column.counts) > 2 for column in flags)
    return [
        column
        for column in columns
        if column in flags
        or (flags and column.kind == "empty")
        or (has_counts and column.kind == "number" and column.variety < 1)
    ]


def _item_columns(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that remain after any that number, name or date the baskets."""
    has_words = any(column.kind == "category" for column in columns)

    def is_key(column: Profile) -> bool:
        is_named = any(kind.search(column.name) for kind in (names.BASKET, names.BUYER))
        return column.is_date or is_named or (has_words and column.kind in ("id", "number"))

    keys = next((at for at, column in enumerate(columns) if not is_key(column)), 0)
    return list(columns[keys:])


def _basket_columns(columns: Sequence[Profile]) -> list[Profile]:
    best = _text_column(columns)
    return best if best and holds_lists(best[0]) else _item_columns(columns)


def _rows(columns: Sequence[Profile]) -> list[list[str]]:
    return [list(row) for row in zip(*(column.cells for column in columns), strict=True)]


def _long_columns(
    columns: Sequence[Profile], transaction: str | None, item: str | None
) -> tuple[Profile, Profile] | None:
    """The likeliest columns to name the basket and the item."""

    def as_basket(column: Profile) -> tuple[bool, ...]:
        hints = (bool(kind.search(column.name)) for kind in (names.BASKET, names.BUYER))
        is_key = len(column.counts) > 1 and not column.is_date
        return column.name == transaction, is_key, *hints, _runs(column) > 0.3, not column.has_words

    def as_item(column: Profile) -> tuple[bool, bool, bool, int]:
        is_named = bool(names.ITEM.search(column.name))
        return (
            column.name == item,
            is_named,
            column.kind in ("category", "text"),
            len(column.counts),
        )

    basket = max((each for each in columns if each.name != item), key=as_basket, default=None)
    others = [column for column in columns if column is not basket]
    return (basket, max(others, key=as_item)) if basket and others else None


def _is_long(basket: Profile, item: Profile, width: int) -> bool:
    """Whether baskets span several rows, in which items differ, while items recur between them."""
    is_named = names.ITEM.search(item.name) and (
        names.BASKET.search(basket.name)
        or names.BUYER.search(basket.name)
        or (basket.kind == "id" and _runs(basket) > 0.2)
    )
    if is_named:
        return basket.variety < 1 or (len(basket.cells) > 100 and item.variety < 0.9)
    pairs = set(zip(basket.cells, item.cells, strict=True))
    is_grouped = _runs(basket) > 0.2 and basket.variety > 0.02 and basket.kind != "text"
    is_item = item.variety < 0.9 and item.words <= _SHORT_WORDS
    is_shared = len(basket.counts.keys() & item.counts.keys()) > 0 and item.has_words
    return (
        width <= 4
        and is_grouped
        and is_item
        and not is_shared
        and len(pairs) >= 0.8 * len(item.cells)
    )


def _runs(column: Profile) -> float:
    """The share of cells that repeat the one above."""
    return sum(above == cell != "" for above, cell in pairwise(column.cells)) / len(column.cells)


_GUESS = Fix("Guess the shape", {"reading.shape": None})
_FINDERS = {"text": _text_column, "baskets": _basket_columns, "onehot": _onehot_columns}
_NONE_FOUND = {
    "text": "No column has words in it: they are empty, or hold only numbers, dates or codes. "
    "Choose the text column, or another shape.",
    "baskets": "No column holds items. Choose the columns, or another shape.",
    "onehot": "No column holds 0 and 1, or true and false. Choose another shape.",
}
