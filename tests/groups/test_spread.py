"""The documents behind a term, the flag for a single row, and the test of keyness."""

import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.views.groups import keyness_table

PLAIN = {"words.preset": "plain", "grouping.group": "side"}

texts = st.lists(st.sampled_from("abcd"), min_size=1, max_size=8).map(" ".join)
corpora = st.lists(st.tuples(st.sampled_from("PQR"), texts), min_size=1, max_size=8)


def keyness(rows, changes=None):
    sides, text = map(list, zip(*rows, strict=True))
    return keyness_table(study_of({"side": sides, "text": text}, PLAIN | (changes or {})))


def row_of(table, group, term):
    return next(row for row in table.records() if (row["group"], row["term"]) == (group, term))


@pytest.mark.parametrize("reference", [None, "Q"])
@settings(derandomize=True, deadline=None, max_examples=30)
@given(corpora)
def test_documents_and_the_flag_agree_with_counting(reference, rows):
    rows = [("P", "a b"), ("Q", "c"), *rows]
    for found in keyness(rows, {"keyness.reference": reference}).records():
        uses = [(side, text.split().count(found["term"])) for side, text in rows]
        own = [n for side, n in uses if side == found["group"]]
        other = [n for side, n in uses if side != found["group"] and reference in (None, side)]
        heavier = other if found["g2"] < 0 else own
        assert found["documents"] == sum(n > 0 for n in own)
        assert found["mostly_one_row"] == (len(heavier) > 1 and 2 * max(heavier) > sum(heavier))


@pytest.mark.parametrize(("split", "documents"), [("none", 2), ("sentences", 61)])
def test_one_row_that_repeats_a_word_is_flagged_and_not_significant(split, documents):
    rows = [("P", "The van was late."), ("Q", "The van was kind.")] * 60
    rows += [("P", "Refund. " * 60), ("P", "A refund.")]
    table = keyness(rows, {"rows.split": split})
    refund, late = row_of(table, "P", "refund"), row_of(table, "P", "late")
    assert refund["g2"] > late["g2"]
    assert (refund["documents"], late["documents"]) == (documents, 60)
    assert (refund["mostly_one_row"], refund["significant"]) == (True, False)
    assert (late["mostly_one_row"], late["significant"]) == (False, True)
    assert row_of(table, "Q", "refund")["mostly_one_row"]


def test_groups_dealt_at_random_seldom_have_a_key_term_though_rows_repeat_their_words():
    def has_key_term(dice):
        topics = ([f"w{dice.randrange(150)}" for _ in range(4)] for _ in range(200))
        rows = [(dice.choice("PQR"), " ".join(dice.choices(each, k=40))) for each in topics]
        assert keyness(rows).values("g2").max() > 30
        return len(keyness(rows, {"keyness.key_terms": True})) > 0

    # A test at 5% gives more than 3 in 20 once in 60 tries. Plain G² gives all 20.
    assert sum(has_key_term(random.Random(seed)) for seed in range(20)) <= 3


@pytest.mark.parametrize("more", [{}, {"keyness.reference": "Q"}, {"scoring.top": 1}], ids=str)
def test_key_terms_are_the_significant_overused_rows(more):
    rows = [("P", "van late rude late"), ("Q", "van kind"), ("R", "van kind quick")] * 50
    wanted = [row for row in keyness(rows, more).records() if row["significant"] and row["g2"] > 0]
    assert keyness(rows, more | {"keyness.key_terms": True}).records() == wanted != []


def test_many_groups_need_no_table_of_groups_by_terms():
    dice = random.Random(0)
    words = [f"w{n}" for n in range(20_000)]
    rows = [(f"g{n % 1400}", " ".join(dice.choices(words, k=10))) for n in range(7000)]
    keyness(rows[:50], {"scoring.top": 5}).frame()  # loads the libraries
    tracemalloc.start()
    try:
        assert len(keyness(rows, {"scoring.top": 5}).frame()) == 7000
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1400 * len(words)
