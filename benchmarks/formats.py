"""From a document, a chat or a foreign corpus to its terms, at a usual size and ten times that."""

import html
import json
import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import docx

import wordbasket as wb
from benchmarks import tables
from benchmarks.cases import Cases
from benchmarks.racing import Run, command, race, timed
from wordbasket.runner import open_study
from wordbasket.views import data

_SIZES = 2_000, 20_000  # texts
_PAGE_LINES = 55


def write_word(texts: Sequence[str], path: Path) -> None:
    document = docx.Document()
    last = document.add_paragraph()  # appending searches the whole body; inserting does not
    for text in texts:
        last.insert_paragraph_before(text)
    document.save(str(path))


def pdf(*pages: str, trailer: str = "") -> bytes:
    """A PDF with these content streams. PDFium rebuilds the missing table of offsets."""
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    box = "/MediaBox[0 0 612 792]"
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    parts = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        parts += [
            f"<</Type/Page/Parent 2 0 R{box}{font}/Contents {len(parts) + 2} 0 R>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    body = "".join(f"{at} 0 obj\n{part}\nendobj\n" for at, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def write_pdf(texts: Sequence[str], path: Path) -> None:
    """Wrapped paragraphs, less any letters beyond ASCII."""
    lines = [line for text in texts for line in (*textwrap.wrap(text, 75), "")]
    shown = [f"<{line.encode('ascii', 'ignore').hex()}> '" for line in lines]
    pages = [
        f"BT /F 10 Tf 12 TL 72 740 Td {' '.join(shown[first : first + _PAGE_LINES])} ET"
        for first in range(0, len(shown), _PAGE_LINES)
    ]
    path.write_bytes(pdf(*pages))


def _lines(layout: Callable[[int, str], str]) -> Callable[[Sequence[str], Path], object]:
    """A writer that lays out each text, given with its number."""
    return lambda texts, path: path.write_text(
        "".join(layout(*numbered) for numbered in enumerate(texts, 1)), "utf-8"
    )


def _cue(number: int, text: str) -> str:
    time = f"{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}"
    return f"{number}\n{time},000 --> {time},900\n{text}\n\n"


WRITERS: dict[str, tuple[str, Callable[[Sequence[str], Path], object]]] = {
    "Word": ("docx", write_word),
    "PDF": ("pdf", write_pdf),
    "HTML": ("html", _lines(lambda _, text: f"<p>{html.escape(text)}</p>\n")),
    "SRT": ("srt", _lines(_cue)),
    "WhatsApp": ("txt", _lines(lambda _, text: f"31/01/2024, 09:30 - Ann: {text}\n")),
    "JSON with ids as keys": (
        "json",
        lambda texts, path: path.write_text(
            json.dumps({f"id{number}": {"text": text} for number, text in enumerate(texts)})
        ),
    ),
}


def run(cases: Cases, _turns: int, scratch: Path) -> None:
    columns = (f"{size:,} texts, {door}" for size in _SIZES for door in ("API", "command"))
    tables.heading("Formats and languages", "From the file to its terms", *columns)
    for title, files in _files(cases, scratch):
        entrants = {
            f"{path} {door}": entrant
            for path in files
            for door, entrant in enumerate((partial(_terms, path), partial(command, "terms", path)))
        }
        tables.row(title, *(tables.duration(each.seconds) for each in race(entrants, 1).values()))


def _files(cases: Cases, scratch: Path) -> Iterator[tuple[str, list[Path]]]:
    """Each kind of input, in each size. A corpus that is too short is repeated."""
    kinds = [(title, cases.small, *writer) for title, writer in WRITERS.items()]
    as_lines = "jsonl", _lines(lambda _, text: json.dumps({"text": text}) + "\n")
    kinds += [(path.name, path, *as_lines) for path in cases.other_languages]
    for title, corpus, suffix, write in kinds:
        texts = [
            " ".join(text.split())
            for text in data.documents(open_study(corpus)).content.gather().to_pylist()
        ]
        files = [scratch / f"{size}.{suffix}" for size in _SIZES]
        for size, path in zip(_SIZES, files, strict=True):
            write(list(islice(cycle(texts), size)), path)
        yield title, files


def _terms(path: Path) -> Run:
    return timed(lambda: wb.read(path).terms())
