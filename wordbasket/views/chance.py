"""Sentences on results that chance could explain."""

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.study import Study
from wordbasket.views.data import documents, nouns


def chance_message(study: Study, opening: str) -> str:
    """Completes an opening such as "No two words go together", and says what would help."""
    noun, total = nouns(study), len(documents(study))
    ways = ["more text" if study.settings.rows.is_split else f"more {noun.documents}"]
    ways += ["fewer row filters"] * bool(study.settings.rows.where)
    ways += ["splitting long rows into sentences"] * (
        noun.is_text and not study.settings.rows.is_split
    )
    ways += [f"merging {noun.words} that mean the same"]
    return (
        f"{opening} in {counted(total, noun.documents)} more often than chance and "
        f"{noun.document} length could explain. "
        f"What could help: {', '.join(ways[:-1])}, or {ways[-1]}."
    )


def significant_share(table: LazyTable, noun: str) -> str:
    """Such as "12 of the 40 rules are significant."."""
    passed = int(table.values("significant").sum())
    verb = "is" if passed == 1 else "are"
    return f"{passed:,} of the {counted(len(table), noun)} {verb} significant."
