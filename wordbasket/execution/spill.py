"""Hold a shard's value on disk, and map it back without reading more of it than is used.

The files have no name, so nobody else can open them and they go with the process, however it ends.
"""

import mmap
import os
import pickle
import tempfile
import threading
import weakref
from contextlib import suppress
from typing import Any, Self

from wordbasket.analytics.errors import ExecutorError

_FILE_BYTES = 1 << 30  # values share a file, which goes with the last of them
_ALIGNMENT = 64
_LARGE_TEMPORARY_FILES = "/var/tmp"  # /tmp is often in memory

_lock = threading.Lock()
_open_files: "weakref.WeakValueDictionary[str, _File]" = weakref.WeakValueDictionary()


def default_spill_folder() -> str:
    """Where TMPDIR says, or else the system's place for large temporary files."""
    is_usable = "TMPDIR" not in os.environ and os.access(_LARGE_TEMPORARY_FILES, os.W_OK)
    return _LARGE_TEMPORARY_FILES if is_usable else tempfile.gettempdir()


class _File:
    def __init__(self, folder: str) -> None:
        self.file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self.size = 0
        weakref.finalize(self, _close, self.file)

    def append(self, buffers: list[memoryview]) -> list[slice]:
        """Write the buffers from the start of a page, and say where each is."""
        spans, alignment = [], mmap.ALLOCATIONGRANULARITY
        for buffer in buffers:
            start, alignment = -(-self.size // alignment) * alignment, _ALIGNMENT
            self.file.seek(start)
            self.file.write(buffer)
            spans.append(slice(start, start + len(buffer)))
            self.size = max(self.size, spans[-1].stop if len(buffer) else 0)
        self.file.flush()
        return spans


class Spilled:
    """A value that is in memory only until it is first `written_to` a folder."""

    def __init__(self, value: Any) -> None:
        self._value = value
        self._file: _File | None = None
        self._spans: list[slice] = []

    def __reduce__(self) -> tuple[Any, ...]:
        """Another worker gets the value, and writes it to a disk of its own."""
        return Spilled, (self.load(),)

    def written_to(self, folder: str) -> Self:
        if self._file is None:
            with _lock:
                self._write(folder)
        return self

    def load(self) -> Any:
        """The value. Its arrays are views of the file, which is unmapped with the last of them."""
        value = self._value
        if self._file is None:
            return value
        first, size = self._spans[0].start, self._size
        mapped = mmap.mmap(self._file.file.fileno(), size, access=mmap.ACCESS_COPY, offset=first)
        header, *buffers = (
            memoryview(mapped)[span.start - first : span.stop - first] for span in self._spans
        )
        return pickle.loads(header, buffers=buffers)

    def _write(self, folder: str) -> None:
        if self._file is not None:
            return
        buffers: list[pickle.PickleBuffer] = []
        header = pickle.dumps(self._value, protocol=5, buffer_callback=buffers.append)
        try:
            file = _open_files.get(folder)
            if file is None or file.size >= _FILE_BYTES:
                file = _open_files[folder] = _File(folder)
            self._spans = file.append([memoryview(header), *(each.raw() for each in buffers)])
        except OSError as error:
            _open_files.pop(folder, None)
            raise ExecutorError(
                f'The working files cannot be written in "{folder}": {error.strerror}. They take '
                "about four times the size of the text. Free some space there, or set TMPDIR to a "
                "folder on a larger disk."
            ) from None
        self._size = file.size - self._spans[0].start
        self._file, self._value = file, None


def _close(file: Any) -> None:
    with suppress(OSError):  # a full disk refuses what is left in the buffer
        file.close()
