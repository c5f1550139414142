"""Files compressed with gzip, bzip2, xz or Zstandard, recognised by their first bytes."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from backports import zstd

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits

ENDINGS = (".gz", ".bz2", ".xz", ".zst")
SIGNATURE_BYTES = 10
_STEP_BYTES = 16 << 20
_LONGEST_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # as in dumps
_OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd": lambda file: zstd.open(file, options=_LONGEST_WINDOW),
}
_DAMAGE = OSError, EOFError, RuntimeError, ValueError
_LIBRARY_ERRORS = zlib.error, zipfile.BadZipFile, lzma.LZMAError, zstd.ZstdError


def decompressor(head: bytes) -> Callable[[IO[bytes]], Any] | None:
    """The function that opens a compressed file with these first bytes; None for any other."""
    return next((opener for start, opener in _OPENERS.items() if re.match(start, head)), None)


def unpacked_name(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(ENDINGS) else name


def unpack(data: bytes) -> bytes:
    """The whole of a packed file, within the limits."""
    packed, unpacked, opener = io.BytesIO(data), io.BytesIO(), decompressor(data)
    assert opener
    with reporting_damage("packed file"), opener(packed) as file:
        while block := file.read(_STEP_BYTES):
            report("Unpacking", packed.tell() / len(data))
            unpacked.write(block)
            limits.check_unpacked(unpacked.tell())
    limits.check_parsing_memory(content := unpacked.getvalue())
    return content


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (*_DAMAGE, *_LIBRARY_ERRORS):
        message = f"The {kind} is damaged, cut short or has a password. Save it again."
        raise InputError(message) from None
