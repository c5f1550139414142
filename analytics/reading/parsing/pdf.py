"""Parse the text layer of a PDF into paragraphs. A PDF holds only lines and their places."""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, pairwise
from typing import Any, NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Problem

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even with a document for each thread

_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?[\ufffe\x02]?")
_PAGE_NUMBER = re.compile(r"\W*(\d{1,4}|[ivx]{1,5})\W*|(\w+\.? )?\d+ ?(/|\w{1,3}) ?\d+|Page \d+")
_SENTENCE_END = re.compile(r"[.!?:。！？؟।][\"'”’»)」]*$")
_LIST_ITEM = re.compile(r"[•◦▪●■\uf0b7]|[-*] |\d{1,2}[.)] ")
_UNSPACED = r"\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_UNSPACED_BREAK = re.compile(rf"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])")
_FIRST_WORD = re.compile(rf"[^ {_UNSPACED}]*")
_BROKEN_WORD = re.compile(r"\b(\w+)([-\u2010\xad])\n(\w+)")
_MARGIN = 0.2  # the share of a page's height, at each end, where a running header can be
_MARGIN_LINES = 3
_NEARBY_LINES = 4


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # from the foot of the page, in points
    size: float
    is_in_margin: bool


def pdf_paragraphs(data: bytes) -> tuple[list[str], list[Problem]]:
    """The paragraphs, with wrapped lines and broken words joined, and what was left out."""
    pages, pictured = _read_pages(data)
    running = _running_lines(pages)
    body = [[line for line in page if line not in running] for page in pages]
    scanned = [str(number + 1) for number in pictured if not body[number]]
    if scanned and not any(body):
        raise InputError(
            "This PDF is scanned: it holds pictures of pages, and no text. "
            "Run text recognition (OCR) on it first."
        )
    if not any(pages):
        raise InputError(
            "This PDF has no text layer. If it was scanned, run text recognition (OCR) on it first."
        )
    if not any(body):
        body, running = pages, set()
    problems = []
    if scanned:
        reason = "has scanned pages with no text, which were left out"
        problems.append(Problem(0, reason, f"Pages {', '.join(scanned)}"))
    if running:
        examples = {_without_digits(text): text for text in sorted(line.text for line in running)}
        reason = "has running headers or page numbers, which were left out"
        problems.append(Problem(0, reason, "\n".join(examples.values())))
    return _unwrapped(list(_paragraphs(list(chain.from_iterable(body))))), problems


def _read_pages(data: bytes) -> tuple[list[list[_Line]], list[int]]:
    """Each page's lines, and the indices of the pages with a picture and hardly any text."""
    pages, pictured, size = [], [], 0
    with _PDFIUM:
        import pypdfium2 as pdfium

        try:
            with closing(pdfium.PdfDocument(data)) as document:
                for index in range(len(document)):
                    report("Reading the PDF", index / len(document))
                    with closing(document[index]) as page:
                        pages.append(lines := list(_page_lines(page)))
                        images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                        if len(lines) <= _MARGIN_LINES and list(images):
                            pictured.append(index)
                    limits.check_unpacked(size := size + sum(len(line.text) for line in lines))
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise InputError("This PDF has a password. Save a copy without one.") from None
            raise InputError("This is a PDF that is damaged or cut short. Save it again.") from None
    return pages, pictured


