"""What the command line says beside a result: each guess, and what the table leaves out."""

import shlex
from collections.abc import Iterator

from wordbasket.analytics.rules.summary import hidden
from wordbasket.analytics.settings.options import value_at
from wordbasket.commands import Command
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.in_force import in_force
from wordbasket.views.mining import exact_plan, thresholds
from wordbasket.views.rule_summary import rule_notes, rule_summary
from wordbasket.views.rules import rule_table, sieve_at

_FROM_THE_DATA = {
    "itemsets": ("mining.support",),
    "rules": ("mining.support", "rules.confidence"),
    "pairs": ("pairs.phi", "pairs.min_count"),
    "nodes": ("pairs.phi", "pairs.min_count"),
    **dict.fromkeys(
        ("tfidf", "keyness", "classify", "features", "attribute", "breakdown"), ("grouping.group",)
    ),
}


def remarks(study: Study, command: Command) -> Iterator[str]:
    yield data.describe(study)
    yield from data.warnings(study)
    paths = list(_FROM_THE_DATA.get(command.name, ()))
    paths += ["mining.max_length"] * ("mining" in command.sections)
    if command.name not in ("inspect", "ledger") and data.documents(study).is_text:
        paths[:0] = "words.preset", "words.language"
    guesses = [
        f"--{path.partition('.')[2].replace('_', '-')} {shlex.quote(str(in_force(study, path)))}"
        for path in paths
        if value_at(study.settings, path) is None
    ]
    if guesses:
        yield f"Assumed {' '.join(guesses)}"
    if command.name == "rules":
        yield from _about_rules(study)


def _about_rules(study: Study) -> Iterator[str]:
    yield from (each.message for each in rule_notes(study))
    for each in hidden(sieve_at(study, exact_plan(study), thresholds(study).confidence)):
        yield f"{each.rules:,} hidden {each.reason}."
    if not len(rule_table(study)) and (why := rule_summary(study).empty):
        yield " ".join([why.message, *(f"{fix.label}." for fix in why.fixes[:1])])
