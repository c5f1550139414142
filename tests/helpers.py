"""Small corpora for tests."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa

from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.export.tables import write_table
from wordbasket.study import Study


def study_of(content, changes=None):
    """A study of a path, a list of texts, or a dict of columns, with settings changed by path."""
    if isinstance(content, list):
        content = {"text": content}
    if isinstance(content, dict):
        roles = {"reading.shape": "text", "reading.text": "text"} if "text" in content else {}
        return Study(Source(pd.DataFrame(content), "data")).changed(roles | (changes or {}))
    return Study(Source(content, content.name)).changed(changes or {})


def encode_table(table, kind, settings):
    write_table(table, kind, settings, file := io.BytesIO())
    return file.getvalue()


def arguments_for(command):
    """A value for each argument of a command, from a corpus about lectures and tutors."""
    known = {
        "line": "used",
        "antecedent": "rude",
        "consequent": "lectures",
        "words": "rude + boring",
        "passage": "a helpful tutor",
        "context": "rude and",
        "start": "clear",
    }
    return [known.get(argument.name, "tutor") for argument in command.arguments]


def column_of(*chunks):
    return ShardedColumn.of(pa.chunked_array(chunks))


def columns_of(table):
    """A file's cells, as lists by column."""
    return table.cells.head(table.cells.num_rows).to_pydict()


def counts_by_document(counts):
    """For each document, how often it has each term."""
    names, cells = counts.names.to_pylist(), counts.take(np.arange(counts.n_documents))
    return [{n: c for n, c in zip(names, row, strict=True) if c} for row in cells.toarray()]
