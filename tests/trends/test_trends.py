"""Periods, shares over time, the mix of sources, movers and changing partners."""

import random
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest

import wordbasket as wb
from tests.helpers import study_of
from tests.product.screens import Session, text_of
from wordbasket.views.periods import date_column, mix_column, periods
from wordbasket.views.trend_summary import change_sentences
from wordbasket.views.trends import followed

SPEECHES = Path(__file__).parents[2] / "sample_data" / "speeches.csv"


def survey():
    """Waiting is 20% in the North and 2% in the South throughout. The app truly rises."""
    rows = []
    for day, north, south, app in [("2024-02-15", 200, 800, 0), ("2024-08-15", 800, 200, 10)]:
        for service, count, waiting in [("North", north, 20), ("South", south, 2)]:
            for n in range(count):
                first, second = n % 100 < waiting, n % 100 >= 100 - app
                text = f"{'waiting' if first else 'lunch'} {'app' if second else 'visit'}"
                rows.append((text, service, day))
    return pd.DataFrame(rows, columns=["text", "service", "date"])


def test_a_change_of_mix_leaves_the_adjusted_line_flat():
    corpus = wb.read(survey(), text="text")
    line = corpus.trends("waits", period="quarter")
    assert line[["period", "documents", "count"]].values.tolist() == [
        ["2024-Q1", 1000, 56],
        ["2024-Q2", 0, 0],
        ["2024-Q3", 1000, 164],
    ]
    assert line.iloc[1, 3:].isna().all()
    assert line.adjusted_share[[0, 2]].tolist() == pytest.approx([0.11, 0.11])
    assert (line.low[0], line.high[0]) == pytest.approx((0.0434, 0.0720), abs=1e-4)
    assert corpus.trends("wait", adjust="none").adjusted_share.max() == pytest.approx(0.164)
    by_group = corpus.trends("wait", period="quarter", group="service", by_group=True).dropna()
    assert (
        by_group[["group", "share"]].values.tolist() == [["North", 0.2]] * 2 + [["South", 0.02]] * 2
    )


def test_movers_allow_for_the_mix():
    corpus = wb.read(survey(), text="text", theme="Waiting=wait")
    moved = corpus.movers().set_index("item")
    assert moved.direction.to_dict() == {"app": "rose", "visit": "fell"}
    assert (moved.earlier["app"], moved.later["app"]) == (0, 0.1)
    assert (moved.adjusted_earlier["app"], moved.adjusted_later["app"]) == pytest.approx((0, 0.1))
    assert "Waiting" in set(corpus.movers(adjust="none")["item"])


def test_the_sentence_says_when_the_mix_explains_a_change():
    study = study_of(survey().to_dict("list"), {"trends.period": "quarter"})
    assert change_sentences(study, followed(study, "wait")) == [
        "It rose from 5.6% of the documents in 2024-Q1 to 16% in 2024-Q3.",
        "The mix of service explains all of this: North went from 20% to 80% of the documents.",
        "Comparing like with like, it went from 11% to 11%.",
    ]
    assert change_sentences(study, followed(study, "app"))[1].endswith("does not explain this.")


def test_longer_documents_are_no_trend():
    dice, words = random.Random(0), [f"word{letter}" for letter in "abcdefghijklmnopqrst"]
    years = [2020, 2021] * 600
    texts = [" ".join(dice.sample(words, dice.randint(1, 6 if y == 2020 else 14))) for y in years]
    study = study_of({"text": texts, "year": years})
    assert "became longer" in change_sentences(study, followed(study, "worda"))[-1]
    assert wb.read(pd.DataFrame({"text": texts, "year": years}), text="text").movers().empty


def test_one_long_row_is_no_change():
    texts = ["Tea. Jam. " * 30] * 5 + ["Tea. Soap. " * 30] * 4 + ["Tea. Zebra. " * 30]
    table = pd.DataFrame({"text": texts, "year": [2020] * 5 + [2021] * 5})
    corpus = wb.read(table, text="text", split="sentences", theme="none", keep_boilerplate=True)
    assert set(corpus.movers()["item"]) == {"jam", "soap"}


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_dates_give_no_movers(seed):
    speeches = pd.read_csv(SPEECHES).head(2000)
    speeches["date"] = speeches.date.sample(frac=1, random_state=seed).to_numpy()
    assert wb.read(speeches, theme="War=war").movers().empty


