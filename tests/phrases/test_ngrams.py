import math
from collections import Counter
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables import ranked_table
from wordbasket.views import phrases

PLAIN = {"words.preset": "plain", "ngrams.min_count": 1}
corpora = st.lists(
    st.lists(st.sampled_from("abcd"), min_size=1, max_size=9), min_size=1, max_size=6
)


def plain(texts, changes=None):
    return study_of([" ".join(text) for text in texts], PLAIN | (changes or {}))


def cells(table, *names):
    return [tuple(row[name] for name in names) for row in table.records()]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(corpora, st.integers(1, 5), st.integers(1, 3))
def test_ngrams_equal_brute_force(texts, n, min_count):
    grams = [[" ".join(text[at : at + n]) for at in range(len(text) - n + 1)] for text in texts]
    counts = Counter(gram for each in grams for gram in each)
    holders = {gram: [at for at, each in enumerate(grams) if gram in each] for gram in counts}
    wanted = [
        (gram, count, len(holders[gram])) for gram, count in counts.items() if count >= min_count
    ]
    study = plain(texts, {"ngrams.n": n, "ngrams.min_count": min_count})
    with mock.patch.object(ranked_table, "BLOCK", 4):
        found = cells(phrases.ngram_table(study), "ngram", "count", "documents")
    assert found == sorted(wanted, key=lambda row: (-row[1], row[0]))
    assert {gram: sorted(set(phrases.phrase_uses(study, gram))) for gram in counts} == holders


def test_pmi_by_hand():
    (row, *_) = phrases.ngram_table(plain(["abc", "abd", "cd"])).records()
    assert row["pmi"] == pytest.approx(math.log2((2 / 8) / (2 / 8 * 2 / 8)))


def test_ngrams_stop_at_sentence_ends_unless_asked():
    study = study_of(["Great lab. Boring slides", "visit"], {"ngrams.min_count": 1})
    assert phrases.ngram_table(study).values("ngram").tolist() == ["boring slides", "great lab"]
    assert not len(phrases.phrase_uses(study, "lab boring", 3))
    assert len(phrases.ngram_table(study.changed({"words.cross_sentences": True}))) == 3


@pytest.mark.parametrize("preset", ["plain", "comments"])
def test_phrases_of_stop_words_alone_can_be_hidden(preset):
    changes = {"words.preset": preset, "words.language": "en"}
    changes |= {"ngrams.hide_stopwords": True, "follows.hide_stopwords": True}
    study = study_of(["top of the hill"], PLAIN | changes)
    assert phrases.ngram_table(study).values("ngram").tolist() == ["the hill", "top of"]
    assert phrases.follows_table(study).values("word").tolist() == ["the", "top"]


def test_groups_are_counted_apart():
    columns = {"kind": [*"PPQQ"], "text": ["a b a b", "a b c", "b c", "b c a b"]}
    changes = {"grouping.group": "kind", "ngrams.by_group": True, "ngrams.min_count": 2}
    table = phrases.ngram_table(study_of(columns, PLAIN | changes))
    wanted = [("P", "a b", 3, 2, 3 / 7), ("Q", "b c", 2, 2, 2 / 6)]
    assert cells(table, "group", "ngram", "count", "documents", "rate") == wanted


def test_summary_by_hand():
    summary = phrases.ngram_summary(plain(["aaaaabbbcd"], {"ngrams.n": 1}))
    assert (summary.words, summary.vocabulary, summary.cover_50, summary.cover_90) == (10, 4, 1, 3)
    assert cells(summary.histogram, "low", "high", "ngrams") == [(1, 1, 2), (2, 3, 1), (4, 7, 1)]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(corpora, st.integers(1, 5))
def test_follows_equal_brute_force(texts, window):
    counts, weights, holders = Counter(), Counter(), {}
    for document, text in enumerate(texts):
        for at, word in enumerate(text):
            for distance, follower in enumerate(text[at + 1 : at + 1 + window], 1):
                counts[word, follower] += 1
                weights[word, follower] += 1 / distance
                holders.setdefault((word, follower), set()).add(document)
    study = plain(texts, {"follows.window": window})
    rows = phrases.follows_table(study).records()
    assert {(row["word"], row["follower"]): row["count"] for row in rows} == counts
    assert [row["weight"] for row in rows] == pytest.approx(sorted(weights.values(), reverse=True))
    for row in rows:
        pair = row["word"], row["follower"]
        total = sum(weight for (word, _), weight in weights.items() if word == row["word"])
        assert row["probability"] == pytest.approx(weights[pair] / total)
        assert set(phrases.phrase_uses(study, " ".join(pair), window)) == holders[pair]


def test_the_threshold_is_inclusive_and_equal_probabilities_go_by_count():
    changes = {"follows.weight": "probability", "follows.threshold": 0.75}
    table = phrases.follows_table(plain(["ab", "ab", "ab", "ac", "de", "fg", "fg"], changes))
    assert cells(table, "word", "weight") == [("f", 1), ("d", 1), ("a", 0.75)]


def test_idf_plays_down_common_words():
    table = phrases.follows_table(plain(["ab", "ab", "abcd"], {"follows.idf": True}))
    common = math.log(4 / 3) / math.log(4)
    assert table.values("word").tolist() == ["c", "b", "a"]
    assert table.values("weight") == pytest.approx([1, common, 3 * common**2])


def test_the_matrix_keeps_the_pairs_among_the_first_words():
    words, table = phrases.follows_matrix(
        study := plain(["cbcb", "ad"]), phrases.follows_table(study), 2
    )
    assert words == ["c", "b"]
    assert cells(table, "word", "follower", "count") == [("c", "b", 2), ("b", "c", 1)]
    study = plain(["a"])
    assert phrases.follows_matrix(study, phrases.follows_table(study))[0] == []


def test_baskets_have_no_phrases():
    study = study_of({"tea": ["1", "0"], "jam": ["1", "1"]}, {"reading.shape": "onehot"})
    with pytest.raises(InputError, match="basket"):
        phrases.ngram_table(study)
