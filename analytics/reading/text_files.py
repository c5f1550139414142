"""Read the texts of several files as one table, without their attachments."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.batches_of_files import FileBatch, file_batches
from wordbasket.analytics.reading.decoding import NotTextError
from wordbasket.analytics.reading.parsing.plain_text import parse_text_files
from wordbasket.analytics.reading.table import FileTable, Problem, with_options
from wordbasket.analytics.reading.texts import (
    CHAT_SAMPLE_BYTES,
    PAGE_ENDINGS,
    FileText,
    as_rows,
    extract_text,
)
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.sharding.executor import Executor
from wordbasket.analytics.sharding.table import ShardedTable

_STAGE = "Reading the files"
_FEW_FILES = 5  # that are opened in search of a chat, when none is named as one
_EXPORTED_CHAT = re.compile(r"(?i)(^|/)(_chat|[^/]*whatsapp[^/]*)\.txt$")
_MEDIA = re.compile(r"(?i)\.(jpe?g|png|gif|webp|heic|mp[34]|m4a|mov|opus|ogg|wav|aac|vcf)$")
_PAGE_PARTS = (".css", ".js", ".js.download", ".svg")


class _Extracted(NamedTuple):
    texts: list[tuple[str, FileText]]  # each with its file's name
    problems: list[Problem]

    def outline(self) -> "_Extracted":
        """All but the text itself."""

        def emptied(text: FileText) -> FileText:
            rows = None if text.rows is None else text.rows.schema.empty_table()
            return text._replace(data=b"", rows=rows)

        return _Extracted([(name, emptied(text)) for name, text in self.texts], self.problems)


def read_text_files(members: Sequence[Member], reading: Reading, executor: Executor) -> FileTable:
    """A row for each file, unless half of them are chats or subtitles."""
    extract = partial(_extract, encoding=reading.encoding)
    batches = file_batches(members, executor).map(extract).kept(_STAGE)
    outlines = list(batches.results(_STAGE, _Extracted.outline))
    texts = [text for each in outlines for _, text in each.texts]
    problems = tuple(problem for each in outlines for problem in each.problems)
    if not texts:
        raise InputError(
            f"None of the files can be read. {problems[0].file}: {problems[0].content}"
        )
    paths = [PurePosixPath(name) for each in outlines for name, _ in each.texts]
    about = {"file": [path.name for path in paths]}
    if len({path.parent for path in paths}) > 1:
        about["folder"] = _folders(paths)
    batches = batches.with_sizes(len(each.texts) for each in outlines)
    files = batches.alongside(
        pa.table({name: pa.array(cells[a:b], pa.string()) for name, cells in about.items()})
        for a, b in pairwise(batches.offsets)
    )
    encodings = {text.encoding for text in texts} - {None}
    reading = with_options(reading, encoding=encodings.pop() if len(encodings) == 1 else None)
    kinds = [text.format for text in texts if text.rows is not None]
    if not reading.unit and len(kinds) * 2 >= len(texts):
        columns = (["text"] if t.rows is None else t.rows.column_names for t in texts)
        names = list(dict.fromkeys(name for each in columns for name in each))
        tables = batches.map(partial(_stacked_rows, names, len(texts) > 1), files)
        kind, reading = kinds[0], as_rows(reading)
    else:
        unit = reading.unit or "file"
        tables, kind = batches.map(partial(_passages, unit), files), "text files"
        reading = with_options(reading, unit=unit, shape="text", text=reading.text or ("text",))
    return FileTable(ShardedTable.measured(tables.kept(_STAGE)), kind, reading, problems=problems)


def without_attachments(members: Sequence[Member]) -> tuple[Sequence[Member], list[Problem]]:
    """The files without media and attachments of a chat or web page, and a problem for each."""
    plain = [each for each in members if each.name.lower().endswith(".txt")]
    named = [each for each in plain if _EXPORTED_CHAT.search(each.name)]
    chats = {each: text for each in named or plain[:_FEW_FILES] if (text := _chat(each))}
    has_pages = any(each.name.lower().endswith(PAGE_ENDINGS) for each in members)

    def is_attached(member: Member) -> bool:
        if _MEDIA.search(member.name) or (has_pages and member.name.lower().endswith(_PAGE_PARTS)):
            return True
        folder, _, name = member.name.rpartition("/")
        return member not in chats and any(
            name.encode() in text or (named and chat.name.rpartition("/")[0] == folder)
            for chat, text in chats.items()
        )

    attached = dict.fromkeys(filter(is_attached, members))
    if len(attached) == len(members):
        return members, []
    reason = "is an attachment or is not text, and was left out"
    problems = [Problem(0, reason, "", member.name) for member in attached]
    return [member for member in members if member not in attached], problems


def _chat(member: Member) -> bytes | None:
    """A file's bytes, if it is a WhatsApp chat."""
    from wordbasket.analytics.reading.parsing.chats import is_whatsapp

    try:
        data = member.read()
    except InputError:  # which is reported when the files are read
        return None
    return data if is_whatsapp(data[:CHAT_SAMPLE_BYTES].decode("utf-8-sig", "ignore")) else None


def _extract(members: FileBatch, encoding: str | None) -> _Extracted:
    texts, problems, size, oversized = [], [], 0, 0
    for member in members:
        try:
            with limits.memory_limit_for(member.packed_size):
                text = extract_text(member.read(), member.name, encoding)
        except NotTextError as error:
            problems.append(Problem(0, "is not text, and was left out", str(error), member.name))
        except InputError as error:
            oversized = limits.count_oversized(oversized, error, member.name)
            cause = str(error).partition(". ")[0].removesuffix(".")
            reason = f"was left out ({cause[0].lower()}{cause[1:]})"
            problems.append(Problem(0, reason, str(error), member.name))
        else:
            limits.check_unpacked(size := size + len(text.data))
            problems += [problem._replace(file=member.name) for problem in text.problems]
            texts.append((member.name, text))
    return _Extracted(texts, problems)


def _passages(unit: str, batch: _Extracted, files: pa.Table) -> pa.Table:
    texts = pa.array([text.data for _, text in batch.texts], pa.string())
    whole = files.append_column("text", texts)
    parts, rows = [whole[:0]], 0
    for part in parse_text_files(whole, unit):
        limits.check_table(rows := rows + part.cells.num_rows, part.cells.num_columns)
        parts.append(part.cells)
    return pa.concat_tables(parts)


def _stacked_rows(
    names: list[str], has_files: bool, batch: _Extracted, files: pa.Table
) -> pa.Table:
    """The files' messages or cues, each with its row of `files`. Any other text is one row."""
    parts = [
        pa.table({"text": pa.array([text.data], pa.string())}) if text.rows is None else text.rows
        for _, text in batch.texts
    ]
    empty = pa.table(dict.fromkeys(names, pa.array([], pa.string())))
    rows = pa.concat_tables([empty, *parts], promote_options="default")
    columns = {name: rows[name].fill_null("") for name in names}
    if has_files:
        origins = files.take(np.repeat(np.arange(len(parts)), list(map(len, parts))))
        columns |= {name: origins[name] for name in origins.column_names}
    limits.check_table(len(rows), len(columns))
    return pa.table(columns)


def _folders(paths: Sequence[PurePosixPath]) -> list[str]:
    """Each file's folder, without the folders that hold them all."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, levels))
    return ["/".join(path.parent.parts[shared:]) for path in paths]
