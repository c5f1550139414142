"""The files at a location: a file, a folder, a pattern such as `2024/*.csv`, or an fsspec URL."""

import glob
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import compression, limits
from wordbasket.analytics.reading.archives import Member, visible_members

_URL = re.compile(r"(\w{2,}::)*[A-Za-z][\w+.-]+://")
_WILDCARD = re.compile(r"[*?[]")
_PACKED = (*compression.ENDINGS, ".parquet")
_PACKING = 4  # about how many times larger a text is when unpacked


class Listing(NamedTuple):
    members: list[Member]
    is_one_file: bool  # that was named itself, rather than found in a folder or by a pattern

    @property
    def size(self) -> int:
        return sum(member.size for member in self.members)

    @property
    def text_size(self) -> int:
        return sum(map(text_size, self.members))


def text_size(member: Member) -> int:
    """About how many bytes of text a file holds."""
    return member.size * (_PACKING if member.name.lower().endswith(_PACKED) else 1)


def locate(given: str | os.PathLike[str]) -> Path | str:
    """A full path, which may be a pattern; or else a URL."""
    if isinstance(given, str) and _URL.match(given):
        return given
    path = Path(given).expanduser().absolute()
    if not path.exists() and not any(matching_files(path)):
        what = "file that matches" if _WILDCARD.search(str(given)) else "file or folder"
        raise InputError(f'There is no {what} "{given}".')
    return path


def location_name(location: Path | str) -> str:
    """What to call a location. A URL loses any password or signature that it has."""
    if isinstance(location, Path):
        return location.name
    return location.partition("?")[0].rstrip("/").rpartition("/")[2].rpartition("@")[2]


def matching_files(pattern: Path) -> Iterable[Path]:
    """The files that a path with wildcards stands for. `**` is any depth of folders."""
    if pattern.exists() or not _WILDCARD.search(str(pattern)):
        return ()
    return filter(Path.is_file, map(Path, glob.iglob(str(pattern), recursive=True)))  # noqa: PTH207


def list_files(location: Path | str, name: str) -> Listing:
    """The files there, with `name` for one that was named itself."""
    if isinstance(location, str):
        return _list_url(location, name)
    paths: Iterable[Path]
    if location.is_dir():
        paths, top = filter(Path.is_file, location.rglob("*")), location
    elif any(matching_files(location)):
        paths, top = matching_files(location), Path(_before_wildcards(location.as_posix()))
    else:
        return Listing([_local_member(location, name)], is_one_file=True)
    members = (
        _local_member(path, path.relative_to(top).as_posix())
        for path in islice(paths, limits.MAX_FILES + 1)
    )
    return Listing(visible_members(members), is_one_file=False)


def _before_wildcards(pattern: str) -> str:
    """The folder in which a pattern starts."""
    return _WILDCARD.split(pattern)[0].rpartition("/")[0] or "/"


def _local_member(path: Path, name: str) -> Member:
    try:
        size, is_file = path.stat().st_size, path.is_file()
    except OSError as error:
        raise _unopened(name, error) from None
    opener: Callable[[], Any] = partial(path.open, "rb")
    # A pipe can be read only once, and only here.
    return Member(name, size, partial(_read, opener, name, size), size, opener if is_file else None)


def _list_url(url: str, name: str) -> Listing:
    import fsspec

    try:
        system, path = fsspec.core.url_to_fs(url)
        is_web = url.startswith("http")  # where ? starts a query, and any page is a folder
        is_pattern = "*" in path if is_web else bool(_WILDCARD.search(path))
        if not is_pattern and (is_web or not system.isdir(path)):
            member = _remote_member(system, path, name, system.size(path))
            return Listing([member], is_one_file=True)
        found = system.glob(path, detail=True) if is_pattern else system.find(path, detail=True)
    except (ImportError, OSError, ValueError) as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else error
        raise InputError(f'"{name}" cannot be opened: {str(cause).rstrip(".")}.') from None
    top = PurePosixPath(_before_wildcards(path) if is_pattern else path)
    members = (
        _remote_member(system, each, PurePosixPath(each).relative_to(top).as_posix(), info["size"])
        for each, info in found.items()
        if info["type"] == "file"
    )
    return Listing(visible_members(members), is_one_file=False)


def _remote_member(system: Any, path: str, name: str, size: int | None) -> Member:
    opener = partial(system.open, path, "rb")
    read = partial(_read, opener, name, size or 0)
    return Member(name, size or 0, read, size or 0, opener if size else None)


def _read(opener: Callable[[], IO[bytes]], name: str, size: int) -> bytes:
    limits.check_file(size)
    try:
        with opener() as file:
            data = file.read() if size else file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _unopened(name, error) from None
    limits.check_file(len(data))
    return data


def _unopened(name: str, error: OSError) -> InputError:
    return InputError(f'"{name}" cannot be opened: {error.strerror or error}.')
