"""Morphological analysis of Chinese (jieba), Japanese (Sudachi) and Korean (MeCab-ko).

An analyser cuts a run of its script into segments that add up to the run. A verb or adjective is
one segment with its endings. Negators are segments of their own, which `negation.py` then joins.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product
from threading import Lock
from typing import Any, NamedTuple

Segment = tuple[str, str]  # the text as written, and its dictionary form or "" if it is left out

_HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff"
_HANGUL = "\uac00-\ud7a3"
_LOCK = Lock()  # Sudachi and MeCab keep the sentence in hand in the object that they share


class Analyser(NamedTuple):
    letters: str  # the inside of a character class
    split: Callable[[str], list[str]]  # a run's words as they are written
    analyse: Callable[[str], list[Segment]]
    normalise: Callable[[str], str] | None = None  # one key for all spellings of a word
    space: str = ""  # a pattern for what may stand between the words of a run


# Chinese

# jieba lists 很大 and 不好 as words, which would hide 大 and 好.
_ZH_MODIFIED = re.compile(
    "(不太|不够|不夠|不是|不|没有|沒有|没|沒|非常|比较|比較|[很太挺最更较較真还還也都])(.+)"
)
_ZH_UNSPLIT = re.compile(
    "不[错錯少久过過同断斷足行便满滿安幸如知管到了愧停得用要会會能是算够夠想肯敢让讓可符]"
    "|[没沒][有用法事]|[真还還也都](?![不没沒好]).*|太平"
)
_ZH_JUDGED = re.compile("(..)(不[好错錯高便])")  # 感觉不好
_ZH_UNITS = {*"年月日号號点點元块塊"}  # left out with the number of a date or a price
_ZH_FAILED = re.compile("不[到了着著上起动動开開懂清惯慣]")  # after a verb: 找不到, "cannot find"


def _split_chinese(run: str) -> list[str]:
    import rjieba

    words: list[str] = []
    for word in rjieba.cut(run):
        if words and _ZH_FAILED.fullmatch(word) and _chinese_tag(words[-1]) == "v":
            words[-1] += word
        else:
            words += _without_modifiers(word)
    return words


def _without_modifiers(word: str) -> list[str]:
    """The word, or its leading negators and degree adverbs and then its adjective or verb."""
    if (match := _ZH_JUDGED.fullmatch(word)) and _chinese_tag(match[1]) in ("n", "v"):
        return [match[1], *_without_modifiers(match[2])]
    if not (match := _ZH_MODIFIED.fullmatch(word)) or _ZH_UNSPLIT.fullmatch(word):
        return [word]
    rest = _without_modifiers(match[2])
    tag = _chinese_tag(rest[-1])
    is_verb = tag in ("v", "d") and (len(rest[-1]) > 1 or match[1] in "不没沒")
    splits = tag == "a" or is_verb or len(match[1]) > 1
    return [match[1], *rest] if splits else [word]


def _chinese_tag(word: str) -> str:
    """The first letter of a word's part of speech, or "" if it is not one word."""
    import rjieba

    (_, tag), *others = rjieba.tag(word)
    return "" if others else tag[0]


def _analyse_chinese(run: str) -> list[Segment]:
    words = _split_chinese(run)
    return [
        (word, "" if word[0].isdigit() or (before.isdigit() and word in _ZH_UNITS) else word)
        for before, word in pairwise(["", *words])
    ]


# Japanese

