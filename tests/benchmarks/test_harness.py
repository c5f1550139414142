"""The harness's logic, on tiny input. Nothing here depends on how long anything takes."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import wordbasket as wb
from benchmarks import cases, features, formats, peers, scale, tables
from benchmarks.__main__ import main
from benchmarks.racing import US, Result, Run, difference, race
from wordbasket.charts import plot_command
from wordbasket.commands import COMMANDS, by_path


@pytest.fixture
def corpus(tmp_path):
    random = np.random.default_rng(0)
    words = ["tea", "milk", "jam", "bread", "beer", "nuts", "soap", "rice"]
    texts = [f"I like the {' and '.join(random.choice(words, 3))} best." for _ in range(60)]
    path = tmp_path / "shop.csv"
    pd.DataFrame({"text": texts, "group": ["north", "south"] * 30}).to_csv(path, index=False)
    return path


def test_a_race_gives_each_entrant_its_time_answer_and_memory():
    results = race({US: partial(Run, 2.0, (7,)), "slow": partial(Run, 5.0, (7,))}, 2)
    assert [result[:2] for result in results.values()] == [(2, (7,)), (5, (7,))]
    assert all(result.megabytes > 1 for result in results.values())
    assert tables.lead(results) == 2.5


def test_difference_is_the_largest_relative_one():
    assert difference((0, 100, 8), (0, 99, 6)) == 0.25
    assert difference((0, 3), (0, 3)) == 0


def test_the_table_puts_us_first_then_the_fastest(capsys):
    results = {"a": Result(3, (99,), 10), "b": Result(0.25, (100,), 20), US: Result(0.5, (100,), 5)}
    tables.compare("Job", results, tolerance=0.02)
    assert capsys.readouterr().out.splitlines() == [
        "| Job | Wordbasket | 500 ms | 1.0 | 5 |  |",
        "|  | b | 250 ms | 0.5 | 20 | same |",
        "|  | a | 3.0 s | 6.0 | 10 | off by 1.0% |",
    ]
    with pytest.raises(tables.DisagreementError, match="the answer of a is not ours"):
        tables.compare("Job", results)


def test_the_samples_stand_in_for_missing_corpora(tmp_path):
    assert cases.well_known(tmp_path) == cases.samples()
    (tmp_path / "chess.dat").touch()
    assert cases.well_known(tmp_path).deep == [cases.Case(tmp_path / "chess.dat", 0.7)]


@pytest.mark.parametrize("name", peers.installed())
def test_a_peer_keeps_sets_and_rules_that_sit_on_the_threshold(name):
    matrix = csr_array(np.array([[1, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 0]], np.int32))
    with warnings.catch_warnings():  # importing mlxtend changes the filters
        # {0} in 4, {1} in 2 and {0, 1} in 2; then 0 => 1 at 1/2 and 1 => 0 at 1
        assert peers.PEERS[name].itemsets(matrix, 2).answer == (3, 8, 10)
        assert list(peers.PEERS[name].rule_counts(peers.PEERS[name].converted(matrix), 2, 0.5)) == [
            2,
            2,
        ]


def test_a_suite_runs_on_a_named_corpus_and_the_answers_agree(corpus, capsys):
    main(["apriori", "--corpus", str(corpus), "--support", "0.1", "--turns", "1"])
    ours, theirs = capsys.readouterr().out.splitlines()[-2:]
    assert ours.startswith("| shop.csv at 0.1: ")
    assert theirs.startswith("|  | mlxtend |")
    assert theirs.endswith("| same |")


def test_baskets_skip_a_suite_that_needs_text(capsys):
    main(["pipeline", "--corpus", str(cases.samples().deep[-1].path)])
    assert capsys.readouterr().err.startswith("Skipped pipeline. It needs text")


def test_a_grown_corpus_keeps_gaining_words(corpus, tmp_path):
    vocabularies = []
    for size in (300, 3000):
        scale.grow(corpus, size, tmp_path / "grown.csv")
        rows = pd.read_csv(tmp_path / "grown.csv")
        assert (len(rows), set(rows["group"])) == (size, {"north", "south"})
        vocabularies.append(rows["text"].str.split().explode().nunique())
    assert 3 < vocabularies[1] / vocabularies[0] < 10


def test_every_feature_names_a_command_with_its_options():
    for feature in features.features("tea"):
        command = COMMANDS.get(feature.command) or plot_command(*feature.arguments)
        assert len(feature.arguments) == len(command.arguments) - (command.name == "plot")
        assert len(by_path(dict(feature.options), command.all_sections)) == len(feature.options)


@pytest.mark.parametrize("arguments", [["sorting"], ["--corpora", "nowhere"], ["--turns", "0"]])
def test_a_mistake_is_refused(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


@pytest.mark.parametrize(("suffix", "write"), formats.WRITERS.values(), ids=formats.WRITERS)
def test_each_timed_format_holds_the_texts_that_were_written(suffix, write, tmp_path):
    write(["The tea was cold.", "The jam (plum) was sweet."], path := tmp_path / f"two.{suffix}")
    assert set(wb.read(path).terms()["term"]) == {"tea", "cold", "jam", "plum", "sweet"}
