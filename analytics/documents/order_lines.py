"""Long rows as the lines of orders: their baskets, their returns, and a basket's own values."""

import re
import unicodedata

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask, dictionary_encode
from wordbasket.analytics.documents.columns import normalize_labels
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import as_numbers
from wordbasket.analytics.strings import is_blank, matches_regex

_QUANTITY = (
    "quantity|quantities|qty|qnty|quant|units|pcs|pieces|menge|anzahl|stück|stückzahl|stk|quantité"
    "|quantite|qté|qte|cantidad|cant|unidades|quantità|quantita|qtà|qta|quantidade|qtd|qtde|aantal"
    "|hoeveelheid|antal|antall|määrä|ilość|ilosc|množství|počet|mennyiség|cantitate|adet|miktar"
    "|jumlah|kuantitas|sốlượng|ποσότητα|количество|колво|кількість|الكمية|כמות|मात्रा|จำนวน"
    "|数量|數量|個数|点数|수량"
)
# Other words, as in "Quantity refunded" or "Qty in stock", name something that is often zero.
_BOUGHT = (
    "line|items?|products?|order(?:ed)?|sold|sales?|purchased?|bought|invoiced?|transaction|net"
    "|total|of|no|number|bestell(?:te?)?|verkaufs?|verkaufte?|artikel|vendue?s?|commandée?s?"
    "|vendid[ao]s?|pedida|comprada|venduta|ordinata|besteld|товара|商品|购买|销售|購入|販売|注文"
    "|주문|판매"
)
_QUANTITY_NAME = f"(?:{_BOUGHT})*(?:{_QUANTITY})(?:{_BOUGHT})*"
_NEGATIVE = r"^\s*(\(\d[\d.,]*\)|\d[\d.,]*-)\s*$"  # as accountants write it


def basket_keys(table: FileTable) -> tuple[Ints, Mask]:
    """A number for each row's basket, and which rows have no basket id."""
    if table.reading.transaction is None:
        return np.arange(table.cells.num_rows), np.zeros(table.cells.num_rows, bool)
    values, codes = table.cells[table.reading.transaction].encode()
    ids, keys = dictionary_encode(normalize_labels(values))
    keys, has_no_id = keys[codes], is_blank(ids)[keys][codes]
    if has_no_id.any() and np.bincount(keys[~has_no_id]).max(initial=0) == 1:
        # Each id is written once, at the head of its rows, as merged cells and pivots have it.
        heads = np.maximum.accumulate(np.where(has_no_id, 0, np.arange(len(keys))))
        return keys[heads], has_no_id[heads]
    return keys, has_no_id


def quantity_column(table: FileTable) -> str | None:
    """In long rows, the column whose name says that it holds the quantity bought."""
    reading = table.reading
    if reading.shape != "long":
        return None
    for name in table.cells.column_names:
        key = re.sub(r"\(.*\)|\[.*\]|[\s_.:#/-]", "", unicodedata.normalize("NFKC", name).lower())
        if name not in (reading.item, reading.transaction) and re.fullmatch(_QUANTITY_NAME, key):
            return str(name)
    return None


def is_return(table: FileTable) -> Mask:
    """Which rows have a quantity of zero or less. If none has more, the sign means nothing."""
    if name := quantity_column(table):
        values, codes = table.cells[name].encode()
        quantities = as_numbers(values)
        if (quantities > 0).any():
            returned: Mask = (quantities <= 0) | matches_regex(values, _NEGATIVE)
            return returned[codes]
    return np.zeros(table.cells.num_rows, bool)


def value_range(baskets: Ints, values: Floats, count: int) -> tuple[Floats, Floats]:
    """The lowest and highest value in each of `count` baskets, given each line's basket and value.

    Lines with NaN are passed over, and a basket with only those gets NaN.
    """
    low, high = np.full(count, np.nan), np.full(count, np.nan)
    np.fmin.at(low, baskets, values)
    np.fmax.at(high, baskets, values)
    return low, high
