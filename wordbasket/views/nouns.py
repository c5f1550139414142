"""What to call a study's documents and words."""

import re
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.study import Study
from wordbasket.views.data import table

# A text column with one of these names lends it to the documents.
_OWN_WORDS = ("answer", "comment", "message", "post", "response", "review", "tweet")
_FOR_BASKETS = {"document": "basket", "word": "item", "term": "item"}


class Nouns(NamedTuple):
    documents: str
    is_text: bool

    @property
    def words(self) -> str:
        return "words" if self.is_text else "items"

    def say(self, sentence: str) -> str:
        """One of the product's own sentences, reworded for baskets if need be."""
        if self.is_text:
            return sentence
        reworded = re.sub(r"(?i)\b(document|word|term)(?=s?\b)", _for_baskets, sentence)
        return re.sub(r"\b([Aa]) item", r"\1n item", reworded)


def nouns(study: Study) -> Nouns:
    try:
        reading = table(study).reading
    except InputError:
        return Nouns("documents", is_text=True)
    if reading.shape != "text":
        return Nouns("baskets", is_text=False)
    if (split := study.settings.rows.split) != "none":
        return Nouns("passages" if split == "words" else split, is_text=True)
    name = " ".join(reading.text).lower().removesuffix("s")
    return Nouns(f"{name}s" if name in _OWN_WORDS else "documents", is_text=True)


def _for_baskets(found: re.Match[str]) -> str:
    noun = _FOR_BASKETS[found[0].lower()]
    return noun.capitalize() if found[0].istitle() else noun
