"""Install from a built wheel and from a git URL, and use each copy outside the checkout."""

import json
import re
import subprocess
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("analytics", "assets", "components", "sample_data", "wordbasket")


def run(*command: object, cwd: Path = ROOT) -> str:
    words = list(map(str, command))
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_files(environment: Path) -> None:
    """A kind of file that `package-data` does not name would be left out without a word."""
    (package,) = environment.glob("lib/*/site-packages/wordbasket")
    tracked = run("git", "ls-files", *FOLDERS).splitlines()
    wanted = [name.removeprefix("wordbasket/") for name in tracked]
    missing = [name for name in wanted if not (package / name).exists()]
    assert not missing, f"not installed: {missing}"


def check_dashboard(environment: Path) -> None:
    command = [environment / "bin/wordbasket", "--no-browser", "--port", "0", "--data-dir", "data"]
    with subprocess.Popen(command, cwd=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            address = server.stderr.readline().split()[-1]
            page = urllib.request.urlopen(address).read().decode()
            assets = re.findall(r'"/?(assets/[^"]+)"', page)
            assert len(assets) > 5, page
            for asset in assets:
                assert urllib.request.urlopen(address + asset).read()
            project = json.load(urllib.request.urlopen(f"{address}api/samples/reviews", b""))
        finally:
            server.kill()
    stored = environment / "data/projects" / project["project"] / "original"
    assert "Findings" in run(command[0], "report", stored, cwd=environment)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run("uv", "build", "--quiet", "--out-dir", scratch)
        run(
            "uv",
            "export",
            "--quiet",
            "--no-emit-project",
            "--no-hashes",
            "-o",
            scratch / "pins.txt",
        )
        sources = {"wheel": next(scratch.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            environment = scratch / name
            run("uv", "venv", "--quiet", environment)
            pinned = "--constraint", scratch / "pins.txt"
            run("uv", "pip", "install", "--quiet", "--python", environment, *pinned, source)
            check_files(environment)
            check_dashboard(environment)
            print(f"Installed from {name}: the dashboard, its assets and the samples work.")


if __name__ == "__main__":
    main()
