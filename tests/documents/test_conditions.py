"""`where` and `having` share one grammar, so one filter keeps the same rows under both."""

import numpy as np
import pyarrow as pa
import pytest

from tests.helpers import study_of
from wordbasket.analytics.conditions import OPERATORS
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.views import data

COLUMNS = {
    "text": list("abcd"),
    "age": [20, 30, 40, 50],
    "age>30": ["no", "no", "yes", "yes"],
    "shop": ["North Quay", "south", "north", "=a~b"],
    "a~b": ["x", "y", "x", "<y"],
    "wow!": [1, 2, 1, 2],
}
KEPT = {
    "age=30": "b",
    "age==30": "b",
    " AGE == 30 ": "b",
    "age!=30": "acd",
    "age<30": "a",
    "age<=30": "ab",
    "age>30": "cd",
    "age>=30": "bcd",
    "age~3": "b",
    "shop==NORTH": "c",
    "shop~NORTH": "ac",
    "shop!~north": "bd",
    "shop~.": "",
    "shop= =a~b": "d",
    "age>30=no": "ab",
    "a~b=<y": "d",
    "a~b!~y": "ac",
    "wow!=2": "bd",
    "wow!!=2": "ac",
}


def where(*filters):
    try:
        documents = data.documents(study_of(COLUMNS, {"rows.where": filters}))
    except InputError as error:
        if "No row passes" in str(error):
            return ""
        raise
    return "".join(documents.content.gather().to_pylist())


def having(*filters):
    table = LazyTable({name: pa.array(cells) for name, cells in COLUMNS.items()}, np.arange(4))
    settings = study_of(COLUMNS, {"arrangement.having": filters}).settings
    return "".join(sort_and_filter(table, settings.arrangement).values("text"))


@pytest.mark.parametrize("apply", [where, having])
@pytest.mark.parametrize("text", KEPT)
def test_a_filter_keeps_the_same_rows(apply, text):
    assert apply(text) == KEPT[text]


@pytest.mark.parametrize("operator", OPERATORS)
def test_every_operator_works_in_both(operator):
    assert where(f"age{operator}40") == having(f"age{operator}40") != ""


@pytest.mark.parametrize("apply", [where, having])
@pytest.mark.parametrize(
    ("text", "message"), [("age", "a sign and a value"), ("shops~a", 'Did you mean "shop"')]
)
def test_a_mistake_is_named_in_both(apply, text, message):
    with pytest.raises(InputError, match=message):
        apply(text)


def test_only_where_takes_several_equals_as_alternatives():
    assert where("age=20", "age=40", "shop~north", "shop!~quay") == "c"
    assert having("age=20", "age=40") == ""
