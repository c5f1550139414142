"""What counts as one word, and how it is spelt: ICU's words, and the departures from them."""

import re
from functools import cache
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from wordbasket.analytics.arrays import as_mask
from wordbasket.analytics.progress import report
from wordbasket.analytics.strings import change_where, fold, fold_each, matches_rare, strings
from wordbasket.analytics.text.analysers import ANALYSERS, Segment
from wordbasket.analytics.text.markup import INVISIBLE

# Pictographs, and those older symbols that Unicode lists as emoji. Stars and bullets are not.
EMOJI = (
    "[\U0001f170-\U0001f3fa\U0001f400-\U0001f64f\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7f0"
    "\U0001f90c-\U0001faff⌚⌛⏩-⏳☀-☄☎☑☔☕☘☝☠☢☣☮☯☹☺♈-♓♠♣♥♦♨♻♿⚒-⚗⚠⚡⚪⚫⚰⚽⚾⛄⛅⛈-⛽"
    "✂✅✈-✍✏✔✖✨❄❌❎❓-❕❗❣❤➕-➗⬅-⬇⭐⭕]"
)
_LOCALE = "en_US"
_LETTER_OR_EMOJI = rf"[^\PL\x{{640}}]|\p{{Nl}}|{EMOJI}"  # a tatweel only stretches a line
_LETTER_OR_DIGIT = r"[\pL\p{Nl}\p{Nd}]"
_IGNORED = re.compile(f"{INVISIBLE}|[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")  # and emoji skin tones
_OPTIONAL_MARKS = re.compile(  # Arabic and Hebrew vowels, the tatweel, and the dot that İ leaves
    "[\u0640\u064b-\u065f\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]|(?<=i)\u0307"
)

_SPACED = "A-Za-zÀ-ÖØ-öø-ɏͰ-ӿ"  # Latin, Greek and Cyrillic letters
# A hyphen joins where one side is no word by itself, or reverses the other.
_PREFIXES = "non|nicht|un|anti|de|dis|mis|ex|re|co|pre|semi|multi|sub|inter|bi|wi|hi|lo|sci"
_COMPOUND = re.compile(
    rf"(?<![{_SPACED}\d‐‑-])(?!(?<=['’])[stdm])(?-i:[A-HJ-Za-hj-zА-Я])[‐‑-](?=[{_SPACED}]{{3}})"
    rf"|(?<![{_SPACED}\d])(?!(?<='|’)re)(?:{_PREFIXES})[‐‑-](?=[{_SPACED}]{{2}})"
    rf"|(?<=[a-z]{{2}})[‐‑-](?=(?:free|less|[b-hj-np-tv-x])(?![{_SPACED}\d'’‐‑-]))"  # USB-C
    rf"|(?<![{_SPACED}\d])(?:[a-z]\+\+|[cfj]#)(?![a-z+#])"
    rf"|(?<=(?<![{_SPACED}\d/'’])[a-z])/(?=[a-z](?![{_SPACED}\d/]))",  # b/c
    re.IGNORECASE,
)
_LIKELY_COMPOUND = (  # a quick test for the same
    rf"(?i)(?:^|[^a-z])(?:[a-zа-я]|{_PREFIXES})[‐‑-][^[:punct:] ]{{2}}"
    r"|[a-z][‐‑-](?:free|less|[b-x])\b|\+\+|[cfj]#|\b[a-z]/[a-z]\b"
)
# While ICU reads, these signs stand as characters that it takes for part of a word.
_SIGNS, _STAND_INS = "-+#/", "\u2027\u02d6\u2d4c\u055f"
_HIDE = str.maketrans(f"‐‑{_SIGNS}", _STAND_INS[0] * 2 + _STAND_INS)
_SHOW = str.maketrans(_STAND_INS, _SIGNS)
_RUN = "\x85"  # stands for a run that an analyser reads. ICU breaks on both sides of it
_MAX_RUN = 500  # letters; Sudachi takes no more than 48 kB
_RUNS_A_REPORT = 2000


