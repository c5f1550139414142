"""The files inside a folder, a zip or a gzip. Nothing is ever unpacked to disk."""

import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.decoding import as_utf8

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06")

_STEP_BYTES = 16 << 20
_UTF8_FLAG = 0x800
_HIDDEN = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")


class Member(NamedTuple):
    """A file in a folder or zip, which is read only when asked for."""

    name: str  # with its folders, and only ever shown
    size: int
    read: Callable[[], bytes]
    packed_size: int


def read_file(path: Path) -> bytes:
    try:
        limits.check_file(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f'"{path.name}" cannot be opened: {error.strerror}.') from None
    limits.check_file(len(data))
    return data


def folder_members(folder: Path) -> list[Member]:
    paths = islice(filter(Path.is_file, folder.rglob("*")), limits.MAX_FILES + 1)
    sizes = {path: path.stat().st_size for path in paths}
    return _checked(
        Member(path.relative_to(folder).as_posix(), size, partial(read_file, path), size)
        for path, size in sizes.items()
    )


def zip_members(data: bytes) -> list[Member]:
    with _reporting_damage("zip or workbook"):
        archive = zipfile.ZipFile(io.BytesIO(data))

    def unzip(entry: zipfile.ZipInfo) -> bytes:
        with limits.stored_in(entry.compress_size), _reporting_damage("zip"):
            limits.check_unpacked(entry.file_size)
            with archive.open(entry) as file:
                content = file.read(entry.file_size + 1)
            limits.check_content_growth(content)
        return content

    entries = archive.infolist()
    return _checked(
        Member(name, entry.file_size, partial(unzip, entry), entry.compress_size)
        for name, entry in zip(_entry_names(entries), entries, strict=True)
        if not name.endswith("/")
    )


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
    """Detectors do not know DOS's Western code page, whose accents stand among ASCII letters."""
    if names.decode(errors="ignore").encode() == names:
        return "utf-8"
    return (
        as_utf8(names, None)[1]
        if re.search(rb"[\x80-\xff]{3}|([\x80-\xff].){3}", names)
        else "cp850"
    )


def gunzip(data: bytes) -> bytes:
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    with _reporting_damage("gzip file"), gzip.open(packed) as file:
        while block := file.read(_STEP_BYTES):
            report("Unpacking", packed.tell() / len(data))
            unpacked.write(block)
            limits.check_unpacked(unpacked.tell())
    limits.check_content_growth(content := unpacked.getvalue())
    return content


def _checked(found: Iterable[Member]) -> list[Member]:
    """The members that are not hidden, by name, if they are within the limits."""
    members = [each._replace(name=_composed(each.name)) for each in found]
    limits.check(len(members), limits.MAX_FILES, "There are more than {} files")
    members = [member for member in members if not is_hidden(member.name)]
    limits.check_listed(sum(member.size for member in members))
    return sorted(members, key=lambda member: member.name)


def _composed(name: str) -> str:
    """A name with each accent on its letter, which macOS stores apart."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def is_hidden(name: str) -> bool:
    """Whether a path is one that an operating system or Office leaves among a user's files."""
    return any(part.startswith(_HIDDEN) for part in name.split("/") if part not in (".", ".."))


@contextmanager
def _reporting_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError):
        message = f"The {kind} is damaged, cut short or has a password. Save it again."
        raise InputError(message) from None
