"""Guess whether a table has a row for each item of an order, and which columns name the two."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading.guessing import baskets
from wordbasket.analytics.reading.guessing.names import Hint, is_question
from wordbasket.analytics.reading.guessing.profiles import Profile
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.sharding.table import ShardedTable
from wordbasket.analytics.strings import is_blank

_SHORT_WORDS = 4
_REPEATED = 0.2  # the share of order lines that follow another of their order, at the least


def long_columns(
    columns: Sequence[Profile], transaction: str | None = None, item: str | None = None
) -> tuple[Profile, Profile] | None:
    """The likeliest columns to name the basket and the item."""

    def basket_score(column: Profile) -> tuple[int, ...]:
        is_key = len(column.counts) > 1 and not column.is_date and not column.is_amount
        runs = _count_runs(column)
        is_coded = column.is_code and not Hint.ITEM.search(column.name)
        is_customer = bool(Hint.CUSTOMER.search(column.name))
        hints = _names_orders(column), runs * is_coded, is_customer, runs
        return column.name == transaction, is_key, *hints, not column.has_words

    def item_score(column: Profile) -> tuple[float, ...]:
        is_wordy = column.kind in ("category", "text") and not _is_note(column)
        is_varied = bool(basket and _varies_within(basket, column))
        words = len(column.counts) * min(column.mean_words, 2)
        hints = _names_items(column), is_wordy, is_varied, not column.is_code, not column.is_prose
        return column.name == item, *hints, words

    basket = max((each for each in columns if each.name != item), key=basket_score, default=None)
    others = [column for column in columns if column is not basket]
    return (basket, max(others, key=item_score)) if basket and others else None


def _names_orders(column: Profile) -> bool:
    """Whether a column is called an order and holds its id, unlike `Order Status`."""
    is_named = Hint.BASKET.fullmatch(column.name) or (
        Hint.BASKET.search(column.name) and (column.is_code or column.kind == "id")
    )
    return bool(is_named) and not column.is_amount


def _names_items(column: Profile) -> bool:
    is_other = not column.counts or column.is_amount or column.is_flag or _is_note(column)
    return bool(Hint.ITEM.search(column.name)) and not is_other


def _is_note(column: Profile) -> bool:
    """Whether a column is someone's remarks, by its name or its sentences, and so not items."""
    is_named = Hint.NOTE.search(column.name) or Hint.OPINION.search(column.name)
    return bool(is_named) or column.sentence_share >= 0.5 or not column.is_well_filled


def _count_pairs(key: Profile, column: Profile) -> int:
    """How many rows have a filled cell that no earlier row with the same key has."""
    return len({pair for pair in zip(_basket_ids(key), column.cells, strict=True) if pair[1]})


def _varies_within(basket: Profile, column: Profile) -> bool:
    """Whether nearly every row brings its basket a new value."""
    return _count_pairs(basket, column) >= 0.8 * len(column.cells)


def are_order_lines(
    cells: ShardedTable,
    basket: Profile,
    item: Profile,
    columns: Sequence[Profile],
    prose: Sequence[Profile],
    flags: Sequence[Profile],
) -> bool:
    """Whether an order spans rows that differ in their item, with no prose but notes on the sale.

    Names can show which columns are the order and the item. Without them, the order's rows are
    together, and items come back in other orders.
    """
    is_order, is_item = _names_orders(basket), _names_items(item)
    is_priced = any(column.is_amount for column in columns)
    is_rated = any(Hint.RATING.search(column.name) for column in columns)
    is_customer = not is_order and Hint.CUSTOMER.search(basket.name)
    is_key = is_order or is_customer or (_count_runs(basket) and (is_item or basket.is_code))
    is_varied = item.has_words and not _is_note(item) and _varies_within(basket, item)

    def is_sale_note(column: Profile) -> bool:
        if column is item:
            return is_priced
        if is_rated or Hint.OPINION.search(column.name) or is_question(column.name):
            return False
        is_note = bool(Hint.NOTE.search(column.name)) and not Hint.CUSTOMER.search(column.name)
        if not column.is_well_filled:
            return is_item or is_priced or is_note
        is_fixed = any(_count_pairs(key, column) <= len(key.counts) for key in (basket, item))
        is_routine = is_fixed or is_note + column.recurs + is_priced > 1
        return is_routine and (is_order or is_priced)

    def repeats(column: Profile) -> float:
        return float(1 - len(cells[column.name].encode()[0]) / cells.num_rows)

    if not is_key or not (is_item or (is_varied and (is_order or is_priced))):
        return False
    is_onehot = not is_order and not (is_item and is_priced) and len(flags) > 2
    if is_onehot or not all(map(is_sale_note, prose)):
        return False
    if is_customer and baskets.holds_lists(item):
        return False
    if is_item and not any(each.is_well_filled for each in prose) and not baskets.holds_lists(item):
        return repeats(basket) > 0
    return repeats(basket) > _REPEATED and ((is_order and is_item) or repeats(item) > _REPEATED)


def looks_long(basket: Profile, item: Profile, width: int) -> bool:
    """Whether baskets span several rows, in which items differ, while items recur between them."""
    is_grouped = _repeat_share(basket.cells) > _REPEATED and basket.distinct_share > 0.02
    is_item = item.distinct_share < 0.9 and item.mean_words <= _SHORT_WORDS
    is_shared = item.has_words and not basket.counts.keys().isdisjoint(item.counts)
    is_narrow = width <= 2 or (_count_runs(basket) > 0 and (width <= 4 or basket.is_code))
    is_varied = _varies_within(basket, item) and not is_shared
    return is_narrow and is_grouped and is_item and is_varied and basket.kind != "text"


def visit_column(
    cells: ShardedTable, columns: Sequence[Profile]
) -> tuple[str, Callable[[pa.Table], pa.ChunkedArray]] | None:
    """For rows with a customer and a date but no order: the name and maker of a column of both."""
    pair = long_columns(columns)
    dates = [column.name for column in columns if column.is_date]
    if not pair or not dates or Hint.BASKET.search(customer := pair[0].name):
        return None
    name = f"{customer} and {dates[0]}"
    if not Hint.CUSTOMER.search(customer) or name in cells.column_names:
        return None

    def visits(rows: pa.Table) -> pa.ChunkedArray:
        return pc.binary_join_element_wise(rows[customer], rows[dates[0]], " ")

    if len(ShardedColumn(cells.shards.map(visits)).encode()[0]) > 0.9 * cells.num_rows:
        return None
    return name, lambda rows: pc.if_else(is_blank(rows[customer]), "", visits(rows))


def _basket_ids(column: Profile) -> Sequence[str]:
    """The cells. An order's id that is written only once also covers the blanks below it."""
    if column.distinct_share == 1 and column.cells[0] and Hint.BASKET.search(column.name):
        ids: Iterator[str] = accumulate(column.cells, lambda above, cell: cell or above)
        return list(ids)
    return column.cells


def _count_runs(column: Profile) -> int:
    """The number of values, if each fills or heads one run of consecutive rows; or else 0."""
    cells = _basket_ids(column)
    repeats = _repeat_share(cells)
    is_in_runs = repeats > _REPEATED and len(column.counts) >= 0.8 * (1 - repeats) * len(cells)
    return len(column.counts) if is_in_runs and column.kind != "text" else 0


def _repeat_share(cells: Sequence[str]) -> float:
    """The share of cells that repeat the one above."""
    return sum(above == cell != "" for above, cell in pairwise(cells)) / len(cells)
