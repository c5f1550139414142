"""Shorten the empty stretches of a workbook's sheets, which take as much memory as full ones.

This moves a stray, distant cell close to the table. Every cell is kept, and in its order.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from functools import reduce

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits

GAP_ROWS = 10_000

_GAP_COLUMNS = 20
_COLUMNS = 16_384
_EXCEL_CELL = re.compile(rb'(<(?:\w+:)?c (?:[^<>]*? )?r=")([A-Z]{1,3})(\d{1,7})"')
_EXCEL_EMPTY = re.compile(rb"<(?:\w+:)?(?:c|dimension) [^<>]*/>")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table-(row|cell)(?=[\s/>])[^<>]*>")
_ODS_COLUMNS = re.compile(rb'(?<=table:number-columns-repeated=")\d{1,9}(?=")')
_ODS_EMPTY_ROWS = re.compile(
    rb'(?<=table:number-rows-repeated=")\d{5,9}'
    rb'(?="[^<>]*(?:/>|>(?>(?:\s*<(?![^<>]*office:value)[^<>]*/>)*)\s*</table:table-row>))'
)


def without_gaps(data: bytes) -> bytes | None:
    """An .xlsx or .ods file with shorter gaps. None for another format, or if that is too large."""
    packed = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
            limits.check_unpacked(sum(entry.file_size for entry in old.infolist()))
            if not {"content.xml", "xl/workbook.xml"} & set(old.namelist()):
                return None
            for name in dict.fromkeys(old.namelist()):
                report("Reading the file")
                new.writestr(name, _part_without_gaps(name, old.read(name)))
    except (limits.MemoryLimitError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        return None
    return packed.getvalue()


def _part_without_gaps(name: str, xml: bytes) -> bytes:
    if name != "content.xml" and not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
        return xml
    limits.check_memory(xml.count(b"<") * limits.ITEM_BYTES)
    if name == "content.xml":
        return b"".join(map(_ods_sheet, re.split(rb"(?=<table:table[\s>])", xml)))
    return _excel_sheet(xml)


def _excel_sheet(xml: bytes) -> bytes:
    xml = _EXCEL_EMPTY.sub(b"", xml)
    rows, names = set(), set()
    for cell in _EXCEL_CELL.finditer(xml):
        names.add(cell[2])
        rows.add(int(cell[3]))
    numbers = {name: reduce(lambda n, code: n * 26 + code - 64, name, 0) - 1 for name in names}
    columns = _new_places(numbers.values(), _GAP_COLUMNS)
    renamed = {name: xl_col_to_name(columns[number]).encode() for name, number in numbers.items()}
    places = _new_places(rows, GAP_ROWS)
    return _EXCEL_CELL.sub(
        lambda cell: b'%s%s%d"' % (cell[1], renamed[cell[2]], places[int(cell[3])]), xml
    )


def _ods_sheet(xml: bytes) -> bytes:
    xml = _ODS_EMPTY_ROWS.sub(b"%d" % GAP_ROWS, xml)
    spans, end = [], 0
    for tag in _ODS_TAG.finditer(xml):
        repeats = _ODS_COLUMNS.search(tag[0])
        start = end if tag[1] == b"cell" else 0
        end = min(start + (int(repeats[0]) if repeats else tag[1] == b"cell"), _COLUMNS)
        is_empty = tag[1] == b"row" or (tag[0].endswith(b"/>") and b"office:value" not in tag[0])
        spans.append((start, end, is_empty))
    used = np.zeros(_COLUMNS + 1, bool)
    for start, end, is_empty in set(spans):
        used[start:end] |= not is_empty
    places = _new_places([*np.flatnonzero(used).tolist(), _COLUMNS], _GAP_COLUMNS)
    remaining = iter(spans)

    def shortened(tag: re.Match[bytes]) -> bytes:
        start, end, is_empty = next(remaining)
        if tag[1] == b"row" or not is_empty:
            return tag[0]
        count = places[end] - places[start]
        return _ODS_COLUMNS.sub(b"%d" % count, tag[0]) if count else b""

    return _ODS_TAG.sub(shortened, xml)


def _new_places(used: Iterable[int], gap: int) -> list[int]:
    """Where each row or column goes, up to the last used, when no gap is longer than `gap`."""
    numbers = np.fromiter(used, np.int64)
    latest = np.zeros(numbers.max(initial=0) + 1, np.int64)
    latest[numbers] = numbers
    is_kept = np.arange(len(latest)) - np.maximum.accumulate(latest) <= gap
    return list((np.cumsum(is_kept) - is_kept).tolist())
