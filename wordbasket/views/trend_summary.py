"""Say in a few sentences how something changed, and whether the mix of sources explains it."""

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.formats import isolated, percent
from wordbasket.analytics.matrix.doc_term import listed_rows
from wordbasket.analytics.matrix.strata import Strata, compare
from wordbasket.analytics.trends.shares import like_for_like
from wordbasket.study import Study, view
from wordbasket.views import sources
from wordbasket.views.data import nouns
from wordbasket.views.evidence import EVIDENCE, Subject, subject_documents
from wordbasket.views.periods import earlier_and_later, mix_column
from wordbasket.views.words import term_matrix

_EXPLAINED = {"all": 0.9, "most": 0.5, "part": 0.2}  # the least share of a change for each word


@view(*EVIDENCE)
def change_sentences(study: Study, subject: Subject) -> list[str]:
    """From the earlier periods to the later: as it is, allowing for the mix, and for length."""
    earlier, later = earlier_and_later(study)
    matrix, column, noun = term_matrix(study), mix_column(study), nouns(study).documents
    by_item = listed_rows([subject_documents(study, subject)], matrix.total)
    is_dated, mix = earlier.holds | later.holds, sources.codes(study, column)
    (before,), (after,) = like_for_like(Strata.crossing(is_dated), later.holds, by_item)
    (like_before,), (like_after,) = like_for_like(
        Strata.crossing(is_dated, mix), later.holds, by_item
    )

    def direction(*labellings: Ints) -> int:
        test = compare(Strata.crossing(is_dated, *labellings), later.holds, by_item)
        return int(np.sign(test.z[0]) * test.significant[0])

    raw, adjusted, by_length = direction(), direction(mix), direction(mix, matrix.bands)
    ends = f"{percent(before)} of the {noun} in {earlier.name}", f"{percent(after)} in {later.name}"
    verb = "rose" if raw > 0 else "fell"
    sentences = [f"It {verb} from {ends[0]} to {ends[1]}."]
    if not raw:
        sentences = [f"It was in {ends[0]} and {ends[1]}: no change beyond chance."]
    if column and np.isnan(like_before):
        sentences.append(f"No {column} is on both sides, so its mix cannot be told from a change.")
    elif column:
        adjusted_ends = f"{percent(like_before)} to {percent(like_after)}"
        allowing = f"Comparing like with like, it went from {adjusted_ends}."
        explained = 1 - (like_after - like_before) / (after - before) if raw else 0
        extent = next((word for word, least in _EXPLAINED.items() if explained >= least), None)
        if adjusted and adjusted != raw:
            sentences += [f"The mix of {column} hides a change: {_shift(study, column)}.", allowing]
        elif extent:
            sentences += [
                f"The mix of {column} explains {extent} of this: {_shift(study, column)}.",
                allowing,
            ]
        elif raw:
            sentences.append(f"The mix of {column} does not explain this.")
    if adjusted and by_length != adjusted:
        lengths = matrix.lengths()
        change = (
            "longer" if lengths[later.holds].mean() > lengths[earlier.holds].mean() else "shorter"
        )
        sentences.append(f"But the {noun} became {change}, which could explain it.")
    return sentences


def _shift(study: Study, column: str) -> str:
    """The value whose share of the documents changed most."""
    values = sources.source_labels(study, column)
    before, after = (
        np.bincount(values.codes[span.holds], minlength=len(values.names)) / span.holds.sum()
        for span in earlier_and_later(study)
    )
    most = int(np.abs(after - before).round(9).argmax())
    shares = f"from {percent(before[most])} to {percent(after[most])}"
    return f"{isolated(values.names[most])} went {shares} of the {nouns(study).documents}"
