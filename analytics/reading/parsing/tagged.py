"""Parse bibliographies with a tag on each line: Web of Science's plain text, RIS and PubMed."""

import re
from collections.abc import Iterator

from wordbasket.analytics.reading.parsing.json_text import parse_records
from wordbasket.analytics.reading.table import Batch

TAGGED_START = re.compile(rb"\s*(FN .*\nVR \d|PT [A-Z]\n[A-Z]{2} |(.*\n){0,6}(TY  |PMID)- )")

_TAG = r"[A-Z][A-Z0-9]{1,3} *-(?: |$)|[A-Z][A-Z0-9](?: |$)"
_FIELD = re.compile(rf"^({_TAG})(.*(?:\n(?!{_TAG}).*)*)", re.M)
_FIRST_TAGS = ("PT", "TY", "PMID")
_FILE_TAGS = ("FN", "VR", "ER", "EF")


def parse_tagged(data: bytes) -> Iterator[Batch]:
    """A row for each record and a column for each tag. A repeated tag's values are joined."""
    tagged = ((tag.rstrip(" -"), lines) for tag, lines in _FIELD.findall(data.decode()))
    fields = [(tag, lines) for tag, lines in tagged if tag not in _FILE_TAGS]
    first = next((tag for tag, _ in fields if tag in _FIRST_TAGS), None)
    records: list[dict[str, str]] = []
    for tag, lines in fields:
        if tag == first or not records:
            records.append({})
        value = " ".join(lines.split())
        records[-1][tag] = f"{records[-1][tag]}; {value}" if tag in records[-1] else value
    yield from parse_records(records)
