"""Settings as a file that can be applied to other data."""

from typing import TypeVar

import msgspec

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed
from wordbasket.analytics.settings.reading import LAYOUT
from wordbasket.study import Study

T = TypeVar("T")

FORMAT = 1


class _Versioned(msgspec.Struct):
    format: int


class _SettingsFile(_Versioned):
    settings: Settings


def save(study: Study) -> bytes:
    """The settings file of a study."""
    return dump(study.settings)


def dump(settings: Settings) -> bytes:
    """A settings file, without the settings that describe only one file's bytes."""
    return encode_versioned(_SettingsFile(FORMAT, changed(settings, dict.fromkeys(LAYOUT))))


def load(data: bytes) -> Settings:
    return decode_versioned(data, _SettingsFile, "settings file").settings


def encode_versioned(stored: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(stored)) + b"\n"


def decode_versioned(data: bytes, kind: type[T], noun: str) -> T:
    """Versioned JSON as `kind`. The version is checked first, so a newer file is named as such."""
    try:
        text = data.decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise InputError(f"This {noun} comes from a newer Wordbasket. Upgrade to open it.")
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"This is not a Wordbasket {noun}, or it is damaged: {error}") from None
