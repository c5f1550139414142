"""Small corpora for tests."""

import io

import pandas as pd

from wordbasket.analytics.reading.table import Source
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
