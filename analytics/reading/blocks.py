"""Read a large file as shards, a block of it in each, with the rows that reading it whole gives."""

import codecs
import re
import uuid
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import accumulate, count, islice
from operator import attrgetter
from typing import NamedTuple

import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import compression, decoding, limits
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.guessing import formats
from wordbasket.analytics.reading.parquet_blocks import read_parquet_in_blocks
from wordbasket.analytics.reading.parsing.json_text import merged_fields
from wordbasket.analytics.reading.parsing.typed import is_parquet
from wordbasket.analytics.reading.streams import ByteSource, chunks_of, opened, read_span
from wordbasket.analytics.reading.table import (
    BlockParser,
    Fields,
    FileTable,
    Problem,
    ReadPlan,
    with_options,
)
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.sharding.executor import Executor, Part
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.table import ShardedTable

_STAGE = "Reading the file"
_LINE_END = re.compile(rb"\r\n?|\n")
_MARGIN_SHARE = 1 / 32  # of a block, that is first read past its end
_ROUND = 8  # blocks for each core that are read at a time, when their number is not known


class _Request(NamedTuple):
    """A block is the lines that start in a span of bytes. Its first row is `start` into them."""

    span: tuple[int, int]
    start: int = 0
    fields: Fields | None = None


class _Outline(NamedTuple):
    rows: int
    column_names: list[str]
    problems: list[Problem]
    lines: int
    overrun: int  # how far its last row reaches into the next block
    is_last: bool
    fields: Fields | None
    non_ascii_lines: list[bytes]


class _Block(NamedTuple):
    cells: pa.Table
    outline: _Outline


def read_in_blocks(member: Member, reading: Reading, executor: Executor) -> FileTable | None:
    """The file's table, or None if its format has to be read whole."""
    with opened(member) as file:
        signature = file.read(compression.SIGNATURE_BYTES)
        file.seek(max(member.size - len(signature), 0))
        if is_parquet(signature, file.read()):
            return read_parquet_in_blocks(member, reading, executor)
    source = ByteSource(member, bool(compression.decompressor(signature)), None, uuid.uuid4().hex)
    head = _head(source)
    lines = decoding.non_ascii_lines(head)
    codec = reading.encoding or decoding.detect_codec(head, lines)
    wants_lines = not reading.encoding and len(lines) < decoding.SAMPLE_LINES
    if decoding.to_utf8(b"\n", codec) != b"\n":
        source, wants_lines = source._replace(wide_codec=codec), False
    table, lines = _read(source, codec, reading, executor, wants_lines=wants_lines)
    # Whether the start of the file showed its encoding is known only once all of it is read.
    if table and wants_lines and (better := decoding.detect_codec(head, lines)) != codec:
        table, _ = _read(source, better, reading, executor, wants_lines=False)
    return table


def _head(source: ByteSource) -> bytes:
    """The first lines."""
    head = bytearray()
    with closing(chunks_of(source)) as chunks:  # type: ignore[type-var]
        for chunk in chunks:
            head += chunk
            if len(head) > limits.HEAD_BYTES:
                del head[limits.HEAD_BYTES :]
                return bytes(head[: max(head.rfind(b"\n"), head.rfind(b"\r")) + 1])
    return bytes(head)


def _read(
    source: ByteSource, codec: str, reading: Reading, executor: Executor, *, wants_lines: bool
) -> tuple[FileTable | None, list[bytes]]:
    """The table under one encoding, and the file's first `non_ascii_lines` if they are wanted."""
    block_codec = "utf-8" if source.wide_codec else codec
    try:
        head = decoding.as_utf8(_head(source), block_codec)[0]
    except decoding.NotTextError:
        return None, []
    plan = formats.plan_blocks(head, compression.unpacked_name(source.member.name), reading)
    while plan and plan.blocks:
        parser, start = plan.blocks
        read = partial(_read_block, source, block_codec, parser, wants_lines)
        parts, outlines = _read_blocks(executor, executor.shared(read), source, start)
        firsts = accumulate((each.lines for each in outlines), initial=0)
        problems = [
            problem._replace(line=problem.line + first)
            for outline, first in zip(outlines, firsts, strict=False)
            for problem in outline.problems
        ]
        if not (problems and (other := plan.fallback(problems))):
            encoding = reading.encoding or decoding.encoding_name(codec)
            lines = (line for each in outlines for line in each.non_ascii_lines)
            table = _table(plan, Shards(executor, parts), outlines, problems, encoding)
            return table, list(islice(lines, decoding.SAMPLE_LINES))
        plan = replace(other, format=plan.format)
    return None, []


