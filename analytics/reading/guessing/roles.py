"""Guess a table's shape, and the columns that hold its text or its items."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading.guessing import baskets
from wordbasket.analytics.reading.guessing.names import Hint, is_item_slot, is_question
from wordbasket.analytics.reading.guessing.order_lines import (
    are_order_lines,
    long_columns,
    looks_long,
    visit_column,
)
from wordbasket.analytics.reading.guessing.profiles import (
    Profile,
    cell_words,
    profile_columns,
    share,
)
from wordbasket.analytics.reading.separators import mark_to_setting
from wordbasket.analytics.reading.table import FileTable, with_options
from wordbasket.analytics.settings.reading import Shape
from wordbasket.analytics.sharding.table import ShardedTable

_SCALE_POINTS = 11  # at most, where columns share their answers and yet hold no baskets
_LIKERT_POINTS = 7
_MAX_LEVELS = 60  # distinct values of a category, in a sample
_LOG_ENTRY = re.compile(r"\d\S{5,10}[ T]\d\d?:\d\d")
_GUESS = Fix("Guess the shape", {"reading.shape": None})
_NO_ROLES = {"text": (), "transaction": None, "item": None, "item_separator": None}
_NONE_FOUND = {
    "text": "No column has words in it: they are empty, or hold only numbers, dates or codes. "
    "Choose the text column, or another shape.",
    "baskets": "No column holds items. Choose the columns, or another shape.",
    "onehot": "No column holds 0 and 1, or true and false. Choose another shape.",
    "attributes": "No column holds categories or numbers. Choose the columns, or another shape.",
}


def guess_roles(table: FileTable) -> FileTable:
    """The table, with its shape and each column that the shape needs filled into its reading."""
    reading = table.reading
    columns = {column.name: column for column in _profiles(table.cells)}
    text = [columns[name] for name in dict.fromkeys(map(table.resolve, reading.text))]
    every = list(columns.values())
    shape = reading.shape or _implied_shape(table, text, every)
    if shape == "long":
        return _with_long_roles(table, every)
    finders = {
        "text": _text_column,
        "baskets": _basket_columns,
        "onehot": _onehot_columns,
        "attributes": _attribute_columns,
    }
    chosen = text or finders[shape](every)
    if not chosen:
        raise InputError(_NONE_FOUND[shape], *([_GUESS] if reading.shape else []))
    roles: dict[str, object] = {**_NO_ROLES, "text": tuple(each.name for each in chosen)}
    if shape == "baskets" and len(chosen) == 1:
        guessed = mark_to_setting(baskets.guess_item_separator(chosen[0]))
        roles["item_separator"] = reading.item_separator or guessed
    return replace(table, reading=with_options(reading, shape=shape, **roles))


def _profiles(cells: ShardedTable) -> list[Profile]:
    """The columns' profiles, without the empty rows that would break up an order."""
    columns = profile_columns(cells)
    is_used = list(map(any, zip(*(column.cells for column in columns), strict=True)))
    if all(is_used) or not any(is_used):
        return columns
    return [Profile(each.name, list(compress(each.cells, is_used))) for each in columns]


def _with_long_roles(table: FileTable, columns: Sequence[Profile]) -> FileTable:
    if visits := visit_column(table.cells, columns):
        table = replace(table, cells=table.cells.append_column(*visits))
        columns = _profiles(table.cells)
    reading = table.reading
    basket, item = (name and table.resolve(name) for name in (reading.transaction, reading.item))
    pair = long_columns(columns, basket or (visits[0] if visits else None), item)
    if pair is None:
        raise InputError(
            "Long rows need two columns: one to name the basket and one to name the item.", _GUESS
        )
    roles = {**_NO_ROLES, "transaction": pair[0].name, "item": pair[1].name}
    return replace(table, reading=with_options(reading, shape="long", **roles))


def _implied_shape(table: FileTable, text: Sequence[Profile], columns: Sequence[Profile]) -> Shape:
    reading = table.reading
    if reading.transaction or reading.item:
        return "long"
    if reading.item_separator:
        return "baskets"
    if text:
        return "baskets" if len(text) == 1 and baskets.is_bracketed(text[0]) else "text"
    return _guess_shape(table.cells, columns, has_header=bool(reading.header))


def _guess_shape(cells: ShardedTable, columns: Sequence[Profile], *, has_header: bool) -> Shape:
    """Prose makes a table text, unless it is only a note beside order lines or lists of items."""
    prose, lists = _prose_columns(columns, has_header=has_header), _list_column(columns)
    best, pair, flags = _wordiest(columns), long_columns(columns), _flag_columns(columns)
    if lists and baskets.is_bracketed(lists) and lists is best:
        return "baskets"
    if pair and are_order_lines(cells, *pair, columns, prose, flags):
        return "long"
    if prose:
        are_sparse = not any(each.is_well_filled for each in prose)
        return "baskets" if are_sparse and lists and Hint.ITEM.search(lists.name) else "text"
    if lists:
        return "baskets"
    categories = [each for each in columns if _is_category(each) and each not in flags]
    has_more = len(categories) > 1 or any(column.kind == "text" for column in columns)
    if len(flags) >= max(2, (0.8 if has_more else 0.5) * len(columns)):
        return "onehot"
    are_attributes = has_header and _are_attributes(columns)
    if _hold_an_item_a_cell(columns, are_attributes):
        return "baskets"
    if pair and looks_long(*pair, len(columns)):
        return "long"
    if are_attributes:
        return "attributes"
    is_bare = not has_header and (not best or (best.mean_words <= 2 and len(columns) > 1))
    return "baskets" if is_bare else "text"


