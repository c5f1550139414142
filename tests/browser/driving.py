"""Start a real server, and drive the dashboard in Chromium as a user would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "sample_data"

expect.set_options(timeout=15_000)


def launch(playwright):
    """Chromium from WORDBASKET_CHROMIUM or the PATH, or else Playwright's own."""
    names = "chromium", "chromium-browser", "google-chrome"
    found = os.environ.get("WORDBASKET_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    return playwright.chromium.launch(executable_path=found)


class Server:
    def __init__(self, data_dir, *arguments, port=0, script=ROOT / "app.py"):
        command = [sys.executable, script, "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(
            [*command, "--data-dir", data_dir, *arguments], stderr=subprocess.PIPE, text=True
        )
        line = self.process.stderr.readline()
        found = re.search(r"http://127.0.0.1:(\d+)/\S*", line)
        assert found, line + self.process.stderr.read()
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        """Returns what it logged."""
        self.process.kill()
        return self.process.communicate()[1].replace("Press Ctrl-C to stop.\n", "")


class Dashboard:
    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        """Wait until the server has answered everything that was asked."""
        self.page.wait_for_timeout(60)
        self["body[data-busy=false]"].wait_for(state="attached", timeout=120_000)
        self.page.wait_for_timeout(60)
        return self

    def upload(self, *paths):
        self["input[type=file]"].set_input_files(paths)
        self["#document-count"].wait_for(state="attached", timeout=120_000)
        return self.settle()

    def upload_for_rules(self, *paths):
        """Upload, and go on from the findings to the table of rules."""
        return self.upload(*paths).click("Rules", "#tabs")

    def click(self, name, within="body"):
        """A button or a menu item, by its name."""
        area = self[within]
        found = area.get_by_role("button", name=name, exact=True)
        found.or_(area.get_by_role("menuitem", name=name, exact=True)).first.click()
        return self.settle()

    def go(self, page, tab=None, view=None):
        self.click(page, "#header nav")
        return self.tab(tab, view) if tab else self

    def tab(self, title, view=None):
        """Open a tab, which may be listed under More, and then one of its views."""
        if title in self["#tabs .tabs button"].all_inner_texts():
            self.click(title, "#tabs .tabs")
        else:
            self.click("More", "#tabs").click(title, "[role=menu]")
        return self.view(view) if view else self

    def view(self, name):
        return self.click(name, "#tabs .views")

    def control(self, label):
        """The input with this label, after unfolding the part of the sidebar that holds it."""
        found = self["input:not([type=hidden]), textarea"].and_(
            self.page.get_by_label(label, exact=True)
        )
        found.first.evaluate("input => input.closest('details')?.setAttribute('open', '')")
        return found.first

    def choose(self, label, option):
        self.control(label).click(force=True)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.control(label).blur()
        return self.settle()

    def enter(self, label, text):
        self.control(label).fill(text, force=True)
        self.control(label).press("Enter")
        self.page.wait_for_timeout(400)  # typed settings apply after a pause
        return self.settle()

    def switch(self, label):
        self.control(label).evaluate("input => input.click()")
        return self.settle()

    def threshold(self, name, value):
        self[f"#{name}-value"].fill(str(value))
        return self.settle()

    def rule_count(self):
        return int(self["#rule-count"].inner_text().split()[0].replace(",", ""))

    def cell(self, row, column):
        return self[f'.ag-row[row-index="{row}"] [col-id="{column}"]']

    def filter_column(self, name, text, condition=None):
        self[f'.ag-header-cell[col-id="{name}"] .ag-header-cell-filter-button'].click()
        if condition:
            self[".ag-filter .ag-picker-field-wrapper"].click()
            self.page.get_by_role("option", name=condition, exact=True).click()
        self[".ag-filter input[type=text]"].first.fill(text)
        self.settle()
        self.page.keyboard.press("Escape")
        return self.settle()

    def download(self, *clicks):
        """Each click is a selector if it starts with #, and otherwise a name."""
        with self.page.expect_download(timeout=120_000) as started:
            for each in clicks:
                self[each].click() if each.startswith("#") else self.click(each)
        return started.value
