"""The value that a setting takes when the user leaves it to the data or the preset."""

from collections.abc import Iterable
from typing import Any

from wordbasket.analytics.settings.options import value_at
from wordbasket.commands import options_of
from wordbasket.study import Study
from wordbasket.views.data import group_column, table
from wordbasket.views.mining import thresholds
from wordbasket.views.network import pair_thresholds
from wordbasket.views.words import preset, word_settings

THRESHOLDS = (
    "mining.support",
    "mining.max_length",
    "rules.confidence",
    "pairs.phi",
    "pairs.min_count",
)


def effective_value(study: Study, path: str) -> Any:
    given = value_at(study.settings, path)
    section, name = path.split(".")
    if section == "reading":
        return getattr(table(study).reading, name)
    if section == "words":
        return getattr(word_settings(study), name)
    if given is not None:
        return given
    match name:
        case "group":
            return group_column(study) or "none"
        case "hide_redundant":
            return preset(study).hide_redundant
        case "support" | "confidence" | "max_length":
            return getattr(thresholds(study), name)
        case "phi" | "min_count":
            return getattr(pair_thresholds(study), name)
    return None


def effective_values(study: Study, sections: Iterable[str]) -> dict[str, Any]:
    """By path, without those that do not apply."""
    values = {option.path: effective_value(study, option.path) for option in options_of(sections)}
    return {path: value for path, value in values.items() if value is not None and value != ()}
