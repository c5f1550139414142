"""What to call a study's documents and words."""

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.wording import Nouns
from wordbasket.study import Study
from wordbasket.views.data import table

# A text column with one of these names lends it to the documents.
_OWN_WORDS = ("answer", "comment", "message", "post", "response", "review", "tweet")


def nouns(study: Study) -> Nouns:
    """What to call the documents: baskets, the unit that rows are split into, or their column."""
    try:
        reading = table(study).reading
    except InputError:
        return Nouns("documents", is_text=True)
    if reading.shape != "text":
        return Nouns("baskets", is_text=False)
    if (split := study.settings.rows.split) != "none":
        return Nouns("passages" if split == "words" else split, is_text=True)
    name = " ".join(reading.text).lower().removesuffix("s")
    return Nouns(f"{name}s" if name in _OWN_WORDS else "documents", is_text=True)
