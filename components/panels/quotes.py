"""Documents in their original spelling, with the subject's words highlighted."""

from collections.abc import Iterator, Sequence

from dash import html

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.analytics.wording import shortened
from wordbasket.components.actions import change
from wordbasket.components.page import Content, Context
from wordbasket.components.widgets.basic import button, user_text
from wordbasket.views.data import content_column, document_rows
from wordbasket.views.evidence import Subject, highlight_subject
from wordbasket.views.passages import around_marks

_MAX_FACTS = 14  # of a row's other cells, until "Show all" is clicked


def quotes(context: Context, subject: Subject, documents: Ints) -> Iterator[Content]:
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
        yield html.Article([*content, html.Div(facts, className="facts")], className="quote")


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
