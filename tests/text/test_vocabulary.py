"""The vocabulary table, look-ups and the summary."""

import pytest

from tests.helpers import study_of
from wordbasket.views.vocabulary import lookup, summarise_corpus, vocabulary
from wordbasket.views.words import term_counts

TEXTS = [
    *(f"class w{number} extra credit" for number in range(12)),
    "The tests, the tests! A test, 5 quizzes. Not helpful",
    "A test wasn't very helpful; slow marking",
    "slow marking, prof",
]
EDITS = {
    "words.drop": "slow",
    "words.merge": "prof=marking",
    "words.min_documents": 2,
    "words.max_share": 0.8,
}


def test_every_candidate_has_a_status_and_its_spellings():
    table = vocabulary(study_of(TEXTS, EDITS | {"words.max_share": 0.5}))
    rows = {row.pop("term"): tuple(row.values()) for row in table.records()}
    assert rows["test"] == (4, 2, "counted", "test, tests")
    assert rows["not_helpful"] == (2, 2, "counted", "not helpful, wasn't very helpful")
    assert rows["marking"] == (3, 2, "counted", "marking, prof")
    assert rows["the"] == (2, 1, "stop word", "the")
    assert rows["slow"] == (2, 2, "dropped", "slow")
    assert rows["quiz"] == (1, 1, "too rare", "quizzes")
    assert rows["extra_credit"] == (12, 12, "too common", "extra credit")
    assert "extra" not in rows


def test_one_click_drops_or_restores_exactly_that_term():
    study = study_of(["The readings; he reads. Not clear, clear, l'eau 3d"])
    before = set(term_counts(study).names.to_pylist())
    for row in vocabulary(study).records():
        setting = "words.drop" if row["status"] == "counted" else "words.restore"
        after = term_counts(study.changed({setting: row["term"]})).names.to_pylist()
        assert before.symmetric_difference(after) == {row["term"]}


@pytest.mark.parametrize(
    ("typed", "term", "reason"),
    [
        ("Test", "test", ""),
        ("Tests", "test", "lemmas"),
        ("testing", "test", "lemmas"),
        ("extra credits", "extra_credit", "phrases are joined"),
        ("isn't very helpful", "not_helpful", "negations are joined"),
        ("prof", "marking", "you merged"),
    ],
)
def test_lookup_says_what_renames_a_word(typed, term, reason):
    study = study_of(TEXTS, EDITS)
    found = lookup(study, typed)
    assert term_counts(study).names[found.term].as_py() == term
    assert reason in found.reason
    assert bool(found.reason) == bool(reason)


@pytest.mark.parametrize(
    ("typed", "reason", "changes"),
    [
        ("The", "stop word", {}),
        ("slow", "You dropped", {"words.drop": "Slow"}),
        ("quizzes", "below the minimum of 2", {"words.min_documents": 2}),
        ("class", "above the largest share", {"words.max_share": 0.5}),
        ("extra", 'such as "extra_credit"', {}),
        ("helpful", 'such as "not_helpful"', {}),
        ("slow marking", "not one term", {}),
        ("5", "bare numbers", {}),
    ],
)
def test_lookup_says_what_hides_a_word_and_its_fix_works(typed, reason, changes):
    study = study_of(TEXTS, changes)
    found = lookup(study, typed)
    assert found.term is None
    assert reason in found.reason
    assert lookup(study.changed(found.fixes[0].changes), typed).term is not None


@pytest.mark.parametrize("typed", ["zebra", "", "?!", "not zebra", "_"])
def test_lookup_of_what_is_not_there(typed):
    assert lookup(study_of(TEXTS), typed)[1:] == (None, f'"{typed}" is in no document.', ())


def test_lookup_finds_an_item_in_any_letter_case(tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_text("Green Tea,jam\nsoap\n")
    study = study_of(path, {"reading.shape": "baskets", "reading.header": False})
    assert lookup(study, " green TEA ").term == 0
    assert lookup(study, "tea").reason == '"tea" is in no basket. Items like it: "Green Tea".'


def test_summary():
    found = summarise_corpus(study_of(["red red and blue", "blue", "the"]))
    assert (found.documents, found.words, found.vocabulary) == (3, 6, 2)
    assert (found.density, found.empty) == (3 / 6, 1)
    assert found.lengths.counts.tolist() == [0, 2, 0, 0, 1]
    assert found.dots.terms.to_pylist() == ["blue", "red"]
    assert sorted(zip(found.dots.y, found.dots.x, strict=True)) == [(0, 0), (0, 1), (1, 0)]


def test_long_documents_are_all_in_the_histogram():
    found = summarise_corpus(
        study_of([" ".join(f"w{n}" for n in range(size)) for size in (150, 999)])
    )
    assert found.lengths.counts.sum() + found.lengths.longer == 2
    assert found.lengths.edges[-1] > 999


def test_summary_with_no_terms():
    assert summarise_corpus(study_of(["the"])).density == 0
