"""Open office files, or say why they cannot be read."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.decoding import NotTextError


def office_kind(members: list[Member]) -> str | None:
    """Which kind of office file a zip is, if it is one: Word, Excel or ODS."""
    parts = {member.name: member for member in members}
    folders = {name.partition("/")[0] for name in parts}
    if "[Content_Types].xml" in parts and folders & {"word", "xl"}:
        return "Excel" if "xl" in folders else "Word"
    is_open_document = {"mimetype", "content.xml"} <= parts.keys()
    if is_open_document and b"spreadsheet" in parts["mimetype"].read():
        return "ODS"
    if is_open_document or "[Content_Types].xml" in parts:
        raise NotTextError("This is a PowerPoint or OpenDocument file. Save it as Word or PDF.")
    return None


@contextmanager
def open_workbook(data: bytes) -> Iterator[CalamineWorkbook]:
    """The workbook. Sheets load on demand, so a fault in one is also explained."""
    try:
        yield CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        if "WordDocument".encode("utf-16-le") in data:
            raise InputError("This is an old Word file. Save it as .docx.") from None
        raise InputError(
            "The workbook cannot be opened: it is damaged, has a password, has a stray cell far "
            "from the rest, or is another kind of Office file. Save its table as CSV."
        ) from None
