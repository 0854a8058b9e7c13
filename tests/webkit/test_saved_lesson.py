import base64

from selenium.webdriver import Keys

from tests.serving import serving
from tests.webkit.safari import CATCH_DOWNLOAD, READ_DOWNLOAD, Safari


def captions(app):
    said = []
    while not app.evaluate("() => document.querySelector('[data-testid=lesson-end]')?.offsetWidth"):
        said.append(app.text("caption"))
        assert app.press(Keys.PAGE_DOWN).faults() == []
    return said


def test_a_saved_lesson_runs_with_the_server_stopped(driver, tmp_path):
    file = tmp_path / "shift.html"
    with serving() as server:
        app = Safari(driver, server.url).resize(1280, 720).open("lesson=shift")
        said = captions(app)
        app.evaluate(CATCH_DOWNLOAD)
        app.click("Share", "Save the lesson as HTML")
        file.write_bytes(base64.b64decode(app.evaluate(READ_DOWNLOAD).partition(",")[2]))
    assert len(said) > 10
    assert captions(Safari(driver, file.as_uri()).open("")) == said
