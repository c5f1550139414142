"""What the editor of a theme offers: entries to add, a split, and the words left uncoded."""

from typing import NamedTuple

from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.analytics.themes import editing
from wordbasket.analytics.themes.codebook import UNCODED
from wordbasket.study import TERMS, Study, view
from wordbasket.views.codebook import THEMES, candidates, has_theme, matcher
from wordbasket.views.passages import around_first_mark, highlight

_ADDITIONS, _UNCODED_TERMS = 8, 30


class Addition(NamedTuple):
    entry: str
    new_documents: int
    example: list[TextPiece]


@view(*TERMS)
def additions(study: Study, entries: Names) -> list[Addition]:
    """Entries that might belong with these, each with a passage that it would bring in."""
    found = editing.suggest_additions(entries, matcher(study), candidates(study), _ADDITIONS)
    return [
        Addition(
            entry,
            len(new),
            around_first_mark(highlight(study, int(new[len(new) // 2]), entries=[entry])),
        )
        for entry, new in found
    ]


@view(*TERMS)
def split_proposal(study: Study, entries: Names) -> list[str]:
    return editing.suggest_split(entries, matcher(study))


@view(*THEMES)
def uncoded_terms(study: Study) -> list[tuple[str, int]]:
    """The commonest terms of the documents that have no theme, each with their number."""
    return editing.commonest_terms(candidates(study), has_theme(study, UNCODED), _UNCODED_TERMS)
