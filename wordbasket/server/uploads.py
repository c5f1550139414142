"""Receive an upload of many files. Flask would hold each open, or whole in memory."""

import io
import tempfile
from functools import cached_property
from typing import IO, Any

from flask import Request


class UploadRequest(Request):
    """A request whose files lie one after another in a single private temporary file."""

    @cached_property
    def _received(self) -> IO[bytes]:
        return tempfile.TemporaryFile()

    def _get_file_stream(self, *_details: Any, **_named: Any) -> Any:
        return _Part(self._received)

    def close(self) -> None:
        super().close()
        if "_received" in vars(self):
            self._received.close()


class _Part(io.RawIOBase):
    """One stretch of a shared file. It is written whole before the next one is made."""

    def __init__(self, shared: IO[bytes]) -> None:
        self._shared, self._start = shared, shared.seek(0, io.SEEK_END)
        self._size = self._position = 0

    def write(self, data: Any) -> int:
        written = self._shared.write(data)
        self._size += written
        return written

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def read(self, size: int = -1) -> bytes:
        left = max(self._size - self._position, 0)
        self._shared.seek(self._start + self._position)
        data = self._shared.read(left if size < 0 else min(size, left))
        self._position += len(data)
        return data
