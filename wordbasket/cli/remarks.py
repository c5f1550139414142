"""What the command line says beside a result: each guess, and what the table leaves out."""

import shlex
from collections.abc import Iterator

from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import options, value_at
from wordbasket.cli.parser import flag
from wordbasket.commands import Command, options_of
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.effective_settings import GUESSED_THRESHOLDS, effective_value
from wordbasket.views.network import pair_summary, pair_table
from wordbasket.views.rule_summary import rule_remarks
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import coding

_BY_GROUP = ("tfidf", "keyness", "classify", "features", "attribute", "breakdown", "report")


def remarks(study: Study, command: Command) -> Iterator[str]:
    yield data.describe(study)
    yield from data.warnings(study)
    own = {option.path for option in options_of(command.sections)}
    paths = [path for path in GUESSED_THRESHOLDS if path in own]
    paths += ["grouping.group"] * (command.name in _BY_GROUP)
    if command.name not in ("inspect", "ledger") and data.documents(study).is_text:
        paths[:0] = "words.preset", "words.language"
    guesses = [
        f"{flag(options(Settings)[path])} {shlex.quote(str(effective_value(study, path)))}"
        for path in paths
        if value_at(study.settings, path) is None
    ]
    if guesses:
        yield f"Assumed {' '.join(guesses)}"
    words = study.settings.words
    edited = () if command.name in ("inspect", "ledger") else words.drop + words.restore
    for typed in edited + (study.settings.pairs.without if "pairs.without" in own else ()):
        if coding(study).find(typed) is None:
            yield lookup(study, typed).reason
    if command.name == "pairs" and not len(pair_table(study)):
        yield pair_summary(study).message
    if command.name == "rules":
        yield from rule_remarks(study)
