"""Projects on disk: a folder each, with the original bytes and one versioned JSON file."""

import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.storage import settings_file
from wordbasket.storage.project import Project

_ID = re.compile(r"[0-9a-f]{32}")
_DAY = 24 * 3600
_LOCK_SECONDS = 20
_IN_USE_SECONDS = 3  # that a rename waits for others to close a file
_NOT_SAVED = "This could not be saved: {}. What was saved before is unchanged."
_NOT_DELETED = "This project could not be deleted: {}. Check that its folder is writable."
_NOT_OPENED = (
    "This project cannot be opened, because its project.json cannot be read: {}. "
    "Restore that from a backup, or add the data again."
)


class Projects:
    """The projects in one data folder, which several servers may share."""

    def __init__(self, data_dir: Path | None = None) -> None:
        chosen = data_dir or os.environ.get("WORDBASKET_DATA_DIR")
        self.folder = Path(chosen or user_data_path("wordbasket", appauthor=False)) / "projects"
        self._thread_lock = threading.Lock()  # spares this process's threads the polling
        self._file_lock = FileLock(self.folder / ".lock", _LOCK_SECONDS, poll_interval=0.002)

    def create(
        self,
        file_name: str,
        data: Callable[[BinaryIO], object] | str,
        settings: Settings | None = None,
    ) -> str:
        """Store what `data` writes, or only its location. It appears whole or not at all."""
        identifier = secrets.token_hex(16)
        draft = self.folder / f"{identifier}.draft"
        now, settings = datetime.now(UTC), settings or Settings()
        location = data if isinstance(data, str) else msgspec.UNSET
        project = Project(
            name=file_name, file_name=file_name, location=location, created=now, settings=settings
        )
        with _reported(_NOT_SAVED):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.mkdir(mode=0o700)
            try:
                if callable(data):
                    _write_atomically(draft / "original", data)
                _save(draft, project)
                _when_not_in_use(lambda: draft.rename(self.folder / identifier))
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        _sync_folder(self.folder)
        return identifier

    def load(self, identifier: str) -> Project:
        return settings_file.decode_versioned(self._read(identifier), Project, "project")

    def source(self, identifier: str, project: Project) -> Source:
        return Source(self._folder_of(identifier) / "original", project.file_name)

    def update(self, identifier: str, change: Callable[[Project], Project]) -> Project:
        """Apply `change` to the stored state, so that no tab or server undoes another's edit.

        `change` may be slow, so it runs outside the lock, and again if another edit came first.
        """
        while True:
            stored = self._read(identifier)
            old = settings_file.decode_versioned(stored, Project, "project")
            new = change(old)
            if new == old:
                return new
            with _reported(_NOT_SAVED), self._locked():
                folder = self._folder_of(identifier)
                if (folder / "project.json").read_bytes() == stored:
                    _save(folder, new)
                    return new

    def hold(self, identifier: str, write: Callable[[BinaryIO], object]) -> int:
        """Keep an upload in a project's folder, and give the number to pass to `taken`."""
        number = secrets.randbits(48)
        with _reported(_NOT_SAVED):
            _write_atomically(self._folder_of(identifier) / f"{number}.held", write)
        return number

    @contextmanager
    def taken(self, identifier: str, number: int) -> Iterator[Path]:
        """The path of an upload that `hold` kept, which is deleted afterwards."""
        path = self._folder_of(identifier) / f"{number:d}.held"
        try:
            yield path
        finally:
            path.unlink(missing_ok=True)

    def delete(self, identifier: str) -> None:
        """Remove the project's folder. If its files cannot be removed, it keeps its place."""
        folder = self._folder_of(identifier)
        deleted = folder.with_suffix(".deleted")
        with _reported(_NOT_DELETED), self._locked():
            _when_not_in_use(lambda: self._folder_of(identifier).rename(deleted))
            try:
                shutil.rmtree(deleted)
            except OSError:
                deleted.rename(folder)
                raise

    def identifiers(self) -> list[str]:
        """Newest first. For the machine's owner: no route may expose this."""
        folders = [folder for folder in self.folder.glob("*") if _ID.fullmatch(folder.name)]
        return [folder.name for folder in sorted(folders, key=lambda each: -each.stat().st_mtime)]

    def sweep(self) -> None:
        """Remove what a killed server left half made, half deleted or unused."""
        cutoff = time.time() - _DAY  # a younger draft may be another server's
        for draft in self.folder.glob("*.draft"):
            with suppress(OSError):
                if draft.stat().st_mtime < cutoff:
                    shutil.rmtree(draft)
        for left in (*self.folder.glob("*/*.held"), *self.folder.glob("*/*.part")):
            with suppress(OSError):
                if left.stat().st_mtime < cutoff:
                    left.unlink()
        for deleted in self.folder.glob("*.deleted"):
            with suppress(OSError, InputError), self._locked():
                shutil.rmtree(deleted)

    def _read(self, identifier: str) -> bytes:
        """Under the lock, because Windows cannot replace a file that is open."""
        folder = self._folder_of(identifier)
        with _reported(_NOT_OPENED), self._locked(is_reading=True):
            return (folder / "project.json").read_bytes()

    @contextmanager
    def _locked(self, *, is_reading: bool = False) -> Iterator[None]:
        """Keep other threads and servers out. A folder that cannot be written may still be read."""
        with self._thread_lock, ExitStack() as held:
            try:
                held.enter_context(self._file_lock)
            except Timeout:
                busy = "Another Wordbasket server keeps the projects locked. Resume it or stop it."
                raise InputError(busy) from None
            except OSError:
                if not is_reading:
                    raise
            yield

    def _folder_of(self, identifier: str) -> Path:
        if not (_ID.fullmatch(identifier) and (self.folder / identifier).is_dir()):
            raise InputError("This project is not here. It may have been deleted.")
        return self.folder / identifier


def _save(folder: Path, project: Project) -> None:
    data = settings_file.encode_versioned(project)
    _write_atomically(folder / "project.json", lambda file: file.write(data))


def _write_atomically(path: Path, write: Callable[[BinaryIO], object]) -> None:
    draft = path.with_suffix(f".{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        _when_not_in_use(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _when_not_in_use(rename: Callable[[], object]) -> None:
    """Windows refuses to rename what is open, as when a job or a virus scanner is reading it."""
    deadline = time.monotonic() + _IN_USE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            rename()
            return
        time.sleep(0.02)
    rename()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _reported(message: str) -> Iterator[None]:
    """Report a fault of the disk as an InputError. `message` has {} where the cause goes."""
    try:
        yield
    except OSError as error:
        raise InputError(message.format(error.strerror or error)) from None
