"""What the report's sections share."""

from typing import Any, NamedTuple

from wordbasket.analytics.text.masking import masked
from wordbasket.study import Study
from wordbasket.views.data import nouns

MIN_SHARING = 5  # documents with a wording, for it to point to nobody in a report without quotes


class Section(NamedTuple):
    """One that has nothing to say is not made: its function raises an `InputError` with why."""

    values: dict[str, Any]  # for the template of its name
    summary: str = ""  # a sentence or two for the report's opening


def is_masked(study: Study) -> bool:
    """Items are not masked, as a product's code is often a long number."""
    return study.settings.report.mask and nouns(study).is_text


def as_handed_on(study: Study, text: str) -> str:
    """Some of the writers' words, masked unless the user has turned that off."""
    return masked(text) if is_masked(study) else text


def order_of(study: Study, table: str) -> str:
    """The order of the findings or the rules in words, to follow "by"."""
    keys = (
        f"{'falling' if each.descending else 'rising'} {each.field.replace('_', ' ')}"
        for each in study.settings.columns.sorts
        if each.table == table
    )
    return ", then ".join(keys) or "strength of evidence"
