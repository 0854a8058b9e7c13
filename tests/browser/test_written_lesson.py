"""A lesson from the editor to the student's disk."""

from tests.page import Tanoji
from tests.serving import serving
from tests.webkit import conftest as webkit
from tests.webkit.safari import Safari
from tests.webkit.test_saved_lesson import captions as captions_in_webkit

from .test_authoring import field
from .test_saved_file import captions

driver = webkit.driver

SUM = "v=2&view=conv&numbers=1x2x2~2_3_5_9&w=1x1x2x2~1_-1_1_-1&b=1~0"  # 2 − 3 + 5 − 9 = −5
FIRST_STOP = {"Caption": "It is {y}.", "Question": "Sum?", "Choice 1": "{y}", "Choice 2": "19"}


def write_and_save(app, file):
    app.open(SUM).click("Lessons", "Write a lesson", "Add this scene", "Add a question")
    for name, text in FIRST_STOP.items():
        field(app, name).fill(text)
    for view in ("Stack", "Network"):
        field(app.switch_to(view).click("Add this scene"), "Caption").fill(view)
    with app.page.expect_download() as download:
        app.click("Save", "Web page (HTML)")
    download.value.save_as(file)


def test_it_runs_to_its_end_in_chromium_and_webkit_with_the_server_stopped(browser, driver, tmp_path):
    file, said = tmp_path / "mine.html", ["Sum?", "It is −5.", "Stack", "Network"]
    with browser.new_context(locale="en-US", reduced_motion="reduce") as context:
        with serving() as server:
            write_and_save(Tanoji(context.new_page(), server.url), file)
        assert captions(Tanoji(context.new_page(), file.as_uri()).open("")) == said
    assert captions_in_webkit(Safari(driver, file.as_uri()).resize(1280, 720).open("")) == said
