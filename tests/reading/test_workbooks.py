"""Made-up workbooks, as LibreOffice Calc saved them.

The survey has an empty sheet and one of notes before its answers, which have merged titles above
them, and a total and blank formulas below. The till merges each order's cell down its rows.
"""

from pathlib import Path

import pytest

from tests.helpers import columns_of, study_of
from wordbasket.analytics.errors import InputError
from wordbasket.views import data

SAVED = Path(__file__).parent / "saved"

pytestmark = pytest.mark.parametrize("kind", ["xls", "xlsx", "ods"])


def test_the_answers_are_found_and_cells_hold_their_values(kind):
    study = study_of(SAVED / f"survey.{kind}")
    cells = columns_of(data.table(study))
    assert data.table(study).reading.text == ("comment",)
    assert cells["comment"][:2] == ["The café was lovely", "Slow service\nand cold soup"]
    assert cells["id"] == ["7", "8", "9", "10"]
    assert cells["day"] == ["2024-01-31", "2024-02-28", "2024-03-25", "2024-04-22"]
    assert cells["time"][0] == "09:30:00"
    assert cells["stamp"][1] == "2024-03-01 10:15:01"
    assert cells["share"] == ["0.07", "0.5", "1", "0.125"]
    assert cells["double"] == ["3.3", "6", "59.97", ""]
    assert data.labels(study, "again").codes.tolist() == [1, 0, 1, 0]


def test_an_empty_sheet_is_named(kind):
    with pytest.raises(InputError, match='sheet "Empty" is empty'):
        data.table(study_of(SAVED / f"survey.{kind}", {"reading.sheet": "Empty"}))


def test_a_merged_id_covers_its_rows(kind):
    study = study_of(SAVED / f"till.{kind}")
    baskets = [["bread", "milk"], ["eggs", "jam", "milk"], ["bread", "jam"]]
    assert data.documents(study).content.gather().to_pylist() == baskets
    assert data.labels(study, "Order").names == ("000", "001", "002")
