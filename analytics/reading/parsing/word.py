"""Parse a Word file into paragraphs."""

import io
import zipfile
import zlib
from collections import defaultdict
from typing import Any

from wordbasket.analytics.errors import InputError

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# The second copy of a text box, the old place of moved text, ruby, and the table of contents.
_WORD_SKIPPED = (
    "descendant::*[local-name()='Fallback' or local-name()='moveFrom' or local-name()='rt'"
    " or local-name()='docPartGallery' and @*='Table of Contents']"
)
_DAMAGE = KeyError, ValueError, AttributeError, SyntaxError, zipfile.BadZipFile, zlib.error


def word_paragraphs(data: bytes) -> list[str]:
    """The paragraphs of a .docx, with those of its tables, text boxes, footnotes and endnotes."""
    from docx.opc.exceptions import OpcError
    from docx.opc.package import OpcPackage
    from docx.oxml.parser import parse_xml

    try:
        main = OpcPackage.open(io.BytesIO(data)).main_document_part
        links = (link for link in main.rels.values() if not link.is_external)
        notes = [link.target_part for link in links if link.reltype.endswith("notes")]
        roots = [parse_xml(part.blob) for part in [main, *notes]]
    except (OpcError, *_DAMAGE):
        raise InputError("The Word file is damaged. Save it again as .docx.") from None
    return [paragraph for root in roots for paragraph in _part_paragraphs(root)]


def _part_paragraphs(root: Any) -> list[str]:
    for node in root.xpath(_WORD_SKIPPED):
        is_contents = node.tag == f"{_W}docPartGallery"
        (next(node.iterancestors(f"{_W}sdt"), node) if is_contents else node).clear()
    pieces = defaultdict(list)
    for node in root.iter(f"{_W}t", *_WORD_MARKS):
        paragraph = next(node.iterancestors(f"{_W}p"), None)
        pieces[paragraph].append(_WORD_MARKS.get(node.tag) or node.text or "")
    return [text for each in pieces.values() if (text := "".join(each).strip())]
