"""Text that a program put in a cell: copyright lines, ids, attachments and added sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, random_sample
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.guessing.profiles import cell_words
from wordbasket.analytics.reading.repair import repair
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import matches_regex

_SAMPLE_ROWS = 1000
_MIN_ROWS = 5
_MIN_CONTEXTS = 4  # different texts that a sentence must have been added to
_MAX_ADDED = 2  # at each end
_LONG = 12  # words
_MAX_LENGTH = 600  # of added text, in characters
_EDGE_BYTES = 16  # that texts must share before their sentences are compared


class Boilerplate(NamedTuple):
    """One kind of text to leave out."""

    name: str  # such as "copyright lines", or an added sentence in quotes
    prefilter: str  # a quick pattern, for Arrow, that picks out the cells to search
    pattern: str


_YEAR = r"(?:19|20)\d\d"
_REST = r"(?:[^.!?。\n]|\.(?=\S)){0,200}(?:[.。]|$)"  # of a sentence
_START = r"(?:^|(?<=[.!?)\]] )|(?<=[.!?][\s\"”’]\s)|(?<=[.。]))"  # of a sentence
_NAME = (
    r"(?:[A-ZÀ-Þ\d(&][\w()&'’/,–-]*(?:\.\w+)*,?"
    r"|(?:by|the|of|and|for|de|et al|part|authors?|author\(s\))(?!\w),?)"
)
_NAMES = rf"{_NAME}(?: {_NAME}){{0,25}}"
_RESERVED = (
    "(?i:all rights reserved|alle rechte vorbehalten|tous droits réservés|tutti i diritti riservati"
    "|todos los derechos reservados|todos os direitos reservados|alle rechten voorbehouden"
    "|все права защищены|版权所有|無断転載禁止)"
)
_TERMS = (
    rf"(?:[^.\n]{{0,150}}?(?:{_RESERVED}|(?i:published by|licensee|(?:exclusive|under a) licen[cs]e"
    rf"|creative commons|open.access article|for permissions|protected by copyright)){_REST})"
)
_SIGN = r"(?:(?:Crown )?(?i:copyright):? ?)?"
_COPYRIGHT = (
    rf"(?m)(?=[©ⓒ(Cc])(?:{_START}{_SIGN}[©ⓒ] ?"
    rf"|{_START}(?:{_SIGN}\([cC]\)|(?i:copyright):?) ?(?={_YEAR}))"
    rf"(?!{_YEAR} (?!by |the )[a-z])(?![ a-z])"
    rf"(?:{_TERMS}|{_NAMES}(?:\.|$)|{_REST}$|{_NAMES})(?:,? ?(?:{_TERMS}|{_NAMES}(?:\.|$)))*"
    rf"|(?<![a-z]){_START}{_RESERVED}(?:[.。]|$)"
)
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_ACCOUNT = (
    r"(?m)^\d[^;\n]{4,20}\d:\d\d[^;\n]{0,12};[^;\s]{1,128};"  # a comment's time and author
    r"|\[~[^\]\n]{1,128}\]|<@[!&]?\w{5,30}(?:\|[^>\n]{1,80})?>"  # a mention
    rf"|(?<![\w/=.:-])(?:\w{{1,10}}:)?(?:{_UUID}|(?=\d*[a-f])[0-9a-f]{{24,64}})(?![\w/-])"
)
_FILE = r"\.(?i:png|jpe?g|gif|webp|heic|svg|bmp|pdf|docx?|xlsx?|zip|txt|mp[34]|mov|m4a|opus|vcf)"
_MEDIA = (
    "(?i:image|photo|picture|video|audio|sticker|gif|file|document|attachment|voice message|media"
    "|图片|圖片|照片|视频|语音|写真|画像|動画|スタンプ|사진|동영상)"
)
_ATTACHED = "(?i:attach|omitted|angehängt|anhang|adjunt|joint|allegat|anex|bijgevoegd|добавлен)"
_ATTACHMENT = (
    rf"(?m)![^\s!|][^!|\n]{{0,200}}{_FILE}(?:\|[^!\n]{{0,200}})?!|\[\^[^\]\n]{{1,200}}\.\w{{2,5}}\]"
    r"|!\[[^\]\n]{0,200}\]\([^)\n]{1,2000}\)"
    r"|\{(?:color|code|noformat|quote|panel)(?::[^}\n]{0,200})?\}"
    rf"|[\[<](?:cid|{_MEDIA}|{_ATTACHED}\w*) ?:[^\]>\n]{{1,200}}[\]>]"
    rf"|\[{_MEDIA}(?: attached| omitted)?\](?!\()|<{_MEDIA} (?:attached|omitted)>"
    rf"|^\[(?:deleted|removed)\]$|(?:^|\u200e){_MEDIA} omitted\.?$"
    rf"|^[^\n]{{1,100}}{_FILE} \((?:\w+ )?{_ATTACHED}\w*(?: \w+)?\)"
    rf"|{_START}(?i:attachments?|attached(?: files?)?): ?\S{{1,100}}{_FILE}\b"
    rf"|^(?:[A-Z]\w* ){{1,3}}sent an attachment\.$"
)
_KNOWN = (
    Boilerplate(
        "copyright lines", rf"[©ⓒ]|(?i:\(c\)|copyright:?) ?\d{{4}}|{_RESERVED}", _COPYRIGHT
    ),
    Boilerplate("account ids", r":\d\d[^;\n]*;\S+;|\[~|<@|-[0-9a-fA-F]{12}|[0-9a-f]{24}", _ACCOUNT),
    Boilerplate(
        "attachment notices",
        rf"{_FILE}|\[\^|!\[|\{{[cnqp]|[\[<](?:cid|{_MEDIA}|{_ATTACHED}|deleted|removed)"
        rf"|{_MEDIA} omitted|sent an attachment",
        _ATTACHMENT,
    ),
)

# The spaces between sentences, with the mark before them in a script that has no spaces.
_BREAK = re.compile(r"[\s。！？](?:(?<=[\n。！？])|(?<=[.!?…)\]।؟]\s)|(?=[\n\[(]|[-–—|]+ ))\s*")
_NUMBER = re.compile(r"\d+\S?")
_BRACKETED = re.compile(r"[\[(（【].*[\])）】]", re.DOTALL)
_PRODUCT = re.compile(r"[a-z][A-Z][a-z]|\w\.(?:com|org|net|co)\b")
_SENT = re.compile(  # how a device or a site signs a message
    r"(?i)\b(?:(?:sent|posted) (?:from|via|with|using)|get outlook|gesendet|enviado|envoyé|inviato"
    r"|verzonden|verstuurd|skickat|sendt|wysłane|отправлено)\b"
)


def find_boilerplate(cells: ShardedColumn) -> list[Boilerplate]:
    """The kinds that a sample of a column has, in the order in which they are to be removed."""
    sample = pa.chunked_array([repair(cells.take(random_sample(len(cells), _SAMPLE_ROWS)))])
    kinds = []

    def try_removing(kind: Boilerplate) -> None:
        nonlocal sample
        sample, rows = _without(sample, kind)
        if len(rows):
            kinds.append(kind)

    for kind in _KNOWN:
        try_removing(kind)
    for at_end in (True, False):
        texts = list(filter(None, pc.utf8_trim_whitespace(sample).to_pylist()))
        for sentence in _added_sentences(texts, at_end=at_end):
            escaped = re.escape(sentence)
            pattern = rf"{escaped}\s*\Z" if at_end else rf"\A\s*{escaped}"
            prefilter = "".join(rf"\x{{{ord(letter):x}}}" for letter in sentence[:40])
            try_removing(Boilerplate(f'"{" ".join(sentence.split())}"', prefilter, pattern))
    return kinds


def remove_boilerplate(
    cells: pa.ChunkedArray, kinds: Sequence[Boilerplate]
) -> tuple[pa.ChunkedArray, list[tuple[str, Ints]]]:
    """The cells without these kinds, and each kind's name with the rows that lost it."""
    removed = []
    for kind in kinds:
        cells, rows = _without(cells, kind)
        removed.append((kind.name, rows))
    return cells, removed


