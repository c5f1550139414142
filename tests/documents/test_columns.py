import numpy as np
import pytest

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.views import data


def study_with(values, changes=None, name="x"):
    return study_of({"text": ["word"] * len(values), name: values}, changes)


def labelled(values, cuts=(), name="x"):
    labels = data.labels(study_with(values, name=name), name, cuts)
    return [labels.names[code] for code in labels.codes]


def test_labels_merge_case_and_spaces_and_sort_naturally():
    values = ["week 10", "", "Week 2", "week 2 ", "week 2", "NA"]
    labels = data.labels(study_with(values), "X")
    assert labels.names == ("NA", "week 2", "week 10", "(missing)")
    assert labels.codes.tolist() == [2, 3, 1, 1, 1, 0]


def test_few_numbers_are_their_own_groups_in_numeric_order():
    assert data.labels(study_with(["10", "-1", "5.0", "5", "4.5"]), "x").names == (
        "-1",
        "4.5",
        "5",
        "10",
    )


def test_ids_are_never_binned_or_merged():
    assert labelled(["007", "7"]) == ["007", "7"]
    assert len(set(labelled(list(range(40)), name="user_id"))) == 40


def test_many_numbers_are_binned_at_round_quantiles():
    labels = data.labels(study_with(list(range(100))), "x")
    assert labels.names == ("0 to 19", "20 to 39", "40 to 59", "60 to 79", "80 to 99")
    assert np.bincount(labels.codes).tolist() == [20] * 5


def test_a_column_that_is_mostly_zero_still_has_several_bins():
    assert len(set(labelled([0] * 200 + list(range(1, 20))))) == 3


def test_a_range_starts_at_each_cut():
    assert labelled([1, 2, 3, 5, None], ("3",)) == [*["1 to 2"] * 2, *["3 to 5"] * 2, "(missing)"]
    assert labelled([1.5, 3, 4.5], ("4", "2", "9")) == ["under 2", "2 to under 4", "4 to under 9"]
    assert labelled(["2023-12-30", "2024-01-01"], ("2024",)) == [
        "2023-12-30 to 2023-12-31",
        "2024-01-01",
    ]


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-01-31", "2024-03-05T10:00:00Z"],
        ["31/01/2024", "05/03/2024 10:00"],
        ["1/31/24", "3/5/24"],
        ["02.01.2024", "05.03.2024"],
        ["31 Jan 2024", "5 March 2024"],
        ["Jan 31, 2024", "March 5, 2024"],
    ],
)
def test_dates_are_binned_however_they_are_written(dates):
    assert labelled(dates) == ["2024-01", "2024-03"]


def test_dates_of_unknown_order_are_not_guessed():
    dates = ["01/02/2024", "03/04/2024"]
    assert labelled(dates) == dates
    with pytest.raises(InputError, match="day or the month"):
        data.documents(study_with(dates, {"rows.where": "x>2024-01-15"}))


@pytest.mark.parametrize(
    "values",
    [
        ["1234.5", "-2", "n/a"],
        ["1,234.5", "-2.0", ""],
        ["1.234,5", "−2,0", "NA"],
        ["1\u00a0234,5 €", "-2 €", "-"],
        ["$1,234.50", "-2e0", "#DIV/0!"],
    ],
)
def test_numbers_are_read_in_any_locale(values):
    np.testing.assert_array_equal(data.numbers(study_with(values), "x"), [1234.5, -2, np.nan])


def test_words_are_not_numbers():
    with pytest.raises(InputError, match='values such as "good"'):
        data.numbers(study_with(["1", "good", "bad"]), "x")


TABLE = {
    "text": list("abcde"),
    "stars": ["5.0", "4", "", "1", "5"],
    "shop": ["North ", "south", "north", "", "East"],
    "day": ["31/12/2023", "01/01/2024", "31/01/2024 18:00", "01/02/2024", ""],
    "code": ["007", "7", "7", "08", "8"],
    "a=b": ["x", "y", "x", "y", "<y"],
}


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        (["stars=5"], "ae"),
        (["STARS = 5", "stars==1"], "ade"),
        (["stars!=5"], "bcd"),
        (["stars>=4", "stars<5"], "b"),
        (["shop=NORTH"], "ac"),
        (["shop=north", "stars>1"], "a"),
        (["shop=(missing)"], "d"),
        (["shop!="], "abce"),
        (["day<=2024-01-31"], "abc"),
        (["day>2024-01"], "d"),
        (["day=2024"], "bcd"),
        (["day>=01/02/2024"], "d"),
        (["code=7"], "bc"),
        (["a=b=<y"], "e"),
    ],
)
def test_row_filters(filters, kept):
    study = study_of(TABLE, {"rows.where": filters})
    assert "".join(data.documents(study).content.gather().to_pylist()) == kept


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stars", "needs a column, a sign and a value"),
        ("star=5", 'Did you mean "stars"'),
        ("shop>3", "does not hold numbers or dates"),
        ("stars>many", '"many" is not one'),
        ("day>2024-13", "holds dates"),
    ],
)
def test_a_bad_filter_is_named(text, message):
    with pytest.raises(InputError, match=message):
        data.documents(study_of(TABLE, {"rows.where": text}))


def test_the_group_is_guessed_chosen_or_turned_off():
    columns = {
        "id": [1, 1, 2, 2],
        "text": list("abcd"),
        "side": list("xyxy"),
        "rating": [1, 1, 5, 5],
    }
    assert data.groups(study_of(columns)).column == "rating"
    assert data.groups(study_of(columns, {"grouping.group": "SIDE"})).names == ("x", "y")
    assert data.groups(study_of(columns, {"grouping.group": "none"})) is None
    assert data.groups(study_of({"text": list("abc"), "who": ["Ann", "Bob", "Cy"]})) is None


def test_columns_are_described():
    found = {column.name: column for column in data.columns(study_of({**TABLE, "none": [""] * 5}))}
    kinds = ["text", "number", "category", "date", "id", "category", "empty"]
    assert [column.kind for column in found.values()] == kinds
    assert (found["shop"].distinct, found["shop"].values) == (3, ("North", "East", "south"))