class Tokenizer(NamedTuple):
    """How text is cut into words. The defaults give tidytext's words."""

    clean: bool = False  # drop markup and numbers; keep emoji and compounds such as Wi-Fi
    strip_marks: bool = False
    turkish_case: bool = False  # I is the capital of ı, and İ of i
    dotted_words: frozenset[str] = frozenset()  # exceptions to that, such as an English "I"
    analysers: tuple[str, ...] = ()  # keys of ANALYSERS. The first that can read a run does so
    dictionary_forms: bool = False  # whether the analysers reduce their words

    @property
    def analyser(self) -> str:
        """The analysers' names for a sentence, or "" if ICU reads everything."""
        return " and ".join(self.analysers)

    @property
    def word_pattern(self) -> str:
        """A regular expression that finds something in a word, and nothing in other segments."""
        return _LETTER_OR_EMOJI if self.clean else _LETTER_OR_DIGIT

    def with_compounds(self, chunks: pa.Array) -> pa.Array:
        """The chunks, ready for `segments`. Every character keeps its place."""
        if not self.clean:
            return chunks
        likely = matches_rare(chunks, _LIKELY_COMPOUND, f"‐{_SIGNS}")
        return change_where(chunks, likely, _join_compounds)

    def segments(self, text: str) -> tuple[list[str], list[str]]:
        """Pieces that add up to the text, and the word that each stands for."""
        if not self.analysers:
            pieces = list(WordBreaker(text, _LOCALE))
            return pieces, pieces
        parts = _runs(self.analysers).split(text)
        runs, analyse = enumerate(parts[1::2]), cache(self._analyse)
        segments: list[Segment] = []
        for piece in WordBreaker(_RUN.join(parts[::2]), _LOCALE):
            if piece != _RUN:
                segments.append((piece, piece))
                continue
            number, run = next(runs)
            segments += analyse(run)
            if (number + 1) % _RUNS_A_REPORT == 0:
                report("Finding words")
        return [piece for piece, _ in segments], [word for _, word in segments]

    def fold(self, word: str) -> str:
        """The spelling under which a word is listed."""
        if self.clean:
            word = _IGNORED.sub("", word).translate(_SHOW)
        if self.turkish_case and fold(word) not in self.dotted_words:
            word = word.replace("I", "ı")
        return _OPTIONAL_MARKS.sub("", fold(word)) if self.strip_marks else fold(word)

    def fold_each(self, words: pa.Array) -> pa.Array:
        if self.turkish_case:
            return strings(map(self.fold, words.to_pylist()))
        if not (self.clean or self.strip_marks):
            return fold_each(words)
        return change_where(pc.ascii_lower(words), ~as_mask(pc.string_is_ascii(words)), self.fold)

    def typed_words(self, text: str) -> list[str]:
        """The folded words of a short text, numbers included."""
        _, words = self.segments(_join_compounds(text) if self.clean else text)
        pattern = rf"[^\W_]|{EMOJI}" if self.clean else r"[^\W_]"
        return [self.fold(word) for word in words if re.search(pattern, word)]

    def _analyse(self, run: str) -> list[Segment]:
        if run == _RUN:
            return [(run, "")]
        analyser = next(ANALYSERS[name] for name in self.analysers if _runs((name,)).fullmatch(run))
        if self.dictionary_forms:
            return analyser.analyse(run)
        return [(word, word) for word in analyser.split(run)]


def _join_compounds(text: str) -> str:
    def hide(match: re.Match[str]) -> str:
        return match[0].translate(_HIDE)

    return _COMPOUND.sub(hide, text)


@cache
def _runs(names: tuple[str, ...]) -> re.Pattern[str]:
    """Runs of the analysers' scripts, with their numbers and the letter of Tシャツ."""
    start = f"(?<![{_SPACED}0-9'’{_STAND_INS}])(?:[A-Za-z]|[0-9]{{1,20}})"
    scripts = [
        f"[{each.letters}](?:{each.space}[0-9]{{0,20}}[{each.letters}]){{0,{_MAX_RUN}}}"
        for name, each in ANALYSERS.items()
        if name in names
    ]
    return re.compile(f"((?:{start})?(?:{'|'.join(scripts)})|{_RUN})")
