"""What a column's name suggests that it holds."""

import re

# A question mark, a number such as Q3, or an opening word and then the reader or the asker.
_QUESTION = re.compile(
    r"""[?？؟]\s*(\(.*\)|\*)?$ | ^(¿|Q\d+\b|(cómo|por\ qué|describa|cuéntenos|descreva|descrivi)\b)
    | ^(\d+[.)]\ )? (?!.*(!|\b(I|my|ich|je)\b)) ((please|bitte)\ )?
      ((what|how|why|which|was|wie|warum|welche\w?|que?|comment|pourquoi|quel\w*|wat|hoe)
        (?!\ (an?|we|you|wir|sie|nous|vous)\b)
      | (is|are)\ there|(do|did|would|have)(?=\ you)|in\ your|any|describe|tell|explain|share|leave
      | beschreiben|teilen|haben|décrivez|avez)
      \b.*\b(your?|we|us|comments|improved|sie|ihnen|ihre?|wir|vous|votre|nous|u|uw)\b""",
    re.I | re.X,
)


def _any_of(words: str) -> re.Pattern[str]:
    """Matches one of the words, perhaps in the plural, inside a name such as `OrderID`."""
    return re.compile(rf"(?<![a-z])(?i:(?:{'|'.join(words.split())})(?:e?s|e?n|e)?)(?![a-z])")


class Hint:
    """What columns of each role are commonly called, in several languages."""

    _OPINIONS = (
        "text review feedback response answer tweet verbatim suggestion opinion complaint "
        "antwort bewertung avis réponse texto reseña respuesta testo tekst текст отзыв 评论 本文"
    )
    OPINION = _any_of(_OPINIONS)
    TEXT = _any_of(
        f"{_OPINIONS} comment message body content sentence document remark description abstract "
        "note post kommentar commentaire comentario comentário commento opmerking 内容 "
        "(?-i:^(AB|N2)$)"  # the abstract's tag in bibliographies
    )
    NOTE = _any_of(
        "note remark memo instruction bemerkung anmerkung notiz remarque nota observacion "
        "observação observações opmerking uwagi примечание 备注 備考"
    )
    BASKET = _any_of(
        "transaction transactionid tid order orderid invoice invoiceno basket receipt bill billno "
        "ticket cart session bon beleg bestellung rechnung commande facture pedido factura"
    )
    CUSTOMER = _any_of("customer member user client visitor kunde cliente")
    ITEM = _any_of(
        "item itemname lineitem product productname description article artikel sku tag produkt "
        "bezeichnung produit producto artículo produto prodotto articolo товар 商品"
    )
    AMOUNT = _any_of(
        "quantity qty price amount total sales menge anzahl preis quantité prix cantidad precio"
    )
    RATING = _any_of("rating star score satisfaction nps")
    GROUP = _any_of(
        "rating star score author label class category sentiment book group folder topic genre "
        "speaker party source type"
    )
    REPLY = _any_of("reply replies developer owner")
    NAME = _any_of("name nom nombre")
    ID = re.compile(r"(?i)(?<!pa)(?<!val)id$|^id[_ ]|(^|[_ ])(no|nr|key|code|zip|index|row)\.?$")
    METADATA = _any_of("id name title date time timestamp year")


def is_common_name(cell: str) -> bool:
    """Whether a cell is a usual name for a column, such as `Comments` or `order_id`."""
    words = re.findall(r"[^\W\d_]{2,}", cell)
    kinds = (Hint.TEXT, Hint.BASKET, Hint.CUSTOMER, Hint.ITEM, Hint.GROUP, Hint.METADATA)
    return 0 < len(words) <= 3 and all(any(kind.match(word) for kind in kinds) for word in words)


def is_question(cell: str) -> bool:
    """Whether a cell asks or prompts, as a survey does, with a question mark or without."""
    return bool(_QUESTION.search(cell[:500]))


def is_item_slot(name: str) -> bool:
    """Whether a name is that of one of several places for an item, such as `Product 2` or `V3`."""
    stem = re.sub(r"[ _.#-]*\d+$|[ _][a-zA-Z]$", "", name)
    return stem != name and (bool(Hint.ITEM.fullmatch(stem)) or stem in ("", "V", "X"))
