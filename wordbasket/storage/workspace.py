"""Everything that one server holds: stored projects, cached results and running jobs."""

import shutil
import threading
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, BinaryIO

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.archives import is_hidden
from wordbasket.analytics.reading.limits import MAX_FILE_BYTES
from wordbasket.analytics.reading.locations import list_files, locate, location_name
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.execution.cache import Cache
from wordbasket.execution.choice import with_executor
from wordbasket.execution.jobs import Jobs
from wordbasket.execution.options import ClusterOptions
from wordbasket.storage.edits import Adopt, Edit
from wordbasket.storage.project import Project
from wordbasket.storage.projects import Projects
from wordbasket.storage.readable import refusal
from wordbasket.study import Study

TOO_LARGE = (
    f"An upload can have {MAX_FILE_BYTES / 1e9:g} GB, and this is more. "
    "Open it from a terminal, with: wordbasket serve FILE"
)


@dataclass(frozen=True)
class Workspace:
    projects: Projects
    cache: Cache = field(default_factory=Cache)
    jobs: Jobs = field(default_factory=Jobs)
    cluster: ClusterOptions = ClusterOptions()  # for the projects whose data was not copied
    _linked: dict[str, Source] = field(default_factory=dict)  # their sources, by location
    _linking: threading.Lock = field(default_factory=threading.Lock)

    def study(self, identifier: str, project: Project) -> Study:
        source = (
            self._linked_source(project.location)
            if project.location
            else self.projects.source(identifier, project)
        )
        return Study(source, project.settings, self.cache, identifier, mines_ahead=True)

    def _linked_source(self, location: str) -> Source:
        """Its workers are started once, and last as long as the server."""
        with self._linking:
            if location not in self._linked:
                source = Source(found := locate(location), location_name(found))
                self._linked[location] = with_executor(source, self.cluster)
            return self._linked[location]

    def edit(self, identifier: str, edits: Sequence[Edit | Adopt]) -> Project:
        """Save all of the edits or, if one is refused, none."""

        def change(project: Project) -> Project:
            for edit in edits:
                project = edit.apply(project, self.study(identifier, project))
            return project

        return self.projects.update(identifier, change)

    def delete(self, identifier: str) -> None:
        self.projects.delete(identifier)
        self.cache.forget(lambda key: key[0] == identifier)

    def add_stream(self, name: str, stream: IO[bytes], settings: Settings | None = None) -> str:
        return self._add(name, copying(stream), settings)

    def add_files(
        self, name: str, files: Iterable[tuple[str, bytes]], settings: Settings | None = None
    ) -> str:
        """Several files become one zip, which is never unpacked to disk."""
        return self._add(name, _zipping(files), settings)

    def add_location(self, location: Path | str, settings: Settings | None = None) -> str:
        """A project of the files there. They are copied, unless they are large or for a cluster."""
        name = location_name(location)
        if isinstance(location, Path) and location.exists() and not self.cluster.is_given:
            files = list_files(location, name)
            if files.text_size <= MAX_FILE_BYTES:
                return self.add_path(location.resolve(), settings)
        self._linked_source(str(location))  # so that a cluster's fault shows now
        return self.projects.create(name, str(location), settings)

    def add_path(self, path: Path, settings: Settings | None = None) -> str:
        """Store a copy of a file or folder as a project, and give its identifier."""
        if path.is_dir():
            if not (members := list_files(path, path.name).members):
                raise InputError(f'The folder "{path.name}" is empty.')
            files = ((member.name, member.read()) for member in members)
            return self.add_files(path.name, files, settings)
        with path.open("rb") as stream:
            return self.add_stream(path.name, stream, settings)

    def _add(
        self, name: str, write: Callable[[BinaryIO], object], settings: Settings | None
    ) -> str:
        """Store a project and read it into the cache. One that no options can read is not kept."""
        identifier = self.projects.create(name, write, settings)
        if error := refusal(self.study(identifier, self.projects.load(identifier))):
            self.delete(identifier)
            raise error
        return identifier


def copying(stream: IO[bytes]) -> Callable[[BinaryIO], None]:
    """A function that copies the stream into a file, for `Projects.create` and `hold`."""
    return lambda file: shutil.copyfileobj(stream, file, 1 << 20)


def _zipping(files: Iterable[tuple[str, bytes]]) -> Callable[[BinaryIO], None]:
    def write(file: BinaryIO) -> None:
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in files:
                if not is_hidden(name):
                    archive.writestr(name, data)

    return write