def _table(
    plan: ReadPlan,
    blocks: Shards[_Block],
    outlines: Sequence[_Outline],
    problems: Sequence[Problem],
    encoding: str,
) -> FileTable:
    names = outlines[0].column_names
    shards = blocks.map(lambda block: block.cells.select(names))
    cells = ShardedTable(names, shards.with_sizes(each.rows for each in outlines))
    reading = with_options(plan.reading, encoding=encoding)
    return FileTable(cells, plan.format, reading, problems=(*plan.problems, *problems))


def _read_blocks(
    executor: Executor, read: Part, source: ByteSource, first_start: int
) -> tuple[list[Part], list[_Outline]]:
    """Read every block, and give each one's part and outline.

    Each is first read as if a row started with its first line. A block is read again when the one
    before shows that a quoted cell runs on into it, or when others show that JSON has more fields.
    """
    assert executor.shard_bytes
    size, requests = executor.shard_bytes, list[_Request]()
    parts: dict[int, Part] = {}
    outlines: dict[int, _Outline] = {}

    def read_these(numbers: Sequence[int]) -> None:
        blocks = Shards[_Block](
            executor, [executor.call(read, requests[at]) for at in numbers]
        ).kept(_STAGE)
        parts.update(zip(numbers, blocks.parts, strict=True))
        outlines.update(zip(numbers, blocks.results(_STAGE, attrgetter("outline")), strict=True))

    step = _ROUND * executor.width if source.is_sequential else source.member.size // size + 1
    for first in count(0, step):
        numbers = range(first, first + step)
        requests += [
            _Request((at * size, (at + 1) * size), first_start * (not at)) for at in numbers
        ]
        read_these(numbers)
        if (last := next((at for at in numbers if outlines[at].is_last), None)) is not None:
            del requests[last + 1 :]
            break
    numbers = range(len(requests))
    while True:
        fields = merged_fields(outlines[at].fields or {} for at in numbers) or None
        starts = [first_start, *(outlines[at].overrun for at in numbers)]
        wrong = [
            at
            for at in numbers
            if (requests[at].start, outlines[at].fields) != (starts[at], fields)
        ]
        if not wrong:
            return [parts[at] for at in numbers], [outlines[at] for at in numbers]
        for at in wrong:
            requests[at] = requests[at]._replace(start=starts[at], fields=fields)
        read_these(wrong)


def _read_block(
    source: ByteSource, codec: str, parser: BlockParser, wants_lines: bool, request: _Request
) -> _Block:
    """On a worker. It reads on past the block's end until its last row is whole."""
    first, after = request.span
    margin, before = int((after - first) * _MARGIN_SHARE) + 2, max(first - 1, 0)
    while margin < 2 * limits.MAX_ROW_BYTES:
        data = read_span(source, before, after + margin, after - 1)
        is_at_end = len(data) < after + margin - before
        start, stop = (_line_start(data, at - before) for at in request.span)
        margin *= 4
        if stop == len(data) and not is_at_end:
            continue
        lines = decoding.non_ascii_lines(data[start:stop]) if wants_lines else []
        own, rest = (_decoded(each, codec) for each in (data[start:stop], data[stop:]))
        own = own if first else own.removeprefix(codecs.BOM_UTF8)
        text, size, line_count = own + rest, len(own), own.count(b"\n")
        del data, own
        options = {"fields": request.fields} if request.fields else {}
        batches = list(parser(text, start=request.start, stop=size, **options))
        is_cut = batches[-1].end == len(text) or any(each.has_open_quote for each in batches)
        if is_at_end or request.start >= size or not is_cut:
            cells = pa.concat_tables(each.cells for each in batches)
            problems = [problem for each in batches for problem in each.problems]
            overrun = max(batches[-1].end - size, 0)
            facts = line_count, overrun, is_at_end and not rest, batches[-1].fields, lines
            return _Block(cells, _Outline(len(cells), cells.column_names, problems, *facts))
    raise InputError(
        f"A row of the file has more than {limits.MAX_ROW_BYTES:,} bytes, which is the limit. "
        "Check its line breaks and quote marks."
    )


def _line_start(data: bytes, position: int) -> int:
    """The start of the first line at or after a position, or else the end of the data."""
    if not position:
        return 0
    line_end = _LINE_END.search(data, position - 1)
    return line_end.end() if line_end else len(data)


def _decoded(data: bytes, codec: str) -> bytes:
    return decoding.with_line_feeds(decoding.to_utf8(data, codec))
