"""However a corpus is cut into shards, it gives the same model and the same tables."""

import pickle
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import counts_by_document as rows
from tests.helpers import study_of
from tests.scale.executors import in_shards
from wordbasket.analytics.matrix.counts import count_rows
from wordbasket.analytics.progress import watching
from wordbasket.analytics.text import phrases
from wordbasket.api import Corpus
from wordbasket.views import words

REVIEWS = Path(__file__).parents[2] / "sample_data" / "reviews.csv"
BITS = [
    *("office hours", "no office hour", "New York city", "laid back", "met Banks", "banks"),
    *("studies", "studied", "study", "not", "wasn't very", "the", "tests", "quiz", "prof", "hard"),
    *(".", ",", "Dr. J. Lee", "<a b=", "c>", "12", "l'eau", "老师"),
    *("e-mail", "emails", "👍", "我不喜欢", "おいしくない", "美味しい", "배송이", "좋지 않아요"),
]
EDITS = {
    "merge": ("prof=teacher", "quizzes=test", "hard=not easy"),
    "drop": ("studied", "no_teacher"),
    "restore": ("very",),
    "add_phrase": ("the tests",),
    "split_phrase": ("laid back",),
}
LIMITS = {"min_documents": 3, "max_share": 0.4}
seeds = st.integers(0, 10**6)
shard_sizes = st.integers(700, 4000)


def count(model, texts):
    return rows(model.terms_of(pa.array(texts, pa.string())).count(model.settings))


def tables(study):
    corpus = Corpus(study)
    rules = corpus.rules(support=0.05, confidence=0.2, max_length=3)
    return corpus.terms(), corpus.pairs(phi=0.0, min_count=1), rules, corpus.tfidf()


def assert_shards_add_up(study, shard_bytes):
    sharded = in_shards(study, shard_bytes)
    assert words.text_model(sharded) == words.text_model(study)
    assert rows(words.term_counts(sharded)) == rows(words.term_counts(study))
    for table, expected in zip(tables(sharded), tables(study), strict=True):
        pd.testing.assert_frame_equal(table, expected)


@pytest.mark.parametrize(
    "chosen",
    [
        {"preset": "comments"},
        {"preset": "literature"},
        {"preset": "plain"},
        {"forms": "stems"},
        {"forms": "stems", **EDITS, **LIMITS},
        {"language": "fr", **EDITS},
        {"language": "de", **LIMITS},
        {"language": "zh"},
        {"language": "ja+en+ko", **EDITS},
    ],
)
@settings(derandomize=True, max_examples=4, deadline=None)
@given(seed=seeds, shard_bytes=shard_sizes, sample_words=st.sampled_from([600, 10**6]))
def test_any_shards_of_text_add_up(chosen, seed, shard_bytes, sample_words):
    random = np.random.default_rng(seed)
    texts = [" ".join(random.choice(BITS, random.integers(1, 16))) for _ in range(80)]
    columns = {"text": texts, "kind": random.choice(["a", "b", "c"], 80)}
    changes = {f"words.{name}": value for name, value in chosen.items()}
    with patch.object(phrases, "_SAMPLE_WORDS", sample_words):
        assert_shards_add_up(study_of(columns, changes | {"grouping.group": "kind"}), shard_bytes)


@pytest.mark.parametrize("chosen", [{}, {"merge": ("jam=Tea", "soap=c"), "drop": "EGGS", **LIMITS}])
@settings(derandomize=True, max_examples=4, deadline=None)
@given(seed=seeds, shard_bytes=shard_sizes)
def test_any_shards_of_baskets_add_up(chosen, seed, shard_bytes):
    random = np.random.default_rng(seed)
    items = ["Tea", "jam", "Soap", "eggs", "Café", *(f"item {n}" for n in range(20))]
    columns = {"order": random.integers(80, size=300), "item": random.choice(items, 300)}
    changes = {"reading.shape": "long", "reading.transaction": "order", "reading.item": "item"}
    changes |= {f"words.{name}": value for name, value in chosen.items()}
    assert_shards_add_up(study_of(columns, changes), shard_bytes)


