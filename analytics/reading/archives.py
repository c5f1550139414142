"""The files inside a folder, a zip or a gzip. Nothing is ever unpacked to disk."""

import gzip
import io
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

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06")

_STEP_BYTES = 16 << 20
_HIDDEN = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")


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
    paths = islice(filter(Path.is_file, folder.rglob("*")), limits.MAX_FILES + 1)
    return _checked(
        Member(path.relative_to(folder).as_posix(), path.stat().st_size, partial(read_file, path))
        for path in paths
    )


def zip_members(data: bytes) -> list[Member]:
    with _reporting_damage("zip or workbook"):
        archive = zipfile.ZipFile(io.BytesIO(data))

    def unzip(entry: zipfile.ZipInfo) -> bytes:
        with _reporting_damage("zip"), archive.open(entry) as file:
            return file.read(entry.file_size + 1)

    entries = (entry for entry in archive.infolist() if not entry.is_dir())
    return _checked(Member(each.filename, each.file_size, partial(unzip, each)) for each in entries)


def gunzip(data: bytes) -> bytes:
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    with _reporting_damage("gzip file"), gzip.open(packed) as file:
        while block := file.read(_STEP_BYTES):
            report("Unpacking", packed.tell() / len(data))
            unpacked.write(block)
            limits.check_unpacked(unpacked.tell())
    return unpacked.getvalue()


def _checked(found: Iterable[Member]) -> list[Member]:
    """The members that are not hidden, by name, if they are within the limits."""
    members = list(found)
    limits.check(len(members), limits.MAX_FILES, "There are more than {} files")
    members = [member for member in members if not is_hidden(member.name)]
    limits.check_unpacked(sum(member.size for member in members))
    return sorted(members, key=lambda member: member.name)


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