def _without(cells: pa.ChunkedArray, kind: Boilerplate) -> tuple[pa.ChunkedArray, Ints]:
    """The cells without one kind of boilerplate, and the rows that had it."""
    chunks, rows, start = [], [np.empty(0, np.int64)], 0
    is_suspect = matches_regex(cells, kind.prefilter)
    for chunk in cells.chunks:
        suspects = is_suspect[start : start + len(chunk)]
        if suspects.any():
            report(f"Leaving out {kind.name[:40]}", start / len(cells))
            pattern = re.compile(kind.pattern)
            edits = [pattern.subn(" ", text) for text in chunk.filter(suspects).to_pylist()]
            texts = pa.array([text.strip() if count else text for text, count in edits], chunk.type)
            chunk = pc.replace_with_mask(chunk, suspects, texts)
            rows.append(start + np.flatnonzero(suspects)[[count > 0 for _, count in edits]])
        chunks.append(chunk)
        start += len(chunk)
    return pa.chunked_array(chunks, cells.type), np.concatenate(rows)


def _added_sentences(texts: list[str], *, at_end: bool) -> list[str]:
    """The sentences that a program added to the end, or to the start, of many of the texts.

    These are added to different texts, always letter for letter and always in that place,
    whereas people also write their favourite sentences alone, elsewhere and in other ways.
    Several short ones that take turns are a choice of answers, and so content.
    """
    part = slice(-_EDGE_BYTES, None) if at_end else slice(_EDGE_BYTES)
    edges = [text[part].encode()[part] for text in texts]
    edge_counts, min_count = Counter(edges), max(_MIN_ROWS, len(texts) / 200)
    contexts: defaultdict[str, list[str]] = defaultdict(list)
    for text, edge in zip(texts, edges, strict=True):
        if edge_counts[edge] >= min_count:
            for sentence, rest in _cuts(text, at_end=at_end):
                contexts[sentence].append(rest)
    counts = {each: len(rests) for each, rests in contexts.items() if len(rests) >= min_count}
    holds = str.endswith if at_end else str.startswith
    added = []
    for sentence in sorted(counts, key=len, reverse=True):
        count, rests = counts[sentence], contexts[sentence]
        # Several sentences are one addition only if they nearly always come together.
        if any(holds(sentence, part) and count < 0.8 * counts[part] for part in counts):
            continue
        if count < _min_share(sentence, rests[0], at_end=at_end) * len(texts):
            continue
        if sum(cell_words(_NUMBER.sub("", rest)) >= 2 for rest in set(rests)) < _MIN_CONTEXTS:
            continue
        words = sentence.lower().strip(".!?。！ ")
        if count >= 0.9 * sum(words in text.lower() for text in texts):
            added.append(sentence)
    is_choice = len(added) > _MAX_ADDED and not all(cell_words(each) >= _LONG for each in added)
    return [] if is_choice else added


def _cuts(text: str, *, at_end: bool) -> Iterator[tuple[str, str]]:
    """Each run of whole sentences at one end of the text, with the rest of the text."""
    window = (max(len(text) - _MAX_LENGTH, 0), len(text)) if at_end else (0, _MAX_LENGTH)
    for gap in _BREAK.finditer(text, *window):
        start, end = gap.start() + (not gap[0][0].isspace()), gap.end()
        if end < len(text):
            yield (text[end:], text[:end]) if at_end else (text[:start].rstrip(), text[start:])


def _min_share(sentence: str, rest: str, *, at_end: bool) -> float:
    """The share of rows that a sentence must be in. People agree on short ones by chance."""
    words = cell_words(sentence)
    if words >= _LONG:
        return 0.005
    has_own_line = "\n" in (rest[-2:] if at_end else rest[:2]) and sentence[-1].isalnum()
    is_signature = has_own_line or (_SENT.search(sentence) and _PRODUCT.search(sentence))
    if (words >= 2 and _BRACKETED.fullmatch(sentence)) or (words >= 3 and is_signature):
        return 0.02 if words >= 7 else 0.05
    if words >= 7:
        return 0.1
    return 0.6 if words >= 5 else np.inf
