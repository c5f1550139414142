"""Drivers: by hand, against a loop over the strata, and on scores that are dealt at random."""

import random
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

import wordbasket as wb
from tests.helpers import study_of
from wordbasket.analytics.matrix.doc_term import listed_rows
from wordbasket.analytics.matrix.strata import Strata, compare
from wordbasket.analytics.themes.drivers import driver_table
from wordbasket.views.drivers import adjusted_for, poor_filters
from wordbasket.views.findings import low_scores


def survey(poor=1, good=5):
    """Parking is commoner in the worse service, and makes no difference within either."""
    cells = [
        ("N", "parking", 80, 40),
        ("N", "lunch", 20, 10),
        ("S", "parking", 20, 2),
        ("S", "lunch", 80, 8),
    ]
    rows = [
        (f"{word} visit", service, poor if n < low else good)
        for service, word, count, low in cells
        for n in range(count)
    ]
    return pd.DataFrame(rows, columns=["text", "service", "rating"])


def parking(table, **options):
    (row,) = wb.read(table, text="text").drivers(theme="P=parking", **options).to_dict("records")
    return row


def test_the_service_is_guessed_and_explains_the_complaint():
    crude, adjusted = parking(survey(), adjust="none"), parking(survey())
    assert (crude["count"], crude["poor"], crude["expected"], crude["kind"]) == (
        100,
        42,
        18,
        "complaint",
    )
    assert crude["high"] - 24 == pytest.approx(
        1.96 * (100 * 0.42 * 0.58 + 100 * 0.18 * 0.82) ** 0.5, 0.01
    )
    assert (adjusted["excess"], adjusted["kind"]) == (pytest.approx(0), "unclear")


def test_a_scale_that_runs_downwards_and_its_codes():
    table = survey(poor=4, good=1).rename(columns={"rating": "q7"})
    extra = pd.DataFrame({"text": "parking visit", "service": "N", "q7": ["9"] * 30 + ["", "n/a"]})
    table, options = pd.concat([table, extra]), {"poor": "q7>=4", "no_score": "8, 9"}
    assert parking(table, adjust="none", **options) == parking(survey(), adjust="none")
    rules = wb.read(table, text="text", **options).explain("lunch", "visit", mean="q7")
    means = wb.read(table, text="text", **options).explain("parking", "visit", mean="q7")
    assert (rules["mean"], means["mean"]) == pytest.approx((1.54, 2.26))


@pytest.mark.parametrize(("good", "bad", "poor"), [("1", "5", "score>3"), ("5", "1", "score<3")])
def test_the_text_tells_which_way_the_scale_runs(good, bad, poor):
    texts = ["A lovely nurse", "Parking"] * 30 + [
        "Rude porter",
        "They did not call",
        "Parking",
    ] * 10
    study = study_of({"text": texts, "score": [good] * 60 + [bad] * 30})
    assert poor_filters(study) == (poor,)
    assert low_scores(study).label == f"What goes with a {'high' if bad == '5' else 'low'} score?"


def test_scores_in_words():
    table = survey("Very dissatisfied", "Satisfied").rename(columns={"rating": "satisfaction"})
    table.loc[len(table)] = "parking visit", "N", "Don't know"
    assert poor_filters(study_of(table.to_dict("list"))) == ("satisfaction=Very dissatisfied",)
    assert parking(table) == parking(survey())


@pytest.mark.parametrize(
    ("name", "values", "poor"),
    [
        ("rating", [1, 2, 3, 4, 5] * 30 + [10], ["<3"]),
        ("rating", [1, 2, 3, 4, 5] * 30 + [9, -1] * 8, ["<3"]),
        ("rating", [-2, -1, 0, 1, 2] * 30, ["<0"]),
        ("csat", ["1 - Very poor", "2", "3", "4", "5 - Excellent"], ["<3"]),
        ("nps", list(range(10)), ["<7"]),
        ("score", [0, 1, 2, 3, 4, 5] * 20 + [8, 10] * 9, ["<5"]),
        ("rating", [1, 2, 3, 4, 5] * 4 + [9, 9], ["<3"]),
        ("Recommend?", ["Yes", "No"], ["=No"]),
        (
            "rating",
            ["Not good", "Neither good nor poor", "Not bad", "Prefer not to say"],
            ["=Not good"],
        ),
    ],
)
def test_the_guess_of_poor(name, values, poor):
    study = study_of({"text": ["tea"] * 2 * len(values), name: values * 2})
    assert poor_filters(study) == tuple(name + each for each in poor)


