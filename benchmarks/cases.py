"""The corpora to run on: the samples, the user's own, or the well-known ones in a folder."""

from pathlib import Path
from typing import NamedTuple

from wordbasket.storage.samples import SAMPLES


class UnsuitedError(Exception):
    """The corpus is sound, but a suite cannot use it."""


class Case(NamedTuple):
    path: Path
    support: float  # for a deep search
    stop_list: Path | None = None  # by default, the function words of the corpus's language

    @property
    def name(self) -> str:
        return self.path.name


class Cases(NamedTuple):
    text: Case  # with a column of groups
    deep: list[Case]  # text or baskets
    small: Path  # text with groups, like the next
    large: Path
    other_languages: tuple[Path, ...] = ()
    unseen: tuple[Path, ...] = ()  # that the miners were not tuned to


def samples() -> Cases:
    reviews, austen, baskets = (SAMPLES[name].path for name in ("reviews", "austen", "baskets"))
    text = Case(reviews, 0.002)
    return Cases(text, [text, Case(austen, 0.003), Case(baskets, 0.003)], reviews, austen)


def well_known(folder: Path) -> Cases:
    """The samples stand in for any that the folder lacks."""
    usual, stop_list = samples(), folder / "teaching_stopwords.txt"
    text = Case(folder / "teaching.csv", 0.0003, stop_list if stop_list.exists() else None)
    baskets = {
        "loans_news.csv": 0.3,
        "groceries_basket.csv": 0.001,
        "retail.dat": 0.0005,
        "chess.dat": 0.7,
    }
    deep = [text, *(Case(folder / name, support) for name, support in baskets.items())]
    small, large = folder / "spooky.csv", folder / "large_english.csv.gz"
    foreign = "zh_hotel_reviews.csv", "ja_captions_jsonl.json", "es_news.xlsx"
    unseen = "recipes.csv", "loans_reddit.csv", "spooky.csv"
    return Cases(
        text if text.path.exists() else usual.text,
        [case for case in deep if case.path.exists()] or usual.deep,
        small if small.exists() else usual.small,
        large if large.exists() else usual.large,
        tuple(path for name in foreign for path in folder.rglob(name)),
        tuple(path for name in unseen for path in folder.glob(name)),
    )


def own(path: Path, support: float, stop_list: Path | None) -> Cases:
    case = Case(path, support, stop_list)
    return Cases(case, [case], samples().small, path)
