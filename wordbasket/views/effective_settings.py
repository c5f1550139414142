"""The value that a setting takes when the user leaves it to the data or the preset."""

from collections.abc import Callable, Mapping
from typing import Any

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import CUTS
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.strings import name_key
from wordbasket.study import Study
from wordbasket.views.codebook import codebook
from wordbasket.views.data import group_column, table
from wordbasket.views.drivers import adjusted_for, poor_filters
from wordbasket.views.long_rows import with_passages
from wordbasket.views.marks import with_own_outcome
from wordbasket.views.mining import thresholds
from wordbasket.views.network import pair_thresholds
from wordbasket.views.periods import date_column, mix_column, periods
from wordbasket.views.word_edits import refuse_unusable_edits, without_overruled_phrases
from wordbasket.views.words import preset, word_settings

# Whole sections with their guesses filled in, and then single settings for when they are None.
_SECTIONS: dict[str, Callable[[Study], object]] = {
    "reading": lambda study: table(study).reading,
    "words": word_settings,
}
GUESSED_THRESHOLDS: dict[str, Callable[[Study], object]] = {
    "mining.support": lambda study: thresholds(study).support,
    "mining.max_length": lambda study: thresholds(study).max_length,
    "rules.confidence": lambda study: thresholds(study).confidence,
    "pairs.phi": lambda study: pair_thresholds(study).phi,
    "pairs.min_count": lambda study: pair_thresholds(study).min_count,
    "pairs.significant": lambda study: pair_thresholds(study).significant,
}
_GUESSES: dict[str, Callable[[Study], object]] = {
    **GUESSED_THRESHOLDS,
    "grouping.group": lambda study: group_column(study) or "none",
    "rows.split": lambda _study: "none",
    "rules.hide_redundant": lambda study: preset(study).hide_redundant,
    "themes.theme": lambda study: codebook(study).as_setting(),
    "scores.poor": poor_filters,
    "drivers.adjust": lambda study: adjusted_for(with_passages(study)) or "none",
    "trends.date": date_column,
    "trends.period": lambda study: periods(with_passages(study)).unit,
    "trends.adjust": lambda study: mix_column(with_passages(study)) or "none",
}


def effective_value(study: Study, path: str) -> Any:
    """The value in force at a path such as `mining.support`: the user's, or else the guess."""
    section, name = path.split(".")
    if section in _SECTIONS:
        return getattr(_SECTIONS[section](study), name)
    given = value_at(study.settings, path)
    if given not in (None, ()) or path not in _GUESSES:
        return given
    return _GUESSES[path](with_passages(study) if path in GUESSED_THRESHOLDS else study)


def apply_changes(study: Study, changes: Mapping[str, object]) -> Study:
    """`study.changed(changes)` for changes that a user makes.

    A word edit that cannot be used is refused. Phrase edits that are overruled go, and so do old
    cuts whose column is no longer the one in force.
    """
    new = study.changed(changes)
    refuse_unusable_edits(study, new)
    new = without_overruled_phrases(study, new, changes)
    for column, cuts in CUTS.items():
        has_old_cuts = cuts not in changes and value_at(study.settings, cuts)
        if has_old_cuts and not _same_column(study, new, column):
            new = new.changed({cuts: None})
    if new.settings.outcome != study.settings.outcome:
        marks = (with_own_outcome(study, mark) for mark in new.settings.rules.marks)
        new = new.changed({"rules.marks": marks})
    return new


def known_value(study: Study, path: str) -> Any:
    """`effective_value` or, if nothing can be guessed, the setting as it stands."""
    try:
        return effective_value(study, path)
    except InputError:
        return value_at(study.settings, path)


def _same_column(old: Study, new: Study, path: str) -> bool:
    try:
        return len({name_key(effective_value(each, path) or "") for each in (old, new)}) == 1
    except InputError:  # nothing can be guessed from a file that cannot be read
        return bool(value_at(old.settings, path) == value_at(new.settings, path))
