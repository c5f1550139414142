"""Small files that unpack to far more than their size, and workbooks with a stray cell."""

import gzip
import io
import struct
import zipfile

import docx
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

COMMENTS = [f"the soup was cold on day {day}" for day in range(1, 6)]


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(data, name, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    return zipped(parts | {name: parts[name].replace(old, new, 1)})


def xlsx(*sheets):
    """Each sheet is a dict of texts by row and column."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for cells in sheets:
            sheet = book.add_worksheet()
            for place, text in cells.items():
                sheet.write_string(*place, text)
    return file.getvalue()


def xlsb(*sheets):
    def record(kind, body=b""):
        head = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*head, len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    parts, names, links = {"[Content_Types].xml": "<Types/>"}, b"", ""
    for n, cells in enumerate(sheets, 1):
        names += record(156, struct.pack("<II", 0, n) + wide(f"r{n}") + wide(f"Sheet{n}"))
        links += f'<Relationship Id="r{n}" Target="worksheets/sheet{n}.bin"/>'
        rows = b"".join(
            record(0, struct.pack("<I13x", row)) + record(6, struct.pack("<I4x", at) + wide(text))
            for (row, at), text in sorted(cells.items())
        )
        start = record(129) + record(148, bytes(16)) + record(145)
        parts[f"xl/worksheets/sheet{n}.bin"] = start + rows + record(146)
    parts["xl/workbook.bin"] = names + record(144) + record(157) + record(132)
    parts["xl/_rels/workbook.bin.rels"] = f"<Relationships>{links}</Relationships>"
    root = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    link = f'<Relationship Id="r" Type="{root}" Target="xl/workbook.bin"/>'
    return zipped(parts | {"_rels/.rels": f"<Relationships>{link}</Relationships>"})


def ods_cell(text=None, repeats=1):
    tag = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    filled = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    return tag + (filled if text else "/>")


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods_of_rows(*sheets):
    tables = "".join(
        f'<table:table table:name="Sheet{n}">{rows}</table:table>'
        for n, rows in enumerate(sheets, 1)
    )
    return zipped({
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
    })  # fmt: skip


def ods(*sheets):
    def rows(cells):
        above = -1
        for row in sorted({row for row, _ in cells}):
            line, left = "", -1
            for at in sorted(at for each, at in cells if each == row):
                line += ods_cell(None, at - left - 1) * (at > left + 1) + ods_cell(cells[row, at])
                left = at
            yield ods_row(ods_cell(None, 16_384), row - above - 1) * (row > above + 1)
            yield ods_row(line)
            above = row

    return ods_of_rows(*("".join(rows(cells)) for cells in sheets))


def parquet(column, **options):
    file = io.BytesIO()
    pq.write_table(pa.table({"text": column}), file, compression="zstd", **options)
    return file.getvalue()


def word(body):
    file = io.BytesIO()
    docx.Document().save(file)
    return edited(file.getvalue(), "word/document.xml", b"<w:body>", b"<w:body>" + body)


def _one_text(uses):
    return pa.DictionaryArray.from_arrays(np.zeros(uses, np.int32), ["great dress " * 2700])


def _shared_string():
    rows = b'<row><c t="s"><v>0</v></c></row>' * 200_000
    book = xlsx({(0, 0): "great dress " * 2700})
    return edited(book, "xl/worksheets/sheet1.xml", b"</sheetData>", rows + b"</sheetData>")


SWELLING = {
    "repeats.ods": lambda: ods_of_rows(ods_row(ods_cell("great dress", 90), 1_048_576)),
    "long_repeats.ods": lambda: ods_of_rows(ods_row(ods_cell("dress " * 5000), 1_000_000)),
    "shared.xlsx": _shared_string,
    "stray.xlsb": lambda: xlsb({(0, 0): "comment", (1_048_575, 78): "x"}),
    "repeats.parquet": lambda: parquet(_one_text(200_000), store_schema=False),
    "categories.parquet": lambda: parquet(_one_text(200_000)),
    "lists.parquet": lambda: parquet(pa.ListArray.from_arrays([0, 200_000], _one_text(200_000))),
    "items.parquet": lambda: parquet(pa.array([np.zeros(10_000_000, np.int8)])),
    "paragraphs.docx": lambda: word(b"<w:p/>" * 12_000_000),
    "lines.csv.gz": lambda: gzip.compress(b"a\n" * 30_000_000),
    "records.json.gz": lambda: gzip.compress(b"[" + b'{"a":1},' * 8_000_000 + b"{}]"),
    "texts.json.gz": lambda: gzip.compress(b"[" + b'"ab",' * 20_000_000 + b'"a"]'),
    "page.zip": lambda: zipped({"page.html": b"<html>" + b"<p>a" * 15_000_000}),
}
