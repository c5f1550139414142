import json

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.views import data

quick = settings(derandomize=True, deadline=None, max_examples=60)
LINES = ("blank", "filtered", "duplicates", "used")


def content(study):
    return data.documents(study).content.gather().to_pylist()


@quick
@given(
    st.lists(st.tuples(st.sampled_from(["", " ", "a", "a ", "b", "N/A"]), st.sampled_from("xy"))),
    st.booleans(),
    st.booleans(),
)
def test_the_ledger_agrees_with_a_walk_through_the_rows(rows, keep_blank, drop_duplicates):
    rows = [*rows, ("last", "x")]
    expected = {line: [] for line in (*LINES, "duplicates_found", "non_answers")}
    seen = set()
    for number, (cell, side) in enumerate(rows, 1):
        text = cell.replace("N/A", "")
        expected["non_answers"] += [number] * (text != cell)
        if not text.strip() and not keep_blank:
            line = "blank"
        elif side != "x":
            line = "filtered"
        else:
            is_copy = text.strip() in seen - {""}
            expected["duplicates_found"] += [number] * is_copy
            line = "duplicates" if drop_duplicates and is_copy else "used"
            seen.add(text.strip())
        expected[line].append(number)
    texts, sides = zip(*rows, strict=True)
    changes = {"rows.keep_blank": keep_blank, "rows.drop_duplicates": drop_duplicates}
    study = study_of({"text": texts, "side": sides}, {"rows.where": "side=x", **changes})
    assert {
        line: list(data.ledger_rows(study, line).values("row")) for line in expected
    } == expected
    assert content(study) == [texts[number - 1].replace("N/A", "") for number in expected["used"]]


@quick
@given(st.lists(st.sets(st.sampled_from("abcd")), max_size=8), st.booleans(), st.booleans())
def test_the_three_basket_shapes_agree(baskets, keep_blank, drop_duplicates):
    baskets = [sorted(basket) for basket in [*baskets, {"a"}]]
    expected = [
        basket
        for at, basket in enumerate(baskets)
        if (not (drop_duplicates and basket in baskets[:at]) if basket else keep_blank)
    ]
    pairs = [(str(at), item) for at, basket in enumerate(baskets) for item in basket or [""]]
    shapes = {
        "baskets": {"cart": baskets},
        "long": dict(zip(["order", "item"], zip(*pairs, strict=True), strict=True)),
        "onehot": {item: [item in basket for basket in baskets] for item in "abcd"},
    }
    changes = {"rows.keep_blank": keep_blank, "rows.drop_duplicates": drop_duplicates}
    for shape, columns in shapes.items():
        assert content(study_of(columns, {"reading.shape": shape, **changes})) == expected


def test_long_rows_gather_scattered_baskets_in_the_commonest_spelling():
    orders = ["007", "7", " 007", "", "7", "7"]
    study = study_of({"order": orders, "item": ["TEA", "Tea", "jam ", "ham", " Tea", "mop"]})
    assert content(study) == [["Tea", "jam"], ["Tea", "mop"]]
    assert data.ledger(study) == dict.fromkeys(data.LEDGER_LINES, 0) | {
        "read": 6,
        "blank": 1,
        "used": 5,
    }
    assert data.document_rows(study).records()[1] == {
        "row": 2,
        "items": ["Tea", "mop"],
        "order": "7",
    }


def test_document_rows_follow_the_documents_and_avoid_name_clashes():
    study = study_of(
        {"row": list("abc"), "text": ["One. Two.", "", "Three."]}, {"rows.split": "sentences"}
    )
    assert data.content_column(study) == "text"
    assert data.document_rows(study)[np.array([2, 1])].records() == [
        {"row (2)": 3, "text": "Three.", "row": "c"},
        {"row (2)": 1, "text": "Two.", "row": "a"},
    ]


def test_the_summary_of_a_file(tmp_path):
    path = tmp_path / "survey.csv"
    path.write_text("Survey\n\nrating;comment\n5;good labs\n1;\n5;good labs\n1;slow\n")
    study = study_of(path, {"rows.drop_duplicates": True})
    assert data.describe(study) == (
        'Read 2 comments from "comment" (CSV with semicolons, utf-8), '
        "leaving out 2 title rows, 1 blank row and 1 duplicate row."
    )
    found = json.loads(json.dumps(data.inspect(study)))
    wanted = {"separator": ";", "text": ["comment"], "group": "rating", "rows": 4, "documents": 2}
    assert found.items() >= wanted.items()


def test_a_filter_that_leaves_nothing_offers_a_fix_that_works():
    study = study_of({"text": ["a"], "side": ["x"]}, {"rows.where": "side=y"})
    with pytest.raises(InputError, match="No row passes") as caught:
        data.documents(study)
    assert content(study.changed(caught.value.fixes[0].changes)) == ["a"]


@quick
@given(st.lists(st.integers(0, 5)))
def test_cells_are_taken_across_chunks(rows):
    cells = pa.chunked_array([["0", "1"], [], ["2"], ["3", "4", "5"]], pa.string())
    assert ShardedColumn.of(cells).take(np.array(rows, int)).to_pylist() == list(map(str, rows))


@pytest.mark.parametrize(
    ("columns", "changes", "opening"),
    [
        ({"Review": ["It fits well. I like it."]}, {}, "Read 1 review from"),
        ({"Review": ["It fits well. I like it."]}, {"rows.split": "sentences"}, "Read 2 sentences"),
        ({"text": ["a", "b"]}, {}, "Read 2 documents from"),
        ({"cart": [["tea"], ["jam"]]}, {}, "Read 2 baskets from"),
    ],
)
def test_the_summary_uses_the_noun_of_the_study(columns, changes, opening):
    assert data.describe(study_of(columns, changes)).startswith(opening)


def test_a_table_of_categories_gives_an_item_for_each_filled_cell():
    columns = {"Smoker": ["high", "High ", "", "low"] * 5, "Age": list(map(str, range(20, 40)))}
    study = study_of(columns, {"reading.shape": "attributes", "reading.text": list(columns)})
    assert content(study)[1:3] == [["Age=20 to 23", "Smoker=high"], ["Age=20 to 23"]]
    assert content(study)[-1] == ["Age=36 to 39", "Smoker=low"]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        (["no^=c"], ["C1", "c_2"]),
        (["no!^=C"], ["3C", "A*", "A"]),
        (["no!=C*"], ["3C", "A*", "A"]),
        (["no=*c"], ["3C"]),
        (["no=c_*"], ["c_2"]),
        (["no=A*"], ["A*"]),
        (["no^=3", "no^=A"], ["3C", "A*", "A"]),
    ],
)
def test_filters_match_the_start_of_a_cell_or_a_wildcard(where, kept):
    numbers = ["C1", "c_2", "3C", "A*", "A"]
    study = study_of({"text": numbers, "no": numbers}, {"rows.where": where})
    assert (content(study), data.warnings(study)) == (kept, ())
    rows = data.ledger_rows(study, "read")
    having = sort_and_filter(rows, Arrangement(having=(where[0],)))
    assert list(having.values("no")) == content(study.changed({"rows.where": where[0]}))


def test_a_filter_that_removes_nothing_is_reported():
    study = study_of({"text": ["a", "b"], "no": ["1", "2"]}, {"rows.where": ["no!=C*", "no=1"]})
    assert data.warnings(study) == (
        'The row filter "no!=C*" removes nothing: every row passes it.',
    )
