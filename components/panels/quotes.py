"""Documents in their original spelling, with the subject's words highlighted."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from dash import html

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.analytics.wording import shortened
from wordbasket.components.actions import Action, add, change, remove
from wordbasket.components.page import Content, Context
from wordbasket.components.widgets.basic import aria, button, user_text
from wordbasket.views.data import content_column, document_rows
from wordbasket.views.evidence import Subject, highlight_subject
from wordbasket.views.passages import around_marks
from wordbasket.views.quotes import quote_name

_MAX_FACTS = 14  # of a row's other cells, until "Show all" is clicked
_REPORT_LISTS = {
    "report.pin_quote": ("Pin in report", "Pinned"),
    "report.exclude_quote": ("Exclude", "Excluded"),
}


def quotes(
    context: Context, subject: Subject, documents: Ints, is_for_report: bool = False
) -> Iterator[Content]:
    """For each document, an excerpt with its marks, and the other cells of its row."""
    study = context.study
    others = [name for name in document_rows(study).columns if name != content_column(study)]
    records = document_rows(study)[documents].select(*others).records()
    for document, record in zip(documents.tolist(), records, strict=True):
        whole = highlight_subject(study, subject, document)
        is_open = context.input("panel_whole", -1) == document
        shown = whole if is_open else around_marks(whole)
        more = button("Show all", change({"input.panel_whole": document}), look="link")
        filled = [(name, str(value)) for name, value in record.items() if value != ""]
        facts = [
            html.Span([user_text(name), " ", html.B(user_text(shortened(value, 70)))])
            for name, value in (filled if is_open else filled[:_MAX_FACTS])
        ]
        is_cut = shown != whole or len(facts) < len(filled)
        content = [html.P(marked(shown), dir="auto"), more if is_cut else None]
        facts += _report_buttons(context, subject, document) if is_for_report else []
        yield html.Article([*content, html.Div(facts, className="facts")], className="quote")


def _report_buttons(context: Context, subject: Subject, document: int) -> list[Content]:
    """To pin the document in the report, or keep it out. A second click takes that back."""
    names = (quote_name(context.study, document, each) for each in (subject, None))
    entries, buttons = dict(zip(_REPORT_LISTS, names, strict=True)), []
    for path, (label, done) in _REPORT_LISTS.items():
        is_on = entries[path] in value_at(context.settings, path)
        actions: list[Action] = [*starmap(remove, entries.items())]
        actions += [] if is_on else [add(path, entries[path])]
        look = "link chosen" if is_on else "link"
        buttons.append(button(done if is_on else label, *actions, look=look, **aria(pressed=is_on)))
    return [html.Span(buttons, className="for-report")]


def concordance_lines(shown: LazyTable) -> Content:
    """A concordance: the word down the middle, between its contexts."""
    cells = [
        cell
        for line in shown.select("left", "word", "right").records()
        for cell in (
            html.Span(user_text(line["left"]), className="before"),
            html.Mark(line["word"]),
            html.Span(user_text(line["right"])),
        )
    ]
    return html.Div(cells, className="concordance", dir="auto")


def marked(pieces: Sequence[TextPiece]) -> list[Content]:
    """The pieces of a text, with the marked ones highlighted."""
    return [html.Mark(piece.text) if piece.marked else piece.text for piece in pieces]
