"""Cuts stay while their column does, in the dashboard and in the API alike."""

import io

import pandas as pd
import pytest

from tests.helpers import study_of
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed
from wordbasket.commands import COMMANDS
from wordbasket.runner import configured
from wordbasket.storage.edits import Adopt, Set
from wordbasket.storage.projects import Projects
from wordbasket.storage.workspace import Workspace

# The group that is guessed is the rating.
ROWS = {"text": ["red wine", "white tea"] * 20, "rating": [1, 2, 4, 5] * 10, "floor": [2, 7] * 20}


def in_the_api(_folder, before, changes):
    keywords = {path.partition(".")[2]: value for path, value in changes.items()}
    return configured(study_of(ROWS, before), keywords, COMMANDS["rules"].all_sections).settings


def in_the_dashboard(folder, before, changes, edit=Set):
    workspace = Workspace(Projects(folder))
    stream = io.BytesIO(pd.DataFrame(ROWS).to_csv(index=False).encode())
    project = workspace.add_stream("rows.csv", stream, study_of(ROWS, before).settings)
    return workspace.edit(project, [edit(changes)]).settings


@pytest.mark.parametrize("change", [in_the_api, in_the_dashboard])
@pytest.mark.parametrize(
    ("column", "changes", "cuts"),
    [
        (None, {"grouping.group": "rating"}, ("3",)),
        (None, {"grouping.group": "RATING"}, ("3",)),
        ("Rating", {"grouping.group": None}, ("3",)),
        ("floor", {"grouping.group": "Floor"}, ("3",)),
        (None, {"words.preset": "plain"}, ("3",)),
        (None, {"reading.text": "absent"}, ("3",)),
        (None, {"grouping.group": "floor", "grouping.group_cuts": ["3"]}, ("3",)),
        (None, {"grouping.group": "floor"}, ()),
        ("floor", {"grouping.group": None}, ()),
        ("rating", {"grouping.group": "none"}, ()),
        (None, {"reading.text": ["text", "rating"]}, ()),
    ],
)
def test_group_cuts(tmp_path, change, column, changes, cuts):
    before = {"grouping.group": column, "grouping.group_cuts": ["3"]}
    assert change(tmp_path, before, changes).grouping.group_cuts == cuts


@pytest.mark.parametrize("change", [in_the_api, in_the_dashboard])
@pytest.mark.parametrize(("column", "cuts"), [("Rating", ("3",)), ("floor", ()), (None, ())])
def test_outcome_cuts(tmp_path, change, column, cuts):
    before = {"outcome.outcome": "rating", "outcome.outcome_cuts": ["3"]}
    assert change(tmp_path, before, {"outcome.outcome": column}).outcome.outcome_cuts == cuts


def test_cuts_go_when_another_way_of_reading_resets_their_column(tmp_path):
    before = {"outcome.outcome": "rating", "outcome.outcome_cuts": ["3"]}
    assert in_the_dashboard(tmp_path, before, {"reading.header": False}).outcome.outcome_cuts == ()


def test_a_settings_file_brings_its_own_cuts(tmp_path):
    adopted = changed(Settings(), {"grouping.group": "floor", "grouping.group_cuts": ["3"]})
    assert in_the_dashboard(tmp_path, {"grouping.group_cuts": ["3"]}, adopted, Adopt) == adopted