def test_four_shards_of_the_reviews_add_up_to_the_whole():
    study = study_of(REVIEWS)
    sharded = in_shards(study, REVIEWS.stat().st_size // 4 + 1)
    table = words.term_table(sharded).records()
    assert len(words.term_counts(sharded).shards.parts) == 4
    assert table == words.term_table(study).records()
    assert [row["documents"] for row in table if row["term"] == "body_type"] == [107]


def fitted(texts, **chosen):
    chosen = {f"words.{name}": value for name, value in chosen.items()}
    return words.text_model(study_of(texts, {"words.language": "en", **chosen}))


def test_a_batch_may_hold_words_that_the_model_never_saw():
    texts = [f"w{n} office hours with Banks" for n in range(12)]
    model = fitted(texts, merge=("prof=teacher",), drop=("cats",), add_phrase=("waste of time",))
    batch = ["No office hours, banks, rivers", "prof, cat, wasted of time", None]
    assert count(model, batch) == [
        {"no_office_hour": 1, "banks": 1, "river": 1},
        {"teacher": 1, "waste_of_time": 1},
        {},
    ]


def test_a_new_word_takes_the_label_of_its_stem_in_any_batch():
    model = fitted(["studies studies studied"], forms="stems")
    batch = ["studying jumped", "jumping jumping"]
    expected = [{"studies": 1, "jump": 1}, {"jump": 2}]
    assert count(model, batch) == count(model, batch[:1]) + count(model, batch[1:]) == expected


def test_the_model_does_not_grow_with_the_documents():
    texts = [f"w{n}, office hours" for n in range(12)]
    assert len(pickle.dumps(fitted(texts * 50))) == len(pickle.dumps(fitted(texts)))


def test_a_tag_does_not_reach_into_the_next_document():
    batch = ['see <a b="', 'x <i class="y z">word</i>', "<!-- red", "blue. --> green"]
    model = fitted(["word"])
    assert count(model, batch) == [count(model, [text])[0] for text in batch]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.text("abc ", max_size=6), max_size=8), st.integers(1, 40))
def test_shards_add_up_to_counting_by_hand(written, shard_bytes):
    study = study_of(["a", *written], {"words.preset": "plain", "rows.keep_blank": True})
    merged, texts = (
        words.term_counts(in_shards(study, shard_bytes)),
        [["a"], *map(str.split, written)],
    )
    names = merged.names.to_pylist()
    assert names == sorted({word for text in texts for word in text})
    assert rows(merged) == [{word: text.count(word) for word in text} for text in texts]
    assert merged.term_frequency.tolist() == [sum(t.count(n) for t in texts) for n in names]
    assert merged.document_frequency.tolist() == [sum(n in t for t in texts) for n in names]


@pytest.mark.parametrize("largest", [7, 2**29 - 1, 2**31 - 1])
def test_rows_are_counted_whatever_the_size_of_the_vocabulary(largest):
    codes = np.array([largest, -1, 0, largest, 3, largest], np.int32)
    counted = count_rows(codes, np.array([0, 4, 4, 4, 4, 5, 6]))
    expected = [[2, 0, 0, 0, 1, 1], [0, largest, 3, largest], [1, 2, 1, 1]]
    assert [column.tolist() for column in counted] == expected


def test_limits_apply_after_the_shards_are_added_up():
    limits = {"words.min_documents": 2, "words.max_share": 0.5}
    study = in_shards(study_of(["red", "red blue pink", "blue", "blue"], limits), 1)
    assert words.term_counts(study).names.to_pylist() == ["red"]


@pytest.mark.parametrize(("name", "value"), EDITS.items())
def test_an_edit_does_not_fit_the_model_again(name, value):
    study = study_of([f"w{n} laid back, the tests" for n in range(12)])
    words.term_counts(study)
    stages = []
    with watching(lambda stage, share: stages.append(stage)):
        words.term_counts(study.changed({f"words.{name}": value}))
    assert "Counting terms" in stages
    assert not {"Splitting the text", "Counting words", "Finding phrases"} & set(stages)
    assert ("Joining words" in stages) == name.endswith("phrase")
