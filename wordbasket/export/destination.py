"""Where a result is written: the format that a name asks for, and writing that loses nothing."""

import io
import os
import re
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.archives import is_hidden
from wordbasket.analytics.reading.locations import matching_files
from wordbasket.commands import FORMATS, Returns

_SYNONYMS = {"tab": "tsv", "pq": "parquet", "htm": "html"}
# Endings that promise a format. Any other, such as .txt or .out, suits whatever is written.
_FORMAT_ENDING = re.compile(
    "|".join(FORMATS)
    + "|html|xls[bm]?|od[st]|numbers|jsonl|ndjson|xml|ya?ml|md|tex|rtf|pdf|docx?|pptx?"
    "|gz|tgz|bz2|xz|zst|lz4|zip|7z|tar|png|jpe?g|svg|graphml|gexf"
    "|feather|arrow|orc|avro|h5|hdf5|pkl|pickle|np[yz]|db|sqlite3?|sav|dta|rds|rdata"
)
_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


def output_format(path: Path | None, asked: str | None, returns: Returns = "table") -> str | None:
    """The format that the name's ending or `asked` gives. An ending must be true of its file."""
    ending = path.suffix.lower().removeprefix(".") if path else ""
    named = _SYNONYMS.get(ending, ending)
    if not _FORMAT_ENDING.fullmatch(named):
        return asked
    if returns == "figure" and named not in ("html", "json"):
        raise InputError(
            "A figure is written as .html or .json. The camera button of the page saves a picture."
        )
    if returns == "html" and named != "html":
        raise InputError("A report is HTML. Give it a name that ends in .html.")
    if returns in ("table", "object") and named not in FORMATS:
        endings = ", ".join(f".{each}" for each in FORMATS)
        raise InputError(f"This cannot be written as .{ending}. End its name in one of {endings}.")
    if asked and asked != named:
        raise InputError(
            f"--format {asked} does not fit a name that ends in .{ending}. "
            f"Leave out --format, or end the name in .{asked}."
        )
    return named


def named_files(values: Iterable[object]) -> list[Path]:
    """Those of some options' values that may be paths, in full."""
    paths = (each for each in values if isinstance(each, str | os.PathLike) and each)
    return [Path(each).expanduser().absolute() for each in paths]


def check_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a path that cannot be written, or that is one of the inputs or a file in one."""
    if path.is_dir():
        raise InputError(f'"{path}" is a folder. Give the name of a file to write.')
    if not path.parent.is_dir():
        raise InputError(f'There is no folder "{path.parent}" to write in.')
    if not path.is_file():
        return
    if any(path.samefile(file) for each in inputs for file in _files_of(each)):
        raise InputError(f'"{path}" is an input, and would be lost. Write to another place.')
    if not os.access(path, os.W_OK):
        raise InputError(f'"{path}" is read-only. Write to another place.')


def _files_of(source: Path) -> Iterator[Path]:
    if not source.is_dir():
        return filter(Path.is_file, [source, *matching_files(source)])
    files = filter(Path.is_file, source.rglob("*"))
    return (each for each in files if not is_hidden(each.relative_to(source).as_posix()))


def standard_output() -> AbstractContextManager[IO[bytes]]:
    """Standard output with a buffer of its own. Python's unbuffered one ignores a short write."""
    try:
        return open(sys.stdout.fileno(), "wb", closefd=False)
    except io.UnsupportedOperation:  # the caller has put another stream in its place
        return nullcontext(sys.stdout.buffer)


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """A file whose content takes the place of `path` once it is whole.

    A link is followed. A pipe, a device or an open descriptor is written to as the content comes.
    """
    if _DESCRIPTOR.fullmatch(path.as_posix()) or (path.exists() and not path.is_file()):
        with path.open("ab") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    is_replaceable = os.access(target.parent, os.W_OK) and not os.path.ismount(target)
    try:
        with _replacing(target) if is_replaceable else _overwriting(target) as draft:
            yield draft
    except OSError as error:
        kept = " The earlier file is unchanged." if is_replaceable and target.exists() else ""
        raise InputError(f'"{path}" cannot be written: {error.strerror or error}.{kept}') from None


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """A hidden draft beside the target, which takes its name, its owner and its permissions."""
    draft = target.with_name(f".wordbasket-{secrets.token_hex(8)}.part")
    earlier = target.stat() if target.exists() else None
    draft.touch(0o600 if earlier else 0o666, exist_ok=False)
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if earlier:
            if sys.platform != "win32":
                with suppress(OSError):  # a member may set the group, and only root the owner
                    os.chown(draft, -1, earlier.st_gid)
                    os.chown(draft, earlier.st_uid, -1)
            with suppress(PermissionError):  # some file systems have no permissions
                draft.chmod(stat.S_IMODE(earlier.st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _overwriting(target: Path) -> Iterator[IO[bytes]]:
    """A temporary file that is then copied into the target, whose folder allows no new file."""
    with tempfile.TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        with target.open("wb") as file:
            shutil.copyfileobj(draft, file)
