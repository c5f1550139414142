"""Which terms the bars of the dashboard and the report show, and whether by tf-idf or keyness."""

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.groups.comparison import Comparison
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.wording import counted, listed
from wordbasket.study import Study, view
from wordbasket.views.data import documents, groups, nouns
from wordbasket.views.groups import (
    SCORED,
    compared_groups,
    keyness_ranking,
    term_spread,
    tfidf_ranking,
)

# The settings under which the keyness table holds what every group's bars can show.
KEY_TERMS = {
    "keyness.key_terms": True,
    "keyness.target": None,
    "keyness.reference": None,
    "scoring.top": None,
}
ONE_ROW = "most of the uses come from a single row of the file"

_JUDGED = 10  # the leading terms of each group, by which tf-idf is judged
_EXAMPLES = 3


@view(*SCORED)
def tfidf_bars(study: Study, with_strays: bool) -> RankedTable:
    """The terms that score above zero. Strays are those in very few of their group's rows."""
    ranking = tfidf_ranking(study)
    kept = ranking.table.values("idf") > 0
    if not with_strays and _least_rows(study).max() > 1:
        spread, (group, term) = term_spread(study), _cells(ranking.table)
        kept &= spread.at(spread.rows, group, term) >= spread.least_rows[group]
    return ranking.keeping(kept)


def strays_note(study: Study) -> str:
    """A sentence on the terms that `tfidf_bars` leaves out by default, or "" if there are none."""
    if len(tfidf_bars(study, False).table) == len(tfidf_bars(study, True).table):
        return ""
    least, noun, rows = _least_rows(study), nouns(study), documents(study).rows
    unit = noun.documents if len(rows) == term_spread(study).group_rows.sum() else "rows"
    lower = " (less in small groups)" * bool(least.min() < least.max())
    limit = counted(int(least.max()), unit)
    return f"{noun.words.capitalize()} in under {limit} of a group{lower} are left out."


@view(*SCORED)
def why_not_tfidf(study: Study) -> str:
    """Why tf-idf cannot tell the groups apart, or "" if it can or there are none to compare.

    It can if half of its leading terms are significant, and if they have half as much G² as the
    leading key terms.
    """
    if not _has_groups(study):
        return ""
    noun, comparison = nouns(study), Comparison(term_spread(study))
    leading = tfidf_bars(study, False).first(_JUDGED)
    key = keyness_ranking(study.changed(KEY_TERMS))
    cells = *_cells(leading), leading.values("count")
    g2 = np.maximum(comparison.g2(*cells), 0)
    doubtful = len(leading) - int((comparison.significant(*cells) & (g2 > 0)).sum())
    is_chance = 2 * doubtful > len(leading)
    if len(leading) and not is_chance and 2 * g2.sum() >= key.first(_JUDGED).values("g2").sum():
        return ""
    sentences = ["tf-idf cannot tell these groups apart."]
    if examples := _used_by_all(study, key.first(_JUDGED)):
        such_as = listed(f"“{term}”" for term in examples)
        sentences += [
            f"It gives zero to any {noun.word} that every group uses, however unevenly, "
            f"such as {such_as}."
        ]
    elif not len(leading):
        sentences += [f"Each {noun.word} is rare, or scores zero as every group uses it."]
    elif not is_chance:
        sentences += [f"It passes over the {noun.words} in which they differ most."]
    if is_chance:
        first = counted(len(leading), noun.words)
        sentences += [f"Chance could explain {doubtful:,} of the {first} that it puts first."]
    return " ".join(sentences)


def shows_keyness(study: Study) -> bool:
    """Whether the overview of the groups has keyness in place of tf-idf."""
    return not study.settings.figure.tfidf_anyway and bool(why_not_tfidf(study))


def no_difference(study: Study) -> str:
    """What to say when no keyness is significant."""
    noun, tested = nouns(study), len(term_spread(study).grouped.terms.ids)
    return (
        f"No {noun.word} differs between the groups by more than chance could explain, given the "
        f"{counted(tested, noun.words)} compared. More {noun.documents} or fewer groups could help."
    )


def groups_without_bars(study: Study, ranking: RankedTable) -> str:
    """A sentence on the groups that have no row in a ranking of every group, or ""."""
    missing, labels = np.flatnonzero(np.diff(ranking.offsets) == 0), groups(study)
    if not len(missing):
        return ""
    if labels and len(missing) <= _EXAMPLES:
        return f"Nothing stands out in {listed(f'“{labels.names[n]}”' for n in missing)}."
    unit = "groups" if labels else nouns(study).documents
    return f"Nothing stands out in {counted(len(missing), unit)}."


def _used_by_all(study: Study, key: LazyTable) -> list[str]:
    """The strongest few of these keyness rows' terms that every group uses."""
    counts = term_spread(study).grouped.counts
    users = np.bincount(counts.indices, minlength=counts.shape[1])
    shared = key[users[_cells(key)[1]] == len(compared_groups(study).names)]
    return list(dict.fromkeys(shared.sorted("g2", descending=True).values("term")))[:_EXAMPLES]


def _has_groups(study: Study) -> bool:
    labels = groups(study)
    return labels is not None and len(labels.names) > 1


def _least_rows(study: Study) -> Ints:
    return term_spread(study).least_rows if _has_groups(study) else np.ones(1, np.int64)


def _cells(table: LazyTable) -> tuple[Ints, Ints]:
    """The number of each row's group, and of its term."""
    group, term = table.columns["group"], table.columns["term"]
    assert isinstance(group, TermColumn)
    assert isinstance(term, TermColumn)
    return group.at(table.rows), term.at(table.rows)
