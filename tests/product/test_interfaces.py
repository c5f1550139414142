"""The command line and the API, and that the two agree."""

import json
import subprocess
import sys

import msgspec
import numpy as np
import pandas as pd
import pytest

import wordbasket as wb
from tests.helpers import arguments_for
from wordbasket.cli import main
from wordbasket.commands import COMMANDS
from wordbasket.storage.samples import SAMPLES


@pytest.fixture
def survey(tmp_path):
    rows = [
        *(f"Rude and boring lectures today in week w{n},1" for n in range(12)),
        *(f"Clear slides and a helpful tutor in room r{n},5" for n in range(18)),
    ]
    path = tmp_path / "survey.csv"
    path.write_text("\n".join(["comment,rating", *rows]))
    return path


@pytest.fixture
def cli(capsysbinary):
    def call(*arguments):
        code = main(list(map(str, arguments)))
        out, err = capsysbinary.readouterr()
        return code, out.decode(), err.decode()

    return call


@pytest.mark.parametrize("name", [c.name for c in COMMANDS.values() if c.returns != "html"])
def test_each_command_is_a_method_with_the_same_result(cli, survey, name):
    arguments = arguments_for(COMMANDS[name])
    if (sample := COMMANDS[name].sample) != "reviews":  # it needs dates
        survey, arguments = SAMPLES[sample].path, ["tax"] * len(arguments)
    options = ["--no-phrases", "--add-phrase", "in room", "--format", "json"]
    code, out, _ = cli(name, survey, *arguments, *options)
    result = getattr(wb.read(survey, phrases=False, add_phrase="in room"), name)(*arguments)
    if isinstance(result, pd.DataFrame):
        result = result.to_dict("records")
    assert code == 0
    assert result
    assert json.loads(out) == json.loads(msgspec.json.encode(result))


def test_guesses_and_hidden_rules_are_reported_on_standard_error(cli, survey):
    _, out, err = cli("rules", survey, "--confidence", "0.5")
    assert out.startswith('"antecedent","consequent","count"')
    assert 'Read 30 comments from "comment"' in err
    assert "Assumed --preset comments --language en --support" in err
    assert "hidden as redundant" in err
    assert "support threshold of 0.9" in cli("rules", survey, "--support", "0.9")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rules", "--support", "5"], "support must be a number from 0 to 1"),
        (["rules", "--support", "nan"], "support must be a number"),
        (["rules", "--algorithm", "magic"], "one of apriori, auto, eclat"),
        (["terms", "--stopwords", "nowhere.txt"], "Cannot read the stop-word file"),
        (["terms", "--settings", "nowhere.json"], "Cannot read the settings file"),
        (["terms", "--sort", "cuont"], 'Did you mean "count"'),
        (["terms", "-o", "nowhere/terms.csv"], "no folder"),
        (["predict"], "--evaluate"),
        (["predict", "rude", "--evaluate"], "takes no text"),
        (["report", "-o", "report.csv"], "A report is HTML"),
        (["terms", "--group", "ratng"], 'Did you mean "rating"'),
        (["terms", "--split-words", "5"], "needs split"),
        (["rules", "--outcome-cuts", "3"], "needs an outcome"),
        (["documents", ""], "at least one word"),
    ],
)
def test_a_mistake_exits_with_2_and_names_its_cause(cli, survey, arguments, message):
    code, out, err = cli(arguments[0], survey, *arguments[1:])
    assert (code, out) == (2, "")
    assert message in err


def test_the_input_is_never_written_over(cli, survey):
    before = survey.read_bytes()
    assert cli("terms", survey, "-o", survey)[0] == 2
    assert survey.read_bytes() == before


def test_classify_labels_another_file_and_spares_it(cli, survey, tmp_path):
    other = tmp_path / "other.csv"
    other.write_text("comment\nrude and boring\na helpful tutor\n")
    out = cli("classify", survey, "--predict", other, "--format", "json")[1]
    assert [row["predicted"] for row in json.loads(out)] == ["1", "5"]
    assert "is an input" in cli("classify", survey, "--predict", other, "-o", other)[2]


def test_the_format_follows_the_files_ending_and_excel_names_the_miner(cli, survey, tmp_path):
    cli("rules", survey, "--algorithm", "apriori", "-o", tmp_path / "rules.XLSX")
    sheets = pd.read_excel(tmp_path / "rules.XLSX", sheet_name=None, engine="openpyxl")
    assert dict(sheets["Settings"].values)["miner"] == "apriori"
    assert set(sheets["Results"]["count"]) == {12, 18}


