"""What the report says, in what order, and what it keeps to itself."""

import html
import re

import pandas as pd
import pytest

import wordbasket as wb
from tests.helpers import study_of
from tests.product.screens import Session
from wordbasket.analytics.text.masking import masked, masked_pieces
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.components.protocol import Export
from wordbasket.storage.edits import Judge, Set
from wordbasket.storage.samples import SAMPLES
from wordbasket.views.evidence import Subject
from wordbasket.views.quotes import named_documents, quote_name


def headings(page, level=2):
    return [
        html.unescape(re.sub("<.*?>", "", each)).strip()
        for each in re.findall(f"<h{level}.*?>(.*?)</h{level}>", page)
    ]


def quotes(page):
    found = re.findall(r"<blockquote.*?>(.*?)<small>\(row ([\d,]+)", page, re.DOTALL)
    return [(int(row.replace(",", "")), re.sub("<.*?>", "", text).strip()) for text, row in found]


@pytest.fixture(scope="module")
def table():
    rows = pd.read_csv(SAMPLES["reviews"].path, nrows=2500)
    rows.loc[0, "review"] = "True to size! Ring me on +44 (0)20 7946 0958 or ann.lee@example.org"
    return rows.assign(year=2020 + rows.index % 2 + 2 * (rows.department == "Dresses"))


@pytest.fixture(scope="module")
def corpus(table):
    return wb.read(table, text="review", group="rating")


def test_the_summary_is_made_from_the_tables_and_the_sections_follow_in_order(corpus):
    page = corpus.report(adjust="none", since="2022", title="Q3 <draft>")
    assert headings(page, 1) == ["Q3 <draft>"]
    assert headings(page) == [
        *("Summary", "Themes", "What goes with poor scores", "What changed", "Findings"),
        *("Network", "Distinctive words by rating", "Data", "Methods"),
    ]
    summary = html.unescape(page[page.index('id="summary"') : page.index('id="themes"')])
    largest, worst = (
        corpus.themes().nlargest(1, "count").iloc[0],
        corpus.drivers(adjust="none").iloc[0],
    )
    assert f"“{largest.theme}” ({largest.share:.0%})" in summary
    assert f"“{worst.theme}”: {worst.poor} of its {worst['count']} reviews are poor" in summary
    assert f"“{corpus.findings().wording.dropna().iloc[0]}”" in summary
    assert "<b>Lift</b> is" in page
    assert "not_take" in page
    assert not quotes(page)


def test_the_user_picks_the_sections(corpus):
    page = corpus.report(section=["network", "summary", "themes"], where="rating>=2")
    assert headings(page) == ["Summary", "Themes", "Network"]
    assert "with rating&gt;=2" in page
    assert "the leading findings" in corpus.report(section="summary")
    with pytest.raises(wb.InputError, match="findings"):
        corpus.report(section="finding")


def test_a_section_with_nothing_to_say_is_left_out():
    page = wb.read(pd.DataFrame({"items": ["tea;jam", "tea", "jam", "soap"]})).report()
    assert not {"What goes with poor scores", "What changed", "Findings", "Network"} & {
        *headings(page)
    }
    assert "Choose a column" not in page.partition("<details>")[0]


def test_quotes_never_repeat_and_hold_the_wording(table):
    page = wb.read(pd.concat([table, table[:300]]), text="review").report(
        quotes=3, section="findings"
    )
    texts = [text for _, text in quotes(page)]
    assert len(set(texts)) == len(texts) == 45
    first = 3 * [each.partition("”")[0] for each in headings(page, 3)].index("“true to size")
    assert all("true to size" in text.lower() for text in texts[first : first + 3])


def test_a_quote_is_pinned_masked_or_excluded(corpus):
    (pinned,) = quotes(corpus.report(section="findings", pin_quote=1))
    assert pinned == (1, "True to size! Ring me on [number] or [email]")
    assert "ann.lee@example.org" in corpus.report(section="findings", pin_quote=1, mask=False)
    usual = [row for row, _ in quotes(corpus.report(section="findings", quotes=1))]
    others = quotes(corpus.report(section="findings", quotes=1, exclude_quote=usual))
    assert len(others) == len(usual)
    assert not {row for row, _ in others} & set(usual)


def test_a_pin_stays_with_its_finding_or_else_stands_alone(table):
    study = study_of({"text": table.review})
    pin = quote_name(study, 0, Subject(("ring",), ("true",)))
    page = wb.read(table, text="review").report(section="findings", pin_quote=pin)
    assert [row for row, _ in quotes(page.partition("Other pinned quotes")[2])] == [1]
    with pytest.raises(wb.InputError, match="from 1 to 2,500"):
        wb.read(table, text="review").report(pin_quote=9999)


def test_emails_that_name_groups_are_masked_and_the_methods_are_those_used(table):
    agents = table.department.str.lower() + "@shop.example"
    page = wb.read(table[["review"]].assign(agent=agents), text="review", group="agent").report()
    assert "Distinctive words by agent" in headings(page)
    assert "@shop" not in page
    assert "oor scores" not in page.partition("<details>")[0]


def test_a_report_with_nothing_in_it_says_why():
    page = wb.read(pd.DataFrame({"text": ["red hat", "blue cap"]})).report(section="themes")
    assert "<b>Themes:</b>" in page


def test_the_dashboards_name_for_a_quote_means_nothing_in_another_file():
    study, other = study_of(["red hat", "blue cap"]), study_of(["red hat", "green cap"])
    name = quote_name(study, 1)
    assert [named_documents(each, (name,)).tolist() for each in (study, other)] == [[1], []]


def test_marks_lead_with_their_notes_and_nothing_is_printed_twice(table, tmp_path):
    table.to_csv(tmp_path / "r.csv", index=False)
    session = Session(tmp_path / "projects", tmp_path / "r.csv")
    session.edit(
        Judge(("true",), ("size",), "trivial"),
        Judge(("large",), ("run",), "inexplicable", "Ask <the> buyer"),
        Judge(("large",), ("run",), "actionable"),
        Set({"rules.confidence": 0.2}),
    )
    page = session.download("rules", "table", Export("report")).decode()
    titles = [each.rpartition("” ")[2] for each in headings(page, 3) if "⇒" in each]
    assert titles[0] == "large ⇒ run actionable"
    assert "Ask &lt;the&gt; buyer" in page
    assert re.search(r"trivial, and left out: true ⇒ size\.", page)
    for listed in (titles[1:], re.findall('<th dir="ltr">(.*?)</th>', page)):
        items = [frozenset(re.split(r" [+⇒] ", each)) for each in listed]
        assert (
            len(set(items) - {frozenset(("true", "size")), frozenset(("large", "run"))})
            == len(items)
            == 15
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write to o'neil+x@mail.co.uk.", "Write to [email]."),
        ("Call (555) 010-9999 or 06 12 34 56 78!", "Call [number] or [number]!"),
        ("Order 123456, card 4111 1111 1111 1111", "Order [number], card [number]"),
        ("電話は０９０-１２３４-５６７８です", "電話は[number]です"),
        ("090－1234－5678", "[number]"),
        ("On 2024-03-05, 5/3/2024 and in 1914-1918", None),
        ("I am 5'4, 130 lbs, 34-26-36, and paid 1,250,000 or $19.99 @ noon", None),
    ],
)
def test_what_is_masked(text, expected):
    assert masked(text) == (expected or text)


def test_a_detail_is_masked_across_highlights():
    pieces = [TextPiece("to ann@", False), TextPiece("shop", True), TextPiece(".com now", False)]
    assert masked_pieces(pieces) == [TextPiece("to [email]", False), TextPiece(" now", False)]
