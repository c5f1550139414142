"""Guess a table's shape, and the columns that hold its text or its items."""

from collections.abc import Sequence
from dataclasses import replace

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading import names
from wordbasket.analytics.reading.lists import (
    are_baskets,
    count_keys,
    holds_lists,
    is_bracketed,
    list_separator,
    spelled,
)
from wordbasket.analytics.reading.long_rows import (
    is_named_long,
    long_columns,
    looks_long,
    with_visits,
)
from wordbasket.analytics.reading.profiles import Profile, profile, profiles
from wordbasket.analytics.reading.table import FileTable, filled
from wordbasket.analytics.settings.reading import Reading, Shape

_WELL_FILLED = 0.3


def with_roles(table: FileTable) -> FileTable:
    """The table, with its shape and each column that the shape needs filled into its reading."""
    reading = table.reading
    columns = {column.name: column for column in profiles(table.cells)}
    text = [columns[name] for name in dict.fromkeys(map(table.find, reading.text))]
    every = list(columns.values())
    shape = reading.shape or _shape(reading, text, every)
    if shape == "long":
        return _as_long(table, every)
    chosen = text or _FINDERS[shape](every)
    if not chosen:
        raise InputError(_NONE_FOUND[shape], *([_GUESS] if reading.shape else []))
    separator = None
    if shape == "baskets" and len(chosen) == 1:
        separator = reading.item_separator or spelled(list_separator(chosen[0]))
    roles = {**_NO_ROLES, "text": tuple(each.name for each in chosen), "item_separator": separator}
    return replace(table, reading=filled(reading, shape=shape, **roles))


def _as_long(table: FileTable, columns: Sequence[Profile]) -> FileTable:
    table = replace(table, cells=with_visits(table.cells, columns))
    transaction, item = (
        name and table.find(name) for name in (table.reading.transaction, table.reading.item)
    )
    visits = [profile(name, table.cells[name]) for name in table.cells.column_names[len(columns) :]]
    likely = visits[0].name if visits else None
    pair = long_columns([*columns, *visits], transaction or likely, item)
    if pair is None:
        raise InputError(
            "Long rows need two columns: one to name the basket and one to name the item.", _GUESS
        )
    roles = {**_NO_ROLES, "transaction": pair[0].name, "item": pair[1].name}
    return replace(table, reading=filled(table.reading, shape="long", **roles))


def _shape(reading: Reading, text: Sequence[Profile], columns: Sequence[Profile]) -> Shape:
    if reading.transaction or reading.item:
        return "long"
    if reading.item_separator:
        return "baskets"
    if text:
        return "baskets" if len(text) == 1 and is_bracketed(text[0]) else "text"
    return _guess_shape(columns, has_header=bool(reading.header))


def _guess_shape(columns: Sequence[Profile], *, has_header: bool) -> Shape:
    """What people wrote comes first, unless it is only an odd note beside named items."""
    written = _written(columns, has_header=has_header)
    lists, pair = _list_column(columns), long_columns(columns)
    if lists and is_bracketed(lists) and lists is _wordiest(columns):
        return "baskets"
    if any(each.counts.total() >= _WELL_FILLED * len(each.cells) for each in written):
        return "text"
    if lists and (not written or names.ITEM.search(lists.name)):
        return "baskets"
    if not written and _is_onehot(columns):
        return "onehot"
    if pair and is_named_long(*pair):
        return "long"
    return "text" if written else _shape_of_cells(columns, has_header=has_header)


def _is_onehot(columns: Sequence[Profile]) -> bool:
    needed = 0.8 if any(column.kind == "text" for column in columns) else 0.5
    return len(_flag_columns(columns)) >= max(2, needed * len(columns))


def _shape_of_cells(columns: Sequence[Profile], *, has_header: bool) -> Shape:
    """The shape of a table with no prose and no lists in it."""
    best, pair = _wordiest(columns), long_columns(columns)
    slots = [each for each in columns if names.ITEM.match(each.name) and names.is_slot(each.name)]
    if len(slots) > 1 or are_baskets(_rows(columns[count_keys(columns) :])):
        return "baskets"
    if pair and looks_long(*pair, len(columns)):
        return "long"
    is_bare = not has_header and (not best or (best.words <= 2 and len(columns) > 1))
    return "baskets" if is_bare else "text"


def _written(columns: Sequence[Profile], *, has_header: bool) -> list[Profile]:
    return [each for each in columns if _is_prose(each) or (has_header and _is_named_text(each))]


def _is_prose(column: Profile) -> bool:
    """Whether people wrote the cells, rather than chose them or named a product."""
    is_free = column.sentences >= 0.3 and len(column.counts) > 10
    return column.is_prose and (is_free or column.variety > 0.9) and not holds_lists(column)


def _list_column(columns: Sequence[Profile]) -> Profile | None:
    named = (column for column in columns if names.ITEM.fullmatch(column.name))
    return next(filter(holds_lists, filter(None, [_wordiest(columns), *named])), None)


def _is_named_text(column: Profile) -> bool:
    """Whether a column has words, under a name such as `Comments` but not `Document type`."""
    if not names.TEXT.search(column.name) or not column.has_words or column.is_flag:
        return False
    is_other = any(kind.search(column.name) for kind in (names.ITEM, names.GROUP, names.OTHER))
    return not is_other and (column.words >= 2 or bool(names.TEXT.fullmatch(column.name)))


def _wordiest(columns: Sequence[Profile]) -> Profile | None:
    """The column with the most to read, not counting repeats."""

    def amount(column: Profile) -> tuple[bool, float]:
        hint = 3 if names.TEXT.search(column.name) else 1
        weight = 0.3 if names.REPLY.search(column.name) else hint
        return column.kind != "id", column.words * len(column.counts) * weight

    best = max((column for column in columns if column.has_words), key=amount, default=None)
    return best if best and (best.kind != "id" or len(columns) == 1) else None


def _text_column(columns: Sequence[Profile]) -> list[Profile]:
    best = _wordiest(columns)
    if best is None:  # numbers can be words too
        named = [column for column in columns if names.TEXT.fullmatch(column.name)]
        return list(columns) if len(columns) == 1 else named[:1]
    if holds_lists(best):  # a survey's ticked boxes give way to its written answers
        return [_wordiest(_written(columns, has_header=True)) or best]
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
        or (has_counts and column.kind == "number" and column.variety < 1)
    ]


def _basket_columns(columns: Sequence[Profile]) -> list[Profile]:
    lists = _list_column(columns)
    return [lists] if lists else list(columns[count_keys(columns) :])


def _rows(columns: Sequence[Profile]) -> list[list[str]]:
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