@pytest.mark.parametrize("unit", ["day", "week", "month", "quarter", "year", "decade"])
def test_periods_equal_the_calendar(unit):
    dice = random.Random(0)
    days = [date(1964, 12, 20) + timedelta(dice.randrange(4000)) for _ in range(400)]
    name = {
        "day": str,
        "week": "{0:%G}-W{0:%V}".format,
        "month": "{:%Y-%m}".format,
        "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
        "year": "{:%Y}".format,
        "decade": lambda day: f"{day.year // 10}0s",
    }[unit]
    found = periods(
        study_of({"text": ["tea"] * 400, "when": list(map(str, days))}, {"trends.period": unit})
    )
    assert [found.names[code] for code in found.codes] == list(map(name, days))
    every = (min(days) + timedelta(n) for n in range((max(days) - min(days)).days + 1))
    assert found.names == tuple(dict.fromkeys(map(name, every)))


@pytest.mark.parametrize(
    ("column", "values", "names"),
    [
        ("Year", ["1999", "2001.0"], ("1999", "2000", "2001")),
        ("wave", ["2023-Q4", "Q1 2024"], ("2023-Q4", "2024-Q1")),
        ("x", ["2023-12", "2024/1"], ("2023-12", "2024-01")),
        ("x", ["Dec 2023", "January 2024"], ("2023-12", "2024-01")),
        ("x", ["31.12.2023", "01.01.2024 10:00"], ("2023-12-31", "2024-01-01")),
        ("FY", ["2011-12", "2012/13"], ("2011", "2012")),
        ("x", ["Dec-23", "Jan-24"], ("2023-12", "2024-01")),
        ("month", ["202312", "202401"], ("2023-12", "2024-01")),
        ("x", ["01/01/2024", "01/02/2024"], ("2024-01", "2024-02")),
        ("x", ["2020-W53", "2021-W01"], ("2020-W53", "2021-W01")),
        ("x", ["2023年12月31日", "2024年1月1日"], ("2023-12-31", "2024-01-01")),
        (
            "x",
            ["Sunday, December 31, 2023", "Monday, January 1, 2024"],
            ("2023-12-31", "2024-01-01"),
        ),
        ("date", ["45291", "45292.5"], ("2023-12-31", "2024-01-01")),
        ("visit date", ["20231231", "20240101"], ("2023-12-31", "2024-01-01")),
        ("reviewTime", ["1704000000", "1704100000"], ("2023-12-31", "2024-01-01")),
        (
            "created_at",
            ["Sun Dec 31 11:35:52 +0000 2023", "Mon Jan 01 01:00:00 +0000 2024"],
            ("2023-12-31", "2024-01-01"),
        ),
    ],
)
def test_the_ways_to_write_a_date(column, values, names):
    study = study_of({"text": ["tea", "jam", "tea"], column: [*values, ""]})
    assert periods(study).names == names
    assert periods(study).codes[2] == -1


def test_other_numbers_and_birthdays_are_not_taken_for_dates():
    others = {
        "price": [1999, 2005],
        "date of birth": ["1980-01-13", "1990-02-14"],
        "wait_time": [1200, 1900],
    }
    assert date_column(study_of({"text": ["tea", "jam"], **others})) is None


def test_the_date_of_writing_is_preferred():
    dates = {name: ["2020-01-13", "2021-02-14"] for name in ("account_created", "x", "review_date")}
    assert date_column(study_of({"text": ["tea", "jam"], **dates})) == "review_date"


@pytest.mark.parametrize("south", ["", "17"])
def test_a_blank_or_numbered_service_is_a_source_too(south):
    table = survey().replace({"South": south, "North": "3"})
    assert mix_column(study_of(table.to_dict("list"))) == "service"


def test_rounded_ids_are_no_source():
    table = survey().assign(tweet_id=["5.68E+17"] * 900 + ["5.69E+17"] * 1100)
    assert mix_column(study_of(table.to_dict("list"))) == "service"


def test_services_that_overlap_in_turn_are_a_mix():
    rows = [("tea", f"S{year + n % 2}", year) for year in range(2010, 2020) for n in range(40)]
    table = pd.DataFrame(rows, columns=["text", "service", "year"])
    assert mix_column(study_of(table.to_dict("list"))) == "service"


