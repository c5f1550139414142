"""Morphological analysis of Chinese (jieba), Japanese (Sudachi) and Korean (MeCab-ko).

An analyser cuts a run of its script into segments that add up to the run. A verb or adjective is
one segment with its endings. Negators are segments of their own, which `negation.py` then joins.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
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
    reads_spaces: bool = False  # a run goes on after a single space


# Chinese

# jieba lists 很大 and 不好 as words, which would hide 大 and 好.
_ZH_MODIFIED = re.compile(
    "(不太|不够|不夠|不是|不|没有|沒有|没|沒|非常|比较|比較|[很太挺最更较較真还還也都])(.+)"
)
_ZH_UNSPLIT = re.compile("不[错錯少久过過同断斷足行便满滿安幸]|[真还還也都](?![不没沒好]).*|太平")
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
    if not (match := _ZH_MODIFIED.fullmatch(word)) or _ZH_UNSPLIT.fullmatch(word):
        return [word]
    rest = _without_modifiers(match[2])
    tag = _chinese_tag(rest[-1])
    splits = tag == "a" or (tag in ("v", "d") and len(rest[-1]) > 1) or len(match[1]) > 1
    return [match[1], *rest] if splits else [word]


def _chinese_tag(word: str) -> str:
    """The first letter of a word's part of speech, or "" if it is not one word."""
    import rjieba

    (_, tag), *others = rjieba.tag(word)
    return "" if others else tag[0]


def _analyse_chinese(run: str) -> list[Segment]:
    return [(word, "" if word[0].isdigit() else word) for word in _split_chinese(run)]


# Japanese

_JA_PARTICLES = {*"のがをにはもとでへや", "から", "まで", "より"}  # stop words; others are left out
_JA_CONJUNCTIONS = {"が", "けど", "けれど", "し", "から"}
_JA_NEGATORS = {"ない", "無い", "ず"}
_JA_NEGATIVE_STEMS = {"つまら", "くだら", "たまら", "物足り", "すま"}
_JA_POLITE = {"御", "さん", "様", "ちゃん", "君", "達", "等", "共", "方", "さ"}
_JA_INFLECTED = {"動詞", "形容詞", "形状詞", "助動詞"}
_JA_GRAMMAR = {"助詞", "助動詞", "代名詞", "接続詞", "接尾辞", "補助記号", "記号"}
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
    return [text for text, _ in _japanese_segments(run, with_endings=False)]


def _analyse_japanese(run: str) -> list[Segment]:
    return _japanese_segments(run, with_endings=True)


def _japanese_segments(run: str, *, with_endings: bool) -> list[Segment]:
    with _LOCK:
        morphemes = _sudachi().tokenize(run)
    idioms = {at for idiom in _JA_IDIOM.finditer(run) for at in range(*idiom.span())}
    segments: list[Segment] = []
    before = ""  # what the last segment can take: a "prefix" a word, a "noun" a suffix, and so on
    for morpheme in morphemes:
        text, form, key = morpheme.surface(), morpheme.dictionary_form(), morpheme.normalized_form()
        kind, subkind, detail, *_ = morpheme.part_of_speech()
        is_link = subkind == "接続助詞" and form in ("て", "で")
        is_ending = kind == "助動詞" or is_link or (before == "link" and subkind == "非自立可能")
        is_ending &= kind != "形容詞"
        is_suffix = kind == "接尾辞" or (kind == "名詞" and len(text) == 1 and subkind != "数詞")
        is_suffix &= key not in _JA_POLITE and detail != "副詞可能"
        after = "link" if is_link else "stem" if kind in _JA_INFLECTED else ""
        if morpheme.begin() in idioms or subkind == "数詞":
            segments.append((text, ""))
            after = "number" if subkind == "数詞" else ""
        elif before == "number" and (kind == "接尾辞" or "助数詞" in detail):
            segments.append((text, ""))
        elif before == "stem" and (
            subkind == "形容詞的" or (segments[-1][0] in _JA_NEGATIVE_STEMS and key in _JA_NEGATORS)
        ):
            written = segments[-1][0]  # an adjective of its own: 使いにくい, つまらない
            segments[-1], after = (written + text, written + form), "stem"
        elif key in _JA_NEGATORS and kind in _JA_INFLECTED:
            segments.append((text, "ない"))
        elif is_ending and with_endings and before in ("stem", "link"):
            segments[-1] = segments[-1][0] + text, segments[-1][1]
        elif (before == "prefix" and kind not in _JA_GRAMMAR) or (before == "noun" and is_suffix):
            written = segments[-1][0]  # the small dictionary has 冷蔵庫 and 不親切 only in parts
            segments[-1] = written + text, written + form
            after = after or "noun"
        elif subkind == "接続助詞" and form in _JA_CONJUNCTIONS:
            segments.append((text, "けれど" if form == "が" else form))
        elif kind in _JA_GRAMMAR or (kind == "接頭辞" and key in _JA_POLITE):
            segments.append((text, form if kind == "助詞" and form in _JA_PARTICLES else ""))
        else:
            segments.append((text, form))
            is_noun = kind == "名詞" and detail != "副詞可能"
            after = "prefix" if kind == "接頭辞" or text.isascii() else "noun" if is_noun else after
        before = after
    return segments


def _normalise_japanese(word: str) -> str:
    """The spelling that Sudachi gives to both おいしい and 美味しい."""
    with _LOCK:
        morphemes = _sudachi().tokenize(word[:100])
    is_entry = len(morphemes) == 1 and morphemes[0].dictionary_form() == word
    return morphemes[0].normalized_form() if is_entry and not word.isascii() else word


# Korean

_KO_PARTICLES = {*"이가은는을를에의도와과로만", "으로", "에서"}  # stop words; others are left out
_KO_NOUNS = {"NNG", "NNP", "XR", "SL", "UNKNOWN"}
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
        elif before == "XPN" and tag in _KO_NOUNS:
            segments[-1] = written + text, written + stem
        elif tag in _KO_PREDICATES:
            segments.append((text, f"{stem}다"))
        elif tag in _KO_NOUNS or tag in ("MAG", "XPN"):
            segments.append((text, stem))
        else:
            segments.append((text, text if tag[0] == "J" and text in _KO_PARTICLES else ""))
        before = tag
    return segments


ANALYSERS = {
    "jieba": Analyser(_HAN, _split_chinese, _analyse_chinese),
    "sudachi": Analyser(_HAN + _KANA, _split_japanese, _analyse_japanese, _normalise_japanese),
    "mecab-ko": Analyser(
        _HANGUL, re.compile(" |[^ ]+").findall, _analyse_korean, reads_spaces=True
    ),
}
