"""What an entry matches: by hand, and against a search of the raw text."""

import random
import re

import pandas as pd
import pytest

import wordbasket as wb
from tests.helpers import study_of
from wordbasket.views.evidence import Subject, highlight_subject


def coded(texts, entries, **options):
    corpus = wb.read(pd.DataFrame({"text": texts}), text="text", shape="text", **options)
    return corpus.code(theme=f"T={entries}")["theme_T"].tolist()


@pytest.mark.parametrize(
    ("entries", "matching", "others"),
    [
        ("waits", ["We waited", "The WAIT"], ["A waiter", "We did not wait"]),
        (
            "call back",
            ["She called back"],
            ["Call the back office", "A call. Back home", "Call, back"],
        ),
        ("long + time", ["Time was long"], ["A long hall", "In time"]),
        ("long+time", ["Time was long"], ["A long hall"]),
        ("wait, -waiting room", ["I wait"], ["I wait in the waiting room", "A room"]),
        (
            "not helpful",
            ["It wasn't very helpful"],
            ["Helpful", "Never helpful", "Not now, helpful"],
        ),
        ("never called back", ["They never call back"], ["They call back"]),
        ("on time", ["It came on time"], ["The time was on"]),
        ("staff not helpful", ["Staff not helpful"], ["Staff helpful"]),
        ("too", ["It was too big"], ["It was big"]),
        ("never", ["Never again", "I never wait"], ["I wait"]),
        ("C++, wi-fi", ["I like C++", "No-frills Wi-Fi"], ["I like C"]),
        ("wait, –waiting room", ["I wait"], ["The waiting room"]),
        ("wait + -room", ["I wait"], ["I wait for a room"]),
        ("covid-19, A&E", ["Had COVID 19", "In a & e"], ["Covid-199", "A, e", "Had covid"]),
        ("3 hours, 24/7", ["A 3-hour wait", "Open 24/7"], ["For 13 hours", "For hours"]),
        ("3 HOURS", ["A 3-hour wait", "For 3 hours"], ["For hours"]),
        ("100%", ["It is 100\u00a0% wool", "It is 100\u202f% silk"], ["It has 100 threads"]),
        ("diabetes, -type 2", ["Type 1 diabetes"], ["Type 2 diabetes"]),
        (
            "grad*, A+",
            ["A fair grader", "The grading", "I got an A+"],
            ["An upgrade", "I got an A"],
        ),
        ("-wait", [], ["I wait", "I sit"]),
        ("zebra, ???, -, +", [], ["I wait"]),
    ],
)
def test_entries(entries, matching, others):
    assert coded(matching + others, entries, language="en") == [1] * len(matching) + [0] * len(
        others
    )


def test_a_theme_does_not_depend_on_which_phrases_are_fixed():
    texts = [
        "Customer service was slow",
        "The service was slow",
        "No customer service",
        "A customer",
    ]
    for options in ({}, {"add_phrase": "customer service"}):
        assert coded(texts, "service", **options)[:2] == [1, 1]
        assert coded(texts, "customer service", **options) == [1, 0, 0, 0]
        assert coded(texts, "no customer service", **options) == [0, 0, 1, 0]


def test_entries_follow_merges_and_the_preset():
    texts = ["The prof spoke", "The professor spoke", "Extra credit", "A bonus"]
    assert coded(texts, "prof", merge="prof=professor") == [1, 1, 0, 0]
    joined = {"add_phrase": "extra credit", "merge": "extra credit=bonus"}
    assert coded(texts, "bonus", **joined) == coded(texts, "extra credit", **joined) == [0, 0, 1, 1]
    assert coded(["I wait", "She waits", "not wait"], "wait", preset="plain") == [1, 0, 1]


@pytest.mark.parametrize(
    ("language", "texts", "entries"),
    [
        ("zh", ["房间很干净", "房间不干净"], "干净"),
        ("zh", ["晚上太吵", "房间很干净"], "早餐，*吵*"),
        ("de", ["Ich empfehle das Hotel nicht", "Ich empfehle das Hotel"], "nicht empfehlen"),
        ("ja", ["スープは美味しくなかった", "スープは美味しかった"], "美味しくない"),
    ],
)
def test_entries_in_other_languages(language, texts, entries):
    assert coded(texts, entries, language=language) == [1, 0]


def test_an_item_of_a_basket_matches_whole_whatever_its_signs():
    items = ["Milk", "oat milk", "bags, paper", "salt + pepper", "-10% coupon", "salt", "pepper"]
    lines = pd.DataFrame({"order": [1, 2, 3, 4, 5, 6, 6], "item": items})
    corpus = wb.read(lines, transaction="order", item="item")
    themes = [
        "A=milk",
        'B="bags, paper"',
        "C=salt + pepper",
        "D=-10% coupon",
        "E=pepper + salt",
        "F=*milk",
    ]
    rows = corpus.code(theme=themes)
    found = {name: rows.index[rows[f"theme_{name}"] == 1].tolist() for name in "ABCDEF"}
    assert found == {"A": [0], "B": [2], "C": [3], "D": [4], "E": [5, 6], "F": [0, 1]}


@pytest.mark.parametrize("seed", range(20))
def test_random_themes_equal_a_search_of_the_text(seed):
    dice, words = random.Random(seed), ["tea", "jam", "bread", "the", "soap"]
    texts = [
        "".join(f"{dice.choice(words)}{dice.choice('   ,.')} " for _ in range(dice.randint(1, 9)))
        for _ in range(60)
    ]

    def entry():
        return [
            " ".join(dice.choices(words, k=dice.randint(1, 3))) for _ in range(dice.randint(1, 2))
        ]

    def matches(text, entries):
        found = lambda part: re.search(rf"\b{part.replace(' ', ' +')}\b", text)  # noqa: E731
        return any(all(map(found, parts)) for parts in entries)

    wanted, unwanted = [entry() for _ in range(3)], [entry() for _ in range(seed % 3)]
    typed = [*map(" + ".join, wanted), *(f"-{' + '.join(parts)}" for parts in unwanted)]
    expected = [int(matches(text, wanted) and not matches(text, unwanted)) for text in texts]
    options = {"language": "en", "keep_boilerplate": True, "keep_non_answers": True}
    assert coded(texts, ", ".join(typed), **options) == expected


def test_only_the_words_that_gave_the_theme_are_highlighted():
    text = "A long wait, and they never called back. Call me, then call back 24/7."
    study = study_of(
        [text], {"themes.theme": "T=waits, call back, long + time, never call back, 24/7"}
    )
    pieces = highlight_subject(study, Subject(themes=("T",)), 0)
    assert "".join(piece.text for piece in pieces) == text
    assert [each.text for each in pieces if each.marked] == [
        "wait",
        "never called back",
        "call back",
        "24/7",
    ]


def test_an_entry_with_a_number_is_highlighted_in_any_letter_case():
    study = study_of(["École 2 is far, and école 21 too"], {"themes.theme": "T=école 2"})
    pieces = highlight_subject(study, Subject(themes=("T",)), 0)
    assert [each.text for each in pieces if each.marked] == ["École 2"]
