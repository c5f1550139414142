from fractions import Fraction
from itertools import combinations
from math import sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics import formulas
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.network import pairs as counting
from wordbasket.analytics.network.thresholds import default_phi, round_down
from wordbasket.views import network as views

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox"]
QUIZ = ["quiz hard", "quiz hard", "quiz", "hard", "room", "desk", "lamp", "door"]
RIVALS = ["tea milk"] * 4 + ["beer nuts"] * 4

quick = settings(derandomize=True, deadline=None, max_examples=80, database=None)
corpora = st.lists(st.sets(st.sampled_from(WORDS), min_size=1), min_size=1, max_size=14)


def study(texts, **pairs):
    changes = {f"pairs.{name}": value for name, value in pairs.items()}
    return study_of(texts, {"words.preset": "plain", **changes})


def table(of):
    return {(row["item1"], row["item2"]): row for row in views.pair_table(of).records()}


def brute_force(documents, phi, min_count, negative, focus, without):
    """Counts of the pairs that pass, judged in fractions."""
    total, limit, found = len(documents), Fraction(str(phi)), {}
    for pair in combinations(sorted(set().union(*documents) - set(without)), 2):
        one, other = (sum(word in each for each in documents) for word in pair)
        both = sum(set(pair) <= each for each in documents)
        spread = one * other * (total - one) * (total - other)
        excess = total * both - one * other
        enough = both >= min_count or (negative and one * other >= min_count * total)
        signed_square = excess * (excess if negative else abs(excess))
        if spread and enough and Fraction(signed_square, spread) >= limit * abs(limit):
            found[pair] = both
    if focus is None:
        return found
    near = {word for pair in found if focus in pair for word in pair}
    return {pair: both for pair, both in found.items() if set(pair) <= near}


@st.composite
def cases(draw):
    documents = draw(corpora)
    words = st.sampled_from(sorted(set().union(*documents)))
    return documents, {
        "phi": draw(st.sampled_from([-1, -0.5, 0, 0.1, 0.25, 0.5, 1])),
        "min_count": draw(st.integers(0, 4)),
        "negative": draw(st.booleans()),
        "focus": draw(st.none() | words),
        "without": draw(st.lists(words, max_size=1)),
    }


@quick
@given(cases())
def test_pairs_equal_brute_force(case):
    documents, options = case
    of = study([" ".join(sorted(each)) for each in documents], **options)
    rows = table(of)
    assert {pair: row["count"] for pair, row in rows.items()} == brute_force(documents, **options)
    strengths = [abs(row["phi"]) if options["negative"] else row["phi"] for row in rows.values()]
    assert strengths == sorted(strengths, reverse=True)
    assert views.pair_summary(of).count == views.network(of).pairs == len(rows)


@quick
@given(cases())
def test_every_fix_of_a_threshold_gives_pairs(case):
    documents, options = case
    of = study([" ".join(sorted(each)) for each in documents], **options)
    summary = views.pair_summary(of)
    assert bool(summary.message) == (summary.count == 0)
    for fix in summary.fixes if "can be measured" not in summary.message else ():
        assert table(of.changed(fix.changes))


def test_measures_by_hand():
    assert views.pair_table(study(QUIZ, phi=0, min_count=1)).records() == [
        {
            "item1": "hard",
            "item2": "quiz",
            "count": 2,
            "count1": 3,
            "count2": 3,
            "phi": 7 / 15,
            "jaccard": 2 / 4,
            "lift": 16 / 9,
            "adjusted_lift": pytest.approx(2 / (2 * 2 / 2 + 1 * 1 / 6)),
            "significant": False,
        }
    ]


@pytest.mark.parametrize("scale", [1, 7, 12_345, 1_000_003])
def test_a_phi_that_is_a_fraction_is_the_float_that_names_it(scale):
    both = np.arange(101)
    found = formulas.phi(both * scale, 100 * scale, 100 * scale, 200 * scale)
    assert found.tolist() == [float(Fraction(count - 50, 50)) for count in range(101)]


def test_pairs_that_never_meet_come_with_negative_correlations_or_no_minimum_count():
    assert len(table(study(RIVALS, phi=-1, min_count=1))) == 2
    assert len(table(study(RIVALS, phi=-1, min_count=0))) == 6
    rivals = table(study(RIVALS, phi=0.9, min_count=2, negative=True))["beer", "tea"]
    assert (rivals["count"], rivals["phi"]) == (0, -1)
    assert ("beer", "tea") not in table(study(RIVALS, phi=0.9, min_count=3, negative=True))


