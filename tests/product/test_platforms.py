"""What differs on Windows, on macOS and on a locked-down machine, by mocks."""

import os
import platform
import signal
import subprocess
import sys

import pytest

from tests.browser.driving import ROOT, SAMPLES, Server
from wordbasket.commands import COMMANDS
from wordbasket.export.provenance import command_line
from wordbasket.export.shell import join_command
from wordbasket.runner import open_study
from wordbasket.server.app import open_workspace

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, env={**os.environ, **environment})


def wordbasket(*arguments, before="", **environment):
    code = f"{before}\nfrom wordbasket.cli import main\nraise SystemExit(main())"
    return python(code, *arguments, **environment)


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("café.csv", "café.csv"),
        ("my file.csv", '"my file.csv"'),
        ("rating>=4", '"rating>=4"'),
        ("don't", '"don\'t"'),
        ("a&b,c;@d|(e)^", '"a&b,c;@d|(e)^"'),
        ("--drop=-a.b", '"--drop=-a.b"'),
        ("50% off", '"50% off"'),
    ],
)
def test_a_word_is_quoted_for_both_cmd_and_powershell(windows, word, written):
    assert join_command(["wordbasket", word]) == f"wordbasket {written}"


def test_the_offered_command_suits_windows(windows):
    study = open_study(SAMPLES / "reviews.csv", None).changed({"rows.where": ("rating>=4",)})
    assert '--where "rating>=4"' in command_line(study, COMMANDS["terms"], ())


@pytest.mark.parametrize(
    ("word", "for_cmd", "for_powershell"),
    [
        ("it's $5", '"it\'s $5"', "'it''s $5'"),
        ('say "a&b"', '"say ""a&b"""', "'say \"a&b\"'"),
        ("a b\\", '"a b\\\\"', "'a b\\'"),
        ("%PATH%", '"%"P"ATH%"', "'%PATH%'"),
    ],
)
def test_where_the_shells_differ_the_one_in_use_decides(
    windows, monkeypatch, word, for_cmd, for_powershell
):
    monkeypatch.setenv("PROMPT", "$P$G")
    assert join_command([word]) == for_cmd
    monkeypatch.delenv("PROMPT")
    assert join_command([word]) == for_powershell


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_help_and_messages_survive_a_narrow_console(tmp_path, encoding):
    done = wordbasket("rules", "--help", PYTHONIOENCODING=encoding)
    assert (done.returncode, b"=>" in done.stdout, b"\\u" in done.stdout) == (0, True, False)
    done = wordbasket("terms", "日本.csv", PYTHONIOENCODING=encoding)
    assert (done.returncode, b"\\u65e5" in done.stderr) == (2, True)
    (tmp_path / "日本.txt").write_text("hello there")
    open_workspace(tmp_path).add_path(tmp_path / "日本.txt")
    done = wordbasket("projects", "--data-dir", tmp_path, PYTHONIOENCODING=encoding)
    assert (done.returncode, "日本.txt" in done.stdout.decode()) == (0, True)


def test_eclat_works_when_no_cache_folder_is_writable():
    read_only = (
        "import numba.core.caching as caching\n"
        "def refuse(self): raise PermissionError(13, 'Permission denied')\n"
        "caching._CacheLocator.ensure_cache_path = refuse"
    )
    command = "itemsets", SAMPLES / "baskets.csv", "--support", "0.05", "--algorithm"
    done = wordbasket(*command, "eclat", before=read_only)
    assert (done.returncode, done.stdout) == (0, wordbasket(*command, "apriori").stdout)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_second_signal_cannot_deadlock_the_server(tmp_path, name):
    """The signal comes while Dash's handler would be holding its lock for an earlier one."""
    script = tmp_path / "signalled.py"
    script.write_text(
        "import runpy, signal, waitress.server\n"
        "def run(server):\n"
        "    from dash._stream_hub import _registry_lock\n"
        "    with _registry_lock:\n"
        f"        signal.raise_signal(signal.{name})\n"
        "waitress.server.BaseWSGIServer.run = run\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"runpy.run_path({str(ROOT / 'app.py')!r}, run_name='__main__')\n"
    )
    server = Server(tmp_path, script=script)
    try:
        assert server.process.wait(60) == {"SIGINT": 130, "SIGTERM": -signal.SIGTERM}[name]
    finally:
        server.kill()