def test_a_methods_options_hold_for_that_call_alone(survey):
    corpus = wb.read(pd.read_csv(survey), preset="plain")
    assert set(corpus.terms(where="rating=1").documents) == {1, 12}
    assert (len(corpus), corpus.terms().documents.max()) == (30, 30)
    with pytest.raises(wb.InputError, match='Did you mean "support"'):
        corpus.rules(suport=0.1)


@pytest.mark.parametrize("support", [".4", np.float32(0.4), 0.1 + 0.1 + 0.1 + 0.1 + 1e-16])
def test_a_threshold_is_exact_however_it_is_written(survey, support):
    found = wb.read(survey, phrases=False).itemsets(support=support, max_length=np.int64(1))
    assert found["count"].min() == 12


def test_the_sides_of_a_rule_are_python_lists(survey, tmp_path):
    rules = wb.read(survey, phrases=False).rules(support=0.4, left="rude", right="boring")
    assert rules.apply(lambda rule: rule.antecedent + rule.consequent, axis=1)[0] == [
        "rude",
        "boring",
    ]
    rules.to_parquet(tmp_path / "rules.parquet")
    assert list(pd.read_parquet(tmp_path / "rules.parquet").antecedent[0]) == ["rude"]


def test_cuts_do_not_follow_a_change_of_column():
    rows = pd.DataFrame({"text": ["fog", "sea", "inn"], "age": [20, 40, 60], "rating": [1, 2, 5]})
    corpus = wb.read(rows, text="text", group="age", group_cuts=[np.int64(30)])
    assert set(corpus.tfidf(group="rating").group) == {"1", "2", "5"}


@pytest.mark.parametrize("source", ["", ["a text"], pd.Series(["a text"])])
def test_what_is_no_source_is_named(source):
    with pytest.raises(wb.InputError, match="or a DataFrame"):
        wb.read(source)


def test_the_methods_name_every_setting_that_was_changed(survey):
    page = wb.read(survey).report(lift=1.25, without="slides", negative=True, max_share=0.994)
    assert "for rules were least lift: 1.25; without: slides." in page
    assert "negative correlations: yes" in page
    assert "in over 99.4% of comments" in page


def test_projects_lists_what_is_stored(cli, survey, tmp_path):
    from wordbasket.server.app import open_workspace

    project = open_workspace(tmp_path).add_path(survey)
    out = cli("projects", "--data-dir", tmp_path)[1]
    assert '"survey.csv"' in out
    assert f"?project={project}" in out


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_help_imports_no_analysis_and_the_api_no_dash(survey):
    assert python("import sys, wordbasket.cli; print('numpy' in sys.modules)") == "False\n"
    report = f"import sys, wordbasket as wb; wb.read({str(survey)!r}).report()"
    assert python(f"{report}; print({{'dash', 'numba'}} & set(sys.modules))") == "set()\n"


def test_a_closed_pipe_is_quiet(survey):
    command = [sys.executable, "-m", "wordbasket", "terms", survey]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        said = process.stderr.read()
    assert (process.returncode, b"Error" in said) == (141, False)


def test_ctrl_c_is_quiet(cli, survey, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("wordbasket.cli.analysis.run", interrupt)
    assert cli("terms", survey) == (130, "", "")


def test_explain_gives_the_cells_of_the_table():
    texts = ["a b"] * 4 + ["a"] * 3 + ["b"] * 2 + ["c"]
    corpus = wb.read(pd.DataFrame({"text": texts}), shape="text", preset="plain")
    cells = {"both": 4, "left_only": 3, "right_only": 2, "neither": 1}
    assert corpus.explain("a", "b")["cells"] == cells
    assert corpus.explain("a", "z")["cells"] is None


def test_cuts_for_a_guessed_column_stay_with_it():
    rows = pd.DataFrame({"text": ["red wine", "white tea"] * 20, "rating": [1, 2, 4, 5] * 10})
    corpus = wb.read(rows.assign(floor=[2, 7] * 20), text="text", group_cuts=[3])
    assert corpus.inspect()["group"] == "rating"
    assert corpus.tfidf(group="rating").group.nunique() == 2
    assert set(corpus.tfidf(group="floor").group) == {"2", "7"}
