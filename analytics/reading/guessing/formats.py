"""Guess a file's format from its content, and return the plan for reading it."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import PurePosixPath

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.decoding import NotTextError, as_utf8
from wordbasket.analytics.reading.guessing.delimited import plan_text
from wordbasket.analytics.reading.guessing.json_records import find_records
from wordbasket.analytics.reading.guessing.layout import SAMPLE_ROWS, guess_header
from wordbasket.analytics.reading.parsing import plain_text, typed
from wordbasket.analytics.reading.table import Problem, ReadPlan, with_options
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import resolve_name

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(rb"\s*(<\?xml|<!doctype html|<html|\{\\rtf)", re.I)
_JSON = re.compile(rb"\s*[\[{]")
_SURELY_JSON = re.compile(rb'\s*(\[\s*)?\{\s*"')
_VISIBLE = re.compile(rb"\S")
_PREAMBLE = re.compile(
    rb"\s*(The )?Project Gutenberg.{0,20000}?\n\*\*\* ?START OF [^*]+\*\*\*\n", re.S
)
_LICENCE = re.compile(rb"\n(\*\*\* ?END OF TH|End of (the )?Project Gutenberg)")
_CHAT_SAMPLE_BYTES = 20_000
_COUNTED_LETTERS = 30  # of one cell, when sheets are compared


def plan_file(data: bytes, name: str, reading: Reading) -> ReadPlan:
    """The plan for the bytes of a file that is not a zip or gzip."""
    if data.startswith(_OLD_OFFICE):
        return plan_workbook(data, "Excel", reading)
    if data.startswith(b"PAR1") and b"\0" in data[-8:]:
        return ReadPlan(typed.parse_parquet, data, "Parquet", with_header(reading))
    data, encoding = as_utf8(data, reading.encoding)
    reading = with_options(reading, encoding=encoding, sheet=None)
    if not _VISIBLE.search(data):
        raise InputError("The file is empty. Choose one with text or baskets in it.")
    data, notices = _without_licence(data)
    if notices:
        book = with_options(reading, unit=reading.unit or "paragraph")
        return replace(plan_text(data, name, book), problems=notices)
    if reading.unit or reading.separator:
        return plan_text(data, name, reading)
    if _MARKUP.match(data):
        raise NotTextError(
            "This is an HTML, XML or RTF file. Save its text as CSV, Excel or plain text."
        )
    if _is_chat(data):
        return ReadPlan(plain_text.parse_chat, data, "chat", with_header(reading))
    if _JSON.match(data) and (found := find_records(data)):
        records, kind, problems = found
        return ReadPlan(typed.parse_records, records, kind, with_header(reading), problems=problems)
    if _SURELY_JSON.match(data):
        raise InputError("The file starts as JSON, but is not valid JSON. Was it cut short?")
    return plan_text(data, name, reading)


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


def plan_workbook(data: bytes, kind: str, reading: Reading) -> ReadPlan:
    """The plan for one sheet of an Excel or OpenDocument workbook."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _choose_sheet(book, reading.sheet)
    except CalamineError:
        raise InputError(
            "The workbook cannot be opened: it is damaged, has a password, has a stray cell far "
            "from the rest, or is another kind of Office file. Save its table as CSV."
        ) from None
    if not sheet.height:
        fixes = [Fix("Guess the sheet", {"reading.sheet": None})] if reading.sheet else []
        raise InputError(f'The sheet "{sheet.name}" is empty. Choose another.', *fixes)
    head = sheet.to_python(nrows=SAMPLE_ROWS + (reading.skip_rows or 0))
    layout = guess_header([list(map(typed.cell_text, row)) for row in head], reading)
    reading = with_options(
        reading, sheet=sheet.name, header=layout.header is not None, skip_rows=layout.skip_rows
    )
    parser = partial(typed.parse_sheet, header=layout.header or [], start=layout.start)
    return ReadPlan(parser, sheet, kind, reading, tuple(book.sheet_names))


def plan_text_files(members: Iterable[Member], reading: Reading) -> ReadPlan:
    """The plan for the text files of a folder or zip, each in its own encoding."""
    texts, paths, encodings, problems = [], [], set(), []
    for member in members:
        try:
            data, encoding = as_utf8(member.read(), reading.encoding)
        except NotTextError:
            problems.append(Problem(0, "is not text, and was left out", "", member.name))
            continue
        data, notices = _without_licence(data)
        problems += [notice._replace(file=member.name) for notice in notices]
        texts.append(data)
        paths.append(PurePosixPath(member.name))
        encodings.add(encoding)
    if not texts:
        raise InputError("None of the files is text. Save PDFs and Word files as plain text first.")
    if len(texts) == 1 and _is_chat(texts[0]):  # among its photos
        return ReadPlan(
            plain_text.parse_chat, texts[0], "chat", with_header(reading), (), tuple(problems)
        )
    columns = {"file": [path.name for path in paths]}
    if len({path.parent for path in paths}) > 1:
        columns["folder"] = _folders(paths)
    files = pa.table({**columns, "text": pa.array(texts, pa.string())})
    unit, common = reading.unit or "file", encodings.pop() if len(encodings) == 1 else None
    text = reading.text or ("text",)
    reading = with_options(reading, unit=unit, shape="text", text=text, encoding=common)
    parser = partial(plain_text.parse_text_files, unit=unit)
    return ReadPlan(parser, files, "text files", reading, problems=tuple(problems))


def with_header(reading: Reading) -> Reading:
    """The options of a format that always names its columns."""
    return with_options(reading, header=True, skip_rows=0)


def _is_chat(data: bytes) -> bool:
    """Whether lines open with a time, and at least half of those with an author, as in WhatsApp."""
    head = data[:_CHAT_SAMPLE_BYTES].decode(errors="ignore")
    if not re.match(plain_text.MESSAGE_START, head):
        return False
    authors = re.findall(rf"(?m)^{plain_text.MESSAGE_START}([^:\n]{{1,60}}: )?", head)
    return sum(bool(author) for _, author in authors) * 2 >= len(authors)


def _without_licence(data: bytes) -> tuple[bytes, tuple[Problem, ...]]:
    """A book from Project Gutenberg without the notices around it; any other text as it is."""
    preamble = _PREAMBLE.match(data)
    licence = preamble and _LICENCE.search(data, preamble.end() - 1)
    if not preamble or not licence or b"*** START OF" in data[licence.end() :]:
        return data, ()
    reason = "has Project Gutenberg's preamble and licence, which were left out"
    return data[preamble.end() : licence.start()], (Problem(0, reason, ""),)


def _folders(paths: Sequence[PurePosixPath]) -> list[str]:
    """Each file's folder, without the folders that hold them all."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, levels))
    return ["/".join(path.parent.parts[shared:]) for path in paths]


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    """The sheet that was asked for, or else the visible one with the most in it."""
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    if wanted:
        shown = [resolve_name(wanted, book.sheet_names, "sheet")]
    names = shown or book.sheet_names
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    return max(sheets, key=_estimated_letters)


def _estimated_letters(sheet: CalamineSheet) -> float:
    """About how many letters a sheet holds, where a page of long notes counts for little."""
    cause = "The sheet spans more than {} cells, blanks included"
    limits.check(sheet.height * sheet.width, limits.MAX_SHEET_CELLS, cause)
    limits.check_table(sheet.height, sheet.width)
    head = sheet.to_python(nrows=SAMPLE_ROWS)
    letters = sum(min(len(str(cell)), _COUNTED_LETTERS) for row in head for cell in row)
    return letters * sheet.height / max(len(head), 1)
