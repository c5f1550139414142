"""A file, folder or DataFrame to a table, with every guess filled in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import archives, formats, limits
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.chats import chat_cells, is_chat
from wordbasket.analytics.reading.decoding import NotTextError, as_utf8
from wordbasket.analytics.reading.layout import unused
from wordbasket.analytics.reading.padding import without_padding
from wordbasket.analytics.reading.prose import split_passages, without_licence
from wordbasket.analytics.reading.roles import with_roles
from wordbasket.analytics.reading.table import FileTable, Problem, Source, filled
from wordbasket.analytics.reading.typed import frame_cells
from wordbasket.analytics.reading.workbooks import read_workbook
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import name_key

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TABLES = (".csv", ".tsv", ".dat", ".json", ".jsonl", ".ndjson", ".parquet", ".gz", *_WORKBOOKS)


def read_table(source: Source, reading: Reading) -> FileTable:
    report("Reading the file")
    if not isinstance(source.content, Path):
        table = formats.named(frame_cells(source.content), "DataFrame", reading)
    elif source.content.is_dir():
        table = _several(archives.folder_members(source.content), reading)
    else:
        table = _one(archives.read_file(source.content), source.name, reading, is_outermost=True)
    table = without_padding(table)
    if not table.cells.num_rows:
        fixes = [Fix("Read the first row as data", {"reading.header": False})]
        raise InputError(
            "The table is empty: it has no rows of data.",
            *(fixes if table.reading.header and table.reading.separator else []),
        )
    return with_roles(table)


def _one(data: bytes, name: str, reading: Reading, *, is_outermost: bool = False) -> FileTable:
    if data.startswith(formats.GZIP):
        data, name = archives.gunzip(data), name.removesuffix(".gz")
    if not data.startswith(formats.ZIP):
        return formats.read_bytes(data, name, reading)
    members = archives.zip_members(data)
    if kind := formats.workbook_kind(members):
        return read_workbook(data, kind, reading)
    if not is_outermost:
        raise NotTextError("This is a zip inside a zip or folder. Use it on its own.")
    return _several(members, reading)


def _several(members: Sequence[Member], reading: Reading) -> FileTable:
    if not members:
        raise InputError("The folder or zip is empty.")
    if len(members) == 1:
        return _one(members[0].read(), members[0].name, reading)
    are_tables = reading.shape not in (None, "text") or reading.separator not in (None, "none")
    tables = [each for each in members if are_tables or each.name.lower().endswith(_TABLES)]
    texts = [each for each in members if not are_tables and not each.name.lower().endswith(_TABLES)]
    choices = tuple(member.name for member in tables)
    if chosen := [each for each in tables if name_key(each.name) == name_key(reading.sheet or "")]:
        table = _one(chosen[0].read(), chosen[0].name, filled(reading, sheet=None))
        return replace(table, reading=filled(table.reading, sheet=chosen[0].name), sheets=choices)
    is_text = len(texts) > len(tables) and (len(texts) > 3 or _size(texts) > _size(tables))
    table = _texts(texts, reading) if is_text else _stacked(tables, reading)
    reason = f"is not {'a text file' if is_text else 'a table'} like the others, and was left out"
    others = [Problem(0, reason, "", member.name) for member in (tables if is_text else texts)]
    return replace(table, problems=(*table.problems, *others), sheets=choices)


def _size(members: Sequence[Member]) -> int:
    return sum(member.size for member in members)


def _in_turn(members: Sequence[Member]) -> Iterator[Member]:
    for index, member in enumerate(members):
        report("Reading the files", index / len(members))
        yield member


def _texts(members: Sequence[Member], reading: Reading) -> FileTable:
    """A row for each file, or for each of its lines or paragraphs."""
    texts, paths, encodings, problems = [], [], [], []
    for member in _in_turn(members):
        try:
            data, encoding = as_utf8(member.read(), reading.encoding)
        except NotTextError:
            problems.append(Problem(0, "is not text, and was left out", "", member.name))
            continue
        data, notices = without_licence(data)
        problems += [notice._replace(file=member.name) for notice in notices]
        texts.append(data.decode())
        paths.append(PurePosixPath(member.name))
        encodings.append(encoding)
    if not texts:
        raise InputError("None of the files is text. Save PDFs and Word files as plain text first.")
    if len(texts) == 1 and is_chat(chat := texts[0].encode()):  # among its photos
        return formats.named(chat_cells(chat), "chat", reading, tuple(problems))
    unit = reading.unit or "file"
    passages = split_passages(pa.array(texts), unit)
    about = pa.table({"file": [path.name for path in paths]})
    if len({path.parent for path in paths}) > 1:
        about = about.append_column("folder", pa.array(_folders(paths)))
    cells = about.take(pc.list_parent_indices(passages)).append_column("text", passages.flatten())
    reading = filled(reading, unit=unit, shape="text", text=reading.text or ("text",))
    common = encodings[0] if len(set(encodings)) == 1 else None
    return FileTable(
        cells, "text files", filled(reading, encoding=common), problems=tuple(problems)
    )


def _folders(paths: Sequence[PurePosixPath]) -> list[str]:
    """Each file's folder, without the folders that hold them all."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, levels))
    return ["/".join(path.parent.parts[shared:]) for path in paths]


def _stacked(members: Sequence[Member], reading: Reading) -> FileTable:
    """The tables that have the same columns as the longest, one below another."""
    tables, problems, size = {}, [], 0
    for member in _in_turn(members):
        try:
            tables[member.name] = without_padding(_one(member.read(), member.name, reading))
        except InputError as error:
            problems.append(
                Problem(0, "could not be read, and was left out", str(error), member.name)
            )
        else:
            limits.check_unpacked(size := size + tables[member.name].cells.nbytes)
    if not tables:
        raise InputError(f"{problems[0].file}: {problems[0].content}")
    model = max(tables.values(), key=lambda table: table.cells.num_rows)
    names, parts = model.cells.column_names, []
    for name, table in tables.items():
        if sorted(map(name_key, table.cells.column_names)) != sorted(map(name_key, names)):
            problems.append(Problem(0, "has other columns, and was left out", "", name))
            continue
        columns = [table.cells[table.find(column)] for column in names]
        origin = pa.repeat(name, table.cells.num_rows)
        parts.append(pa.table([*columns, origin], names=[*names, unused("file", names)]))
        problems += [problem._replace(file=name) for problem in table.problems]
    reading = with_roles(model).reading if model.cells.num_rows else model.reading
    return FileTable(pa.concat_tables(parts), model.format, reading, problems=tuple(problems))