_JA_PARTICLES = {*"のがをにはもとでへや", "から", "まで", "より"}  # stop words; others are left out
_JA_CONJUNCTIONS = {"が", "けど", "けれど", "し", "から"}
_JA_NEGATORS = {"ない", "無い", "ず"}
_JA_NEGATIVE_STEMS = {"つまら", "くだら", "たまら", "物足り", "すま"}
_JA_POLITE = {"御", "さん", "様", "ちゃん", "君", "達", "等", "共", "方", "さ"}
_JA_ROLES = {
    ("動詞", ""): "verb",
    ("動詞", "非自立可能"): "auxiliary",
    ("形容詞", ""): "verb",
    ("形状詞", ""): "verb",
    ("助動詞", ""): "ending",
    ("接頭辞", ""): "prefix",
    ("接尾辞", ""): "suffix",
    ("接尾辞", "形容詞的"): "adjective suffix",
    **{(kind, ""): "other" for kind in ("代名詞", "接続詞", "補助記号", "記号")},
}
_JA_LEFT_OUT = {"other", "number", "ending", "link"}
# Neighbours that are one word. The small dictionary has 冷蔵庫 and 使いにくい only in parts.
_JA_NOUNS = "noun", "short noun", "counter", "suffix"
_JA_COMPOUNDS = {
    *product(["prefix"], [*_JA_NOUNS, "verb"]),
    *product(_JA_NOUNS, _JA_NOUNS[1:]),
    *product(["verb", "auxiliary"], ["suffix"]),
    *product([*_JA_NOUNS, "verb", "auxiliary"], ["adjective suffix"]),
}
_JA_ENDINGS = {
    *product(["verb", "auxiliary", "adjective suffix", "negator", "ending"], ["ending", "link"]),
    ("link", "auxiliary"),
}
_JA_FORMS = {
    ("conjunction", "が"): "けれど",  # apart from the particle, which ends no clause
    ("particle", "の"): "の",  # also written ん, like a negator
    **{("negator", key): "ない" for key in _JA_NEGATORS},
}
# "Must", "perhaps", "not only" and "sorry" hold negators that negate nothing.
_JA_IDIOM = re.compile(
    "(?:なければ|なくては|なくちゃ|なきゃ|ないと|ねば)(?:な[らり]|いけ)(?:な[いかく]|ません|ず|ぬ)"
    "|かも(?:しれ|知れ)(?:な[いかく]|ません)|(?:だけ|ばかり)(?:で|じゃ)は?な[いく]|のみならず"
    "|[にも](?:かかわ|関わ|拘わ?)らず|に違いな[いか]|(?:すみ|すい)ません|(?:ざるを[得え])(?:な[いか]|ません)"
)


@cache
def _sudachi() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small").tokenizer()


def _split_japanese(run: str) -> list[str]:
    return [text for text, _ in _analyse_japanese(run, with_endings=False)]


def _analyse_japanese(run: str, *, with_endings: bool = True) -> list[Segment]:
    with _LOCK:
        morphemes = _sudachi().tokenize(run)
    idioms = {at for idiom in _JA_IDIOM.finditer(run) for at in range(*idiom.span())}
    segments: list[Segment] = []
    before = ""
    for each in morphemes:
        text, form, key = each.surface(), each.dictionary_form(), each.normalized_form()
        role = (
            "other" if each.begin() in idioms else _japanese_role(text, key, each.part_of_speech())
        )
        written, last_form = segments[-1] if segments else ("", "")
        if (before, role) in _JA_COMPOUNDS or (role == "negator" and written in _JA_NEGATIVE_STEMS):
            segments[-1] = written + text, written + form
            role = "verb" if role == "negator" else role
        elif (before, role) in _JA_ENDINGS if with_endings else written + text == "ません":
            segments[-1] = written + text, last_form
        elif role in _JA_LEFT_OUT or (before == "number" and role in ("counter", "suffix")):
            segments.append((text, ""))
            role = role if role in _JA_LEFT_OUT else "other"
        else:
            segments.append((text, _JA_FORMS.get((role, key), form)))
        before = role
    return segments


def _japanese_role(text: str, key: str, part_of_speech: tuple[str, ...]) -> str:
    """What a morpheme does, from its text, its normalised form and Sudachi's part of speech."""
    kind, subkind, detail = part_of_speech[:3]
    if key in _JA_NEGATORS and kind in ("助動詞", "形容詞"):
        return "negator"
    if subkind == "数詞" or text[:1].isdigit():
        return "number"
    if kind in ("接頭辞", "接尾辞") and (key in _JA_POLITE or detail == "副詞可能"):
        return "other"
    if subkind == "接続助詞":
        return (
            "link" if key in ("て", "で") else "conjunction" if key in _JA_CONJUNCTIONS else "other"
        )
    if kind == "助詞":
        return "particle" if key in _JA_PARTICLES else "other"
    if kind == "名詞" and detail != "副詞可能":
        is_short = len(text) == 1 and not text.isascii()
        role = "short noun" if is_short else "prefix" if len(text) == 1 else "noun"
        return "counter" if "助数詞" in detail and is_short else role
    return _JA_ROLES.get((kind, subkind)) or _JA_ROLES.get((kind, ""), "word")


