"""Saving a scene or a lesson as one HTML file, and opening that file."""

import base64
import gzip
import html
import json
import re

import pytest

from tests.browser.test_check import X, check
from tests.browser.views.test_network_models import give
from tests.model_files import varied
from tests.page import Tanoji, photo

MARKUP = "</script><!-- <script> </title><b>&amp;"


def save(app, path):
    with app.page.expect_download(timeout=60_000) as download:
        app.click("Share").page.get_by_test_id("save-html").click()
    download.value.save_as(path)
    app.settle().press("Escape")
    return path


def recording_in(path):
    packed = re.search(r'id="packed-recording">([^<]*)', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def captions(app):
    said = []
    while not app.page.get_by_test_id("lesson-end").is_visible():
        said.append(app.caption)
        assert app.press("PageDown").alert == ""
    return said


@pytest.fixture
def from_disk(browser):
    """Any script error, or any request but for the file, fails the test."""
    page, faults = browser.new_page(locale="en-US", reduced_motion="reduce"), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda asked: re.match(r"data:|blob:|file:[^#]*\.html", asked.url) or faults.append(asked.url))

    def open_file(path):
        page.goto(path.as_uri())
        return Tanoji(page, path.as_uri()).settle()

    yield open_file
    page.close()
    assert faults == []


def test_a_lesson_says_the_same_from_disk(visit, from_disk, tmp_path):
    app = visit("lesson=shift&stop=3")
    before = (app.caption, app.link)
    file = save(app, tmp_path / "shift.html")
    assert (app.caption, app.link, app.page.locator("iframe").count()) == (*before, 0)
    assert captions(from_disk(file)) == captions(app.press("Home"))


def test_a_lessons_text_stays_text_in_a_sandboxed_frame(visit, from_disk, tmp_path):
    lesson = {"title": MARKUP, "stops": [{"link": "view=conv", "say": MARKUP}]}
    app = visit().upload(json.dumps(lesson).encode(), "lesson.json")
    file = save(app, tmp_path / "own.html")
    page = from_disk(file).page
    assert page.get_by_test_id("caption").inner_text().replace("\u00a0", " ") == MARKUP
    host = tmp_path / "host.html"
    frame = f'<iframe sandbox=allow-scripts width=900 height=500 srcdoc="{html.escape(file.read_text("utf-8"))}">'
    host.write_text(f"<meta charset=utf-8>{frame}</iframe>", "utf-8")
    page.goto(host.as_uri())
    assert Tanoji(page.frames[1], "").settle().caption == MARKUP


def test_train_is_saved_whole_although_the_page_has_cached_some_of_it(visit, from_disk, tmp_path):
    app = visit("view=train&step=90")
    file = save(app, tmp_path / "train.html")
    saved = from_disk(file)
    assert file.stat().st_size < 1e6
    assert (saved.step, saved.press("End").caption) == (90, app.press("End").caption)


def test_a_file_holds_no_more_than_its_link(visit, from_disk, tmp_path):
    app = visit("view=network&scene=ink").upload(photo())
    with_photo = save(app, tmp_path / "photo.html")
    assert recording_in(with_photo) == recording_in(save(visit(app.link), tmp_path / "link.html"))
    assert from_disk(with_photo).text("prediction") == "7"
    hidden = recording_in(save(app.switch_to("Convolution").paste(X), tmp_path / "numbers.html"))["link"]
    assert re.findall("numbers|picture|digit", hidden) == ["numbers"]
    assert not re.search("numbers|picture", recording_in(save(app.switch_to("Stack"), tmp_path / "s.html"))["link"])


def test_answers_are_marked_and_the_saved_one_is_diagnosed(visit, from_disk, tmp_path):
    app = visit("v=2&view=conv").paste(X)
    verdict = check(app, "[[[-4, 4], [1, 0]], [[0, -2], [-1, 2]]]")
    saved = from_disk(save(app, tmp_path / "check.html"))
    assert (saved.text("verdict"), "flipping the filter" in verdict) == (verdict, True)
    assert ("3 of 4 right" in check(saved, "4 -4\n-1 9"), saved.alert) == (True, "")


def test_other_filters_are_recorded_and_other_settings_are_calmly_refused(visit, from_disk, tmp_path):
    app = visit("v=2&view=shift")
    saved = from_disk(save(app, tmp_path / "shift.html"))
    other = "v=2&view=shift&filter=1"
    caption = app.open(other).caption
    assert (saved.open(other).caption, saved.alert) == (caption, "")
    assert "not saved in this file" in saved.open(f"{other}&activation=tanh").notice
    assert (saved.caption, saved.alert) == (caption, "")


def test_the_users_model_is_saved_with_a_scene_and_with_a_stop_that_has_not_been_shown(visit, from_disk, tmp_path):
    app = give(visit("view=network"), {"varied.onnx": varied().file()})
    saved = from_disk(save(app, tmp_path / "model.html"))
    result = app.press("PageDown").result
    assert (saved.press("PageDown").result, saved.alert) == (result, "")
    lesson = {"title": "Mine", "stops": [{"link": link, "say": "So."} for link in ("view=conv", app.link)]}
    app.upload(json.dumps(lesson).encode(), "lesson.json").reload()
    saved = from_disk(save(app, tmp_path / "lesson.html"))
    assert (saved.press("PageDown").result, saved.notice) == (result, "")


def test_closing_share_cancels_and_a_file_that_is_too_large_is_only_offered(visit):
    app, downloads = visit("view=conv"), []
    app.page.on("download", lambda download: downloads.append(download))
    app.click("Share")
    with app.delaying():
        app.page.get_by_test_id("save-html").click()
        app.page.keyboard.press("Escape")
    assert (app.alert, app.page.locator("iframe").count()) == ("", 0)
    app.page.route("**/api/saved-page", lambda route: route.fulfill(body="x" * 1_250_000))
    assert "1.3 MB, and the limit is 1 MB" in app.click("Share", "as HTML").text("outcome")
    assert downloads == []
    with app.page.expect_download():
        app.click("Save it anyway")
