"""Guess a table's shape, and the columns that hold its text or its items."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading.guessing.baskets import (
    are_baskets,
    count_key_columns,
    guess_item_separator,
    holds_lists,
    is_bracketed,
)
from wordbasket.analytics.reading.guessing.profiles import (
    BASKET_NAME,
    CUSTOMER_NAME,
    GROUP_NAME,
    ITEM_NAME,
    METADATA_NAME,
    REPLY_NAME,
    TEXT_NAME,
    ColumnProfile,
    is_item_slot,
    profile_column,
    profile_columns,
)
from wordbasket.analytics.reading.table import FileTable, with_options
from wordbasket.analytics.reading.values import mark_to_setting
from wordbasket.analytics.settings.reading import Reading, Shape
from wordbasket.analytics.strings import is_blank

_WELL_FILLED = 0.3
_SHORT_WORDS = 4


def guess_roles(table: FileTable) -> FileTable:
    """The table, with its shape and each column that the shape needs filled into its reading."""
    reading = table.reading
    columns = {column.name: column for column in profile_columns(table.cells)}
    text = [columns[name] for name in dict.fromkeys(map(table.resolve, reading.text))]
    every = list(columns.values())
    shape = reading.shape or _implied_shape(reading, text, every)
    if shape == "long":
        return _with_long_roles(table, every)
    chosen = text or _FINDERS[shape](every)
    if not chosen:
        raise InputError(_NONE_FOUND[shape], *([_GUESS] if reading.shape else []))
    separator = None
    if shape == "baskets" and len(chosen) == 1:
        separator = reading.item_separator or mark_to_setting(guess_item_separator(chosen[0]))
    roles = {**_NO_ROLES, "text": tuple(each.name for each in chosen), "item_separator": separator}
    return replace(table, reading=with_options(reading, shape=shape, **roles))


def _with_long_roles(table: FileTable, columns: Sequence[ColumnProfile]) -> FileTable:
    table = replace(table, cells=_with_visits(table.cells, columns))
    transaction, item = (
        name and table.resolve(name) for name in (table.reading.transaction, table.reading.item)
    )
    visits = [
        profile_column(name, table.cells[name]) for name in table.cells.column_names[len(columns) :]
    ]
    likely = visits[0].name if visits else None
    pair = _long_columns([*columns, *visits], transaction or likely, item)
    if pair is None:
        raise InputError(
            "Long rows need two columns: one to name the basket and one to name the item.", _GUESS
        )
    roles = {**_NO_ROLES, "transaction": pair[0].name, "item": pair[1].name}
    return replace(table, reading=with_options(table.reading, shape="long", **roles))


def _implied_shape(
    reading: Reading, text: Sequence[ColumnProfile], columns: Sequence[ColumnProfile]
) -> Shape:
    if reading.transaction or reading.item:
        return "long"
    if reading.item_separator:
        return "baskets"
    if text:
        return "baskets" if len(text) == 1 and is_bracketed(text[0]) else "text"
    return _guess_shape(columns, has_header=bool(reading.header))


def _guess_shape(columns: Sequence[ColumnProfile], *, has_header: bool) -> Shape:
    """Prose makes a table text, unless it is only an occasional note beside named items."""
    prose = _prose_columns(columns, has_header=has_header)
    lists, pair = _list_column(columns), _long_columns(columns)
    if lists and is_bracketed(lists) and lists is _wordiest(columns):
        return "baskets"
    if any(each.counts.total() >= _WELL_FILLED * len(each.cells) for each in prose):
        return "text"
    if lists and (not prose or ITEM_NAME.search(lists.name)):
        return "baskets"
    if not prose and _is_onehot(columns):
        return "onehot"
    if pair and _is_named_long(*pair):
        return "long"
    return "text" if prose else _shape_of_cells(columns, has_header=has_header)


def _is_onehot(columns: Sequence[ColumnProfile]) -> bool:
    needed = 0.8 if any(column.kind == "text" for column in columns) else 0.5
    return len(_flag_columns(columns)) >= max(2, needed * len(columns))


def _shape_of_cells(columns: Sequence[ColumnProfile], *, has_header: bool) -> Shape:
    """The shape of a table with no prose and no lists in it."""
    best, pair = _wordiest(columns), _long_columns(columns)
    slots = [each for each in columns if ITEM_NAME.match(each.name) and is_item_slot(each.name)]
    if len(slots) > 1 or are_baskets(_rows(columns[count_key_columns(columns) :])):
        return "baskets"
    if pair and _looks_long(*pair, len(columns)):
        return "long"
    is_bare = not has_header and (not best or (best.mean_words <= 2 and len(columns) > 1))
    return "baskets" if is_bare else "text"


def _prose_columns(columns: Sequence[ColumnProfile], *, has_header: bool) -> list[ColumnProfile]:
    return [each for each in columns if _is_prose(each) or (has_header and _is_named_text(each))]


def _is_prose(column: ColumnProfile) -> bool:
    """Whether the cells are free text, rather than choices from a list or product names."""
    is_free = column.sentence_share >= 0.3 and len(column.counts) > 10
    return column.is_prose and (is_free or column.distinct_share > 0.9) and not holds_lists(column)


def _list_column(columns: Sequence[ColumnProfile]) -> ColumnProfile | None:
    named = (column for column in columns if ITEM_NAME.fullmatch(column.name))
    return next(filter(holds_lists, filter(None, [_wordiest(columns), *named])), None)


def _is_named_text(column: ColumnProfile) -> bool:
    """Whether a column has words, under a name such as `Comments` but not `Document type`."""
    if not TEXT_NAME.search(column.name) or not column.has_words or column.is_flag:
        return False
    is_other = any(kind.search(column.name) for kind in (ITEM_NAME, GROUP_NAME, METADATA_NAME))
    return not is_other and (column.mean_words >= 2 or bool(TEXT_NAME.fullmatch(column.name)))


def _wordiest(columns: Sequence[ColumnProfile]) -> ColumnProfile | None:
    """The column with the most words, not counting repeated cells."""

    def amount(column: ColumnProfile) -> tuple[bool, float]:
        hint = 3 if TEXT_NAME.search(column.name) else 1
        weight = 0.3 if REPLY_NAME.search(column.name) else hint
        return column.kind != "id", column.mean_words * len(column.counts) * weight

    best = max((column for column in columns if column.has_words), key=amount, default=None)
    return best if best and (best.kind != "id" or len(columns) == 1) else None


def _text_column(columns: Sequence[ColumnProfile]) -> list[ColumnProfile]:
    best = _wordiest(columns)
    if best is None:  # numbers can be words too
        named = [column for column in columns if TEXT_NAME.fullmatch(column.name)]
        return list(columns) if len(columns) == 1 else named[:1]
    if holds_lists(best):  # a survey's ticked boxes give way to its written answers
        return [_wordiest(_prose_columns(columns, has_header=True)) or best]
    return [best]


def _flag_columns(columns: Sequence[ColumnProfile]) -> list[ColumnProfile]:
    def is_ticked(column: ColumnProfile) -> bool:
        return column.is_flag or (column.counts.keys() == {column.name} and "" in column.cells)

    return [each for each in columns if each.counts and is_ticked(each) and each.kind != "id"]


def _onehot_columns(columns: Sequence[ColumnProfile]) -> list[ColumnProfile]:
    """Every column but the ids, labels and dates. A rare item may be blank all through a sample."""
    flags = set(_flag_columns(columns))
    has_counts = not flags or any(column.is_number and len(column.counts) > 2 for column in flags)
    return [
        column
        for column in columns
        if column in flags
        or (flags and column.kind == "empty")
        or (has_counts and column.kind == "number" and column.distinct_share < 1)
    ]


def _basket_columns(columns: Sequence[ColumnProfile]) -> list[ColumnProfile]:
    lists = _list_column(columns)
    return [lists] if lists else list(columns[count_key_columns(columns) :])


def _rows(columns: Sequence[ColumnProfile]) -> list[list[str]]:
    return [list(row) for row in zip(*(column.cells for column in columns), strict=True)]


_GUESS = Fix("Guess the shape", {"reading.shape": None})
_NO_ROLES = {"text": (), "transaction": None, "item": None, "item_separator": None}
_FINDERS = {"text": _text_column, "baskets": _basket_columns, "onehot": _onehot_columns}
_NONE_FOUND = {
    "text": "No column has words in it: they are empty, or hold only numbers, dates or codes. "
    "Choose the text column, or another shape.",
    "baskets": "No column holds items. Choose the columns, or another shape.",
    "onehot": "No column holds 0 and 1, or true and false. Choose another shape.",
}


def _long_columns(
    columns: Sequence[ColumnProfile], transaction: str | None = None, item: str | None = None
) -> tuple[ColumnProfile, ColumnProfile] | None:
    """The likeliest columns to name the basket and the item."""

    def basket_score(column: ColumnProfile) -> tuple[int, ...]:
        hints = (bool(kind.search(column.name)) for kind in (BASKET_NAME, CUSTOMER_NAME))
        is_key = len(column.counts) > 1 and not column.is_date
        return (
            column.name == transaction,
            is_key,
            *hints,
            _count_blocks(column),
            not column.has_words,
        )

    def item_score(column: ColumnProfile) -> tuple[float, ...]:
        is_named = bool(ITEM_NAME.search(column.name))
        is_wordy = column.kind in ("category", "text")
        return (
            column.name == item,
            is_named,
            is_wordy,
            len(column.counts) * min(column.mean_words, 2),
        )

    basket = max((each for each in columns if each.name != item), key=basket_score, default=None)
    others = [column for column in columns if column is not basket]
    return (basket, max(others, key=item_score)) if basket and others else None


def _is_named_long(basket: ColumnProfile, item: ColumnProfile) -> bool:
    """Whether the columns are called a basket and an item, and a basket spans several rows."""
    is_basket = BASKET_NAME.search(basket.name) or CUSTOMER_NAME.search(basket.name)
    if item.is_flag or not ITEM_NAME.search(item.name) or not (is_basket or _count_blocks(basket)):
        return False
    may_be_shuffled = len(basket.cells) > 100 and item.distinct_share < 0.9
    return len(basket.counts) < len(basket.cells) or may_be_shuffled


def _looks_long(basket: ColumnProfile, item: ColumnProfile, width: int) -> bool:
    """Whether baskets span several rows, in which items differ, while items recur between them."""
    pairs = set(zip(basket.cells, item.cells, strict=True))
    is_grouped = (
        _repeat_share(basket.cells) > 0.2 and basket.distinct_share > 0.02 and basket.kind != "text"
    )
    is_item = item.distinct_share < 0.9 and item.mean_words <= _SHORT_WORDS
    is_shared = item.has_words and not basket.counts.keys().isdisjoint(item.counts)
    is_narrow = width <= 4 or (not basket.has_words and _count_blocks(basket) > 0)
    is_varied = len(pairs) >= 0.8 * len(item.cells)
    return is_narrow and is_grouped and is_item and is_varied and not is_shared


def _with_visits(cells: pa.Table, columns: Sequence[ColumnProfile]) -> pa.Table:
    """Where rows name a customer and a date but no order, add a column for the two together."""
    pair = _long_columns(columns)
    dates = [column.name for column in columns if column.is_date]
    if not pair or not dates or BASKET_NAME.search(customer := pair[0].name):
        return cells
    name = f"{customer} and {dates[0]}"
    if not CUSTOMER_NAME.search(customer) or name in cells.column_names:
        return cells
    visits = pc.binary_join_element_wise(cells[customer], cells[dates[0]], " ")
    if pc.count_distinct(visits).as_py() > 0.9 * len(visits):
        return cells
    return cells.append_column(name, pc.if_else(is_blank(cells[customer]), "", visits))


def _count_blocks(column: ColumnProfile) -> int:
    """The number of values, if each fills or heads one block of consecutive rows; or else 0."""
    cells = column.cells
    if column.distinct_share == 1 and cells[0] and BASKET_NAME.search(column.name):
        cells = list(accumulate(cells, _fill_down))
    runs = _repeat_share(cells)
    is_blocked = runs > 0.2 and len(column.counts) >= 0.8 * (1 - runs) * len(cells)
    return len(column.counts) if is_blocked and column.kind != "text" else 0


def _fill_down(above: str, cell: str) -> str:
    return cell or above


def _repeat_share(cells: Sequence[str]) -> float:
    """The share of cells that repeat the one above."""
    return sum(above == cell != "" for above, cell in pairwise(cells)) / len(cells)
