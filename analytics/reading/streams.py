"""Read any span of a file's bytes on a worker, even if it can only be read from its start."""

import io
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from wordbasket.analytics.errors import ExecutorError
from wordbasket.analytics.reading import compression
from wordbasket.analytics.reading.archives import Member

_STEP_BYTES = 1 << 20
_MAX_OPEN = 16


class ByteSource(NamedTuple):
    """A file's bytes once they are unpacked."""

    member: Member
    is_packed: bool
    wide_codec: str | None  # such as UTF-16, whose lines have to be found in UTF-8
    reading_id: str  # so that a stream of an earlier reading is not taken up again

    @property
    def is_sequential(self) -> bool:
        return self.is_packed or self.wide_codec is not None


@dataclass(eq=False)
class _Stream:
    """A file that is being read from its start. `buffer` has its bytes from `position` on."""

    reading_id: str
    chunks: Iterator[bytes]
    position: int = 0
    buffer: bytearray = field(default_factory=bytearray)

    def read(self, start: int, stop: int, next_start: int) -> bytes:
        while self.position + len(self.buffer) < stop and (chunk := next(self.chunks, b"")):
            self.buffer += chunk
            self._forget_before(start)
        self._forget_before(start)
        data = bytes(memoryview(self.buffer)[: stop - start])
        self._forget_before(next_start)
        self.buffer = bytearray(self.buffer)
        return data

    def _forget_before(self, position: int) -> None:
        count = min(max(position - self.position, 0), len(self.buffer))
        del self.buffer[:count]
        self.position += count


_lock = threading.Lock()
_idle: deque[_Stream] = deque(maxlen=_MAX_OPEN)  # for this process's next span of the same file


def read_span(source: ByteSource, start: int, stop: int, next_start: int) -> bytes:
    """The bytes from `start` up to `stop`. The next span will most likely be from `next_start`."""
    if not source.is_sequential:
        with opened(source.member) as file:
            file.seek(start)
            return file.read(stop - start)
    with _lock:
        usable = [s for s in _idle if s.reading_id == source.reading_id and s.position <= start]
        if stream := max(usable, key=lambda each: each.position, default=None):
            _idle.remove(stream)
    stream = stream or _Stream(source.reading_id, chunks_of(source))
    data = stream.read(start, stop, next_start)
    with _lock:
        _idle.append(stream)
    return data


def chunks_of(source: ByteSource) -> Iterator[bytes]:
    with opened(source.member) as file, ExitStack() as stack:
        if source.is_packed:
            decompressor = compression.decompressor(file.read(compression.SIGNATURE_BYTES))
            assert decompressor
            file.seek(0)
            stack.enter_context(compression.reporting_damage("packed file"))
            file = stack.enter_context(decompressor(file))
        if source.wide_codec:
            text = stack.enter_context(io.TextIOWrapper(file, source.wide_codec, "replace"))
            yield from iter(lambda: text.read(_STEP_BYTES).encode(errors="replace"), b"")
        else:
            yield from iter(lambda: file.read(_STEP_BYTES), b"")


@contextmanager
def opened(member: Member) -> Iterator[IO[bytes]]:
    """The file as it was listed. It is an error if this process finds another there, or none."""
    assert member.open
    try:
        with member.open() as file:
            size = file.seek(0, io.SEEK_END)
            if size != member.size:
                raise ExecutorError(
                    f'"{member.name}" had {member.size:,} bytes, and a worker finds {size:,}. '
                    "It has changed, or the worker sees another file there. Open it again."
                )
            file.seek(0)
            yield file
    except OSError as error:
        raise ExecutorError(
            f'A worker cannot read "{error.filename or member.name}": '
            f"{error.strerror or 'there is no such file'}. Every worker must see the input at the "
            "same path or URL. Put it on a shared disk or in object storage."
        ) from None
