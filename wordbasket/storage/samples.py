"""The corpora that ship with the product."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed


class Sample(NamedTuple):
    file_name: str
    title: str
    summary: str
    changes: dict[str, object]

    @property
    def path(self) -> Path:
        return Path(str(files("wordbasket.sample_data"))) / self.file_name

    @property
    def settings(self) -> Settings:
        return changed(Settings(), self.changes)


SAMPLES = {
    "reviews": Sample(
        "reviews.csv", "Clothing reviews", "What shoppers say, with their star ratings.", {}
    ),
    "austen": Sample(
        "austen.csv",
        "Jane Austen",
        "The six novels, a paragraph a row.",
        {"words.preset": "literature"},
    ),
    "speeches": Sample(
        "speeches.csv", "Presidents' speeches", "The State of the Union, from 1961 to 2024.", {}
    ),
    "baskets": Sample("baskets.csv", "Grocery baskets", "What people buy in the same trip.", {}),
}
