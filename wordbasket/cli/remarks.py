"""What the command line says beside a result: each guess, and what the table leaves out."""

import shlex
from collections.abc import Iterator

from wordbasket.analytics.settings.options import value_at
from wordbasket.commands import Command, options_of, resolve
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.effective_settings import GUESSED_THRESHOLDS, effective_value
from wordbasket.views.network import pair_summary, pair_table
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import coding


def remarks(study: Study, command: Command) -> Iterator[str]:
    yield data.describe(study)
    yield from data.warnings(study)
    own = [option.path for option in options_of(command.sections)]
    is_text = command.uses_words and data.documents(study).is_text
    paths = ["words.preset", "words.language"] if is_text else []
    paths += [path for path in GUESSED_THRESHOLDS if path in own]
    paths += ["grouping.group"] if command.uses_groups else []
    guesses = [
        f"{option.flag} {shlex.quote(str(effective_value(study, option.path)))}"
        for option in options_of(paths)
        if value_at(study.settings, option.path) is None
    ]
    if guesses:
        yield f"Assumed {' '.join(guesses)}"
    words = study.settings.words
    edited = words.drop + words.restore if command.uses_words else ()
    for typed in edited + (study.settings.pairs.without if "pairs.without" in own else ()):
        if coding(study).find(typed) is None:
            yield lookup(study, typed).reason
    if command.remarks:
        yield from resolve(command.remarks)(study)


def pair_remarks(study: Study) -> list[str]:
    """Why there are no pairs, if there are none."""
    return [] if len(pair_table(study)) else [pair_summary(study).message]
