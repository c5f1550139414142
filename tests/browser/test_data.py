"""Getting data in, and deciding what is counted."""

from playwright.sync_api import expect


def words(app):
    app.page.wait_for_timeout(100)
    return app['.ag-row [col-id="term"]'].all_inner_texts()


def edit(app, word, label):
    row = app[f'.ag-row:has([col-id="term"]:text-is("{word}"))'].get_attribute("row-index")
    app.click(label, f'.ag-pinned-right-cols-container [row-index="{row}"]')


def test_the_ledger_opens_its_rows_and_every_page_obeys_a_filter(app, survey):
    app.upload(survey).click("Filter rows").choose("Column", "level")
    app.page.get_by_label("hard").check()
    app.settle().click("Keep these rows")
    expect(app["#document-count"]).to_have_text("11 comments")
    app.go("Data").switch("Remove duplicates")
    expect(app["#toolbar button"]).to_have_text(
        ["Read 21", "Blank 1", "Duplicates 8", "Filtered out 9", "Used 3"]
    )
    expect(app.click("Blank 1").cell(0, "row")).to_have_text("21")
    app.go("Data", "Vocabulary")
    assert "tutor" not in words(app)
    app.click("level=hard")
    expect(app["#document-count"]).to_have_text("5 comments")


def test_what_was_left_out_is_listed_and_one_click_restores_it(app, tmp_path):
    path = tmp_path / "clinic.csv"
    said = ["The nurse was kind", "The nurse was kind", "Parking was hard. © 2024 Example Ltd."]
    answers = [*said, "We waited an hour for the doctor", "Did not answer", "N/A", "n/a"]
    path.write_text("id,comment\n" + "".join(f"{n},{a}\n" for n, a in enumerate(answers)), "utf-8")
    app.upload(path).go("Data")
    lines = ["Read 7", "Blank 3", "Duplicates 1 (kept)", "Filtered out 0", "Used 4"]
    expect(app["#toolbar button"]).to_have_text([*lines, "Non-answers 3", "Boilerplate 1"])
    expect(app.click("Duplicates 1 (kept)").cell(0, "row")).to_have_text("2")
    app.click("Remove them")
    expect(app["#document-count"]).to_have_text("3 comments")
    app.click("Non-answers 3").click("Did not answer")
    expect(app["#document-count"]).to_have_text("4 comments")
    app.click("Restore the non-answers").click("Restore this text")
    lines = ["Read 7", "Blank 0", "Duplicates 1", "Filtered out 0", "Used 6"]
    expect(app["#toolbar button"]).to_have_text(lines)


def test_returns_are_restored_and_then_filtered_by_how_their_numbers_start(app, tmp_path):
    path = tmp_path / "till.csv"
    orders = {"501": 1, "502": 2, "503": 1, "C504": -1}
    lines = [f"{no},{item},{n}\n" for no, n in orders.items() for item in ("RED MUG", "TEA POT")]
    path.write_text("InvoiceNo,Description,Quantity\n" + "".join(lines))
    app.upload(path).go("Data")
    expect(app.click("Returns 2").cell(0, "InvoiceNo")).to_have_text("C504")
    app.click("Restore the returns")
    expect(app["#document-count"]).to_have_text("4 baskets")
    app.click("Filter rows").choose("Column", "InvoiceNo").choose(
        "Condition", "Does not start with"
    )
    box = app.page.get_by_role("dialog").get_by_label("Text", exact=True)
    box.fill("X")
    expect(app.page.get_by_role("dialog")).to_contain_text("removes nothing")
    box.fill("C")
    expect(app.page.get_by_role("dialog")).to_contain_text("Every page will use 3 baskets.")
    app.settle().click("Keep these rows")
    expect(app["#document-count"]).to_have_text("3 baskets")


