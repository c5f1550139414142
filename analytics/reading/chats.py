"""A chat as WhatsApp exports it: each message opens a line with its time and its author."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report

_MARK = "\u200e"  # an iPhone puts it before whatever nobody typed
_TIME = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},? \d{1,2}[:.]\d\d[^\]\n-]{0,12}"
_OPENING = rf"{_MARK}?\[?(?P<date>{_TIME})(?:\]| -) "
_MESSAGE = rf"(?s)^{_OPENING}(?:(?P<author>[^:\n]{{1,60}}): (?P<text>.*))?"
_NOT_TYPED = rf"(?s)^{_MARK}.*|\s*{_MARK}?<[^<>\n]+>$|^(This message was|You) deleted( this \w+)?$"
_CUT = "\x1e"
_SAMPLE_BYTES = 20_000


def is_chat(data: bytes) -> bool:
    head = data[:_SAMPLE_BYTES].decode(errors="ignore")
    if not re.match(_OPENING, head):
        return False
    authors = re.findall(rf"(?m)^{_OPENING}([^:\n]{{1,60}}: )?", head)
    return sum(bool(author) for _, author in authors) * 2 >= len(authors)


def chat_cells(data: bytes) -> pa.Table:
    """A row for each message. The app's own notices and attachments have no text."""
    report("Reading the file")
    marked = pc.replace_substring_regex(
        pa.array([data.replace(_CUT.encode(), b" ")], pa.string()), rf"\n({_OPENING})", rf"{_CUT}\1"
    )
    messages = pc.extract_regex(pc.split_pattern(marked, _CUT).flatten(), _MESSAGE)
    date, author, text = messages.flatten()
    text = pc.replace_substring_regex(pc.utf8_trim_whitespace(text), _NOT_TYPED, "")
    return pa.table({"date": date, "author": author, "text": text})
