"""However a corpus is cut into batches, it gives the same model and the same tables."""

import pickle
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.matrix.counts import Counts, count_rows
from wordbasket.analytics.progress import watching
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.text import phrases
from wordbasket.analytics.text.model import TextModel
from wordbasket.analytics.text.vocabulary import tabulate_terms
from wordbasket.api import Corpus
from wordbasket.views import words
from wordbasket.views.data import documents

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
cut_lists = st.lists(st.integers(0, 80), max_size=6)


def cut(content, cuts):
    whole = content.combine_chunks()
    edges = [0, *sorted(min(cut, len(whole)) for cut in cuts), len(whole)]
    return pa.chunked_array([whole[start:end] for start, end in pairwise(edges)])


def count(model, batches):
    return model.trim(Counts.merge(model.transform(batch).count() for batch in batches))


def rows(counts):
    names = counts.names.to_pylist()
    return [{n: c for n, c in zip(names, row, strict=True) if c} for row in counts.matrix.toarray()]


def tables(study):
    corpus = Corpus(study)
    rules = corpus.rules(support=0.05, confidence=0.2, max_length=3)
    return corpus.terms(), corpus.pairs(phi=0.0, min_count=1), rules, corpus.tfidf()


def assert_batches_add_up(new_study, cuts):
    """Compare the product's tables with those of a study that is given the merged counts."""
    study = new_study()
    batches = cut(documents(study).content, cuts)
    model = pickle.loads(pickle.dumps(TextModel.fit(batches, study.settings.words)))
    assert model == words.text_model(study)
    merged = count(model, batches.chunks)
    assert rows(merged) == rows(words.term_counts(study))
    with patch.object(TextModel, "trim", return_value=merged) as supplied:
        from_batches = tables(new_study())
    assert supplied.called
    for table, expected in zip(from_batches, tables(study), strict=True):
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
@settings(derandomize=True, max_examples=8, deadline=None)
@given(seed=seeds, cuts=cut_lists, sample_words=st.sampled_from([600, 10**6]))
def test_any_batches_of_text_add_up(chosen, seed, cuts, sample_words):
    random = np.random.default_rng(seed)
    texts = [" ".join(random.choice(BITS, random.integers(1, 16))) for _ in range(80)]
    columns = {"text": texts, "kind": random.choice(["a", "b", "c"], 80)}
    changes = {f"words.{name}": value for name, value in chosen.items()}
    with patch.object(phrases, "_SAMPLE_WORDS", sample_words):
        assert_batches_add_up(lambda: study_of(columns, changes | {"grouping.group": "kind"}), cuts)


@pytest.mark.parametrize("chosen", [{}, {"merge": ("jam=Tea", "soap=c"), "drop": "EGGS", **LIMITS}])
@settings(derandomize=True, max_examples=8, deadline=None)
@given(seed=seeds, cuts=cut_lists)
def test_any_batches_of_baskets_add_up(chosen, seed, cuts):
    random = np.random.default_rng(seed)
    items = ["Tea", "jam", "Soap", "eggs", "Café", *(f"item {n}" for n in range(20))]
    columns = {"order": random.integers(80, size=300), "item": random.choice(items, 300)}
    changes = {"reading.shape": "long", "reading.transaction": "order", "reading.item": "item"}
    changes |= {f"words.{name}": value for name, value in chosen.items()}
    assert_batches_add_up(lambda: study_of(columns, changes), cuts)


def test_four_shards_of_the_reviews_add_up_to_the_whole():
    study = study_of(REVIEWS)
    shards = cut(documents(study).content, [2500, 5000, 7500])
    counts = count(TextModel.fit(shards, Words()), shards.chunks)
    table = tabulate_terms(counts).records()
    assert counts.n_documents == len(documents(study))
    assert table == words.term_table(study).records()
    assert [row["documents"] for row in table if row["term"] == "body_type"] == [107]


def fitted(texts, **chosen):
    return TextModel.fit(pa.chunked_array([texts]), Words(language="en", **chosen))


def test_a_batch_may_hold_words_that_the_model_never_saw():
    texts = [f"w{n} office hours with Banks" for n in range(12)]
    model = fitted(texts, merge=("prof=teacher",), drop=("cats",), add_phrase=("waste of time",))
    batch = pa.array(["No office hours, banks, rivers", "prof, cat, wasted of time", None])
    assert rows(count(model, [batch])) == [
        {"no_office_hour": 1, "banks": 1, "river": 1},
        {"teacher": 1, "waste_of_time": 1},
        {},
    ]


def test_a_new_word_takes_the_label_of_its_stem_in_any_batch():
    model = fitted(["studies studies studied"], forms="stems")
    batch = pa.array(["studying jumped", "jumping jumping"])
    expected = [{"studies": 1, "jump": 1}, {"jump": 2}]
    assert rows(count(model, [batch])) == rows(count(model, [batch[:1], batch[1:]])) == expected


def test_the_model_does_not_grow_with_the_documents():
    texts = [f"w{n}, office hours" for n in range(12)]
    assert len(pickle.dumps(fitted(texts * 50))) == len(pickle.dumps(fitted(texts)))


def test_a_tag_does_not_reach_into_the_next_document():
    batch = pa.array(['see <a b="', 'x <i class="y z">word</i>', "<!-- red", "blue. --> green"])
    model = fitted(["word"])
    assert rows(count(model, [batch])) == rows(count(model, [batch[n : n + 1] for n in range(4)]))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(st.text("abc ", max_size=6), max_size=3), min_size=3, max_size=3))
def test_merging_is_associative_and_equals_counting_by_hand(batches):
    model = fitted(["a"], preset="plain")
    a, b, c = (model.transform(pa.array(batch, pa.string())).count() for batch in batches)
    texts = [text.split() for batch in batches for text in batch]
    for merged in (
        Counts.merge([Counts.merge([a, b]), c]),
        Counts.merge([a, Counts.merge([b, c])]),
    ):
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


def test_limits_apply_after_merging():
    model = fitted(["red"], min_documents=2, max_share=0.5)
    batches = [pa.array(["red"]), pa.array(["red blue pink", "blue", "blue"])]
    assert count(model, batches).names.to_pylist() == ["red"]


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
