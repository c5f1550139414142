"""Small corpora of every kind, and each command's result on them."""

import random
import re

import pandas as pd

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS
from wordbasket.runner import run
from wordbasket.storage.samples import SAMPLES

_ARGUMENTS = {"line": "used", "passage": "a soft dress", "context": "it runs", "start": "the"}


def reviews(rows):
    """Reviews with dates, copies, blanks and line breaks. They are sorted, so shards differ."""
    table = pd.read_csv(SAMPLES["reviews"].path, nrows=rows).sort_values(["department", "rating"])
    dice = random.Random(0)
    table["date"] = [f"{2019 + 4 * n // rows}-{dice.randint(1, 12):02}-15" for n in range(rows)]
    texts = [text.replace(". ", ".\n", 1) for text in table["review"]]
    texts[5::60] = [texts[0]] * len(texts[5::60])
    texts[7], texts[-3], texts[40] = "", "N/A", "No comment"
    return table.assign(review=texts)


def result_of(study, name, words=("dress", "fit")):
    """A command's result as plain values, or its error."""
    command = COMMANDS[name]
    given = {**_ARGUMENTS, "consequent": words[1]}
    try:
        result = run(
            study, command, *(given.get(each.name, words[0]) for each in command.arguments)
        )
    except InputError as error:
        return str(error)
    if isinstance(result, str):  # the report, whose charts have random ids
        return re.sub(r"[0-9a-f]{8}-[-0-9a-f]{27}", "", result)
    return result.frame() if isinstance(result, LazyTable) else result


def assert_same(found, expected):
    if isinstance(expected, pd.DataFrame):
        pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-12)
    else:
        assert found == expected
