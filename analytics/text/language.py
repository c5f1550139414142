"""Each language's word lists, one file in `languages/`, and the guess at a text's language."""

from collections import Counter
from importlib.resources import files
from typing import Literal

import msgspec
import pyarrow as pa

from wordbasket.analytics.arrays import Mask, evenly_spaced
from wordbasket.analytics.errors import unknown
from wordbasket.analytics.strings import is_in, matches_regex
from wordbasket.analytics.text.tokens import words_in

ENGLISH, OTHER_LANGUAGE = "en", "other"
_SAMPLE_DOCUMENTS = 200
_SAMPLE_CHARACTERS = 20_000
_FUNCTION_SHARE = 0.15  # prose has about 0.4 in its own language, and under 0.1 in another
_OWN_SCRIPT_SHARE = 0.04  # enough for a language whose words are never ASCII
_ACCENTED_SHARE = 0.1  # above this, text is not English


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A language file. Lists of words are strings, with white space between the words."""

    name: str
    code: str = ""  # the main language's code, which is the file's name
    analyser: str = ""  # what splits the language into words, where ICU is not enough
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

    def is_function_word(self, words: pa.Array) -> Mask:
        spared = is_in(words, [*self.not_function_words.split(), *self.prefixes])
        return is_in(words, self.stop_words) | matches_regex(words, self.function_pattern) & ~spared


def inverted(lists: dict[str, str]) -> dict[str, str]:
    """The key under which each word is listed."""
    return {word: key for key, words in lists.items() for word in words.split()}


_KNOWN = {
    (code := path.name.removesuffix(".toml")): msgspec.structs.replace(
        msgspec.toml.decode(path.read_bytes(), type=Language), code=code
    )
    for path in files(__package__).joinpath("languages").iterdir()
    if path.name.endswith(".toml")
}

LANGUAGES: dict[str, str] = {
    code: _KNOWN[code].name
    for code in sorted(_KNOWN, key=lambda code: (code == OTHER_LANGUAGE, _KNOWN[code].name))
}


def language_code(typed: str) -> str:
    """The code of a language that is given by its code or English name, in any letter case."""
    codes = {name.lower(): code for code, name in LANGUAGES.items()} | {c: c for c in LANGUAGES}
    if (code := codes.get(typed.strip().lower())) is None:
        raise unknown("language", typed, LANGUAGES.values())
    return code


def language_of(typed: str | None) -> Language:
    return _KNOWN[language_code(typed or ENGLISH)]


def guess_language(texts: pa.Array | pa.ChunkedArray) -> str:
    """The language whose function words are commonest in evenly spaced texts, or else English."""
    rows = evenly_spaced(len(texts), _SAMPLE_DOCUMENTS).tolist()
    length = _SAMPLE_CHARACTERS // max(len(rows), 1)
    sample = "\n".join((texts[row].as_py() or "")[:length] for row in rows)
    counts = Counter(word for word in words_in(sample) if word[0].isalpha())
    matches = {
        code: counts.keys() & {*_KNOWN[code].stop_words, *_KNOWN[code].prefixes}
        for code in (ENGLISH, *LANGUAGES)
    }
    hits = {code: sum(counts[word] for word in words) for code, words in matches.items()}
    best = max(hits, key=hits.__getitem__)
    if any(word.isascii() for word in matches[best]):
        convincing = len(matches[best]) > 1 and hits[best] >= _FUNCTION_SHARE * counts.total()
    else:
        convincing = hits[best] > _OWN_SCRIPT_SHARE * counts.total()
    if convincing:
        return best
    accented = sum(count for word, count in counts.items() if not word.isascii())
    return OTHER_LANGUAGE if accented > max(_ACCENTED_SHARE * counts.total(), 10) else ENGLISH
