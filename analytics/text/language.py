"""Each language's word lists, one file in `languages/`, and the identification of a text's."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal

import msgspec
import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.arrays import Floats, Mask
from wordbasket.analytics.errors import unknown
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import fold, is_in, matches_regex

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

ENGLISH, OTHER_LANGUAGE = "en", "other"
_FOLDER = files(__package__).joinpath("languages")
_NAMES_FILE = "names.toml"
_ALIASES = {"no": "nb", "nn": "nb", "arz": "ar", "ary": "ar", "yue": "zh", "wuu": "zh"}
_SHARED_LISTS = (
    "function_words",
    "clause_words",
    "degree_words",
    "general_words",
    "not_function_words",
    "elisions",
)

_SAMPLE_DOCUMENTS = 200
_SAMPLE_CHARACTERS = 24_000
_MARKUP = re.compile(r"https?://\S+|@\w+|<[^>]*>|&\w+;", re.ASCII)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_MIN_SHARE = 0.06  # of the documents, for a second language
_MIN_PROBABILITY = 0.5  # for one document to be evidence of a language
_PLAUSIBLE_RATIO = 0.05  # a document may be in any language this probable, beside the likeliest
_CERTAIN_PROBABILITY = 0.9
_MIN_DISTINCT_WORDS = 12  # of ASCII text without function words; fewer may be names or loan words
_MIN_FUNCTION_SHARE = 0.1
_MAX_UNKNOWN_SHARE = 0.25  # of the words of an English text, that are not in the dictionary
_LISTED_PRIOR = 5  # settles close calls for the languages that have files: Spanish, not Galician
_MIN_HOMOGRAPH_SHARE = 0.015  # uses for each document
_FOREIGN_RATIO = 4  # a homograph's uses in other languages, for each use in the main one
_MARKER_GAP = 150  # the most characters for each marker, in English
# English function words that are no common word of another language.
_ENGLISH_MARKERS = re.compile(
    r"\b(?:the|and|you|your|that|this|with|they|their|there|she|his|him|our|it|have|were|would"
    r"|from|what|when|which|about|very|\w+n't)\b"
)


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
    negators: dict[str, str] = {}  # the words that negate, by their prefix; plain "not" first
    negates: Literal["next", "previous", "either"] = "next"  # "either" tries the next word first
    degree_words: str = ""  # counted words that a negator passes over: "not overly clear"
    general_words: str = ""  # counted terms that name no topic, and so join no suggested theme
    praise_words: str = ""  # these two only tell which way a scale of scores runs
    complaint_words: str = ""
    subjects: str = ""  # pronouns that stand beside the finite verb, in a verb-second language
    object_pattern: str = ""  # the first word of an object that follows its verb's negator
    object_verbs: str = ""  # verbs that keep a negator although a word follows: "gillar inte kaffe"
    openers: str = ""  # the "ne" of "ne ... pas"
    needs_opener: str = ""  # negators that are plain function words without an opener
    homographs: str = ""  # content words that are another language's function words: "die", "son"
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

    @property
    def listed_words(self) -> frozenset[str]:
        """The stop words and the negators."""
        return self.stop_words.union(self.prefixes)

    @property
    def has_stop_words(self) -> bool:
        return bool(self.function_words)

    def is_function_word(self, words: pa.Array) -> Mask:
        spared = is_in(words, [*self.not_function_words.split(), *self.prefixes])
        return is_in(words, self.stop_words) | matches_regex(words, self.function_pattern) & ~spared


def inverted(lists: dict[str, str]) -> dict[str, str]:
    """The key under which each word is listed."""
    return {word: key for key, words in lists.items() for word in words.split()}


@cache
def _files() -> frozenset[str]:
    """The codes that have a language file."""
    names = (path.name for path in _FOLDER.iterdir() if path.name != _NAMES_FILE)
    return frozenset(match[1] for name in names if (match := re.fullmatch(r"(\w+)\.toml", name)))


@cache
def _names_without_lists() -> dict[str, str]:
    return msgspec.toml.decode(_FOLDER.joinpath(_NAMES_FILE).read_bytes(), type=dict[str, str])


@cache
def _read(code: str) -> Language:
    if code not in _files():
        return Language(_names_without_lists()[code], code)
    content = _FOLDER.joinpath(f"{code}.toml").read_bytes()
    return replace(msgspec.toml.decode(content, type=Language), code=code)


def language_names() -> dict[str, str]:
    """The name of each language that has a file, by its code, in order and with "Other" last."""
    codes = sorted(_files(), key=lambda code: (code == OTHER_LANGUAGE, _read(code).name))
    return {code: _read(code).name for code in codes}


def language_code(typed: str) -> str:
    """The code for a code or English name in any letter case, or for a compound such as "en+es".

    A compound may end with homographs to treat as function words: "en+de:die,war".
    """
    parts = typed.partition(":")[0].split("+")
    codes = dict.fromkeys(_single_code(part.strip()) for part in parts)
    return _compound(list(codes), homographs_in(typed))


def _compound(codes: list[str], homographs: list[str]) -> str:
    return "+".join(codes) + (f":{','.join(homographs)}" if homographs and codes[1:] else "")


def homographs_in(typed: str | None) -> list[str]:
    """The content words of the main language that a compound treats as function words."""
    return sorted(set(_WORD.findall(fold((typed or "").partition(":")[2]))))


def _single_code(typed: str) -> str:
    key = _ALIASES.get(typed.lower(), typed.lower())
    if key in _files():
        return key
    names = language_names() | _names_without_lists()
    for code, name in names.items():
        if key in (code, name.lower()):
            return code
    raise unknown("language", typed, names.values())


def languages_in(typed: str | None) -> list[Language]:
    """Each language of a setting such as "en+es", the main one first."""
    return [_read(code) for code in language_code(typed or ENGLISH).partition(":")[0].split("+")]


@cache
def language_of(typed: str | None) -> Language:
    """The main language of a setting, with the function words and negators of any others."""
    main, *others = languages_in(typed)
    spared = set(main.homographs.split()).difference(homographs_in(typed))
    main = replace(main, homographs=" ".join(sorted(spared)))
    for other in others:
        main = _combined(main, other)
    return main


def _combined(main: Language, other: Language) -> Language:
    """`main` with the lists of `other`. A word that `main` knows keeps its meaning there."""
    known = main.listed_words.union(main.homographs.split())

    def extended(own: str, added: str) -> str:
        return " ".join([*own.split(), *(word for word in added.split() if word not in known)])

    lists = {name: extended(getattr(main, name), getattr(other, name)) for name in _SHARED_LISTS}
    negators = dict(main.negators)
    # Joined in the wrong direction, a negator would reverse the wrong word.
    if (main.negates == "previous") == (other.negates == "previous"):
        for prefix, words in other.negators.items():
            if merged := extended(negators.get(prefix, ""), words):
                negators[prefix] = merged
        lists["openers"] = f"{main.openers} {other.openers}"
        lists["needs_opener"] = extended(main.needs_opener, other.needs_opener)
    pattern = "|".join(filter(None, [main.function_pattern, other.function_pattern]))
    return replace(main, negators=negators, function_pattern=pattern, **lists)


def guess_language(texts: ShardedColumn) -> str:
    """The code of the texts' language, or a compound such as "en+es". English without evidence."""
    sample = _sample(texts)
    if _is_plainly_english(sample):
        return ENGLISH
    _, probabilities = _probabilities(sample)
    highest = probabilities.max(axis=1, keepdims=True)
    plausible = probabilities >= _PLAUSIBLE_RATIO * highest
    is_evidence = highest[:, 0] >= _MIN_PROBABILITY
    min_count = max(2, _MIN_SHARE * len(sample))
    unexplained = np.ones(len(sample), bool)
    groups: dict[str, list[str]] = {}
    while not groups or (unexplained & is_evidence).sum() >= min_count:
        rows = unexplained & plausible[:, probabilities[unexplained].sum(axis=0).argmax()]
        unexplained &= ~rows
        group = [sample[row] for row in np.flatnonzero(rows)]
        if not groups:
            groups[_identify(group) or ENGLISH] = group
        elif (rows & is_evidence).sum() >= min_count and (code := _identify(group)):
            groups.setdefault(code, []).extend(group)
    return _compound(list(groups), _foreign_homographs(groups))


