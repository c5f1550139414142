"""One file's bytes to cells, by what the bytes are rather than by the file's name."""

import re
from dataclasses import replace

import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.chats import chat_cells, is_chat
from wordbasket.analytics.reading.decoding import NotTextError, as_utf8
from wordbasket.analytics.reading.delimited import read_text
from wordbasket.analytics.reading.json_files import json_cells
from wordbasket.analytics.reading.prose import without_licence
from wordbasket.analytics.reading.table import FileTable, Problem, filled
from wordbasket.analytics.reading.typed import parquet_cells
from wordbasket.analytics.reading.workbooks import read_workbook
from wordbasket.analytics.settings.reading import Reading

GZIP = b"\x1f\x8b"
ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(rb"\s*(<\?xml|<!doctype html|<html|\{\\rtf)", re.I)
_JSON = re.compile(rb"\s*[\[{]")
_SURELY_JSON = re.compile(rb'\s*(\[\s*)?\{\s*"')
_VISIBLE = re.compile(rb"\S")


def read_bytes(data: bytes, name: str, reading: Reading) -> FileTable:
    if data.startswith(_OLD_OFFICE):
        return read_workbook(data, "Excel", reading)
    if data.startswith(b"PAR1") and b"\0" in data[-8:]:
        return named(parquet_cells(data), "Parquet", reading)
    data, encoding = as_utf8(data, reading.encoding)
    reading = filled(reading, encoding=encoding, sheet=None)
    if not _VISIBLE.search(data):
        raise InputError("The file is empty. Choose one with text or baskets in it.")
    data, notices = without_licence(data)
    if notices:
        book = filled(reading, unit=reading.unit or "paragraph")
        return replace(read_text(data, name, book), problems=notices)
    if reading.unit or reading.separator:
        return read_text(data, name, reading)
    if _MARKUP.match(data):
        raise NotTextError(
            "This is an HTML, XML or RTF file. Save its text as CSV, Excel or plain text."
        )
    if is_chat(data):
        return named(chat_cells(data), "chat", reading)
    if _JSON.match(data) and (found := json_cells(data)):
        return named(found[0], found[1], reading, found[2])
    if _SURELY_JSON.match(data):
        raise InputError("The file starts as JSON, but is not valid JSON. Was it cut short?")
    return read_text(data, name, reading)


def named(
    cells: pa.Table, kind: str, reading: Reading, problems: tuple[Problem, ...] = ()
) -> FileTable:
    """A table of a format that always names its columns."""
    return FileTable(cells, kind, filled(reading, header=True, skip_rows=0), problems=problems)


def workbook_kind(members: list[Member]) -> str | None:
    """Which kind of workbook a zip is, if it is one."""
    names = {member.name for member in members}
    if "[Content_Types].xml" in names and not any(name.startswith("xl/") for name in names):
        raise NotTextError(
            "This is a Word or PowerPoint file. Save it as plain text, or paste its text."
        )
    if "[Content_Types].xml" in names:
        return "Excel"
    return "ODS" if {"mimetype", "content.xml"} <= names else None