def test_words_are_dropped_restored_merged_and_undone(app, survey):
    app.upload(survey).go("Data", "Vocabulary")
    expect(app.cell(0, "term")).to_have_text("tutor")
    edit(app, "tutor", "Drop")
    assert "tutor" not in words(app)
    edit(app, "slide", "Merge")
    app["#new-name"].fill("lectures")
    app["#new-name"].press("Enter")
    expect(app.cell(0, "count")).to_have_text("10")
    app.click("Stop words", "#toolbar")
    edit(app, "the", "Restore")
    assert "the" in words(app.click("Counted"))
    for _ in range(3):
        app.click("Undo word edit")
    expect(app.cell(0, "term")).to_have_text("tutor")
    app.enter("Search", "Slides")
    assert words(app) == ["slide"]


def test_a_phrase_is_added_highlighted_and_split(app, survey):
    app.upload(survey).go("Data", "Fixed phrases").enter("Phrase", "boring lectures")
    app.page.get_by_role("gridcell", name="boring_lecture").click()
    expect(app[".quote mark"]).to_have_text(["boring lectures"] * 4)
    expect(app.click("Concordance")[".concordance .before"]).to_have_text(["Rude and"] * 4)
    app.click("Close").click("Split")
    expect(app["#result"]).not_to_contain_text("boring_lecture")


def test_a_stop_list_and_a_settings_file_carry_over_to_other_data(app, survey, tmp_path):
    def choose(path, *clicks):
        with app.page.expect_file_chooser() as chooser:
            for name in clicks:
                app.click(name)
        chooser.value.set_files(path)
        app.page.wait_for_timeout(300)
        app.settle()

    (tmp_path / "stop.txt").write_text("tutor\nand\n")
    app.upload(survey).threshold("support", 0.25).go("Data", "Vocabulary")
    choose(tmp_path / "stop.txt", "Use your own list…")
    expect(app.control("Stop words")).to_have_value("Your list of 2 words")
    app.download("#project", "Save to a file").save_as(tmp_path / "settings.json")
    app.click("Wordbasket").upload(survey)
    choose(tmp_path / "settings.json", "survey.csv", "Apply a file")
    expect(app["#support-value"]).to_have_value("0.25")
    assert "tutor" not in words(app.go("Data", "Vocabulary"))


def test_pasted_text_and_several_files_open(app, tmp_path):
    app.click("Paste text")["#pasted"].fill(
        "The fog hid the moor.\nA fog came over the moor again."
    )
    expect(app.click("Analyse")["#document-count"]).to_have_text("2 documents")
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text("The fog hid the moor.\nThen the sun rose.")
    app.click("Wordbasket").upload(*tmp_path.glob("*.txt"))
    expect(app["#document-count"]).to_have_text("3 documents")
    expect(app["#project"]).to_have_text("3 files")


def test_a_dropped_file_opens(app):
    app.page.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["tea,scone\\ntea,scone,jam\\nsoap"], "till.csv"));
            dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
        }"""
    )
    expect(app["#document-count"]).to_have_text("3 baskets")


def test_a_mistake_is_named_and_can_be_mended(app, survey, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    app["input[type=file]"].set_input_files(tmp_path / "scan.pdf")
    expect(app["#message"]).to_contain_text("PDF that is damaged")
    assert "400" in app.errors.pop()  # the browser logs the refusal
    app.upload(survey).go("Data").enter("Encoding", "klingon")
    expect(app[".empty"]).to_contain_text("klingon")
    expect(app.click("Guess everything again")["#document-count"]).to_have_text("20 comments")


def test_a_phrase_is_added_and_words_are_edited_from_the_keyboard(app, survey):
    app.upload(survey).go("Data", "Fixed phrases").enter("Phrase", "but fair")
    expect(app['.ag-cell[col-id="phrase"]'].filter(has_text="fair")).to_have_count(1)
    expect(app.control("Phrase")).to_have_value("")
    app.click("Vocabulary", "#tabs").enter("Search", "tutor")
    expect(app.cell(0, "term")).to_have_text("tutor")
    app.cell(0, "$row").press("Shift+Enter")
    expect(app["#dialog"]).to_contain_text("Count tutor under the name")
    app.click("Cancel", "#dialog").cell(0, "$row").press("Enter")
    expect(app.cell(0, "status")).to_have_text("dropped")
    expect(app.click("Show or hide the settings")["#sidebar"]).to_be_hidden()
