"""What columns are commonly called, in several languages. A name is only ever a hint."""

import re


def _any_of(words: str) -> re.Pattern[str]:
    """Matches one of the words, perhaps in the plural, inside a name such as `OrderID`."""
    return re.compile(rf"(?<![a-z])(?i:(?:{'|'.join(words.split())})(?:e?s|e?n|e)?)(?![a-z])")


TEXT = _any_of(
    "text comment review feedback response answer message body content tweet sentence document "
    "remark verbatim suggestion description abstract note post opinion "
    "kommentar antwort bewertung commentaire avis réponse "
    "texto comentario comentário respuesta testo commento tekst opmerking "
    "текст отзыв 评论 内容 本文"
)
BASKET = _any_of(
    "transaction transactionid tid order orderid invoice invoiceno basket receipt bill billno "
    "ticket cart session bon beleg bestellung rechnung commande pedido factura"
)
BUYER = _any_of("customer member user client visitor kunde cliente")
ITEM = _any_of(
    "item itemname lineitem product productname description article artikel sku tag produkt "
    "bezeichnung produit producto"
)
GROUP = _any_of(
    "rating star score author label class category sentiment book group folder topic genre "
    "speaker party source type"
)
REPLY = _any_of("reply replies developer owner")
OTHER = _any_of("id name title date time timestamp year")


def is_usual(cell: str) -> bool:
    """Whether a cell is a usual name for a column, such as `Comments` or `order_id`."""
    words = re.findall(r"[^\W\d_]{2,}", cell)
    kinds = (TEXT, BASKET, BUYER, ITEM, GROUP, OTHER)
    return 0 < len(words) <= 3 and all(any(kind.match(word) for kind in kinds) for word in words)


def is_slot(name: str) -> bool:
    """Whether a name is that of one of several places for an item, such as `Product 2` or `V3`."""
    stem = re.sub(r"[ _.#-]*\d+$|[ _][a-zA-Z]$", "", name)
    return stem != name and (bool(ITEM.fullmatch(stem)) or stem in ("", "V", "X"))
