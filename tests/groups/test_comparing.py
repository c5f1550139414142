import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.counts import group_number
from wordbasket.views.groups import (
    keyness_extremes,
    keyness_table,
    keyness_target,
    tfidf_ranking,
    tfidf_table,
)

BOOKS = {
    "book": ["A", "B", "C"],
    "text": ["fog fog fog fog moor", "fog sea sea sea sea", "fog sea inn inn inn"],
}
PLAIN = {"words.preset": "plain", "grouping.group": "book"}

texts = st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=8).map(" ".join)
corpora = st.lists(st.tuples(st.sampled_from("PQR"), texts), min_size=2, max_size=8)


def books(changes=None):
    return study_of(BOOKS, PLAIN | (changes or {}))


def grouped(rows, changes=None):
    names, text = map(list, zip(*rows, strict=True))
    uses = {name: Counter() for name in sorted(names)}
    for name, words in rows:
        uses[name].update(words.split())
    return study_of({"book": names, "text": text}, PLAIN | (changes or {})), uses


def cells(table, *names):
    return [tuple(row[name] for name in names) for row in table.records()]


def extremes(study):
    study = study.changed({"keyness.target": keyness_target(study)})
    return keyness_extremes(study, keyness_table(study), 1)


def test_tfidf_by_hand():
    assert tfidf_table(books()).records()[:2] == [
        pytest.approx(
            {"group": "A", "term": term, "count": count, "tf": count / 5, "idf": idf}
            | {"tf_idf": count / 5 * idf, "rank": rank}
        )
        for term, count, idf, rank in [("moor", 1, math.log(3), 1), ("fog", 4, 0, 2)]
    ]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(corpora)
def test_tfidf_equals_brute_force(rows):
    study, uses = grouped(rows)
    wanted = {
        (group, term): count
        / counter.total()
        * math.log(len(uses) / sum(term in other for other in uses.values()))
        for group, counter in uses.items()
        for term, count in counter.items()
    }
    found = cells(tfidf_table(study), "group", "term", "tf_idf")
    assert {(group, term): score for group, term, score in found} == pytest.approx(wanted)
    order = [(group, -round(score, 12)) for group, _, score in found]
    assert order == sorted(order)


def test_without_groups_each_document_is_one():
    table = tfidf_table(books({"grouping.group": "none", "scoring.top": 1}))
    assert cells(table, "group", "term") == [(1, "moor"), (2, "sea"), (3, "inn")]


def test_one_group_scores_zero_and_lists_the_commonest_first():
    study, _ = grouped([("P", "a b b"), ("P", "c c c")])
    assert cells(tfidf_table(study), "term", "tf_idf") == [("c", 0), ("b", 0), ("a", 0)]
    with pytest.raises(InputError, match="no groups to compare"):
        keyness_table(study)


def test_a_page_takes_some_ranks_of_some_groups():
    page = tfidf_ranking(books()).page(slice(1, 3), slice(1, 9))
    assert cells(page, "group", "term", "rank") == [
        ("B", "fog", 2),
        ("C", "sea", 2),
        ("C", "fog", 3),
    ]


def test_bigrams_skip_stop_words_and_dropped_words():
    rows = [("P", "Red fox in the red barn. Old hens"), ("Q", "red fox, grey hens")]
    changes = {"words.preset": "comments", "words.language": "en", "words.drop": "hen"}
    study, _ = grouped(rows, changes | {"scoring.bigrams": True})
    assert cells(tfidf_table(study), "group", "term", "tf") == [
        ("P", "red barn", 0.5),
        ("P", "red fox", 0.5),
        ("Q", "fox grey", 0.5),
        ("Q", "red fox", 0.5),
    ]