def _foreign_homographs(groups: dict[str, list[str]]) -> list[str]:
    """The first language's homographs that these texts mostly use as another's function words."""
    (main, own), *others = (
        (_read(code), Counter(_WORD.findall(" ".join(texts)))) for code, texts in groups.items()
    )
    min_count = max(1, _MIN_HOMOGRAPH_SHARE * sum(map(len, groups.values())))

    def is_foreign(word: str) -> bool:
        uses = sum(counts[word] for other, counts in others if word in other.listed_words)
        return uses >= max(min_count, _FOREIGN_RATIO * own[word])

    return sorted(filter(is_foreign, main.homographs.split()))


def _sample(texts: ShardedColumn) -> list[str]:
    """The folded starts of some texts. They are drawn at random, since languages may alternate."""
    rows = sorted(random.Random(0).sample(range(len(texts)), min(len(texts), _SAMPLE_DOCUMENTS)))
    length = _SAMPLE_CHARACTERS // max(len(rows), 1)
    starts = ((text or "")[: 4 * length] for text in texts.take(np.array(rows, int)).to_pylist())
    cleaned = (fold(_MARKUP.sub(" ", start).strip()[:length]) for start in starts)
    return list(filter(_WORD.search, cleaned))


def _is_plainly_english(sample: list[str]) -> bool:
    """Whether too few texts could be anything else. This spares loading the identifier."""
    doubtful = [
        text for text in sample if len(_ENGLISH_MARKERS.findall(text)) * _MARKER_GAP < len(text)
    ]
    if len(doubtful) <= _MIN_SHARE * len(sample):
        return True
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    dictionary = DEFAULT_DICTIONARY_FACTORY.get_dictionary(ENGLISH)

    def doubt(text: str) -> float:
        """From 0 to 1. One or two unknown words may well be names."""
        words = [word.removesuffix("'s") for word in _WORD.findall(text)]
        new = [word for word in words if not (dictionary.get(word) or dictionary.get(word.title()))]
        if len(new) <= _MAX_UNKNOWN_SHARE * len(words):
            return 0
        return min(len(new) / 3, 1) if "".join(new).isascii() else 1

    return sum(map(doubt, doubtful)) <= _MIN_SHARE * len(sample)


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _probabilities(texts: Sequence[str]) -> tuple[list[str], Floats]:
    """The codes of the languages that have names, and each text's probability of being in each."""
    codes = sorted({*_files(), *_names_without_lists()})
    columns = {code: column for column, code in enumerate(codes)}
    columns |= {alias: columns[code] for alias, code in _ALIASES.items()}
    matrix = np.zeros((len(texts), len(codes)))
    for row, text in enumerate(texts):
        for label, probability in _identifier().rank(f" {text} ")[:10]:
            if label in columns:
                matrix[row, columns[label]] += probability
    weighted = matrix * [_LISTED_PRIOR if code in _files() else 1 for code in codes]
    totals = weighted.sum(axis=1, keepdims=True)
    return codes, weighted * matrix.sum(axis=1, keepdims=True) / np.where(totals, totals, 1)


def _identify(texts: list[str]) -> str:
    """The language of these texts taken together, or "" if they are too slight to tell."""
    text = " ".join(dict.fromkeys(texts))
    codes, (probabilities,) = _probabilities([text])
    code, words = codes[int(probabilities.argmax())], _WORD.findall(text)
    letters = "".join(words)
    if 2 * sum(map(str.isascii, letters)) < len(letters):
        return code if probabilities.max() >= _MIN_PROBABILITY else OTHER_LANGUAGE
    own = _read(code).listed_words - (set() if code == ENGLISH else _read(ENGLISH).stop_words)
    function_words = [word for word in words if word in own]
    if len(set(function_words)) > 1 and len(function_words) >= _MIN_FUNCTION_SHARE * len(words):
        return code
    is_bare = letters.isascii() and not function_words
    is_long = len(set(words)) >= (_MIN_DISTINCT_WORDS if is_bare else 3)
    with_relatives = np.sort(probabilities)[-2:].sum()
    return code if is_long and with_relatives >= _CERTAIN_PROBABILITY else ""