def test_other_opinions_and_labels_of_the_text_are_not_allowed_for():
    table = survey()
    table["Q2"] = np.where((table.rating == 1) & (table.index % 4 > 0), "Very poor", "Good")
    table["topic"] = np.where((table.rating == 1) & (table.index % 5 > 0), "cars", "food")
    assert adjusted_for(study_of(table.to_dict("list"))) == "service"


def test_a_column_that_restates_the_score_or_is_unrelated_is_not_allowed_for():
    table = survey().drop(columns="service")
    table["reason"] = np.where(table.rating == 1, "late", "other")
    table["again"] = np.where(table.rating == 1, "no", "yes")
    table["colour"] = ["red", "blue"] * 100
    assert adjusted_for(study_of(table.to_dict("list"))) is None


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (survey().drop(columns="rating"), {}, "No column seems to hold scores"),
        (survey(), {"poor": "rating<0"}, "No document with a score has rating<0"),
        (survey(), {"poor": "ratng<3"}, 'Did you mean "rating"'),
        (survey(), {"adjust": "rating"}, "is the score itself"),
        (survey(), {"adjust": "servce"}, 'Did you mean "service"'),
    ],
)
def test_mistakes_are_named(table, options, message):
    with pytest.raises(wb.InputError, match=message):
        parking(table, **options)


@pytest.mark.parametrize("seed", range(10))
def test_expected_equals_a_loop_over_the_strata(seed):
    dice, words = random.Random(seed), ["tea", "jam", "soap", "mop"]
    rows = [
        (
            dice.sample(words, dice.choice([1, 2, 4])),
            dice.choice("abc"),
            dice.choice(["1", "5", ""]),
        )
        for _ in range(90)
    ]
    strata = defaultdict(list)
    for held, ward, rating in filter(lambda row: row[2], rows):
        strata[len(held), ward].append(("tea" in held, rating == "1"))
    expected = 0
    for members in strata.values():
        own, rest = ([poor for has, poor in members if has == side] for side in (True, False))
        expected += len(own) * np.mean(rest) if rest else sum(own)
    table = pd.DataFrame(
        [(" ".join(held), *rest) for held, *rest in rows], columns=["text", "ward", "rating"]
    )
    found = wb.read(table, text="text", preset="plain").drivers(theme="T=tea", adjust="ward")
    assert found.expected[0] == pytest.approx(expected)


def test_intervals_cover_the_true_excess():
    dice, covered = np.random.default_rng(0), 0
    for _ in range(300):
        codes, has = dice.integers(20, size=600), dice.random(600) < 0.15
        is_poor = dice.random(600) < 0.05 + 0.01 * codes + 0.3 * has
        by_theme = listed_rows([np.flatnonzero(has)], 600)
        (row,) = driver_table(["T"], by_theme, Strata(codes, 20), is_poor, 1).records()
        covered += row["low"] <= 0.3 * has.sum() <= row["high"]
    assert 0.92 <= covered / 300 <= 0.985


@pytest.mark.parametrize("share", [0.5, 0.03])
def test_chance_is_seldom_significant_even_with_few_documents(share):
    dice, alarms = np.random.default_rng(0), 0
    lists = [np.flatnonzero(dice.random(1000) < each) for each in dice.uniform(0.005, 0.1, 300)]
    by_item, strata = listed_rows(lists, 1000), Strata(dice.integers(10, size=1000), 10)
    for _ in range(100):
        alarms += compare(strata, dice.random(1000) < share, by_item).significant.any()
    assert alarms <= 5