@pytest.mark.parametrize("view", [tfidf_table, keyness_table])
@pytest.mark.parametrize("bigrams", [False, True])
def test_hiding_names_changes_no_other_number(view, bigrams):
    rows = [("P", "We saw Emma walk home and then we met Emma again")] * 5
    study, _ = grouped([*rows, ("Q", "We walk far")], {"scoring.bigrams": bigrams})
    every = view(study).records()
    others = [row for row in every if "emma" not in row["term"]]
    assert view(study.changed({"scoring.hide_names": True})).records() == others != every


def test_keyness_by_hand():
    rows = keyness_table(books({"keyness.target": "a"})).records()
    g2 = 2 * (4 * math.log(2) + math.log(1 / 3) + 2 * math.log(1 / 2) + 8 * math.log(4 / 3))
    assert rows[0] == pytest.approx(
        {"group": "A", "term": "fog", "count": 4, "other_count": 2}
        | {"rate": 0.8, "other_rate": 0.2, "g2": g2, "log_ratio": 2}
        | {"documents": 1, "mostly_one_row": False, "significant": False}
    )
    assert (rows[-1]["term"], rows[-1]["count"], rows[-1]["log_ratio"]) == ("sea", 0, -math.inf)
    assert rows[-1]["g2"] < 0


def test_a_reference_group_leaves_out_the_others():
    table = keyness_table(books({"keyness.target": "A", "keyness.reference": "B"}))
    wanted = [("fog", 4, 1), ("moor", 1, 0), ("sea", 0, 4)]
    assert cells(table, "term", "count", "other_count") == wanted


@settings(derandomize=True, deadline=None, max_examples=30)
@given(corpora.filter(lambda rows: len(dict(rows)) > 1), st.integers(1, 6))
def test_keyness_counts_every_term_and_top_keeps_the_first(rows, top):
    study, uses = grouped(rows)
    total = sum(uses.values(), Counter())
    every = cells(keyness_table(study), "group", "term", "count", "other_count")
    assert sorted(every) == [
        (group, term, counter[term], total[term] - counter[term])
        for group, counter in uses.items()
        for term in sorted(total)
    ]
    first = [row for place, row in enumerate(every) if place % len(total) < top]
    table = keyness_table(study.changed({"scoring.top": top}))
    assert cells(table, "group", "term", "count", "other_count") == first


@pytest.mark.parametrize(
    ("target", "reference", "described"),
    [(None, None, "A"), (None, "B", "A"), (None, "A", "B"), (None, "a", "B"), ("C", "A", "C")],
)
def test_charts_describe_the_first_group_that_is_not_the_reference(target, reference, described):
    study = books({"keyness.target": target, "keyness.reference": reference})
    assert keyness_target(study) == described
    assert set(extremes(study).values("group")) == {described}


def test_the_extremes_go_both_ways():
    assert cells(extremes(books()), "group", "term") == [("A", "fog"), ("A", "sea")]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"keyness.target": "Z"}, 'no group "Z"'),
        ({"keyness.target": "A", "keyness.reference": "A"}, "with itself"),
        ({"grouping.group": "none"}, "Choose a column"),
    ],
)
def test_keyness_mistakes_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        keyness_table(books(changes))


def test_too_large_a_keyness_table_is_refused_with_a_fix(monkeypatch):
    monkeypatch.setattr("wordbasket.analytics.groups.term_scores._MAX_KEYNESS_ROWS", 11)
    with pytest.raises(InputError, match="12 rows"):
        keyness_table(books())
    assert len(keyness_table(books({"scoring.top": 3}))) == 9


def test_a_group_is_found_as_a_column_is():
    assert group_number(("Leeds", "New York"), " new  YORK") == 1


def test_a_dropped_korean_word_is_in_no_bigram_however_it_is_inflected():
    texts = ["배송이 빨라요 가격이 좋아요", "배송은 느려요 가격도 비싸요"] * 3
    changes = {"words.language": "ko", "words.drop": "배송", "scoring.bigrams": True}
    bigrams = " ".join(tfidf_table(study_of(texts, changes)).values("term"))
    assert "가격" in bigrams
    assert "배송" not in bigrams