def test_later_can_start_with_a_year_or_a_day():
    corpus = wb.read(SPEECHES, theme="War=war")
    tables = [
        corpus.movers(period="month", since=each) for each in ("2002", "2002-01-15", "2002-01")
    ]
    assert tables[0].equals(tables[1])
    assert tables[0].equals(tables[2])


def test_a_stray_date_does_not_decide_the_period():
    days = (
        [f"2024-{month:02}-15" for month in range(1, 13)] * 100
        + ["1924-01-05"]
        + ["1900-01-01"] * 50
    )
    found = periods(study_of({"text": ["tea"] * len(days), "date": days}))
    assert (found.unit, len(found.names[found.without_strays()])) == ("month", 12)


def test_values_that_only_follow_each_other_are_not_a_mix():
    assert mix_column(study_of(SPEECHES)) == "party"


@pytest.mark.parametrize(
    ("what", "options", "message"),
    [
        ("zebra", {}, "Nor is it a theme"),
        ("app", {"date": "service"}, "does not hold dates or years"),
        ("app", {"date": "dat"}, 'Did you mean "date"'),
    ],
)
def test_mistakes_are_named(what, options, message):
    with pytest.raises(wb.InputError, match=message):
        wb.read(survey(), text="text").trends(what, **options)


def test_periods_that_cannot_be_compared_are_named():
    corpus = wb.read(survey().assign(year=[2020, 2021] * 1000), text="text")
    for options, message in [
        ({"period": "year"}, "All the dates are in 2024"),
        ({"period": "quarter", "since": "2024-Q1"}, "nothing is earlier"),
        ({"date": "year", "period": "month"}, "gives only the year"),
    ]:
        with pytest.raises(wb.InputError, match=message):
            corpus.movers(**options)


def test_a_word_is_followed_inside_fixed_phrases_too():
    table = pd.DataFrame(
        {"text": ["Kept waiting", "A wait", "Lunch"] * 2, "year": [2020, 2021] * 3}
    )
    assert wb.read(table, text="text", add_phrase="kept waiting").trends("wait")[
        "count"
    ].tolist() == [2, 2]


def test_a_rule_a_phrase_and_a_theme_are_followed_with_their_own_counts():
    corpus = wb.read(SPEECHES, theme=["Money=tax, budget", "tax=tariff"])
    assert corpus.trends("school + child", phrases=False)["count"].sum() == len(
        corpus.documents("school + child", phrases=False)
    )
    assert [corpus.trends(name)["count"].sum() for name in ("Money", "tax")] == corpus.themes()[
        "count"
    ].tolist()
    text = pd.read_csv(SPEECHES).text
    assert (
        corpus.trends("of the people")["count"].sum()
        == text.str.contains(r"(?i)\bof the people").sum()
    )


def partners():
    texts = ["tea. milk"] * 40 + ["tea. lemon"] * 10 + ["soap. mop"] * 100
    texts += ["tea. milk"] * 10 + ["tea. lemon"] * 40 + ["soap. mop"] * 100
    return pd.DataFrame({"text": texts, "ward": ["a"] * 150 + ["b"] * 150})


def test_partners_between_periods_and_between_groups():
    corpus = wb.read(
        partners().assign(year=[2020] * 150 + [2021] * 150), text="text", keep_boilerplate=True
    )
    by_period = corpus.contrast("tea").set_index("term")
    assert by_period.loc["lemon", ["count", "share", "other_count", "other_share"]].tolist() == [
        40,
        0.8,
        10,
        0.2,
    ]
    assert by_period.phi["lemon"] == pytest.approx(40 * 100 / (50 * 100 * 40 * 110) ** 0.5)
    assert by_period.significant.to_dict() == {"lemon": True, "milk": True}
    assert corpus.contrast("tea", group="ward", target="b").set_index("term").equals(by_period)


def test_a_file_with_no_dates_compares_partners_on_the_network_page(tmp_path):
    partners().replace("tea", "size", regex=True).to_csv(tmp_path / "a.csv", index=False)
    reply = Session(tmp_path / "projects", tmp_path / "a.csv").show("network", "contrast")
    assert "Trends" not in text_of(reply.regions["header"].content)
    assert "Partners of" in text_of(reply.regions["summary"].content)
