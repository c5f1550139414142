"""Files and folders are dropped as the operating system drops them."""

import pandas as pd
from playwright.sync_api import expect


def drop(app, *paths, saying=None):
    session = app.page.context.new_cdp_session(app.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}

    def send(step):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": data})

    send("dragEnter")
    send("dragOver")
    if saying:
        expect(app["#drop-overlay"]).to_be_visible()
        expect(app["#drop-overlay"]).to_have_text(saying)
    send("drop")
    expect(app["#drop-overlay"]).to_be_hidden()


def test_a_file_and_then_a_folder_each_start_a_project(app, survey, tmp_path):
    drop(app, survey)
    expect(app["#document-count"]).to_have_text("20 comments")
    for number in range(120):  # a browser lists a folder 100 entries at a time
        path = tmp_path / "letters" / ("old" if number < 110 else "new") / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"Thank you for the tea and the {number} scones.")
    drop(app, tmp_path / "letters", saying="Drop to start a new project")
    expect(app["#project"]).to_have_text("letters")
    expect(app["#document-count"]).to_contain_text("120 ")


def test_a_file_dropped_on_classify_new_is_labelled(app, survey, tmp_path):
    unseen = tmp_path / "unseen.csv"
    unseen.write_text("comment\nRude and boring lectures\nClear slides and a helpful tutor\n")
    app.upload(survey).go("Groups", "Classify new").choose("Group by", "level")
    address = app.page.url
    drop(app, unseen, survey)
    expect(app["#message"]).to_contain_text("One file is labelled at a time")
    with app.page.expect_download() as download:
        drop(app, unseen, saying="Drop a file to label its rows")
    assert list(pd.read_csv(download.value.path()).predicted) == ["hard", "easy"]
    assert app.settle().page.url == address
