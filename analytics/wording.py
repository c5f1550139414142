"""Pieces of sentences and labels."""

import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple


class Nouns(NamedTuple):
    """What to call a corpus's documents and their words: "reviews", or "baskets" and "items"."""

    documents: str = "documents"
    is_text: bool = True
    counts_themes: bool = False  # in place of words or items

    @property
    def document(self) -> str:
        return self.documents.removesuffix("s")

    @property
    def word(self) -> str:
        return "theme" if self.counts_themes else "word" if self.is_text else "item"

    @property
    def words(self) -> str:
        return f"{self.word}s"

    def fill(self, template: str) -> str:
        """A declared sentence with its {document}, {documents}, {word} and {words} filled in."""
        text = template.format(
            document=self.document, documents=self.documents, word=self.word, words=self.words
        )
        return text[:1].upper() + text[1:] if template.startswith("{") else text


def counted(count: int, noun: str) -> str:
    """A count with its noun, which is given in either form: "1 rule", "2 rules"."""
    return f"{count:,} {noun.removesuffix('s')}" + ("" if count == 1 else "s")


def listed(things: Iterable[str]) -> str:
    """One or more things as "a, b and c"."""
    *first, last = things
    return f"{', '.join(first)} and {last}" if first else last


def number_text(value: float) -> str:
    """A threshold as a user would type it, without an exponent."""
    return f"{Decimal(repr(float(value))).normalize():f}"


def display_width(text: str) -> int:
    """The width of a text in Latin letters. A Chinese or Japanese character counts as two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def shortened(text: str, width: int = 30) -> str:
    """The text as a label of one line, cut with an ellipsis to about `width` Latin letters."""
    line = " ".join(text.split(maxsplit=width))[: width + 1]
    used = display_width(line)
    return line if used <= width else line[: (width - 1) * len(line) // used] + "…"
