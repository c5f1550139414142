"""What `help()`, editors and type checkers are told about the API is true."""

import doctest
import inspect
import re
import runpy
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pandas as pd
import pytest

import wordbasket as wb
from wordbasket.commands import COMMANDS, CORPUS_SECTIONS, options_of

ROOT = Path(__file__).parents[2]

RIGHT_CALLS = """
from pathlib import Path
from typing import Any, assert_type
from pandas import DataFrame
import wordbasket as wb

corpus = wb.read(Path("a.csv"), text=["a", "b"], preset="plain", group_cuts=[3], stopwords=["a"])
assert_type(len(corpus), int)
assert_type(corpus.rules(support=0.1, without="a", where="rating<=2"), DataFrame)
assert_type(corpus.explain(["a", "b"], "c"), dict[str, Any])
assert_type(corpus.classify(model="forest"), dict[str, Any])
assert_type(corpus.classify(predict=DataFrame()), DataFrame)
assert_type(corpus.predict("it runs", top=3), DataFrame)
assert_type(corpus.predict(evaluate=True), dict[str, Any])
assert_type(corpus.report("report.html"), str)
error: ValueError = wb.InputError("no")
"""
WRONG_CALLS = {
    "corpus.rules(suport=0.1)": "call-arg",
    'corpus.rules(support="high")': "arg-type",
    'corpus.terms(preset="poetry")': "arg-type",
    "corpus.terms(support=0.1)": "call-arg",
    'corpus.classify(model="svm")': "call-overload",
    'wb.read("a.csv", txet="a")': "call-arg",
    "corpus.rule()": "attr-defined",
}


def test_the_stub_is_current():
    writer = runpy.run_path(str(ROOT / ".ci" / "write_stub.py"))
    is_current = writer["STUB"].read_text("utf-8") == writer["stub"]()
    assert is_current, "Rewrite wordbasket/__init__.pyi: uv run python .ci/write_stub.py"


def test_mypy_accepts_right_calls_and_rejects_wrong_ones(tmp_path):
    (tmp_path / "calls.py").write_text(RIGHT_CALLS + "\n".join(WRONG_CALLS))
    command = [sys.executable, "-m", "mypy", "--strict", "calls.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    errors = re.findall(r"^calls.py:(\d+): error: .*\[([\w-]+)\]$", said, re.MULTILINE)
    expected = enumerate(WRONG_CALLS.values(), RIGHT_CALLS.count("\n") + 1)
    assert errors == [(str(line), code) for line, code in expected], said


def results_of_example(function):
    """The variables after each line of a docstring's example."""
    scope = {}
    for example in doctest.DocTestParser().get_examples(function.__doc__):
        exec(example.source, scope)
        yield dict(scope)


def documented_results(method):
    """Each type under Returns, with the patterns of its fields."""
    section = method.__doc__.split("Returns\n-------\n")[1].split("\n\n")[0]
    for block in re.split(r"\n(?=\S)", section):
        names = re.findall(r"^    - ([^:]+):", block, re.MULTILINE)
        yield re.match(r"\w+", block)[0], ", ".join(names).replace(",", " ").split()


def test_the_example_of_read_runs():
    *_, scope = results_of_example(wb.read)
    assert len(scope["corpus"]) == 10_000


@pytest.mark.parametrize("name", COMMANDS)
def test_each_example_runs_and_gives_the_documented_fields(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    method = getattr(wb.Corpus, name)
    results = [scope["result"] for scope in results_of_example(method) if "result" in scope]
    for result, (kind, patterns) in zip(results, documented_results(method), strict=True):
        assert type(result).__name__ == kind
        assert len(result)
        fields = [] if isinstance(result, str) else list(result)
        assert [each for each in patterns if not any(fnmatchcase(f, each) for f in fields)] == []
        rest = {f for f in fields if not any(fnmatchcase(f, p) for p in patterns if p != "*")}
        own = "review title rating recommended department class age" if "*" in patterns else ""
        assert rest == set(own.split())


@pytest.mark.parametrize("name", ["read", *COMMANDS])
def test_each_option_is_a_keyword_with_its_default_type_and_meaning(name):
    function = wb.read if name == "read" else getattr(wb.Corpus, name)
    parameters, text = inspect.signature(function).parameters, " ".join(function.__doc__.split())
    declared = options_of(CORPUS_SECTIONS if name == "read" else COMMANDS[name].own_sections)
    for option in declared:
        defaults = [each.default for each in declared if each.name == option.name]
        assert parameters[option.name].default == defaults[-1]  # one keyword may set two
        assert f"{option.name} : {parameters[option.name].annotation}, default" in text
        assert option.explanation() in text


def test_arguments_go_by_position_or_by_name():
    corpus = wb.read(pd.DataFrame({"text": ["a b", "a"]}), shape="text", preset="plain")
    assert corpus.explain("a", consequent=["b"])["confidence"] == 0.5
    with pytest.raises(TypeError, match="consequent"):
        corpus.explain("a")
    with pytest.raises(wb.InputError, match='no option "output"'):
        corpus.terms(output="terms.csv")
