"""Long rows are split into passages wherever words are counted together, unless `split` is set."""

from contextlib import suppress

from wordbasket.analytics.documents.passage_splitting import median_words
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.wording import counted
from wordbasket.study import DOCUMENTS, Study, view
from wordbasket.views.data import documents, text_preset

_SPLIT_ABOVE = 1000  # words in the median row
_OFFER_ABOVE = 150
WHOLE_ROWS = Fix("Use whole rows", {"rows.split": "none"})


def with_passages(study: Study) -> Study:
    """The study for rules, pairs and whatever explains them: itself, unless its rows are long."""
    return study.changed({"rows.split": "passages"}) if is_split_by_default(study) else study


def is_split_by_default(study: Study) -> bool:
    """Whether the rows are long, and both the user and the preset leave them to be split."""
    is_open = study.settings.rows.split is None and text_preset(study) != "plain"
    return is_open and _median_words(study) > _SPLIT_ABOVE


def split_sentence(study: Study) -> str:
    """Says into how many passages `with_passages` splits the rows, or is empty if it does not."""
    if not is_split_by_default(study):
        return ""
    split = documents(with_passages(study))
    rows = counted(len(split.ledger.used), "long rows")
    passages = counted(len(split), "passages")
    where = f"{passages} of about 50 to 100 words, cut from {rows}"
    return f"Rules, pairs and themes are counted in {where}."


def split_remarks(study: Study) -> list[str]:
    """`split_sentence` with the way back, for the command line."""
    sentence = split_sentence(study)
    return [f"{sentence} --split none uses whole rows."] if sentence else []


def split_offer(study: Study) -> Fix | None:
    """The way to passages, if the rows are counted whole although they are rather long."""
    if study.settings.rows.is_split or _median_words(study) <= _OFFER_ABOVE:
        return None
    is_default = is_split_by_default(study.changed({"rows.split": None}))
    return Fix("Split into passages", {"rows.split": None if is_default else "passages"})


@view(*DOCUMENTS)
def _median_words(study: Study) -> float:
    """Of the documents. It is 0 for baskets, and for a file that gives no documents."""
    with suppress(InputError):  # which the views that need the documents report
        if documents(study).is_text:
            return median_words(documents(study).content)
    return 0
