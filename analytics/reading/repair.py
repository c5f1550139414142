"""Mend text that was garbled, escaped or oddly typed when it was saved.

Only damage is undone. Letter case, accents and punctuation stay, since quotes show this text.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import ftfy
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report

# The second and later bytes of a UTF-8 letter, as windows-1252 and its neighbours show them.
_CONTINUATION = r"[\x{80}-\x{bf}€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MOJIBAKE = rf"[Â-ôĂĹ]{_CONTINUATION}|Ã |[РС][\x{{a0}}-\x{{bf}}Ђ-Џђ-џ]|вЂ|√[©®†º∂§ü±≥≠°]|‚Ä"
# Greek, Cyrillic, Hebrew and Arabic letters in UTF-8, as GBK shows them. The first half are rare.
_RARE_AS_GBK, _COMMON_AS_GBK = (
    "".join(
        bytes([lead, trail]).decode("gbk")
        for lead in b"\xce\xcf\xd0\xd1\xd7\xd8\xd9"
        for trail in trails
    )
    for trails in (range(0x80, 0xA1), range(0xA1, 0xC0))
)
_AS_GBK = f"[{_RARE_AS_GBK}][{_COMMON_AS_GBK}]|[{_COMMON_AS_GBK}{_RARE_AS_GBK}][{_RARE_AS_GBK}]"
# Ligatures, Arabic letter shapes, and full-width or half-width letters and digits.
_VARIANTS = "[\ufb00-\ufb06\ufb50-\ufdf9\ufe70-\ufefc０-９Ａ-Ｚａ-ｚｦ-ﾟ]+"
_ESCAPES = r"(?:_x00[01][0-9A-F]_|<U\+[0-9A-F]{4,8}>|<[89a-f][0-9a-f]>)"
_ESCAPE = re.compile(r"_x(\w{4})_|<(?:U\+)?(\w+)>")
_APOSTROPHE = re.compile(
    r"(?<=[^\W\d_])(?:´|`(?=(?i:s|t|d|m|ll|re|ve)\b))(?=[^\W\d_])"  # don´t, wasn`t
    r"|(?<=[a-zA-Z][nN])(?: ['’´`] ?|['’´`] )(?=[tT]\b(?!['’]))"  # didn 't
)
_LOST_APOSTROPHE = re.compile(
    r"(?i)\b((?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|should|would)n) (?=t\b(?!-))"
)
_BLOCK_TEXTS = 5000


class _Repair(NamedTuple):
    prefilter: str  # a pattern for Arrow that finds every text that may need it
    mend: Callable[[str], str]


def repair(texts: pa.Array, *, encoding_only: bool = False) -> pa.Array:
    """The texts with mojibake mended, and also escapes, variant letters and odd apostrophes."""
    repairs = _ENCODING_REPAIRS if encoding_only else _REPAIRS
    if encoding_only and pc.all(pc.string_is_ascii(texts)).as_py():
        return texts
    suspect = pc.match_substring_regex(texts, "|".join(each.prefilter for each in repairs))
    if not pc.any(suspect).as_py():
        return texts
    encoded = texts.filter(suspect).dictionary_encode()
    distinct = encoded.dictionary
    for prefilter, mend in repairs:
        needs = pc.match_substring_regex(distinct, prefilter)
        mended = []
        for number, text in enumerate(distinct.filter(needs).to_pylist()):
            if number % _BLOCK_TEXTS == 0:
                report("Mending the text")
            mended.append(mend(text))
        distinct = pc.replace_with_mask(distinct, needs, pa.array(mended, texts.type))
    return pc.replace_with_mask(texts, suspect.fill_null(False), distinct.take(encoded.indices))


def _unescape(run: re.Match[str]) -> str:
    """A run of Excel's `_x000D_` or R's `<U+2019>`. R also writes bytes so: `<f0><U+009F>`."""
    codes = [int(excel or r, 16) for excel, r in _ESCAPE.findall(run[0])]
    try:
        if re.search("<[89a-f]", run[0]):
            return bytes(codes).decode("utf-8-variants")
        return ftfy.fixes.fix_surrogates("".join(map(chr, codes))).replace("\r", " ")
    except (ValueError, OverflowError):  # it only looks like an escape, as HTML's <dd> does
        return run[0]


def _read_again(text: str, mistaken_for: str) -> str:
    """The text as it was written, if all of it is UTF-8 that was read in another encoding."""
    try:
        return text.encode(mistaken_for).decode()
    except UnicodeError:
        return text


_ENCODING_REPAIRS = (
    _Repair(_MOJIBAKE, ftfy.fix_encoding),
    # ftfy leaves a word such as "Åšniadanie" alone when nothing else in its text is garbled.
    _Repair(rf"[ÃÄÅ]{_CONTINUATION}[a-z]", lambda text: _read_again(text, "sloppy-windows-1252")),
    _Repair(r"Ł\d", lambda text: re.sub(r"(?<!\w)Ł(?=\d)", "£", text)),  # read as windows-1250
    _Repair("鈥", lambda text: re.sub("鈥.", lambda mark: _read_again(mark[0], "gb18030"), text)),
    _Repair(_AS_GBK, lambda text: _read_again(text, "gb18030")),
)
_REPAIRS = (
    _Repair(_ESCAPES, lambda text: re.sub(f"{_ESCAPES}+", _unescape, text)),
    *_ENCODING_REPAIRS,
    _Repair(
        _VARIANTS,
        lambda text: re.sub(_VARIANTS, lambda run: unicodedata.normalize("NFKC", run[0]), text),
    ),
    _Repair(r"´|`[a-zA-Z]|[nN](?: ['’`] ?|['’`] )[tT]\b", lambda text: _APOSTROPHE.sub("'", text)),
    _Repair(r"[nN] [tT]\b", lambda text: _LOST_APOSTROPHE.sub(r"\1'", text)),
)