def _page_lines(page: Any) -> Iterator[_Line]:
    from ctypes import c_double

    from pypdfium2 import raw

    _, foot, _, head = page.get_bbox()
    x, y = c_double(), c_double()
    with closing(page.get_textpage()) as layer:
        text, offset, end = layer.get_text_range(errors="replace"), 0, 0
        for match in _LINE.finditer(text):
            start = offset + _utf16_length(text[end : match.start()])
            offset, end = start + _utf16_length(match[0]), match.end()
            first, last = (
                max(raw.FPDFText_GetCharIndexFromTextIndex(layer, at), 0)
                for at in (start, offset - 1)
            )
            one, other = layer.get_charbox(first, loose=True), layer.get_charbox(last, loose=True)
            raw.FPDFText_GetCharOrigin(layer, first, x, y)
            yield _Line(
                re.sub("[\ufffe\x02]", "-", match[0]),  # PDFium's marks for a hyphen at the end
                min(one[0], other[0]),
                max(one[2], other[2]),
                y.value,
                max(one[3] - one[1], other[3] - other[1], 1),
                min(y.value - foot, head - y.value) < _MARGIN * (head - foot),
            )


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _without_digits(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _running_lines(pages: Sequence[list[_Line]]) -> set[_Line]:
    """Page numbers, and lines that recur at one height in the margins of neighbouring pages."""
    places = defaultdict(list)
    uses: Counter[str] = Counter()
    running = set()
    for number, page in enumerate(pages):
        rising = sorted(page, key=lambda line: line.baseline)
        ends = rising[:1] + rising[-1:]
        numbers = {each for each in ends if each.is_in_margin and _PAGE_NUMBER.fullmatch(each.text)}
        running |= numbers
        outer = {*_outer_lines(rising), *_outer_lines(rising[::-1])}
        for line in page:
            texts = [line.text, *([] if numbers else _page_patterns(line.text, number))]
            uses.update(texts)
            for text in texts if line in outer else ():
                places[text, round(line.baseline / 3)].append((number, line))
    for (text, _), found in places.items():
        span = found[-1][0] - found[0][0] + 1
        is_regular = len(found) >= (2 if len(pages) <= 5 else 3) and len(found) >= 0.4 * span
        if is_regular and span > 1 and uses[text] <= 2 * len(found):
            running |= {line for _, line in found}
    return running


def _page_patterns(text: str, page: int) -> Iterator[str]:
    """The text with each number in turn counted from the page, so that a page number is fixed."""
    for number in re.finditer(r"\d{1,9}", text):
        yield f"{text[: number.start()]}<{int(number[0]) - page}>{text[number.end() :]}"


def _outer_lines(lines: Sequence[_Line]) -> Sequence[_Line]:
    """Given lines from a page's edge inwards, those in the margin that a gap sets apart."""
    for count, (line, inner) in enumerate(pairwise([*lines[: _MARGIN_LINES + 1], None]), 1):
        if not line or not line.is_in_margin or count > _MARGIN_LINES:
            break
        if not inner or abs(line.baseline - inner.baseline) > 1.5 * line.size:
            return lines[:count]
    return [line for line in lines[:1] if line.is_in_margin]


def _paragraphs(lines: Sequence[_Line]) -> Iterator[str]:
    start = 0
    for end in range(1, len(lines) + 1):
        nearby = lines[max(end - 1 - _NEARBY_LINES, 0) : end + _NEARBY_LINES]
        if end == len(lines) or not _continues(lines[end - 1], lines[end], nearby):
            yield "\n".join(line.text for line in lines[start:end])
            start = end


def _continues(line: _Line, following: _Line, nearby: Sequence[_Line]) -> bool:
    """Whether a line was wrapped: no gap or indent follows it, and the next word did not fit."""
    is_open = not _SENTENCE_END.search(line.text)
    is_lower = following.text[0].islower()
    if is_lower and _BROKEN_WORD.search(f"{line.text[-2:]}\n{following.text[0]}"):
        return True
    drops = [(above.baseline - below.baseline, above.size) for above, below in pairwise(nearby)]
    spacing = min((drop for drop, size in drops if drop > 0.8 * size), default=line.size)
    drop = line.baseline - following.baseline
    if drop > min(1.25 * spacing, 2.6 * line.size) or _LIST_ITEM.match(following.text):
        return False
    if drop < 0 and not is_open and not line.is_in_margin:  # the page ends early
        return False
    if not (is_open and is_lower):
        is_wrapped = any(
            not _SENTENCE_END.search(above.text) and not below.text[0].isupper()
            for above, below in pairwise(nearby)
        )
        is_indented = drop > 0 and line.size / 2 < following.left - line.left < 5 * line.size
        is_resized = not 0.8 < following.size / line.size < 1.25
        if not is_wrapped or is_resized or (is_indented and not is_open):
            return False
    column = [each for each in nearby if each.left <= line.right and each.right >= line.left]
    width = max(each.right for each in column) - min(each.left for each in column)
    word = len(following.text) - len(_FIRST_WORD.sub("", following.text, count=1)) + 2
    needed = word * (following.right - following.left) / len(following.text)
    slack = (0.3 if is_lower else 0.15) if is_open else 0.02
    return line.right - line.left + needed >= (1 - slack) * width


def _unwrapped(paragraphs: Sequence[str]) -> list[str]:
    """The paragraphs on one line each. The rest of the text shows which hyphens are spelling."""
    whole = _BROKEN_WORD.sub(" ", "\n\n".join(paragraphs).lower())
    words, prefixes = set(re.findall(r"\w+", whole)), set(re.findall(r"\b(\w+)-\w", whole))

    def mended(match: re.Match[str]) -> str:
        head, hyphen, tail = match.groups()
        is_compound = (
            not (head[-1].isalpha() and tail[0].isalpha())
            or (tail[0].isupper() and not head.isupper())
            or len(head) == 1
            or (tail.lower() in words and (head.lower() in words or head.lower() in prefixes))
        )
        is_kept = is_compound and hyphen != "\xad" and (head + tail).lower() not in words
        return f"{head}-{tail}" if is_kept else head + tail

    joined = (_UNSPACED_BREAK.sub("", _BROKEN_WORD.sub(mended, each)) for each in paragraphs)
    return [each.replace("\n", " ") for each in joined]
