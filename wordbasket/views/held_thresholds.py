"""Keep the guessed thresholds still through word edits, and let them go when the data changes."""

from collections.abc import Collection
from contextlib import suppress

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.held import HELD
from wordbasket.analytics.settings.options import value_at
from wordbasket.study import Study
from wordbasket.views.long_rows import with_passages
from wordbasket.views.matrix import counts_themes
from wordbasket.views.mining import starting_thresholds
from wordbasket.views.network import pair_thresholds, with_test_decided

# For each way of guessing: its thresholds, and the changes after which it starts again.
_OTHER_DATA = ("reading.", "rows.", "items.", "words.preset", "words.language", "words.stopwords")
_PAIRS = ("pairs.phi", "pairs.min_count")
_GUESSES = (
    (
        starting_thresholds,
        ("mining.support", "mining.max_length", "rules.confidence"),
        (*_OTHER_DATA, "outcome.", "mining.max_length"),
    ),
    (
        pair_thresholds,
        _PAIRS,
        (*_OTHER_DATA, "pairs.min_count", "pairs.negative", "pairs.focus", "pairs.without"),
    ),
)


def held_after(study: Study, edited: Collection[str]) -> dict[str, object]:
    """The changes to the held thresholds that go with an edit of these paths."""
    changes: dict[str, object] = {}
    other_items = ["themes."] * counts_themes(study)
    for guess, paths, restarted_by in _GUESSES:
        unheld = [path for path in paths if value_at(study.settings, HELD[path]) is None]
        if any(path.startswith((*restarted_by, *other_items)) for path in edited):
            changes |= dict.fromkeys(HELD[path] for path in paths)
        elif unheld and any(path.startswith("words.") for path in edited):
            with suppress(InputError):  # there is no threshold on screen to keep
                now = guess(with_passages(with_held_pair_thresholds(study)))
                changes |= {HELD[path]: getattr(now, path.partition(".")[2]) for path in unheld}
    return changes


def with_held_pair_thresholds(study: Study) -> Study:
    """The study, with the held phi and minimum count where the user has set none."""
    unset = [path for path in _PAIRS if value_at(study.settings, path) is None]
    held = {path: value_at(study.settings, HELD[path]) for path in unset}
    return (with_test_decided(study) if {*held.values()} - {None} else study).changed(held)
