"""Hide emails, phone numbers and long strings of digits in text that is handed on."""

import re
from collections.abc import Sequence
from itertools import accumulate

from wordbasket.analytics.text.passages import TextPiece

_YEAR = r"(?:1[6-9]|20)\d\d"
_DATE = rf"(?:{_YEAR}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]{_YEAR}|{_YEAR} ?[-–/] ?{_YEAR})"
_EMAIL = r"(?<![\w.%+'-])[\w.%+'-]+[@＠][\w-]+(?:\.[\w-]+)+"
_DETAIL = re.compile(
    rf"(?P<email>{_EMAIL})"
    rf"|(?P<date>{_DATE})(?![-./]?\d)"  # it looks like a phone number, and is kept
    r"|(?P<number>\+?\(?\d(?:[\s（）().．/\-‐-―−－ー]{0,3}\d){6,}|\d{6,})"
)


def masked(text: str) -> str:
    return "".join(piece.text for piece in masked_pieces([TextPiece(text, False)]))


def without_emails(text: str) -> str:
    return re.sub(_EMAIL, "[email]", text) if "@" in text or "＠" in text else text


def masked_pieces(pieces: Sequence[TextPiece]) -> list[TextPiece]:
    """The pieces with [email] or [number] for each such detail, even one that spans several."""
    text = "".join(piece.text for piece in pieces)
    letters = list(text)
    for found in _DETAIL.finditer(text):
        if found.lastgroup != "date":
            letters[slice(*found.span())] = [f"[{found.lastgroup}]", *[""] * (len(found[0]) - 1)]
    ends = accumulate(len(piece.text) for piece in pieces)
    kept = (
        TextPiece("".join(letters[end - len(piece.text) : end]), piece.marked)
        for piece, end in zip(pieces, ends, strict=True)
    )
    return [piece for piece in kept if piece.text]
