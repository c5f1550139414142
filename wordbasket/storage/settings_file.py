"""Settings as a file that can be applied to other data."""

from contextlib import suppress
from typing import TypeVar

import msgspec

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.held import HELD
from wordbasket.analytics.settings.options import changed
from wordbasket.analytics.settings.reading import LAYOUT
from wordbasket.analytics.text.language import OTHER_LANGUAGE
from wordbasket.analytics.text.unusable_edits import removal_of
from wordbasket.study import Study
from wordbasket.views.data import table
from wordbasket.views.effective_settings import known_value
from wordbasket.views.words import unusable_edits

T = TypeVar("T")

FORMAT = 1


class _Versioned(msgspec.Struct):
    format: int


class _SettingsFile(_Versioned):
    settings: Settings


def save(study: Study) -> bytes:
    """A settings file with the values in force, so that another file is analysed the same way."""
    changes = {path: known_value(study, path) for path in _lasting_guesses(study)}
    with suppress(InputError):  # the settings of a file that cannot be read are saved as they are
        changes |= removal_of(unusable_edits(study))
    return dump(changed(study.settings, changes))


def dump(settings: Settings) -> bytes:
    """A settings file, without the settings that describe only one file."""
    left_out = dict.fromkeys((*LAYOUT, *HELD.values()))
    return encode_versioned(_SettingsFile(FORMAT, changed(settings, left_out)))


def load(data: bytes) -> Settings:
    advice = ' Choose a file made by "Save to a file", in the menu under a project\'s name.'
    return decode_versioned(data, _SettingsFile, "settings file", advice).settings


def encode_versioned(stored: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(stored)) + b"\n"


def decode_versioned(data: bytes, kind: type[T], noun: str, advice: str = "") -> T:
    """Versioned JSON as `kind`. The version is checked first, so a newer file is named as such."""
    try:
        text = data.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Versioned).format
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError(f"This is not a Wordbasket {noun}, or it is damaged.{advice}") from None
    if version > FORMAT:
        raise InputError(f"This {noun} comes from a newer Wordbasket. Upgrade to open it.")
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace("`", '"')
        raise InputError(
            f"This is not a Wordbasket {noun}, or it is damaged: {cause}.{advice}"
        ) from None


def _lasting_guesses(study: Study) -> list[str]:
    """The settings whose guesses decide an analysis, and hold for the next file of its kind.

    That leaves out columns with no name, and those that are as many as the items happen to be.
    """
    try:
        reading = table(study).reading
    except InputError:
        return []
    paths = ["reading.shape", "grouping.group", "words.preset", "pairs.significant", *HELD]
    paths += ["themes.theme", "scores.poor", "trends.date"]
    has_item_columns = reading.shape in ("baskets", "onehot") and len(reading.text) > 1
    if reading.header and not has_item_columns:
        paths += ["reading.text", "reading.transaction", "reading.item"]
    if reading.shape == "text" and known_value(study, "words.language") != OTHER_LANGUAGE:
        paths.append("words.language")
    return paths
