"""Projects on disk: a folder each, with the original bytes and one versioned JSON file."""

import os
import re
import secrets
import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.storage import settings_file
from wordbasket.storage.project import Project

_ID = re.compile(r"[0-9a-f]{32}")
_DAY = 24 * 3600


class Projects:
    def __init__(self, data_dir: Path | None = None) -> None:
        chosen = data_dir or os.environ.get("WORDBASKET_DATA_DIR")
        self.folder = Path(chosen or user_data_path("wordbasket", appauthor=False)) / "projects"
        self._locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)

    def create(
        self, file_name: str, write: Callable[[BinaryIO], object], settings: Settings | None = None
    ) -> str:
        """Store what `write` writes. The project appears whole or not at all."""
        identifier = secrets.token_hex(16)
        draft = self.folder / f"{identifier}.draft"
        now, settings = datetime.now(UTC), settings or Settings()
        project = Project(name=file_name, file_name=file_name, created=now, settings=settings)
        with _saving():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.mkdir(mode=0o700)
            try:
                _write_atomically(draft / "original", write)
                _save(draft, project)
                draft.rename(self.folder / identifier)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        _sync_folder(self.folder)
        return identifier

    def load(self, identifier: str) -> Project:
        stored = self._folder_of(identifier) / "project.json"
        return settings_file.decode_versioned(stored.read_bytes(), Project, "project")

    def source(self, identifier: str, project: Project) -> Source:
        return Source(self._folder_of(identifier) / "original", project.file_name)

    def update(self, identifier: str, change: Callable[[Project], Project]) -> Project:
        """Apply `change` to the stored state, so that two tabs never undo each other's edits."""
        with self._locks[self._folder_of(identifier)]:
            old = self.load(identifier)
            new = change(old)
            if new != old:
                with _saving():
                    _save(self._folder_of(identifier), new)
        return new

    def hold(self, identifier: str, write: Callable[[BinaryIO], object]) -> int:
        """Keep an upload in a project's folder, and give the number to pass to `taken`."""
        number = secrets.randbits(48)
        with _saving():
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
        with self._locks[self._folder_of(identifier)]:
            deleted = self._folder_of(identifier).rename(self.folder / f"{identifier}.deleted")
        shutil.rmtree(deleted)

    def identifiers(self) -> list[str]:
        """Newest first. For the machine's owner: no route may expose this."""
        folders = [folder for folder in self.folder.glob("*") if _ID.fullmatch(folder.name)]
        return [folder.name for folder in sorted(folders, key=lambda each: -each.stat().st_mtime)]

    def sweep(self) -> None:
        """Remove what a killed server left half made or half deleted."""
        cutoff = time.time() - _DAY  # a younger draft may be another server's
        stale = [draft for draft in self.folder.glob("*.draft") if draft.stat().st_mtime < cutoff]
        for leftover in (*stale, *self.folder.glob("*.deleted")):
            shutil.rmtree(leftover, ignore_errors=True)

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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _saving() -> Iterator[None]:
    """Report a full or locked disk as something that the user can mend."""
    try:
        yield
    except OSError as error:
        reason = f"This could not be saved: {error.strerror}."
        raise InputError(f"{reason} What was saved before is unchanged.") from None
