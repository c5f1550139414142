"""The docs' examples run, their links lead somewhere, and they leave no option out."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from wordbasket.cli import main
from wordbasket.commands import COMMANDS, options_of

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "(?:python|console)")], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capsysbinary):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    scope = {}
    for code in blocks(page, "python"):
        exec(code, scope)
    for line in "".join(blocks(page, "console")).replace("\\\n", "").splitlines():
        if line.startswith("$ "):
            program, *arguments = shlex.split(line[2:], comments=True)
            assert (program, main(arguments)) == ("wordbasket", 0), line
            printed = capsysbinary.readouterr().out
            assert (
                "-o" in arguments or len(printed.splitlines()) > 1 or printed.startswith(b"[{")
            ), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_command_and_option_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    every = options_of({section for each in COMMANDS.values() for section in each.all_sections})
    missing = [
        option.name
        for option in every
        if not re.search(rf"({option.flag}|`{option.name})\b", manual)
    ]
    assert missing + [name for name in COMMANDS if f"| `{name}" not in manual] == []
