"""A cached view must name every setting that it depends on. This tries each against each."""

import random
from dataclasses import replace

import pytest

from tests.helpers import study_of
from tests.product.test_interfaces import ARGUMENTS
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS
from wordbasket.execution.cache import Cache
from wordbasket.export.tables import encode_table
from wordbasket.runner import run

CHANGES = {
    "reading.text": ["other"],
    "rows.where": ["rating>=2"],
    "rows.keep_blank": True,
    "rows.drop_duplicates": True,
    "rows.split": "sentences",
    "grouping.group": "level",
    "grouping.group_cuts": ["3"],
    "words.preset": "plain",
    "words.language": "de",
    "words.stopwords": ["slides"],
    "words.forms": "stems",
    "words.negation": False,
    "words.phrases": True,
    "words.clean": False,
    "words.cross_sentences": True,
    "words.min_documents": 15,
    "words.max_share": 0.3,
    "words.drop": ["clear"],
    "words.restore": ["and"],
    "words.merge": ["fair=clear"],
    "words.add_phrase": ["clear slides"],
    "mining.support": 0.2,
    "mining.max_length": 2,
    "itemsets.kind": "maximal",
    "outcome.outcome": "rating",
    "average.mean": "rating",
    "rules.confidence": 0.9,
    "rules.lift": 1.5,
    "rules.consequent_length": 2,
    "rules.without": ["rude"],
    "rules.significant": True,
    "rules.hide_redundant": False,
    "rules.fold": True,
    "rules.marks": [{"antecedent": ["rude"], "consequent": ["lecture"], "verdict": "trivial"}],
    "pairs.phi": 0.5,
    "pairs.min_count": 12,
    "pairs.negative": True,
    "pairs.focus": "tutor",
    "pairs.without": ["clear"],
    "network.max_edges": 2,
    "scoring.top": 2,
    "scoring.bigrams": True,
    "scoring.hide_names": True,
    "keyness.target": "5",
    "keyness.reference": "1",
    "classifier.train_size": 12,
    "ngrams.n": 3,
    "ngrams.min_count": 14,
    "ngrams.hide_stopwords": True,
    "ngrams.by_group": True,
    "follows.weight": "probability",
    "follows.threshold": 14,
    "follows.window": 3,
    "follows.idf": True,
    "prediction.top": 2,
    "generation.greedy": True,
    "generation.seed": 3,
    "generation.like": "5",
}


@pytest.fixture(scope="module")
def study():
    parts = [
        *("Rude and boring lectures", "Clear slides", "a helpful tutor", "It was not fair"),
        *("We met Anna in room 7", "The lectures were clear", "and so it is"),
        *("Clear and so were the slides", "a tutor was clear in lectures and slides"),
    ]
    dice = random.Random(1)

    def texts():
        return [". ".join(dice.sample(parts, dice.choice([0, 1, 2, 2, 3, 3]))) for _ in range(50)]

    ratings, levels = dice.choices("135", k=50), dice.choices("ab", k=50)
    columns = {"text": texts(), "other": texts(), "rating": ratings, "level": levels}
    return study_of(columns, {"grouping.group": "rating", "words.phrases": False})


def outcome(study, command):
    try:
        result = run(study, command, *(ARGUMENTS[name] for name in command.arguments))
    except InputError as error:
        return str(error)
    return encode_table(result, "csv", {}) if isinstance(result, LazyTable) else repr(result)


@pytest.mark.parametrize("path", CHANGES)
def test_a_warm_cache_gives_the_result_of_a_cold_one(study, path):
    section = path.partition(".")[0]
    commands = [
        c for c in COMMANDS.values() if {section, path} & {*c.all_sections} and c.name != "report"
    ]
    before = [outcome(study, command) for command in commands]
    warm = study.changed({path: CHANGES[path]})
    cold = replace(warm, cache=Cache())
    after = [outcome(cold, command) for command in commands]
    assert [outcome(warm, command) for command in commands] == after
    assert after != before
