"""The files of a folder or a zip. Nothing is ever unpacked to disk."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO, NamedTuple

from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.compression import reporting_damage
from wordbasket.analytics.reading.decoding import NotTextError, as_utf8

ZIP_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06")
NESTED_ZIP = "This is a zip inside a zip or folder. Use it on its own."

_UTF8_FLAG = 0x800
_HIDDEN = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")


class Member(NamedTuple):
    """A file in a folder or zip, which is read only when asked for."""

    name: str  # with its folders, and only ever shown
    size: int
    read: Callable[[], bytes]
    packed_size: int
    open: Callable[[], IO[bytes]] | None = None  # for a file of its own, which workers can read


def zip_members(data: bytes) -> list[Member]:
    with reporting_damage("zip or workbook"):
        archive = zipfile.ZipFile(io.BytesIO(data))

    def unzip(entry: zipfile.ZipInfo) -> bytes:
        with limits.memory_limit_for(entry.compress_size), reporting_damage("zip"):
            limits.check_unpacked(entry.file_size)
            with archive.open(entry) as file:
                content = file.read(entry.file_size + 1)
            limits.check_parsing_memory(content)
        return content

    entries = archive.infolist()
    members = visible_members(
        Member(name, entry.file_size, partial(unzip, entry), entry.compress_size)
        for name, entry in zip(_entry_names(entries), entries, strict=True)
        if not name.endswith("/")
    )
    limits.check_total_size(sum(member.size for member in members))
    return members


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


def _entry_names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """The names as typed. macOS writes UTF-8 and Windows its code page, and neither says so."""
    raw = {
        entry: entry.orig_filename.encode("cp437")
        for entry in entries
        if not entry.flag_bits & _UTF8_FLAG and not entry.orig_filename.isascii()
    }
    encoding = _name_encoding(b"\n".join(raw.values()))
    names = (
        raw[each].decode(encoding, "replace") if each in raw else each.filename for each in entries
    )
    return [name.replace("\\", "/") for name in names]


def _name_encoding(names: bytes) -> str:
    """UTF-8, a detected encoding, or cp850, which the detector lacks, for lone accents."""
    if names.decode(errors="ignore").encode() == names:
        return "utf-8"
    return (
        as_utf8(names, None)[1]
        if re.search(rb"[\x80-\xff]{3}|([\x80-\xff].){3}", names)
        else "cp850"
    )


def visible_members(found: Iterable[Member]) -> list[Member]:
    """The members that are not hidden, by name, if they are not too many."""
    members = [each._replace(name=_composed(each.name)) for each in found]
    limits.check(len(members), limits.MAX_FILES, "There are more than {} files")
    members = [member for member in members if not is_hidden(member.name)]
    return sorted(members, key=lambda member: member.name)


def _composed(name: str) -> str:
    """A name with each accent on its letter, which macOS stores apart."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def is_hidden(name: str) -> bool:
    """Whether a path is one that an operating system or Office leaves among a user's files."""
    return any(part.startswith(_HIDDEN) for part in name.split("/") if part not in (".", ".."))
