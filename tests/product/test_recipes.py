"""The command and the Python that each tab offers give what that tab shows."""

import json
import shlex
from pathlib import Path

import msgspec
import pandas as pd
import pytest

from tests.product import screens
from wordbasket.cli import main
from wordbasket.commands import COMMANDS
from wordbasket.components.protocol import Request
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.export import provenance
from wordbasket.storage import settings_file
from wordbasket.storage.edits import Set
from wordbasket.storage.projects import Projects
from wordbasket.storage.samples import SAMPLES
from wordbasket.storage.workspace import Workspace
from wordbasket.views.data import LEDGER_LINES

TABS = [(page.key, tab.key, "read") for page, tab in screens.TABS if tab.command]
LINES = [("data", "rows", line) for line in (*LEDGER_LINES[1:], "problems")]
CHANGES = {
    "words.phrases": False,
    "words.add_phrase": ["in room"],
    "rows.drop_duplicates": True,
    "rows.where": ["rating!=3"],
    "rules.without": ["week"],
    "network.max_edges": 4,
    "columns.sorts": [{"table": "rules", "field": "lift", "descending": False}],
    "columns.filters": [{"table": "rules", "field": "lift", "sign": ">=", "value": 1.67}],
}


@pytest.fixture
def screen_at(tmp_path, monkeypatch):
    rows = [
        *(f"Rude and boring lectures today in week w{n},1" for n in range(12)),
        *(f"Clear slides and a helpful tutor in room r{n},5" for n in range(18)),
        *("Clear, with a stray comma,5", "Twice,1", "Twice,1", ",5", "So so,3"),
    ]
    path = tmp_path / "survey.csv"
    path.write_text("\n".join(["comment,rating", *rows]))
    monkeypatch.chdir(tmp_path)
    workspace = Workspace(Projects(tmp_path / "projects"))

    def at(page, tab, line):
        changes = CHANGES | {"theme_table.learn": "rating"}
        if page == "trends":
            pd.read_csv(SAMPLES["speeches"].path)[::3].to_csv(path, index=False)
            changes = {"themes.theme": ["Money=tax, budget"], "trends.since": "2000s"}
        project = workspace.add_path(path)
        workspace.edit(project, [Set(changes)])
        inputs = {
            "line": line,
            "passage": "a helpful tutor",
            "context": "rude and ",
            "start": "clear",
        }
        request = Request("a", project=project, page=page, tab=tab, inputs=inputs)
        return locate(open_context(workspace, request))

    return at


def plain(result):
    rows = result.to_dict("records") if isinstance(result, pd.DataFrame) else result
    return json.loads(msgspec.json.encode(rows))


@pytest.mark.parametrize(("page", "tab", "line"), TABS + LINES)
def test_each_recipe_runs_and_gives_the_table_on_screen(screen_at, capsysbinary, page, tab, line):
    screen = screen_at(page, tab, line)
    assert screen.tab.key == tab
    context, command = screen.arranged_context(), COMMANDS[screen.tab.command]
    recipe = context.study, command, screen.tab.arguments(context)
    if provenance.needs_settings_file(context.study, command):
        Path(provenance.SETTINGS_FILE).write_bytes(settings_file.save(screen.context.study))
    _, name, *rest = shlex.split(provenance.command_line(*recipe))
    assert main([name, "--format", "json", *rest]) == 0
    printed, names = json.loads(capsysbinary.readouterr().out), {}
    exec(provenance.python_code(recipe[0], recipe[1:]), names)
    assert printed
    assert printed == plain(names["result"])
    if screen.tab.table and command.is_table:
        assert printed == plain(screen.table().rows.records())
