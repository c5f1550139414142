"""What each word setting does to the terms."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import counts_by_document, study_of
from wordbasket.analytics.errors import InputError
from wordbasket.runner import configured
from wordbasket.views.vocabulary import phrase_table
from wordbasket.views.words import (
    preset,
    probable_names,
    running_text,
    term_counts,
    term_table,
    word_settings,
)


def study(texts, **words):
    texts = [texts] if isinstance(texts, str) else texts
    return study_of(texts, {f"words.{name}": value for name, value in words.items()})


def counts(texts, **words):
    return {row["term"]: row["count"] for row in term_table(study(texts, **words)).records()}


def baskets(tmp_path, **words):
    path = tmp_path / "baskets.csv"
    path.write_text("Green Tea,Black Tea,The Jam\nGreen Tea,a=b\nSoap,a=b\n")
    changes = {f"words.{name}": value for name, value in words.items()}
    return study_of(path, {"reading.shape": "baskets", "reading.header": False} | changes)


def numbered(pattern, times=12):
    return [pattern.format(f"w{number}") for number in range(times)]


def test_terms_come_commonest_first():
    assert term_table(study(["The tests were good tests", "A great test"])).records() == [
        {"term": "test", "count": 3, "documents": 2},
        {"term": "good", "count": 1, "documents": 1},
        {"term": "great", "count": 1, "documents": 1},
    ]


def test_a_preset_only_sets_the_switches_left_alone():
    filled = word_settings(chosen := study("some text", preset="literature", negation=True))
    assert (filled.forms, filled.negation, filled.clean) == ("written", True, True)
    assert preset(chosen).max_length == 4
    assert None not in [getattr(filled, name) for name in filled.__struct_fields__]


def test_a_document_with_no_terms_stays():
    assert counts_by_document(term_counts(study(["the", "of it"]))) == [{}, {}]


@pytest.mark.parametrize(
    "word", ["best", "worst", "better", "worse", "clearer", "boring", "bored", "lives", "marking"]
)
def test_lemmas_keep_opinions_and_ambiguous_words(word):
    assert counts(word) == {word: 1}


def test_lemmas_merge_inflections():
    found = counts("teacher's teachers taught teaching thinking gone cans pls")
    assert found == {"teacher": 2, "teach": 2, "think": 1, "go": 1, "cans": 1, "pls": 1}


def test_listed_lemmas_correct_the_dictionary():
    assert counts("spade spades") == {"spade": 2}


def test_names_are_not_reduced():
    assert counts(["we met a man called Banks"] * 3 + ["rivers"], phrases=False).keys() >= {
        "banks",
        "river",
    }


def test_stems_are_shown_by_their_commonest_spelling():
    assert counts("studies studied studies study", forms="stems") == {"studies": 4}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She wasn’t very helpful", "not_helpful"),
        ("dont like tests", "not_like test"),
        ("no homework, never late", "no_homework never_late"),
        ("Maybe not. Helpful", "maybe not helpful"),
        ("I didn't, sadly", "not sadly"),
        ("no - great", "no great"),
        ("not me but Sam", "not sam"),
        ("not only clear", "not clear"),
        ("if you don't you fail", "not fail"),
        ("not particularly clear", "particularly not_clear"),
        ("not never late", "not never_late"),
    ],
)
def test_a_negator_joins_the_next_content_word_of_its_clause(text, expected):
    assert counts(text, language="en").keys() == set(expected.split())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["not", "the", "but", ",", "red", "big"]), max_size=7)))
def test_negation_equals_a_word_by_word_reading(documents):
    documents = [["big", *words] for words in [*documents, []]]
    expected = []
    for words in documents:
        waiting = False
        for word in [*(word for word in words if word != "the"), ","]:
            if word in ("red", "big"):
                expected.append(f"not_{word}" if waiting else word)
            elif waiting:
                expected.append("not")
            waiting = word == "not"
    found = counts([" ".join(words) for words in documents], phrases=False, language="en")
    assert found == {term: expected.count(term) for term in expected}


def test_negation_works_with_any_stop_list():
    assert counts("not very clear", stopwords="none").keys() == {"very", "not_clear"}
    assert counts("no professors, no tests", stopwords=("Professor",)).keys() == {"no_test"}
    assert counts("not clear", negation=False).keys() == {"not", "clear"}


def test_words_that_are_nearly_always_adjacent_are_joined():
    texts = numbered("{0} office hours help {0}") + numbered("help {0} no office hours")
    found = counts([*texts, "office. Hours"])
    assert (found["office_hour"], found["no_office_hour"], found["office"]) == (12, 12, 1)
    assert phrase_table(study([*texts, "office. Hours"])).records() == [
        {
            "phrase": "office_hour",
            "count": 12,
            "documents": 12,
            "adjacent_share": 24 / 25,
            "added": False,
        }
    ]


@pytest.mark.parametrize(
    "texts",
    [
        numbered("midterm final {}") + numbered("midterm {} final"),
        numbered("midterm final {}", times=9),
        numbered("midterm, final {}"),
        ["midterm final"] * 30,
    ],
)
def test_words_that_only_go_together_are_not(texts):
    assert "midterm_final" not in counts(texts)


def test_a_phrase_may_have_three_words_and_keeps_its_spelling():
    found = phrase_table(study(numbered("{} new york city"))).records()
    assert [(row["phrase"], row["count"]) for row in found] == [("new_york_city", 12)]
    assert counts(numbered("{} laid back"))["laid_back"] == 12


@pytest.mark.parametrize("typed", ["office_hour", "Office hours"])
def test_a_phrase_can_be_split(typed):
    assert counts(numbered("{} office hours"), split_phrase=typed)["hour"] == 12


def test_an_added_phrase_may_hold_stop_words_and_wins_over_a_found_one():
    texts = [*numbered("{} time management"), "not a waste of time management"]
    found = counts(texts, add_phrase=("Waste of time", "unheard of"))
    assert (found["not_waste_of_time"], found["time_management"], found["management"]) == (1, 12, 1)
    assert counts("ha ha ha", preset="plain", add_phrase="ha ha") == {"ha_ha": 1, "ha": 1}


def test_drop_restore_and_merge():
    text = "very good tests, quizzes, exams; no quiz"
    assert "test" not in counts(text, drop="Tests")
    assert counts(text, restore="Very")["very"] == 1
    merged = counts(text, merge=("quizzes=test", "test=Exam"))
    assert merged == {"exam": 3, "good": 1, "no_exam": 1}
    assert counts("red blue", merge=("red=blue", "blue=red")) == {"blue": 2}
    assert counts("red blue", merge=("red=Hue", "blue=hue"), drop="hue") == {}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"merge": "red"}, "TERM=NAME"),
        ({"add_phrase": "red"}, "at least two words"),
        ({"language": "Germann"}, 'Did you mean "German"'),
    ],
)
def test_mistaken_settings_are_named(words, message):
    with pytest.raises(InputError, match=message):
        term_table(configured(study("red blue"), words, ["words"]))


def test_document_limits_are_inclusive_and_exact():
    texts = ["red"] * 29 + ["blue"] * 30 + ["green"] * 2 + ["pink"] + ["the"] * 38
    assert counts(texts, min_documents=2, max_share=0.29) == {"red": 29, "green": 2}


def test_items_are_never_tokenised(tmp_path):
    study = baskets(tmp_path, preset="comments", language="en")
    assert term_counts(study).names.to_pylist() == [
        "Black Tea",
        "Green Tea",
        "Soap",
        "The Jam",
        "a=b",
    ]
    with pytest.raises(InputError, match="running text"):
        running_text(study)


def test_items_can_be_edited_in_any_letter_case(tmp_path):
    merge = ("green tea=Tea", "black tea=tea", "a=b=c")
    study = baskets(tmp_path, merge=merge, drop="soap", stopwords=("THE JAM",))
    assert term_table(study).records() == [
        {"term": "Tea", "count": 2, "documents": 2},
        {"term": "c", "count": 2, "documents": 2},
    ]


def test_probable_names_have_capitals_in_mid_sentence():
    texts = numbered("Today I saw {} with Emma's dog in New York") + ["a new dog and Emma"] * 3
    assert probable_names(study(texts)).to_pylist() == ["emma", "emma's", "new_york", "york"]
    assert len(probable_names(study(["ALL OF THIS IS LOUD"]))) == 0
    assert len(probable_names(study(["Ich habe den Hund gesehen"], language="de"))) == 0
