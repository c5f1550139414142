from importlib.resources import files

import pandas as pd
from playwright.sync_api import expect


def test_whole_books_open_on_passages_with_a_way_back(app, tmp_path):
    austen = pd.read_csv(files("wordbasket.sample_data") / "austen.csv")
    texts = austen.groupby("book").text.agg(lambda each: "\n\n".join(each[:300]))[:3]
    texts.to_csv(tmp_path / "books.csv")
    app.upload(tmp_path / "books.csv")
    total = app["#document-count"].inner_text()
    assert total.endswith(" passages")
    expect(app["#long-rows"]).to_contain_text(f"{total} of about 50 to 100 words")
    expect(app["#long-rows"]).to_contain_text("cut from 3 long rows")
    app.cell(0, "count").click()
    expect(app["#evidence-sentence"]).to_contain_text("passages")
    app.click("Close").go("Groups")
    expect(app["#document-count"]).to_have_text("3 documents")
    expect(app["#long-rows"]).to_have_count(0)
    app.go("Network").click("Use whole rows")
    expect(app["#document-count"]).to_have_text("3 documents")
    expect(app["#result"]).to_contain_text("split long rows into passages")
    app.click("Split into passages")
    expect(app["#document-count"]).to_have_text(total)
    expect(app.go("Data")["#document-count"]).to_have_text("3 documents")
