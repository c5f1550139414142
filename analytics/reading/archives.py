"""The files inside a folder, a zip or a gzip. Nothing is ever unpacked to disk."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06")

_STEP_BYTES = 16 << 20
_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError)


class Member(NamedTuple):
    """A file in a folder or zip, which is read only when asked for."""

    name: str  # with its folders, and only ever shown
    size: int
    read: Callable[[], bytes]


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
    paths = (path for path in folder.rglob("*") if path.is_file())
    return _checked(
        [
            Member(
                path.relative_to(folder).as_posix(), path.stat().st_size, partial(read_file, path)
            )
            for path in islice(paths, limits.MAX_FILES + 1)
        ]
    )


def zip_members(data: bytes) -> list[Member]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise _damaged("zip or workbook") from None
    return _checked(
        [
            Member(entry.filename, entry.file_size, partial(_unzip, archive, entry))
            for entry in archive.infolist()
            if not entry.is_dir()
        ]
    )


def gunzip(data: bytes) -> bytes:
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    try:
        with gzip.open(packed) as file:
            while block := file.read(_STEP_BYTES):
                report("Unpacking", packed.tell() / len(data))
                unpacked.write(block)
                limits.check_unpacked(unpacked.tell())
    except InputError:
        raise
    except _DAMAGE:
        raise _damaged("gzip file") from None
    return unpacked.getvalue()


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise _damaged("zip") from None


def _checked(members: list[Member]) -> list[Member]:
    """The members that are not hidden, by name, if they are within the limits."""
    limits.check_files(len(members))
    members = [member for member in members if not is_hidden(member.name)]
    limits.check_unpacked(sum(member.size for member in members))
    return sorted(members, key=lambda member: member.name)


def is_hidden(name: str) -> bool:
    """Whether a path is one that an operating system or Office leaves among a user's files."""
    parts = [part for part in name.split("/") if part not in (".", "..")]
    return any(
        part.startswith((".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")) for part in parts
    )


def _damaged(kind: str) -> InputError:
    return InputError(f"The {kind} is damaged, cut short or has a password. Save it again.")