def test_moving_phi_does_not_count_again(monkeypatch):
    of = study(QUIZ, min_count=1)
    views.pair_table(of)
    monkeypatch.delattr("wordbasket.analytics.network.pairs.pair_blocks")
    assert [len(table(of.changed({"pairs.phi": phi}))) for phi in (0.4, 0.5)] == [1, 0]


@pytest.mark.parametrize(
    "options", [{"min_count": 1}, {"min_count": 0}, {"min_count": 1, "negative": True}]
)
def test_too_many_pairs_are_refused_with_a_count_that_fits(monkeypatch, options):
    monkeypatch.setattr(counting, "_MAX_PAIRS", 10)
    of = study([" ".join(WORDS), "ant bee", "ant bee", "yak"], phi=0, **options)
    with pytest.raises(InputError, match="more than 10 pairs") as raised:
        views.pair_table(of)
    assert list(table(of.changed(raised.value.fixes[0].changes))) == [("ant", "bee")]


def test_the_summary_blames_phi_and_offers_the_nearest():
    summary = views.pair_summary(study(QUIZ, phi=0.8, min_count=1))
    assert summary.message == "No pair reaches phi 0.8. The strongest has 0.46."
    assert summary.fixes[0].changes == {"pairs.phi": 0.46}
    assert summary.largest_phi == 7 / 15
    assert summary.positions[[0, -1]].tolist() == [0, 0.5]
    assert summary.counts.tolist() == [int(phi <= 7 / 15) for phi in summary.positions]


def test_the_summary_blames_the_minimum_count_and_offers_the_nearest():
    summary = views.pair_summary(study(RIVALS, phi=0.5, min_count=50))
    assert "minimum count" in summary.message
    assert [fix.changes for fix in summary.fixes] == [{"pairs.min_count": 4}]


def test_the_summary_blames_hidden_words():
    summary = views.pair_summary(study(QUIZ, without=["Quiz"]))
    assert [fix.changes for fix in summary.fixes] == [{"pairs.without": ()}]


@pytest.mark.parametrize("texts", [["tea milk"], ["tea", "milk"], ["tea milk", "tea milk"]])
def test_a_corpus_with_no_phi_is_empty_and_says_why(texts):
    of = study(texts)
    assert "can be measured" in views.pair_summary(of).message
    assert views.node_table(of).records() == views.network(of).edges.records() == []
    assert views.heat_map(of)[1].shape == (0, 0)


def test_an_unknown_focus_can_be_cleared():
    with pytest.raises(InputError, match="zebra") as raised:
        views.pair_table(study(QUIZ, focus="zebra"))
    assert raised.value.fixes[-1].changes == {"pairs.focus": None}


def test_starting_thresholds_pass_over_flukes():
    random = np.random.default_rng(0)
    topics = [[f"t{topic}w{word}" for word in range(8)] for topic in range(12)]
    texts = [" ".join(random.choice(topics[each % 12], 4)) for each in range(1500)]
    rows = table(study([*texts, *["rare fluke"] * 3]))
    assert 60 <= len(rows) <= 80
    assert ("fluke", "rare") not in rows


def test_starting_thresholds_show_a_tiny_files_pair_only_untested():
    assert list(table(study(["tea milk", "soap"]))) == []
    assert list(table(study(["tea milk", "soap"], significant=False))) == [("milk", "tea")]


def test_the_starting_phi_is_round():
    assert default_phi(np.arange(1, 101) / 100) == 0.3
    assert default_phi(np.ones(500)) == 1
    assert [round_down(value, 100) for value in (0.29, 0.2899, -0.331)] == [0.29, 0.28, -0.34]


def test_partners_ignore_phi():
    texts = ["tea milk"] * 2 + ["tea jam", "jam", "soap"]
    rows = views.partners(study(texts, phi=0.99, min_count=1), "Tea").records()
    assert [(row["term"], row["count"], row["documents"], row["phi"]) for row in rows] == [
        ("milk", 2, 2, 4 / sqrt(36)),
        ("jam", 1, 2, -1 / sqrt(36)),
    ]


def test_the_summary_says_when_every_count_gives_no_pairs_or_too_many(monkeypatch):
    monkeypatch.setattr(counting, "_MAX_PAIRS", 10)
    summary = views.pair_summary(study([" ".join(WORDS)] * 9 + ["yak"]))
    assert "either no pairs or tens of thousands" in summary.message


def test_the_summary_calls_documents_by_their_own_name():
    changes = {"reading.shape": "text", "reading.text": "review", "pairs.min_count": 50}
    summary = views.pair_summary(study_of({"review": RIVALS}, changes))
    assert summary.message == "No pair is in 50 reviews, which is the minimum count."
