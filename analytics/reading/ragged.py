"""Baskets that run along a line, for as many cells as they have items.

The items stay together in one cell: no header says how long the longest basket is, and a column
for each of its items would be nearly all blanks.
"""

from collections.abc import Sequence
from itertools import zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading import names
from wordbasket.analytics.reading.layout import column_names, unused
from wordbasket.analytics.reading.lists import (
    are_baskets,
    are_items,
    are_short_lists,
    count_keys,
    pooled,
)
from wordbasket.analytics.reading.profiles import Profile, share
from wordbasket.analytics.reading.records import Dialect
from wordbasket.analytics.reading.table import TextRow
from wordbasket.analytics.settings.reading import Reading

_MOST_KEYS = 5


def ragged_columns(
    header: TextRow | None, rows: Sequence[TextRow], reading: Reading
) -> list[str] | None:
    """Names for any leading ids or dates and then for the items; None unless rows are ragged."""
    rows = [row for row in rows if any(row)]
    is_open = reading.shape in (None, "baskets") and not (reading.transaction or reading.item)
    if not rows or not is_open or any("\n" in cell for row in rows for cell in row):
        return None
    columns = zip_longest(*(row[: _MOST_KEYS + 1] for row in rows), fillvalue="")
    titles = [*column_names(header or [], len(header or [])), *[""] * (_MOST_KEYS + 1)]
    keys = count_keys([Profile(*column) for column in zip(titles, columns, strict=False)])
    baskets = [row[keys:] for row in rows]
    if header is None:
        is_ragged = _are_ragged(baskets, keys, reading)
    else:
        is_ragged = _outgrow(header[keys:], baskets)
    found = column_names(header or [], keys)
    found.append(unused(titles[keys] if header and len(header) == keys + 1 else "items", found))
    is_wanted = [name.lower() for name in reading.text] in ([], [found[-1].lower()])
    return found if is_ragged and is_wanted else None


def with_keys(lines: pa.ChunkedArray, columns: Sequence[str], dialect: Dialect) -> pa.Table:
    """Whole lines as a cell for each key, and one for the rest."""
    mark, quote = (rf"\x{ord(each or chr(0)):02x}" for each in dialect)
    key = rf"^ *(?:{quote}(?P<quoted>[^{quote}]*){quote}|(?P<bare>[^{mark}]*)){mark}?(?P<rest>.*)"
    cells = []
    for _ in columns[:-1]:
        quoted, bare, lines = pc.extract_regex(lines, key).flatten()
        cells.append(pc.binary_join_element_wise(quoted, bare, ""))
    return pa.table([*cells, lines], names=columns)


def _are_ragged(baskets: Sequence[TextRow], keys: int, reading: Reading) -> bool:
    is_even = len({sum(map(bool, basket)) for basket in baskets}) == 1 and len(baskets[0]) <= 3
    if reading.shape == "baskets":
        return not (keys and is_even)
    return (not is_even and are_baskets(baskets)) or are_short_lists(baskets)


def _outgrow(header: TextRow, baskets: Sequence[TextRow]) -> bool:
    """Whether the header names places for items, and rows do not keep to their number."""
    longer = share(baskets, lambda basket: len(basket) > len(header))
    other = share(baskets, lambda basket: len(basket) != len(header))
    if not header or not other or not are_items(pooled(baskets)):
        return False
    if any(map(names.TEXT.search, header)):
        return False
    if all(map(names.is_slot, header)):
        return True
    if len(header) == 1 and names.ITEM.fullmatch(header[0]):
        return longer >= 0.3
    return longer >= 0.1 and are_baskets(baskets) and pooled(baskets).variety <= 0.7
