"""Guess a file's format from its content, and return the plan for reading it."""

import re
from dataclasses import replace
from functools import partial

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading import texts
from wordbasket.analytics.reading.guessing.delimited import plan_text
from wordbasket.analytics.reading.guessing.json_records import find_records, record_lines_parser
from wordbasket.analytics.reading.guessing.layout import SAMPLE_ROWS, guess_header
from wordbasket.analytics.reading.parsing import typed
from wordbasket.analytics.reading.parsing.json_text import parse_records
from wordbasket.analytics.reading.parsing.workbooks import read_sheet
from wordbasket.analytics.reading.table import ReadPlan, with_header, with_options
from wordbasket.analytics.settings.reading import Reading

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(rb"\s*[\[{]")
_SURELY_JSON = re.compile(rb'\s*(\[\s*)?\{\s*"')
_VISIBLE = re.compile(rb"\S")


def plan_blocks(head: bytes, name: str, reading: Reading) -> ReadPlan | None:
    """The plan for a text file with these first lines in UTF-8, if it can be read in blocks."""
    if head.startswith(b"```") or texts.has_preamble(head):  # whose other end matters too
        return None
    try:
        plan = plan_file(head, name, with_options(reading, encoding="utf-8"))
    except InputError:  # which reading it whole will report, unless the cut is the cause
        return None
    if plan.format == "JSON Lines":
        return replace(plan, blocks=(record_lines_parser(head), 0), problems=())
    return plan if plan.blocks and plan.format in (texts.PLAIN, "CSV", "TSV") else None


def plan_file(data: bytes, name: str, reading: Reading) -> ReadPlan:
    """The plan for the bytes of a file that is not an archive or a workbook in a zip."""
    if data.startswith(_OLD_OFFICE):
        return plan_workbook(data, "Excel", reading)
    if typed.is_parquet(data, data):
        return ReadPlan(typed.parse_parquet, data, "Parquet", with_header(reading))
    is_plain = bool(reading.unit or reading.separator)
    text = texts.extract_text(data, name, reading.encoding, is_plain=is_plain)
    data, reading = text.data, with_options(reading, encoding=text.encoding, sheet=None)
    if text.rows is not None and not reading.unit:
        return ReadPlan(typed.parse_table, text.rows, text.format, texts.as_rows(reading))
    if text.format != texts.PLAIN and not data:
        raise InputError(
            f"This {text.format} file has no text. Is its content in pictures or scripts?"
        )
    if not _VISIBLE.search(data):
        raise InputError("The file is empty. Choose one with text or baskets in it.")
    if text.format != texts.PLAIN or text.problems:
        plan = plan_text(data, name, with_options(reading, unit=reading.unit or "paragraph"))
        if text.format != texts.PLAIN:
            plan = replace(plan, reading=with_options(plan.reading, shape=reading.shape or "text"))
        return replace(plan, format=text.format, problems=text.problems)
    if is_plain:
        return plan_text(data, name, reading)
    if _JSON.match(data) and (found := find_records(data)):
        records, kind, problems = found
        return ReadPlan(parse_records, records, kind, with_header(reading), problems=problems)
    if _SURELY_JSON.match(data):
        raise InputError("The file starts as JSON, but is not valid JSON. Was it cut short?")
    return plan_text(data, name, reading)


def plan_workbook(data: bytes, kind: str, reading: Reading) -> ReadPlan:
    """The plan for one sheet of an Excel or OpenDocument workbook."""
    sheet = read_sheet(data, reading.sheet)
    if not sheet.rows:
        fixes = [Fix("Guess the sheet", {"reading.sheet": None})] if reading.sheet else []
        raise InputError(f'The sheet "{sheet.name}" is empty. Choose another.', *fixes)
    head = sheet.rows[: SAMPLE_ROWS + (reading.skip_rows or 0)]
    layout = guess_header([list(map(typed.cell_text, row)) for row in head], reading)
    reading = with_options(
        reading, sheet=sheet.name, header=layout.header is not None, skip_rows=layout.skip_rows
    )
    parser = partial(typed.parse_sheet, header=layout.header or [], start=layout.start)
    return ReadPlan(parser, sheet.rows, kind, reading, sheet.names, sheet.problems)
