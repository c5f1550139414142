"""The summary of a corpus that a notebook shows."""

from html import escape

from wordbasket.analytics.wording import counted
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.words import term_table

_TOP_TERMS = 10


def summary_html(study: Study) -> str:
    terms, nouns, labels = term_table(study), data.nouns(study), data.groups(study)
    commonest = (f"{each['term']} ({each['count']:,})" for each in terms[:_TOP_TERMS].records())
    facts = {
        "Size": f"{counted(len(data.documents(study)), nouns.documents)}, with "
        f"{counted(len(terms), f'different {nouns.words}')}",
        "Reading": " ".join([data.describe(study), *data.warnings(study)]),
        "Groups": labels and f"{len(labels.names):,}, by {labels.column}",
        "Commonest": ", ".join(commonest),
    }
    # Notebooks read what stands between dollar signs as mathematics, unless a class forbids it.
    cell = '<{0} style="text-align: left">{1}</{0}>'.format
    rows = (
        f"<tr>{cell('th', name)}{cell('td', escape(fact))}</tr>"
        for name, fact in facts.items()
        if fact
    )
    table = f"<b>{escape(study.source.name)}</b><table>{''.join(rows)}</table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'
