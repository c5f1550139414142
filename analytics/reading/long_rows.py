"""Tables with an item a row: which column names the basket, and which the item."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading import names
from wordbasket.analytics.reading.profiles import Profile
from wordbasket.analytics.strings import is_blank

_SHORT_WORDS = 4


def long_columns(
    columns: Sequence[Profile], transaction: str | None = None, item: str | None = None
) -> tuple[Profile, Profile] | None:
    """The likeliest columns to name the basket and the item."""

    def as_basket(column: Profile) -> tuple[int, ...]:
        hints = (bool(kind.search(column.name)) for kind in (names.BASKET, names.BUYER))
        is_key = len(column.counts) > 1 and not column.is_date
        return column.name == transaction, is_key, *hints, _blocks(column), not column.has_words

    def as_item(column: Profile) -> tuple[float, ...]:
        is_named = bool(names.ITEM.search(column.name))
        is_wordy = column.kind in ("category", "text")
        return column.name == item, is_named, is_wordy, len(column.counts) * min(column.words, 2)

    basket = max((each for each in columns if each.name != item), key=as_basket, default=None)
    others = [column for column in columns if column is not basket]
    return (basket, max(others, key=as_item)) if basket and others else None


def is_named_long(basket: Profile, item: Profile) -> bool:
    """Whether the columns are called a basket and an item, and a basket spans several rows."""
    is_basket = names.BASKET.search(basket.name) or names.BUYER.search(basket.name)
    if item.is_flag or not names.ITEM.search(item.name) or not (is_basket or _blocks(basket)):
        return False
    may_be_shuffled = len(basket.cells) > 100 and item.variety < 0.9
    return len(basket.counts) < len(basket.cells) or may_be_shuffled


def looks_long(basket: Profile, item: Profile, width: int) -> bool:
    """Whether baskets span several rows, in which items differ, while items recur between them."""
    pairs = set(zip(basket.cells, item.cells, strict=True))
    is_grouped = _runs(basket.cells) > 0.2 and basket.variety > 0.02 and basket.kind != "text"
    is_item = item.variety < 0.9 and item.words <= _SHORT_WORDS
    is_shared = item.has_words and not basket.counts.keys().isdisjoint(item.counts)
    is_narrow = width <= 4 or (not basket.has_words and _blocks(basket) > 0)
    is_varied = len(pairs) >= 0.8 * len(item.cells)
    return is_narrow and is_grouped and is_item and is_varied and not is_shared


def with_visits(cells: pa.Table, columns: Sequence[Profile]) -> pa.Table:
    """Where rows name a customer and a date but no order, add a column for the two together."""
    pair = long_columns(columns)
    dates = [column.name for column in columns if column.is_date]
    if not pair or not dates or names.BASKET.search(buyer := pair[0].name):
        return cells
    name = f"{buyer} and {dates[0]}"
    if not names.BUYER.search(buyer) or name in cells.column_names:
        return cells
    visits = pc.binary_join_element_wise(cells[buyer], cells[dates[0]], " ")
    if pc.count_distinct(visits).as_py() > 0.9 * len(visits):
        return cells
    return cells.append_column(name, pc.if_else(is_blank(cells[buyer]), "", visits))


def _blocks(column: Profile) -> int:
    """How many values there are, if each fills one block of rows or heads it; or else 0."""
    cells = column.cells
    if column.variety == 1 and cells[0] and names.BASKET.search(column.name):
        cells = list(accumulate(cells, _filled_down))
    runs = _runs(cells)
    is_blocked = runs > 0.2 and len(column.counts) >= 0.8 * (1 - runs) * len(cells)
    return len(column.counts) if is_blocked and column.kind != "text" else 0


def _filled_down(above: str, cell: str) -> str:
    return cell or above


def _runs(cells: Sequence[str]) -> float:
    """The share of cells that repeat the one above."""
    return sum(above == cell != "" for above, cell in pairwise(cells)) / len(cells)
