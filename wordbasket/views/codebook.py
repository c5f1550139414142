"""The themes in force, and the documents that have each."""

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.documents.documents import Documents, keep_documents
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.copies import without_copies
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.themes.candidates import Candidates
from wordbasket.analytics.themes.codebook import UNCODED, Codebook
from wordbasket.analytics.themes.codebook_file import read_codebook
from wordbasket.analytics.themes.matching import Matcher
from wordbasket.analytics.themes.overlap import implied_pairs
from wordbasket.analytics.themes.suggestion import suggest_themes
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents, nouns
from wordbasket.views.long_rows import with_passages
from wordbasket.views.words import copies, term_matrix, term_tokens

THEMES = (*TERMS, "themes")
SUGGEST_AGAIN = Fix("Suggest themes", {"themes.theme": None, "rows.in_theme": None})
_NO_THEME_FILTER = {"rows.in_theme": None}


@view(*THEMES)
def codebook(study: Study) -> Codebook:
    """The user's themes, or else those suggested for the documents before any filter by theme."""
    if lines := study.settings.themes.theme:
        try:
            return Codebook.from_setting(lines)
        except InputError as error:
            raise InputError(str(error), SUGGEST_AGAIN) from None
    return _suggested(with_passages(study.changed(_NO_THEME_FILTER)))


def is_suggested(study: Study) -> bool:
    return not study.settings.themes.theme


def codebook_setting(study: Study, file: Source) -> Names:
    """A codebook file as the value of the setting `themes.theme`."""
    return read_codebook(file, is_text=nouns(study).is_text).as_setting()


@view(*TERMS)
def matcher(study: Study) -> Matcher:
    return Matcher(term_tokens(study), documents(study).content)


@view(*TERMS)
def candidates(study: Study) -> Candidates:
    return Candidates.of(term_matrix(study), term_tokens(study))


def documents_by_theme(study: Study) -> dict[str, Ints]:
    """Each theme's documents. It is an error if there is no theme."""
    if not codebook(study).themes:
        if is_suggested(study):
            raise InputError(f"There are too few {nouns(study).words} to suggest themes from.")
        raise InputError(
            "The codebook has no themes. Add some, or have them suggested.", SUGGEST_AGAIN
        )
    return documents_of(study, codebook(study))


def documents_of(study: Study, themes: Codebook) -> dict[str, Ints]:
    """The documents of each theme of any codebook."""
    matcher(study).prepare(entry for entries in themes.themes.values() for entry in entries)
    return {name: _matching(study, entries) for name, entries in themes.themes.items()}


@view(*THEMES)
def has_theme(study: Study, name: str) -> Mask:
    """Which documents have the theme or, for `UNCODED`, have none."""
    found = np.zeros(len(documents(study)), bool)
    if name.lower() != UNCODED:
        found[_matching(study, codebook(study).entries(name))] = True
        return found
    for numbers in documents_of(study, codebook(study)).values():
        found[numbers] = True
    return ~found


def theme_entries(study: Study, name: str) -> Names:
    return () if name.lower() == UNCODED else codebook(study).entries(name)


def entry_effect(study: Study, theme: str, entry: str) -> Ints:
    """The theme's documents that an entry matches or rules out; or those that it would bring."""
    entries, matches = codebook(study).entries(theme), matcher(study).entry_documents(entry)
    is_included, is_excluded = _included_and_excluded(study, entries)
    if matcher(study).parse(entry).excludes:
        return matches[is_included[matches]]
    matches = matches[~is_excluded[matches]]
    return matches if entry in entries else matches[~is_included[matches]]


@view(*THEMES)
def overlapping_themes(study: Study) -> tuple[tuple[str, str], ...]:
    """The pairs of themes that go together by their entries alone."""
    return tuple(implied_pairs(codebook(study), matcher(study)))


def documents_in_themes(study: Study) -> Documents:
    """The documents that pass the filter by theme."""
    whole, names = study.changed(_NO_THEME_FILTER), study.settings.rows.in_theme
    every, remove = documents(whole), Fix("Remove the filter by theme", _NO_THEME_FILTER)
    try:
        kept = np.logical_or.reduce([has_theme(whole, name) for name in names])
    except InputError as error:
        raise InputError(str(error), remove) from None
    if not kept.any():
        raise InputError(f"No {nouns(study).document} is in {' or '.join(names)}.", remove)
    return keep_documents(every, kept)


@view(*TERMS)
def _suggested(study: Study) -> Codebook:
    return suggest_themes(candidates(study), without_copies(term_matrix(study), copies(study)))


@view(*TERMS)
def _matching(study: Study, entries: Names) -> Ints:
    return np.flatnonzero(matcher(study).has_theme(entries)).astype(np.int32)


@view(*TERMS)
def _included_and_excluded(study: Study, entries: Names) -> tuple[Mask, Mask]:
    return matcher(study).has_any(entries), matcher(study).has_any(entries, excluding=True)
