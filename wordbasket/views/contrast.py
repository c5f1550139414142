"""A word's partners on two sides: the later and the earlier periods, or two groups."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.matrix.doc_term import frequency_among
from wordbasket.analytics.matrix.strata import Strata, compare
from wordbasket.analytics.strings import search_sorted
from wordbasket.analytics.tables.lazy_table import Cells, LazyTable
from wordbasket.study import Study, view
from wordbasket.views.codebook import candidates, matcher, theme_entries
from wordbasket.views.evidence import EVIDENCE, Subject, TypedWords, subject_documents
from wordbasket.views.groups import compared_groups
from wordbasket.views.periods import date_column, earlier_and_later
from wordbasket.views.trends import followed
from wordbasket.views.words import term_matrix

_MIN_COUNT = 5  # documents with the word and a partner


class Sides(NamedTuple):
    names: tuple[str, str]  # the later periods or the target group comes first
    members: tuple[Mask, Mask]
    scope: Subject  # the two sides, for the evidence


def between(study: Study) -> Literal["periods", "groups"]:
    settings = study.settings
    has_group = settings.keyness.target or settings.keyness.reference
    return settings.contrast.between or (
        "groups" if has_group or not date_column(study) else "periods"
    )


def sides(study: Study) -> Sides:
    """With no target, it is the largest group. With no reference, the other side is the rest."""
    if between(study) == "periods":
        earlier, later = earlier_and_later(study)
        scope = Subject(periods=later.ends, other_periods=earlier.ends)
        return Sides((later.name, earlier.name), (later.holds, earlier.holds), scope)
    groups, asked = compared_groups(study), study.settings.keyness
    other = None if asked.reference is None else group_number(groups.names, asked.reference)
    one = int((np.bincount(groups.codes) * (np.arange(len(groups.names)) != other)).argmax())
    one = one if asked.target is None else group_number(groups.names, asked.target)
    if one == other:
        raise InputError(
            f'The group "{asked.target}" cannot be compared with itself. Choose another.',
            Fix("Compare it with the rest", {"keyness.reference": None}),
        )
    other = 1 - one if len(groups.names) == 2 else other
    name, other_name = groups.names[one], None if other is None else groups.names[other]
    members = groups.codes == one, groups.codes != one if other is None else groups.codes == other
    scope = Subject(group=name, is_compared=True, other_group=other_name)
    return Sides((name, other_name or "the rest"), members, scope)


def contrast_table(study: Study, what: TypedWords) -> LazyTable:
    """The partners of either side, those that differ most first."""
    return _contrast_table(study, followed(study, what))


def contrast_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line."""
    yield "Compared {} with {}, which the fields named other_ describe.".format(*sides(study).names)


@view(*EVIDENCE, "contrast", "keyness")
def _contrast_table(study: Study, subject: Subject) -> LazyTable:
    matrix, (one, other) = term_matrix(study), sides(study).members
    has_word = np.zeros(matrix.total, bool)
    has_word[subject_documents(study, subject)] = True
    shared = frequency_among(matrix, has_word)
    entries = [
        subject.entry,
        *(each for name in subject.themes for each in theme_entries(study, name)),
    ]
    own = search_sorted(matrix.names, matcher(study).term_names(entries))
    is_own = candidates(study).phrases_with[own[own >= 0]].sum(axis=0) > 0
    terms = np.flatnonzero((shared >= _MIN_COUNT) & ~is_own & candidates(study).is_topical)
    by_item, is_partner = matrix.rows(terms), np.zeros(len(terms), bool)
    columns: dict[str, Cells] = {"term": matrix.names.take(terms)}
    for prefix, side in (("", one), ("other_", other)):
        test = compare(Strata.crossing(side, matrix.bands), has_word, by_item)
        size = (has_word & side).sum()
        is_partner |= test.significant & (test.z > 0)
        columns[f"{prefix}count"] = test.counts.astype(np.int64)
        columns[f"{prefix}share"] = formulas.ratio(test.counts, size)
        columns[f"{prefix}phi"] = formulas.phi(
            test.counts, size, test.counts + test.other_counts, side.sum()
        )
    partners = np.flatnonzero(is_partner)
    difference = compare(
        Strata.crossing(has_word & (one | other), matrix.bands), one, matrix.rows(terms[partners])
    )
    table = LazyTable.of({name: cells.take(partners) for name, cells in columns.items()})
    table = table.with_columns({"significant": difference.significant})
    return table[np.lexsort((-np.abs(difference.z), ~difference.significant))]
