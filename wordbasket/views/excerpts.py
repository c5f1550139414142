"""A document with a subject's words marked, whole or cut down to the marks."""

from collections.abc import Sequence

from wordbasket.analytics.text.passages import TextPiece
from wordbasket.study import Study
from wordbasket.views.evidence import Subject
from wordbasket.views.passages import highlight

_MAX_WHOLE = 700  # characters in a document that is shown whole
_CONTEXT = 110  # characters kept on each side of a mark
_MAX_MARKS = 6


def highlight_subject(study: Study, subject: Subject, document: int) -> list[TextPiece]:
    """The document in pieces, with the subject's terms or phrase marked."""
    phrases = subject.phrase.split() if subject.window > 1 else filter(None, [subject.phrase])
    return highlight(study, document, subject.left + subject.right, tuple(phrases))


def around_marks(pieces: Sequence[TextPiece]) -> list[TextPiece]:
    """For a long document, the first use of each marked spelling with the words around it."""
    if sum(len(piece.text) for piece in pieces) <= _MAX_WHOLE:
        return list(pieces)
    firsts = {p.text.lower(): at for at, p in reversed(list(enumerate(pieces))) if p.marked}
    kept = sorted(firsts.values())[:_MAX_MARKS]
    if not kept:
        return [TextPiece("".join(piece.text for piece in pieces)[:_MAX_WHOLE] + " …", False)]
    shown = []
    for after, before in zip([-1, *kept], [*kept, len(pieces)], strict=True):
        between = "".join(piece.text for piece in pieces[after + 1 : before])
        shown.append(TextPiece(_ends(between, after >= 0, before < len(pieces)), False))
        shown += pieces[before : before + 1]
    return shown


def _ends(text: str, start: bool, end: bool) -> str:
    """The wanted ends of a text, cut at spaces where it has them."""
    if len(text) <= _CONTEXT * (start + end) + 20:
        return text
    first = text[:_CONTEXT].rsplit(" ", 1)[0] if start else ""
    last = text[-_CONTEXT:].split(" ", 1)[-1] if end else ""
    return f"{first} … {last}"
