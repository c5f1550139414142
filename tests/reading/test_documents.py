"""Word, PDF and HTML files, alone and together."""

import io
from concurrent.futures import ThreadPoolExecutor

import docx
import msgspec
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from benchmarks.formats import pdf
from tests.helpers import columns_of
from tests.reading.test_chats import SRT
from tests.reading.test_containers import cells, zipped
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.parsing.pdf import pdf_paragraphs
from wordbasket.views import data

PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def lines(top, *texts):
    return "".join(
        f"BT /F 10 Tf 72 {top - 12 * at} Td ({text}) Tj ET\n" for at, text in enumerate(texts)
    )


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word(text):
    document = docx.Document()
    document.add_paragraph(text)
    return saved(document)


KEY = f"<{'00' * 32}>"
LOCKED = pdf("", trailer=f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{KEY}/U{KEY}>>")
REPORT = pdf(
    lines(760, "Annual report")
    + lines(700, "The guests found the accommo-", "dation warm, and the well-")
    + lines(676, "known cook was kind.")
    + lines(650, "It is known that all went well", "until the boiler broke in the")
    + lines(40, "Page 1 of 2"),
    lines(760, "Annual report") + lines(700, "night.", "Nobody slept.") + lines(40, "Page 2 of 2"),
)
PARAGRAPHS = [
    "The guests found the accommodation warm, and the well-known cook was kind.",
    "It is known that all went well until the boiler broke in the night.",
    "Nobody slept.",
]


def test_a_pdf_gives_whole_paragraphs_without_its_running_headers(upload):
    study = upload(REPORT)
    assert cells(study) == {"text": PARAGRAPHS}
    assert [each.content for each in data.table(study).problems] == ["Annual report\nPage 2 of 2"]


@pytest.mark.parametrize(
    ("stars", "foot"), [((1, 2, 3), "Page {}"), ((5, 2, 4), "Reviews of 2024, sheet {}")]
)
def test_a_number_that_is_not_the_page_number_is_content(upload, stars, foot):
    said = ["The ticket was late", "and far too dear."], ["The office staff were kind."], ["Cold."]
    pages = [
        lines(720, f"Rating: {count} stars") + lines(600, *text) + lines(40, foot.format(page))
        for page, (count, text) in enumerate(zip(stars, said, strict=True), 1)
    ]
    found = cells(upload(pdf(*pages)))["text"]
    assert found[::2] == [f"Rating: {count} stars" for count in stars]
    assert found[1::2] == [" ".join(text) for text in said]


def test_a_list_in_a_pdf_keeps_its_lines_apart(upload):
    answers = ["The room was warm", "The tea was cold", "Nobody came to help"]
    assert cells(upload(pdf(lines(750, *answers)))) == {"text": answers}


def test_pdfs_are_read_on_several_threads():
    with ThreadPoolExecutor(8) as pool:
        assert [found for found, _ in pool.map(pdf_paragraphs, [REPORT] * 64)] == [PARAGRAPHS] * 64


def test_a_scanned_page_is_reported(upload):
    study = upload(pdf(lines(500, "A warm room."), PICTURE))
    assert data.warnings(study) == (
        "The file has scanned pages with no text, which were left out.",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE), "scanned"),
        (pdf(PICTURE + "\n" + lines(40, "1")), "scanned"),
        (LOCKED, "password"),
        (REPORT[:60], "damaged"),
    ],
    ids=["scan", "numbered scan", "password", "cut short"],
)
def test_an_unreadable_pdf_is_refused_alone_and_reported_among_others(upload, content, cause):
    with pytest.raises(InputError, match=cause):
        cells(upload(content))
    study = upload(zipped({"a.pdf": content, "b.txt": "warm room"}))
    assert cells(study)["file"] == ["b.txt"]
    (warning,) = data.warnings(study)
    assert "a.pdf" in warning
    assert cause in warning


def test_word_gives_its_tables_and_its_text_as_revised(upload):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    paragraph = document.add_paragraph("The room was\t")
    for tag, run in [("del", "<w:delText>cold</w:delText>"), ("ins", "<w:t>warm</w:t>")]:
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{run}</w:r></w:{tag}>"))
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "merged once"
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = "inner cell"
    document.add_paragraph("The end")
    expected = ["The room was warm", "merged once", "inner cell", "The end"]
    assert cells(upload(saved(document))) == {"text": expected}


def test_a_page_gives_only_its_content(upload):
    page = """<!-- saved --><!DOCTYPE html><title>Site</title><style>p {}</style>
        <header><nav><a href=/>Home</a><script>go()</script></nav>Welcome</header>
        <ul><li><a href=a>Shop</a><li><a href=b>Help</a><li><a href=c>Jobs</a></ul>
        <article><header><h1>Our stay</h1></header><p>The <b>w</b>arm
        <a href=d>room</a><br>caf&eacute;<p hidden>secret</p>
        <table><tr><td>tea<td>jam</table><pre>a\nb</pre></article><footer>Imprint</footer>"""
    assert cells(upload(page)) == {
        "text": ["Our stay", "The warm room\ncafé", "tea", "jam", "a\nb"]
    }


@pytest.mark.parametrize(
    ("titles", "frame"),
    [
        (["Awful", "Fine"], "{}"),
        (["Awful", "Fine"], "<div><header>Shop</header>{}<footer>Imprint</footer></div>"),
        (["Awful"], "<header>Shop</header>{}<footer>Imprint</footer>"),
    ],
)
def test_a_review_keeps_its_header_and_footer(upload, titles, frame):
    review = "<div class=review><header>{}</header><p>Warm room</p><footer>Ann</footer></div>"
    page = "<html>" + frame.format("".join(map(review.format, titles)))
    expected = [text for title in titles for text in (title, "Warm room", "Ann")]
    assert cells(upload(page)) == {"text": expected}


@pytest.mark.parametrize("content", [REPORT, word("tea, jam"), "<html>tea, jam", SRT], ids=range(4))
def test_the_guessed_settings_read_a_document_alike(upload, content):
    table = data.table(upload(content))
    assert table.reading.shape == "text"
    assert cells(upload(content, **msgspec.structs.asdict(table.reading))) == columns_of(table)


def test_a_mixed_folder_has_a_row_for_each_file(upload):
    files = {"a.docx": word("one"), "b.htm": "<p>two", "c.pdf": REPORT, "d.srt": SRT, "e.txt": "x"}
    found = cells(upload(zipped({**files, "b_files/site.css": "p {}", "f.rtf": r"{\rtf1 a}"})))
    assert found["file"] == list(files)
    assert found["text"][:4] == [
        *["one", "two", "\n\n".join(PARAGRAPHS)],
        "The room is warm\n\nOne thing: 2 < 3",
    ]
