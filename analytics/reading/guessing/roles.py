"""Guess a table's shape, and the columns that hold its text or its items."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading.guessing import baskets
from wordbasket.analytics.reading.guessing.profiles import (
    Hint,
    Profile,
    is_item_slot,
    profile_columns,
)
from wordbasket.analytics.reading.table import FileTable, with_options
from wordbasket.analytics.reading.values import mark_to_setting
from wordbasket.analytics.settings.reading import Reading, Shape
from wordbasket.analytics.strings import is_blank

_WELL_FILLED = 0.3
_SHORT_WORDS = 4
_GUESS = Fix("Guess the shape", {"reading.shape": None})
_NO_ROLES = {"text": (), "transaction": None, "item": None, "item_separator": None}
_NONE_FOUND = {
    "text": "No column has words in it: they are empty, or hold only numbers, dates or codes. "
    "Choose the text column, or another shape.",
    "baskets": "No column holds items. Choose the columns, or another shape.",
    "onehot": "No column holds 0 and 1, or true and false. Choose another shape.",
}


def guess_roles(table: FileTable) -> FileTable:
    """The table, with its shape and each column that the shape needs filled into its reading."""
    reading = table.reading
    columns = {column.name: column for column in profile_columns(table.cells)}
    text = [columns[name] for name in dict.fromkeys(map(table.resolve, reading.text))]
    every = list(columns.values())
    shape = reading.shape or _implied_shape(reading, text, every)
    if shape == "long":
        return _with_long_roles(table, every)
    finders = {"text": _text_column, "baskets": _basket_columns, "onehot": _onehot_columns}
    chosen = text or finders[shape](every)
    if not chosen:
        raise InputError(_NONE_FOUND[shape], *([_GUESS] if reading.shape else []))
    separator = None
    if shape == "baskets" and len(chosen) == 1:
        separator = reading.item_separator or mark_to_setting(
            baskets.guess_item_separator(chosen[0])
        )
    roles = {**_NO_ROLES, "text": tuple(each.name for each in chosen), "item_separator": separator}
    return replace(table, reading=with_options(reading, shape=shape, **roles))


def _with_long_roles(table: FileTable, columns: Sequence[Profile]) -> FileTable:
    if visits := _visits(table.cells, columns):
        table = replace(table, cells=table.cells.append_column(*visits))
        columns = [*columns, Profile.of(*visits)]
    reading = table.reading
    basket, item = (name and table.resolve(name) for name in (reading.transaction, reading.item))
    pair = _long_columns(columns, basket or (visits[0] if visits else None), item)
    if pair is None:
        raise InputError(
            "Long rows need two columns: one to name the basket and one to name the item.", _GUESS
        )
    roles = {**_NO_ROLES, "transaction": pair[0].name, "item": pair[1].name}
    return replace(table, reading=with_options(reading, shape="long", **roles))


def _implied_shape(reading: Reading, text: Sequence[Profile], columns: Sequence[Profile]) -> Shape:
    if reading.transaction or reading.item:
        return "long"
    if reading.item_separator:
        return "baskets"
    if text:
        return "baskets" if len(text) == 1 and baskets.is_bracketed(text[0]) else "text"
    return _guess_shape(columns, has_header=bool(reading.header))


def _guess_shape(columns: Sequence[Profile], *, has_header: bool) -> Shape:
    """Prose makes a table text, unless it is only an occasional note beside named items."""
    prose = _prose_columns(columns, has_header=has_header)
    lists, pair = _list_column(columns), _long_columns(columns)
    if lists and baskets.is_bracketed(lists) and lists is _wordiest(columns):
        return "baskets"
    if any(each.counts.total() >= _WELL_FILLED * len(each.cells) for each in prose):
        return "text"
    if lists and (not prose or Hint.ITEM.search(lists.name)):
        return "baskets"
    flag_share = 0.8 if any(column.kind == "text" for column in columns) else 0.5
    if not prose and len(_flag_columns(columns)) >= max(2, flag_share * len(columns)):
        return "onehot"
    if pair and _is_named_long(*pair):
        return "long"
    return "text" if prose else _shape_of_cells(columns, has_header=has_header)


def _shape_of_cells(columns: Sequence[Profile], *, has_header: bool) -> Shape:
    """The shape of a table with no prose and no lists in it."""
    best, pair = _wordiest(columns), _long_columns(columns)
    slots = [each for each in columns if Hint.ITEM.match(each.name) and is_item_slot(each.name)]
    rows = zip(
        *(column.cells for column in columns[baskets.count_key_columns(columns) :]), strict=True
    )
    if len(slots) > 1 or baskets.are_baskets(list(map(list, rows))):
        return "baskets"
    if pair and _looks_long(*pair, len(columns)):
        return "long"
    is_bare = not has_header and (not best or (best.mean_words <= 2 and len(columns) > 1))
    return "baskets" if is_bare else "text"


def _prose_columns(columns: Sequence[Profile], *, has_header: bool) -> list[Profile]:
    return [each for each in columns if _is_prose(each) or (has_header and _is_named_text(each))]


def _is_prose(column: Profile) -> bool:
    """Whether the cells are free text, rather than choices from a list or product names."""
    is_free = column.sentence_share >= 0.3 and len(column.counts) > 10
    return (
        column.is_prose
        and (is_free or column.distinct_share > 0.9)
        and not baskets.holds_lists(column)
    )


def _list_column(columns: Sequence[Profile]) -> Profile | None:
    named = (column for column in columns if Hint.ITEM.fullmatch(column.name))
    return next(filter(baskets.holds_lists, filter(None, [_wordiest(columns), *named])), None)


def _is_named_text(column: Profile) -> bool:
    """Whether a column has words, under a name such as `Comments` but not `Document type`."""
    if not Hint.TEXT.search(column.name) or not column.has_words or column.is_flag:
        return False
    is_other = any(kind.search(column.name) for kind in (Hint.ITEM, Hint.GROUP, Hint.METADATA))
    return not is_other and (column.mean_words >= 2 or bool(Hint.TEXT.fullmatch(column.name)))


def _wordiest(columns: Sequence[Profile]) -> Profile | None:
    """The column with the most words, not counting repeated cells."""

    def amount(column: Profile) -> tuple[bool, float]:
        hint = 3 if Hint.TEXT.search(column.name) else 1
        weight = 0.3 if Hint.REPLY.search(column.name) else hint
        return column.kind != "id", column.mean_words * len(column.counts) * weight

    best = max((column for column in columns if column.has_words), key=amount, default=None)
    return best if best and (best.kind != "id" or len(columns) == 1) else None


def _text_column(columns: Sequence[Profile]) -> list[Profile]:
    best = _wordiest(columns)
    if best is None:  # numbers can be words too
        named = [column for column in columns if Hint.TEXT.fullmatch(column.name)]
        return list(columns) if len(columns) == 1 else named[:1]
    if baskets.holds_lists(best):  # a survey's ticked boxes give way to its written answers
        return [_wordiest(_prose_columns(columns, has_header=True)) or best]
    return [best]


def _flag_columns(columns: Sequence[Profile]) -> list[Profile]:
    def is_ticked(column: Profile) -> bool:
        return column.is_flag or (column.counts.keys() == {column.name} and "" in column.cells)

    return [each for each in columns if each.counts and is_ticked(each) and each.kind != "id"]


def _onehot_columns(columns: Sequence[Profile]) -> list[Profile]:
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


def _basket_columns(columns: Sequence[Profile]) -> list[Profile]:
    lists = _list_column(columns)
    return [lists] if lists else list(columns[baskets.count_key_columns(columns) :])


def _long_columns(
    columns: Sequence[Profile], transaction: str | None = None, item: str | None = None
) -> tuple[Profile, Profile] | None:
    """The likeliest columns to name the basket and the item."""

    def basket_score(column: Profile) -> tuple[int, ...]:
        hints = (bool(kind.search(column.name)) for kind in (Hint.BASKET, Hint.CUSTOMER))
        is_key = len(column.counts) > 1 and not column.is_date
        is_chosen = column.name == transaction
        return is_chosen, is_key, *hints, _count_blocks(column), not column.has_words

    def item_score(column: Profile) -> tuple[float, ...]:
        is_named = bool(Hint.ITEM.search(column.name))
        is_wordy = column.kind in ("category", "text")
        words = len(column.counts) * min(column.mean_words, 2)
        return column.name == item, is_named, is_wordy, words

    basket = max((each for each in columns if each.name != item), key=basket_score, default=None)
    others = [column for column in columns if column is not basket]
    return (basket, max(others, key=item_score)) if basket and others else None


def _is_named_long(basket: Profile, item: Profile) -> bool:
    """Whether the columns are called a basket and an item, and a basket spans several rows."""
    is_basket = Hint.BASKET.search(basket.name) or Hint.CUSTOMER.search(basket.name)
    if item.is_flag or not Hint.ITEM.search(item.name) or not (is_basket or _count_blocks(basket)):
        return False
    may_be_shuffled = len(basket.cells) > 100 and item.distinct_share < 0.9
    return len(basket.counts) < len(basket.cells) or may_be_shuffled


def _looks_long(basket: Profile, item: Profile, width: int) -> bool:
    """Whether baskets span several rows, in which items differ, while items recur between them."""
    pairs = set(zip(basket.cells, item.cells, strict=True))
    is_grouped = _repeat_share(basket.cells) > 0.2 and basket.distinct_share > 0.02
    is_item = item.distinct_share < 0.9 and item.mean_words <= _SHORT_WORDS
    is_shared = item.has_words and not basket.counts.keys().isdisjoint(item.counts)
    is_narrow = width <= 4 or (not basket.has_words and _count_blocks(basket) > 0)
    is_varied = len(pairs) >= 0.8 * len(item.cells) and not is_shared
    return is_narrow and is_grouped and is_item and is_varied and basket.kind != "text"


def _visits(cells: pa.Table, columns: Sequence[Profile]) -> tuple[str, pa.ChunkedArray] | None:
    """Where rows name a customer and a date but no order, a named column of the two together."""
    pair = _long_columns(columns)
    dates = [column.name for column in columns if column.is_date]
    if not pair or not dates or Hint.BASKET.search(customer := pair[0].name):
        return None
    name = f"{customer} and {dates[0]}"
    if not Hint.CUSTOMER.search(customer) or name in cells.column_names:
        return None
    visits = pc.binary_join_element_wise(cells[customer], cells[dates[0]], " ")
    if pc.count_distinct(visits).as_py() > 0.9 * len(visits):
        return None
    return name, pc.if_else(is_blank(cells[customer]), "", visits)


def _count_blocks(column: Profile) -> int:
    """The number of values, if each fills or heads one block of consecutive rows; or else 0."""
    cells = column.cells
    if column.distinct_share == 1 and cells[0] and Hint.BASKET.search(column.name):
        filled_down: Iterator[str] = accumulate(cells, lambda above, cell: cell or above)
        cells = list(filled_down)
    runs = _repeat_share(cells)
    is_blocked = runs > 0.2 and len(column.counts) >= 0.8 * (1 - runs) * len(cells)
    return len(column.counts) if is_blocked and column.kind != "text" else 0


def _repeat_share(cells: Sequence[str]) -> float:
    """The share of cells that repeat the one above."""
    return sum(above == cell != "" for above, cell in pairwise(cells)) / len(cells)