def _hold_an_item_a_cell(columns: Sequence[Profile], are_attributes: bool) -> bool:
    """Whether columns are named like `Item 2`, or share values that are not one rating scale."""
    slots = [each for each in columns if Hint.ITEM.match(each.name) and is_item_slot(each.name)]
    items = columns[baskets.count_key_columns(columns) :]
    rows = list(map(list, zip(*(column.cells for column in items), strict=True)))
    is_scale = all(map(all, rows)) and all(
        len(each.counts) <= _SCALE_POINTS and not is_item_slot(each.name)
        for each in filter(_is_category, items)
    )
    return len(slots) > 1 or (baskets.are_baskets(rows) and not (are_attributes and is_scale))


def _is_category(column: Profile) -> bool:
    """Whether the cells are a few short labels, each used again and again."""
    is_few = 1 < len(column.counts) <= _MAX_LEVELS and column.recurs
    return is_few and column.kind == "category" and baskets.are_items(column)


def _are_attributes(columns: Sequence[Profile]) -> bool:
    """Whether several columns make items, and no other has writing in it but people's names."""
    usable = _attribute_columns(columns)

    def may_be_text(column: Profile) -> bool:
        is_name = Hint.NAME.search(column.name) and not Hint.ITEM.search(column.name)
        is_written = column.kind in ("category", "text") and not (is_name or column.is_code)
        return is_written and (column.mean_words >= 2 or len(usable) < 4)

    categories = sum(map(_is_category, usable))
    has_text = any(may_be_text(each) for each in columns if each not in usable)
    return not has_text and (categories > 1 or (categories == 1 and len(usable) > 2))


def _attribute_columns(columns: Sequence[Profile]) -> list[Profile]:
    """The categories, flags and numbers, without the columns that number the rows."""

    def is_measure(column: Profile) -> bool:
        steps = {int(b) - int(a) for a, b in pairwise(filter(str.isdecimal, column.cells[:20]))}
        return column.kind == "number" and steps != {1}

    def is_label(column: Profile) -> bool:
        is_short = column.kind == "category" and not column.is_prose
        return is_short and len(column.counts) <= _MAX_LEVELS and column.distinct_share < 0.9

    return [column for column in columns if is_label(column) or is_measure(column)]


def _prose_columns(columns: Sequence[Profile], *, has_header: bool) -> list[Profile]:
    return [each for each in columns if _is_prose(each) or (has_header and _is_named_text(each))]


def _is_prose(column: Profile) -> bool:
    """Whether the cells are free text, rather than choices from a list or product names."""
    is_free = column.sentence_share >= 0.3 and (len(column.counts) > 10 or is_question(column.name))
    is_written = column.is_prose and (is_free or column.distinct_share > 0.9)
    return is_written and not baskets.holds_lists(column)


def _list_column(columns: Sequence[Profile]) -> Profile | None:
    named = (column for column in columns if Hint.ITEM.fullmatch(column.name))
    return next(filter(baskets.holds_lists, filter(None, [_wordiest(columns), *named])), None)


def _is_called_text(column: Profile) -> bool:
    """Whether a name has a word such as `feedback`, other than in a statement that is rated."""
    is_scale = _is_category(column) and len(column.counts) <= _LIKERT_POINTS
    return bool(Hint.TEXT.search(column.name)) and not (is_scale and cell_words(column.name) > 2)


def _is_named_text(column: Profile) -> bool:
    """Whether a column has words, under a name such as `Comments` but not `Document type`."""
    if not _is_called_text(column) or not column.has_words or column.is_flag:
        return False
    if Hint.NOTE.search(column.name) and len(column.counts) == 1 < column.counts.total():
        return False
    is_other = any(kind.search(column.name) for kind in (Hint.ITEM, Hint.GROUP, Hint.METADATA))
    return not is_other and (column.mean_words >= 2 or bool(Hint.TEXT.fullmatch(column.name)))


def _wordiest(columns: Sequence[Profile]) -> Profile | None:
    """The column with the most words, not counting repeated cells."""

    def amount(column: Profile) -> tuple[bool, float]:
        hint = 3 if _is_called_text(column) else 1
        is_reply = Hint.REPLY.search(column.name) or share(column.examples, _LOG_ENTRY.match) > 0.8
        weight = 0.3 if is_reply else hint
        return column.kind != "id", column.mean_words * len(column.counts) * weight

    best = max((column for column in columns if column.has_words), key=amount, default=None)
    return best if best and (best.kind != "id" or len(columns) == 1) else None


def _text_column(columns: Sequence[Profile]) -> list[Profile]:
    best = _wordiest(columns)
    if best is None:  # numbers can be words too
        named = [column for column in columns if Hint.TEXT.fullmatch(column.name)]
        return list(columns) if len(columns) == 1 else named[:1]
    if baskets.holds_lists(best) or _is_category(best):  # these give way to written answers
        asked = [each for each in columns if each.kind == "text" and is_question(each.name)]
        answers = [each for each in asked if not baskets.holds_lists(each)]
        return [_wordiest(_prose_columns(columns, has_header=True) or answers) or best]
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
