"""Thresholds that were chosen from the data before a word edit, so that the edit moves none."""

from typing import Annotated

from wordbasket.analytics.settings.section import Natural, Positive, SettingsSection, Share, about

_MEANING = "Stands for the guess, until it is reset or the documents change."

# Each threshold that may be guessed, with the setting that holds its guess.
HELD = {
    "mining.support": "held.support",
    "mining.max_length": "held.max_length",
    "rules.confidence": "held.confidence",
    "pairs.phi": "held.phi",
    "pairs.min_count": "held.min_count",
}


class Held(SettingsSection, frozen=True):
    support: Annotated[Share | None, about("Held support", _MEANING)] = None
    max_length: Annotated[Positive | None, about("Held max length", _MEANING)] = None
    confidence: Annotated[Share | None, about("Held confidence", _MEANING)] = None
    phi: Annotated[float | None, about("Held phi", _MEANING)] = None
    min_count: Annotated[Natural | None, about("Held minimum count", _MEANING)] = None