def _normalise_japanese(word: str) -> str:
    """The spelling that Sudachi gives to both おいしい and 美味しい."""
    with _LOCK:
        morphemes = _sudachi().tokenize(word[:100])
    is_entry = len(morphemes) == 1 and morphemes[0].dictionary_form() == word
    return morphemes[0].normalized_form() if is_entry and not word.isascii() else word


# Korean

_KO_PARTICLES = {*"이가은는을를에의도와과로만", "으로", "에서"}  # stop words; others are left out
_KO_MISREAD = {("갈", "가"): "가", ("갈", "간"): "가", ("쌓", "싸"): "싸"}  # go, and cheap
_KO_NOUNS = {"NNG", "NNP", "XR", "XPN", "SL", "UNKNOWN"}
_KO_PREDICATES = {"VV", "VA", "VX", "VCN"}
_KO_ENDINGS = {"EP", "EF", "EC", "ETN", "ETM", "VCP", "XSV", "XSA", "XSN"}


@cache
def _mecab() -> Any:
    from mecab_ko import Tagger

    return Tagger()


def _korean_morphemes(run: str) -> Iterator[tuple[str, str, str]]:
    """The text, stem and tag of each. A contraction, such as 했, has those of its first part."""
    with _LOCK:
        lines = _mecab().parse(f"{run}.").splitlines()[:-2]  # the stop marks a final verb
    at = 0
    for line in lines:
        text, features = line.split("\t")
        if run[at] == " ":
            yield " ", " ", "SP"
        at = run.index(text, at) + len(text)
        tag, _, _, _, kind, _, _, parts = features.split(",")[:8]
        stem = parts.partition("/")[0] if kind == "Inflect" else text
        tag = tag.partition("+")[0]
        if (stem, text[0]) in _KO_MISREAD or (stem == "듣" and re.search("(마음|맘)에", run)):
            stem = _KO_MISREAD.get((stem, text[0]), "들")
        if text in _KO_PARTICLES and run[: at + 1].strip() == text:
            tag = "JX"  # it follows a word in another script
        if tag in _KO_PREDICATES and stem in ("안되", "안하") and len(text) > 1:
            yield "안", "안", "MAG"
            text, stem = text[1:], stem[1:]
        yield text, stem, tag


def _analyse_korean(run: str) -> list[Segment]:
    segments: list[Segment] = []
    before = ""
    for text, stem, tag in _korean_morphemes(run):
        written, form = segments[-1] if segments else ("", "")
        if form in ("안", "못") and tag.startswith("J"):  # the nouns "inside" and "nail"
            segments[-1] = written, ""
        if before == "SP" and tag in ("XSA", "XSV"):
            tag = "VV"
        if segments and before != "SP" and tag in _KO_ENDINGS:
            if before == "XR" and tag in ("XSA", "XSV"):
                form += f"{stem}다"
            elif form in ("하다", "되다") and text in ("지", "진", "질"):
                form = ""  # so that the 않다 of 추천 하지 않다 reaches the noun
            elif form in ("안", "못") and tag in ("XSA", "XSV"):
                segments.append((text, "하다"))
                continue
            segments[-1] = written + text, form
        elif tag in _KO_NOUNS and (before == "XPN" or (before in _KO_NOUNS and len(text) == 1)):
            segments[-1] = written + text, written + stem
        elif tag in _KO_PREDICATES:
            segments.append((text, f"{stem}다"))
        elif tag in _KO_NOUNS or tag == "MAG":
            segments.append((text, stem))
        else:
            segments.append((text, text if tag[0] == "J" and text in _KO_PARTICLES else ""))
        before = tag
    return segments


ANALYSERS = {  # Japanese comes before Chinese, whose script is a part of its own
    "sudachi": Analyser(_HAN + _KANA, _split_japanese, _analyse_japanese, _normalise_japanese),
    "jieba": Analyser(_HAN, _split_chinese, _analyse_chinese),
    "mecab-ko": Analyser(_HANGUL, re.compile(" |[^ ]+").findall, _analyse_korean, space=" ?"),
}
