"""Where a sentence ends: the one definition, for splitting rows and for the breaks in tokens."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.strings import PARAGRAPH_BREAK, byte_offsets, matches_regex
from wordbasket.analytics.text.markup import BLOCK_END, PADDING

_ANY_CASE = (
    "mr mrs ms dr st sr sra dra jr mme mlle vs cf e.g i.e z.B bzw nr fig figs vol "
    "approx appr incl excl esp dept eq eqn pp viz resp messrs capt sgt lt mt "
    "ggf evtl inkl bspw vgl sog d.h u.a abb env p.ex aprox pág núm srta dott sig.ra bijv o.a "
    "np tzn tzw т.е т.к напр ул стр рис"
)
ABBREVIATIONS = {
    *f"{_ANY_CASE} {_ANY_CASE.title()} {_ANY_CASE.upper()}".split(),
    *("Prof", "Hr", "Sig", "Rev", "Gen", "Col", "Gov", "Sen"),  # "a great prof." ends a sentence
    *("ca", "Ca", "al", "U.S", "U.K", "U.N", "E.U"),
}
_INITIAL = "[A-HJ-ZÁÂÄ-ÇÉ-ÖØ-ÝĆČŁŚŠŽΑ-ΩА-ЮЁЄІЇ]"  # not I or Я, which are words
_SURE_MARKS = "!…؟۔।॥。！？"  # a lone "." or "?" is less sure: numbers and links hold them
END_MARKS = f".?{_SURE_MARKS}"
UNSPACED_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]"

_CLOSER = rf"[\"'”’“‘»«)\]」』）*{PADDING}]"
_SPACE = r"[\x00-\x20\pZ]"
_PARAGRAPH = f"(?:{PARAGRAPH_BREAK}|{BLOCK_END})"
_GAP = f"(?:(?:{_SPACE}|--+|—){_SPACE}*)"
_SURE_END = f"(?:[{END_MARKS}]{{2,}}|[{_SURE_MARKS}]|{UNSPACED_LETTER}[{END_MARKS}]+)"
_POSSIBLE_END = f"{_SURE_END}{_CLOSER}*{_GAP}?|[.?]{_CLOSER}*{_GAP}|{_PARAGRAPH}"
_WORD_START = r"(?:^|[^\p{Lu}\p{Ll}\pM\pN_'’])['’]*"
_SHORT_FORM = "|".join([*map(re.escape, sorted(ABBREVIATIONS)), _INITIAL])

# A quotation goes on into a word in lower case: "Stop!" he said.
QUOTATION_END = f"[{END_MARKS}]{_CLOSER}+{_SPACE}+$"
CONTINUATION = rf"^{_SPACE}*(?:\p{{Ll}}|$)"

# The text before and after a possible end that is not one, unless a paragraph ends there too.
_EXCEPTIONS = (
    (rf"{_WORD_START}(?:{_SHORT_FORM})\.{_SPACE}+$", "^"),
    (QUOTATION_END, CONTINUATION),
    (f"[.!?…]{_CLOSER}*$", r"^\PL"),  # "Stop!", he said.
    ("<!$", "^"),  # <!DOCTYPE html>
)
_CUT = "\x1e"


def sentence_ends(texts: pa.Array) -> Ints:
    """The byte after each sentence's end, counted from the start of the first text."""
    marked = pc.replace_substring(texts, _CUT, " ")
    lists = pc.split_pattern(pc.replace_substring_regex(marked, _POSSIBLE_END, rf"\0{_CUT}"), _CUT)
    pieces = lists.flatten()
    ends = np.delete(np.arange(len(pieces)), lists.offsets.to_numpy()[1:] - 1)
    left = pieces.take(ends)
    is_false = np.zeros(len(ends), bool)
    for before, after in _EXCEPTIONS:
        if len(rows := np.flatnonzero(matches_regex(left, before))):
            is_paragraph = matches_regex(left.take(rows), f"{_PARAGRAPH}{_SPACE}*$")
            is_false[rows] |= matches_regex(pieces.take(ends[rows] + 1), after) & ~is_paragraph
    return byte_offsets(pieces)[ends[~is_false] + 1]
