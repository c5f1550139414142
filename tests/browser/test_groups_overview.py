from playwright.sync_api import expect

from tests.browser.driving import SAMPLES


def test_ratings_open_on_keyness_and_tfidf_is_one_click_away(app):
    app.upload(SAMPLES / "reviews.csv").go("Groups").choose("Group by", "rating")
    expect(app["#summary"]).to_contain_text("tf-idf cannot tell these groups apart")
    expect(app["#body"]).to_contain_text("disappointed")
    assert "keyness" in app.download("#export-csv").suggested_filename
    app.click("Show tf-idf anyway")
    expect(app["#summary"]).to_contain_text("Words in under 5 reviews of a group are left out.")
    expect(app["#body"]).not_to_contain_text("deeply")
    assert "tfidf" in app.download("#export-csv").suggested_filename
    app.click("Show them")
    expect(app["#body"]).to_contain_text("deeply")
    app.click("Show keyness")
    expect(app["#result-count"]).to_have_text("Key words by rating")
