"""Returns, and a basket's value in a column."""

import numpy as np
import pytest

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.views import data

LONG = {"reading.shape": "long", "reading.transaction": "order", "reading.item": "item"}


def orders(changes=None, **columns):
    lines = {"order": list("11223"), "item": ["tea", "jam", "tea", "ham", "jam"]}
    return study_of(lines | columns, LONG | (changes or {}))


def names(labels):
    return [labels.names[code] for code in labels.codes]


@pytest.mark.parametrize(
    "name", ["Quantity", "Lineitem quantity", "OrderQty", "Bestellmenge", "Qté", "Кол-во", "数量"]
)
def test_returns_are_not_purchases(name):
    study = orders(**{name: ["0,5", "0", "", "1-", "-2"]})
    assert data.documents(study).content.gather().to_pylist() == [["tea"], ["tea"]]
    assert data.inspect(study).items() >= {"rows": 5, "returns": 3, "used": 2}.items()
    restored = study.changed(data.omissions(study)["returns"][1].changes)
    assert data.ledger(restored)["used"] == 5


@pytest.mark.parametrize("name", ["Quantity refunded", "Qty in stock", "Discount"])
def test_other_zeros_are_no_returns(name):
    assert data.ledger(orders(**{name: list("00010")}))["used"] == 5


def test_a_filter_that_leaves_only_returns_offers_to_restore_them():
    study = orders({"rows.where": "qty<0"}, qty=["1", "1", "1", "1", "-1"])
    with pytest.raises(InputError, match="is a return") as caught:
        data.documents(study)
    assert len(data.documents(study.changed(caught.value.fixes[0].changes))) == 1


@pytest.mark.parametrize("where", [(), "item!=tea"])
def test_a_value_on_any_line_is_that_of_the_basket(where):
    study = orders(
        {"rows.where": where}, total=["9", "", "", "4", ""], shop=["N", "", "s", "S", ""]
    )
    np.testing.assert_array_equal(data.numbers(study, "total"), [9, 4, np.nan])
    assert [name.upper() for name in names(data.labels(study, "shop"))] == ["N", "S", "(MISSING)"]


def test_a_mean_of_differing_lines_is_refused_until_they_are_combined():
    study = orders(price=["30", "2", "30", "", "1"])
    with pytest.raises(InputError, match="differs between the lines of 1 basket,") as caught:
        data.numbers(study, "price")
    add, average, _ = (study.changed(fix.changes) for fix in caught.value.fixes)
    assert data.numbers(add, "price").tolist() == [32, 30, 1]
    assert data.numbers(average, "price").tolist() == [16, 30, 1]


@pytest.mark.parametrize("setting", ["grouping.group", "outcome.outcome"])
def test_a_basket_in_several_groups_is_mixed(setting):
    study = orders(category=["drink", "food", "food", "food", "drink"])
    assert data.group_column(study) is None
    assert names(data.labels(study, "category")) == ["(mixed)", "food", "drink"]
    (warning,) = data.warnings(study.changed({setting: "category"}))
    assert warning.startswith('"category" differs between the lines of 1 basket,')
