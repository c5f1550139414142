"""What is known about each language. A language is one file in `languages/`."""

from importlib.resources import files
from typing import Literal

import msgspec

from wordbasket.analytics.errors import unknown

ENGLISH, OTHER = "en", "other"


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A language file. Lists of words are strings, with white space between the words."""

    name: str
    function_words: str = ""  # the default stop list, with the clause words
    function_pattern: str = ""  # a regular expression for more of them
    not_function_words: str = ""  # words that the pattern matches wrongly
    clause_words: str = ""  # function words that a negator does not reach across
    elisions: str = ""  # function words that are written onto the next word, as in l'eau
    negators: dict[str, str] = {}  # the words that negate, by the prefix that they give
    negates: Literal["next", "previous", "either"] = "next"  # "either" tries the next word first
    degree_words: str = ""  # counted words that a negator passes over: "not overly clear"
    openers: str = ""  # the "ne" of "ne ... pas"
    needs_opener: str = ""  # negators that are plain function words without an opener
    stemmer: str = ""  # Snowball's name for the language
    has_lemmas: bool = False
    capital_nouns: bool = False
    possessive: str = ""  # an ending that lemmas lose
    keep: str = ""  # words that are their own lemma, whatever the dictionary says
    keep_pattern: str = ""
    lemmas: dict[str, str] = {}  # the dictionary's gaps and mistakes: forms by their lemma

    @property
    def stop_words(self) -> frozenset[str]:
        return frozenset(f"{self.function_words} {self.clause_words}".split())

    @property
    def prefixes(self) -> dict[str, str]:
        """Each negator's prefix."""
        return inverted(self.negators)


def inverted(lists: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in lists.items() for word in words.split()}


_KNOWN = {
    path.name.removesuffix(".toml"): msgspec.toml.decode(path.read_bytes(), type=Language)
    for path in files(__package__).joinpath("languages").iterdir()
}

LANGUAGES: dict[str, str] = {
    code: _KNOWN[code].name
    for code in sorted(_KNOWN, key=lambda code: (code == OTHER, _KNOWN[code].name))
}


def language_code(typed: str) -> str:
    """The code of a language that is given by its code or English name, in any letter case."""
    codes = {name.lower(): code for code, name in LANGUAGES.items()} | {c: c for c in LANGUAGES}
    if (code := codes.get(typed.strip().lower())) is None:
        raise unknown("language", typed, LANGUAGES.values())
    return code


def language_of(typed: str | None) -> Language:
    return _KNOWN[language_code(typed or ENGLISH)]
