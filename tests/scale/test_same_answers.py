"""Under any settings, a corpus in shards gives what it gives in memory."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordbasket as wb
from tests.helpers import study_of
from tests.mining import oracle
from tests.scale.corpora import assert_same, result_of, reviews
from tests.scale.executors import in_shards, on
from wordbasket.analytics.matrix import doc_term, frequent
from wordbasket.analytics.network import pairs
from wordbasket.api import Corpus
from wordbasket.commands import COMMANDS
from wordbasket.execution.threads import ThreadExecutor
from wordbasket.storage.samples import SAMPLES
from wordbasket.views import evidence, excerpts, learning_sample
from wordbasket.views.itemsets import itemset_miner, itemset_table

THEMES = ["Fit=runs large, tight, size 2, -tights", "Fabric=fabric, soft + material, wool*"]
SETTINGS = {
    "defaults": {},
    "plain": {"words.preset": "plain", "mining.support": 0.2, "mining.max_length": 3},
    "literature, split": {"words.preset": "literature", "rows.split": "sentences"},
    "edits and filters": {
        "rows.where": ["rating>=2", "review!~sweater"],
        "rows.drop_duplicates": True,
        "words.merge": ["blouse=top", "not fit=misfit"],
        "words.drop": ["love"],
        "words.add_phrase": ["true to size"],
        "words.min_documents": 3,
        "words.max_share": 0.45,
        "pairs.negative": True,
        "scoring.bigrams": True,
        "scoring.hide_names": True,
        "ngrams.by_group": True,
        "ngrams.n": 3,
        "follows.window": 2,
    },
    "an outcome": {
        "outcome.outcome": "recommended",
        "average.mean": "rating",
        "grouping.group": "none",
    },
    "own themes": {"themes.theme": THEMES, "items.items": "themes", "theme_table.by_group": True},
    "within a theme": {
        "themes.theme": THEMES,
        "rows.in_theme": ["Fit"],
        "theme_table.learn": "class",
    },
}


@pytest.fixture(autouse=True)
def everything_is_shared_out(monkeypatch):
    monkeypatch.setattr(frequent, "_ONE_RUN_ENTRIES", 0)


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    reviews(400).to_csv(path := tmp_path_factory.mktemp("survey") / "reviews.csv", index=False)
    return path


def assert_same_answers(study, sharded, words=("dress", "fit")):
    for name in COMMANDS.keys() - {"report"}:  # which names the miner
        assert_same(result_of(sharded, name, words), result_of(study, name, words))
    assert not isinstance(result_of(study, "rules"), str)


@pytest.mark.parametrize("changes", SETTINGS.values(), ids=SETTINGS)
def test_every_command_on_text(survey, changes):
    study = study_of(survey, changes)
    assert_same_answers(study, in_shards(study, 30_000))


def test_every_command_on_threads(survey):
    study, executor = study_of(survey), ThreadExecutor(20_000)
    assert [name for name in COMMANDS if isinstance(result_of(study, name), str)] == ["report"]
    assert_same_answers(study, on(executor, study))
    executor.close()


def test_every_command_on_baskets():
    study = study_of(
        SAMPLES["baskets"].path, {"rows.drop_duplicates": True, "mining.support": 0.01}
    )
    common = wb.read(SAMPLES["baskets"].path).terms()["term"][:2]
    assert_same_answers(
        study, in_shards(study, SAMPLES["baskets"].path.stat().st_size // 3), [*common]
    )


def test_a_corpus_that_is_large_enough_for_samples(survey, monkeypatch):
    monkeypatch.setattr(doc_term, "SAMPLE_DOCUMENTS", 150)
    monkeypatch.setattr(excerpts, "ENOUGH_TO_READ", 10)
    monkeypatch.setattr(learning_sample, "_MAX_WORDS", 12_000)
    study = study_of(survey)
    assert_same_answers(study, sharded := in_shards(study, 30_000))
    assert "random sample of" in Corpus(sharded).classify()["notes"][0]
    assert "random sample of" in learning_sample.sample_remarks(sharded)[0]


@pytest.mark.parametrize(
    "subject",
    [
        evidence.Subject(("dress",), ("fit",)),
        evidence.Subject(phrase="it is"),
        evidence.Subject(themes=("Fit",)),
    ],
)
def test_the_same_words_are_highlighted(survey, subject):
    def quotes(study):
        numbers = evidence.subject_documents(study, subject)[::9].tolist()
        return [evidence.highlight_subject(study, subject, number) for number in numbers]

    study = study_of(survey, {"themes.theme": THEMES})
    assert quotes(in_shards(study, 30_000)) == quotes(study) != []


@pytest.mark.parametrize("algorithm", ["apriori", "eclat"])
@oracle.quick(15)
@given(oracle.baskets, st.integers(1, 3), st.integers(8, 40))
def test_itemsets_equal_a_brute_force_count(algorithm, rows, min_count, shard_bytes):
    changes = {"mining.support": min(min_count / len(rows), 1), "mining.algorithm": algorithm}
    study = in_shards(oracle.study_from(rows, changes), shard_bytes)
    found = {tuple(row["items"]): row["count"] for row in itemset_table(study).records()}
    assert found == oracle.itemsets(rows, min(min_count, len(rows)), 10)
    assert itemset_miner(study) == algorithm


def test_an_explosion_is_refused_with_the_same_advice():
    rows = oracle.random_baskets(0, 40, 60, 0.9)
    study = oracle.study_from(rows, {"mining.support": 0.05, "pairs.min_count": 1})
    sharded = in_shards(study, 4000)
    with patch.object(pairs, "_MAX_PAIRS", 100):
        for name in ("itemsets", "pairs"):
            assert result_of(sharded, name) == result_of(study, name)
            assert "which is the limit" in result_of(sharded, name)


def test_a_shard_may_be_left_with_no_documents_or_no_words():
    texts = ["red hat", "red hat", "", "", "", "?", "?", "12", "", "blue hat", "red hat", "", ""]
    study = study_of({"text": texts, "kind": np.resize(["a", "b"], len(texts))})
    for changes in ({}, {"rows.split": "words"}, {"rows.drop_duplicates": True}):
        changed = study.changed(changes)
        assert_same_answers(changed, in_shards(changed, 20), ("red", "hat"))
