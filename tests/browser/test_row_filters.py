"""The Filter rows dialog."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def dialog(app, tmp_path):
    """Sixty comments, of which every fourth has no size."""
    sizes, days = ["2", "10", "9.5", ""], ["30/01/2024", "02/03/2024", "15/12/2023"]
    rows = [
        f"The tea was {['hot', 'cold', 'weak'][n % 3]} and the scones were lovely {n},"
        f"{sizes[n % 4]},{days[n % 3]},{20 + n * 7 % 50},{n * 13 % 45}.5"
        for n in range(60)
    ]
    (tmp_path / "tea.csv").write_text("\n".join(["comment,size,date,age,price", *rows]))
    return app.upload(tmp_path / "tea.csv").click("Filter rows")


def test_values_are_in_order_and_blanks_can_be_chosen_and_changed(dialog):
    labels, chips = dialog["#dialog .mantine-Checkbox-label"], dialog["#header .chip.on"]
    dialog.choose("Column", "date")
    expect(labels).to_have_text(["15/12/2023", "30/01/2024", "02/03/2024"])
    dialog.choose("Column", "size")
    expect(labels).to_have_text(["(missing)", "2", "9.5", "10"])
    dialog.control("(missing)").check()
    expect(dialog.click("Keep these rows")["#document-count"]).to_have_text("15 comments")
    expect(dialog.click("Filter rows").control("(missing)")).to_be_checked()
    dialog.control("(missing)").uncheck()
    dialog.control("10").check()
    dialog.settle().click("Keep these rows")
    expect(chips).to_have_text(["size=10"])
    dialog.click("Filter rows").click("Remove size=10")
    expect(chips).to_have_count(0)
    expect(dialog.control("10")).not_to_be_checked()


def test_a_range_stays_with_its_column_and_can_be_widened(dialog):
    dialog.choose("Column", "age").control("From").fill("40")
    expect(dialog.choose("Column", "price").control("From")).to_have_value("")
    expect(dialog.choose("Column", "age").control("From")).to_have_value("40")
    dialog.enter("To", "50").click("Filter rows").choose("Column", "comment").enter("Text", "hot")
    dialog.click("Filter rows").click("Change age>=40")
    expect(dialog.control("To")).to_have_value("50")
    dialog.enter("From", "thirty")
    expect(dialog["#dialog"]).to_contain_text('"thirty" is not one')
    dialog.enter("From", "30")
    expect(dialog["#header .chip.on"]).to_have_text(["comment~hot", "age>=30", "age<=50"])
