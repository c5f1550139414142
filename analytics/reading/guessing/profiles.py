"""What a column's name and a sample of its cells suggest that it holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Literal, Self, TypeVar

from wordbasket.analytics.reading import values
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.sharding.table import ShardedTable

T = TypeVar("T")
ColumnKind = Literal["text", "category", "number", "date", "id", "empty"]

YES_WORDS = {"true", "t", "yes", "y", "x", "✓", "wahr", "ja", "vrai", "oui", "verdadero", "sí"}

_ANSWERS = YES_WORDS | {"false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso"}
_BIT = re.compile(r"[01]([.,]0+)?([eE]\+?0+)?").fullmatch
_SAMPLE_ROWS = 600
_SAMPLE_CELLS = 200_000
_MAX_EXAMPLES = 40  # distinct values that are matched against patterns
_PROSE_WORDS = 6
_WELL_FILLED = 0.3
# Scripts without spaces have a word in about every two letters.
_WORD = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,4}|[^\s,;|，。、\u3040-\u30ff\u3400-\u9fff]+"
)
_CODE = re.compile(r"(?=.*\d)[!-+\--:<-{]+|\w+://\S+|\S+@\S+")
_NUMBERS = re.compile(r"\d+([\s,;|]+\d+)*").fullmatch
_PRICE = re.compile(r"[.,](?!00)\d\d(?!\d)")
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


def cell_words(cell: str) -> int:
    """About how many words are in a cell's first 1,000 characters."""
    cell = cell[:1000]
    if cell.isascii():
        return len(cell.replace(",", " ").replace(";", " ").replace("|", " ").split())
    return len(_WORD.findall(cell))


def share(things: Sequence[T], test: Callable[[T], object]) -> float:
    """The fraction of `things` that pass `test`; 0 of none."""
    return sum(bool(test(thing)) for thing in things) / max(len(things), 1)


@dataclass(frozen=True, eq=False)
class Profile:
    """Statistics of a sample of one column's cells."""

    name: str
    cells: Sequence[str]  # without their outer spaces

    @classmethod
    def of(cls, name: str, cells: ShardedColumn) -> Self:
        return cls(name, list(map(str.strip, cells.sample(_SAMPLE_ROWS).to_pylist())))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.cells))

    @cached_property
    def examples(self) -> list[str]:
        """A few distinct values, evenly spaced among them all."""
        distinct = list(self.counts)
        return distinct[:: len(distinct) // _MAX_EXAMPLES + 1]

    @cached_property
    def mean_words(self) -> float:
        """The mean number of words in a value."""
        return sum(map(cell_words, self.examples)) / max(len(self.examples), 1)

    @property
    def distinct_share(self) -> float:
        """From near 0, when one value fills the column, to 1, when none is repeated."""
        return len(self.counts) / max(self.counts.total(), 1)

    @property
    def is_well_filled(self) -> bool:
        return self.counts.total() >= _WELL_FILLED * len(self.cells)

    @property
    def recurs(self) -> bool:
        """Whether values repeat as often as the items of baskets do."""
        return self.distinct_share <= 0.7

    @cached_property
    def is_number(self) -> bool:
        return self._mostly(values.looks_like_number)

    @cached_property
    def is_date(self) -> bool:
        return self._mostly(values.looks_like_date)

    @cached_property
    def is_code(self) -> bool:
        """Whether the values are numbers or the like of `AB-1100`, however often they repeat."""
        return self._mostly(_CODE.fullmatch)

    @property
    def is_amount(self) -> bool:
        """Whether the values are quantities or prices, by their name or their two decimals."""
        is_named = Hint.AMOUNT.search(self.name)
        return self.is_number and bool(is_named or self._mostly(_PRICE.search))

    @property
    def has_words(self) -> bool:
        return bool(self.counts) and not self.is_number and not self.is_date

    @property
    def is_prose(self) -> bool:
        return self.has_words and self.mean_words >= _PROSE_WORDS

    @cached_property
    def sentence_share(self) -> float:
        """The share of values that end as a sentence does."""
        return share(self.examples, lambda cell: cell[-1] in ".!?。！？")

    @cached_property
    def is_flag(self) -> bool:
        """Whether the cells say yes or no, perhaps as counts of which many are zero."""
        if (self.counts["0"] + self.counts["0.0"]) * 2 >= len(self.cells) and self.is_number:
            return True
        answers = (count for cell, count in self.counts.most_common(8) if _says_yes_or_no(cell))
        return sum(answers) >= 0.75 * self.counts.total()

    @cached_property
    def kind(self) -> ColumnKind:
        if not self.counts:
            return "empty"
        if self.is_date:
            return "date"
        if self._is_id():
            return "id"
        if self.is_number:
            return "number"
        return "text" if self.distinct_share > 0.5 and self.mean_words >= 3 else "category"

    def _is_id(self) -> bool:
        if self.mean_words < 2 and Hint.ID.search(self.name):
            return True
        if self.is_number:
            return any(re.fullmatch(r"0\d+", cell) for cell in self.examples)
        return self.distinct_share > 0.9 and self.is_code

    def _mostly(self, test: Callable[[str], object]) -> bool:
        given = [cell for cell in self.examples if not values.is_absent(cell)]
        passed = sum(self.counts[cell] for cell in given if test(cell))
        return passed > 0 and passed >= values.MOSTLY * sum(self.counts[cell] for cell in given)


def _says_yes_or_no(cell: str) -> bool:
    return cell.lower() in _ANSWERS or values.is_absent(cell) or bool(_BIT(cell))


def profile_rows(rows: Sequence[Sequence[str]], names: Sequence[str] = ()) -> list[Profile]:
    """A profile of each column of some rows, which may differ in length."""
    return [Profile(name, cells) for name, *cells in zip_longest(names, *rows, fillvalue="")]


def profile_columns(cells: ShardedTable) -> list[Profile]:
    rows = max(20, min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(cells.num_columns, 1)))
    sample = cells.sample(rows)
    return [
        Profile(name, list(map(str.strip, sample[name].to_pylist()))) for name in cells.column_names
    ]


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


def is_value(cell: str) -> bool:
    """Whether a cell is a number, several numbers or a date, and so is unlikely to be a name."""
    return values.looks_like_number(cell) or values.looks_like_date(cell) or bool(_NUMBERS(cell))


def is_question(cell: str) -> bool:
    """Whether a cell asks or prompts, as a survey does, with a question mark or without."""
    return bool(_QUESTION.search(cell[:500]))


def is_item_slot(name: str) -> bool:
    """Whether a name is that of one of several places for an item, such as `Product 2` or `V3`."""
    stem = re.sub(r"[ _.#-]*\d+$|[ _][a-zA-Z]$", "", name)
    return stem != name and (bool(Hint.ITEM.fullmatch(stem)) or stem in ("", "V", "X"))
