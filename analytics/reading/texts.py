"""Recognise documents, chats and subtitles by their signatures, and extract their text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading import archives, limits
from wordbasket.analytics.reading.decoding import NotTextError, as_utf8
from wordbasket.analytics.reading.table import Problem, with_header, with_options
from wordbasket.analytics.settings.reading import Reading

PLAIN = "plain text"
PAGE_ENDINGS = (".html", ".htm", ".xhtml")

_PDF = re.compile(rb"\s*%PDF-\d")
_HTML = re.compile(
    rb"(?is)\s*+(?>(?><\?xml.*?>\s*|<!--.*?-->\s*)*)<(!doctype html|html|head|body|meta|title)[\s>]"
)
_OTHER_MARKUP = re.compile(rb"(?i)\s*(<\?xml|\{\\rtf|BEGIN:VCARD)")
_SUBTITLES = re.compile(rb"\s*(WEBVTT\b|(\d+ *\n+)?\d+:\d\d:\d\d([,.]\d+)? *--> *\d)")
_STARTS_AS_CHAT = re.compile(r"[^\n]{0,16}\d\W{0,2}[-/.:h年년]|.*\n(?:.*\n){0,4}[^\n]{4,15}\t")
_OTHER_LINE_CHAT = re.compile(r"\[LINE\] ?\S.*\n.*\d.*\n\n|\d{4}\.\d\d\.\d\d \w+\n\d\d:\d\d \S")
_PREAMBLE = re.compile(
    rb"\s*(The )?Project Gutenberg.{0,20000}?\n\*\*\* ?START OF [^*]+\*\*\*\n", re.S
)
_LICENCE = re.compile(rb"\n(\*\*\* ?END OF TH|End of (the )?Project Gutenberg)")
CHAT_SAMPLE_BYTES = 20_000


class FileText(NamedTuple):
    """The text of one file."""

    data: bytes  # UTF-8; blank lines divide the paragraphs of a format other than plain text
    format: str
    encoding: str | None = None
    problems: tuple[Problem, ...] = ()
    rows: pa.Table | None = None  # the messages of a chat, or the cues of subtitles


def extract_text(
    data: bytes, name: str, encoding: str | None, *, is_plain: bool = False
) -> FileText:
    """The text of a PDF, Word, HTML or text file. `is_plain` leaves chats and the like unparsed."""
    if _PDF.match(data):
        from wordbasket.analytics.reading.parsing.pdf import pdf_paragraphs

        paragraphs, problems = pdf_paragraphs(data)
        return FileText(_joined(paragraphs), "PDF", problems=tuple(problems))
    if data.startswith(archives.ZIP_SIGNATURE):
        from wordbasket.analytics.reading.parsing.word import word_paragraphs

        parts = archives.zip_members(data)
        if not any(part.name.startswith("word/") for part in parts):
            raise NotTextError(archives.NESTED_ZIP)
        limits.check_unpacked(sum(part.size for part in parts))
        limits.check_parsing_memory(
            b"".join(part.read() for part in parts if part.name.endswith((".xml", ".rels")))
        )
        return FileText(_joined(word_paragraphs(data)), "Word")
    data, encoding = as_utf8(data, encoding)
    if _HTML.match(data) or name.lower().endswith(PAGE_ENDINGS):
        from wordbasket.analytics.reading.parsing.web_pages import html_paragraphs

        return FileText(_joined(html_paragraphs(data.decode(errors="replace"))), "HTML", encoding)
    if (not is_plain or _SUBTITLES.match(data)) and (found := _cues_or_messages(data)):
        kind, rows = found
        return FileText(_joined(rows["text"].to_pylist()), kind, encoding, rows=rows)
    if not is_plain and _OTHER_MARKUP.match(data):
        raise NotTextError(
            "This is an XML, RTF or vCard file. Save its text as Word or plain text."
        )
    data, notices = _without_licence(data)
    return FileText(data, PLAIN, encoding, notices)


def as_rows(reading: Reading) -> Reading:
    """The reading options for messages and cues, whose columns are known."""
    is_chosen = reading.shape or reading.text or reading.transaction or reading.item
    roles = {} if is_chosen else {"shape": "text", "text": ("text",)}
    return with_options(with_header(reading), **roles)


def _joined(paragraphs: Iterable[str]) -> bytes:
    return "\n\n".join(filter(None, paragraphs)).encode(errors="replace")


def _cues_or_messages(data: bytes) -> tuple[str, pa.Table] | None:
    if _SUBTITLES.match(data):
        from wordbasket.analytics.reading.parsing.subtitles import subtitle_cues

        return "subtitles", subtitle_cues(data.decode(errors="replace"))
    head = data[:CHAT_SAMPLE_BYTES].decode(errors="ignore").lstrip()
    if _STARTS_AS_CHAT.match(head):
        from wordbasket.analytics.reading.parsing import chats

        if chats.is_whatsapp(head):
            return "chat", chats.whatsapp_messages(data.decode(errors="replace"))
        if chats.is_line(head):
            return "chat", chats.line_messages(data.decode(errors="replace"))
    if _OTHER_LINE_CHAT.match(head):
        raise InputError(
            "This looks like a LINE chat in which names cannot be told from messages. "
            "Export it from LINE on a phone, or set the unit to read it as plain lines.",
            Fix("Read it as plain lines", {"reading.unit": "line"}),
        )
    return None


def has_preamble(data: bytes) -> bool:
    """Whether a text starts as a book from Project Gutenberg does."""
    return bool(_PREAMBLE.match(data))


def _without_licence(data: bytes) -> tuple[bytes, tuple[Problem, ...]]:
    """A book from Project Gutenberg without the notices around it; any other text as it is."""
    preamble = _PREAMBLE.match(data)
    licence = preamble and _LICENCE.search(data, preamble.end() - 1)
    if not preamble or not licence or b"*** START OF" in data[licence.end() :]:
        return data, ()
    reason = "has Project Gutenberg's preamble and licence, which were left out"
    return data[preamble.end() : licence.start()], (Problem(0, reason, ""),)
