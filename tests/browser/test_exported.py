"""What Python exports is what a browser would have recorded."""

import json

import pytest

from app.offline import scene_page
from app.offline.export import export
from tests.offline.reading import recording_in
from tests.page import Tanoji

RECORD = """async (subject) => {
  const { recordApart } = await import("js/take-home/record-apart.js");
  return (await recordApart(subject, () => {}, new AbortController().signal)).replies;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, lessons = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("lessons")
    # Both stops have their picture redrawn on a canvas, and read at another size.
    stops = [
        {"link": "v=2&view=affine&scene=classifier", "sample": "large/3", "say": "One"},
        {"link": "v=2&view=network", "sample": "small/7", "say": "Two"},
    ]
    (lessons / "pictures.json").write_text(json.dumps({"title": "Pictures", "stops": stops}))
    assert export(folder, lessons)
    return folder


@pytest.fixture
def disk(browser):
    with browser.new_context(locale="en-US", reduced_motion="reduce", offline=True) as context:
        yield Tanoji(context.new_page(), "")


def test_the_engine_makes_the_requests_that_a_browser_makes(visit, site):
    page = visit(bypass_csp=True).page  # the test's own import has no nonce
    for file in sorted({*site.iterdir()} - {site / "index.html"}):
        recording = recording_in(file.read_text("utf-8"))
        replies = page.evaluate(RECORD, {key: recording[key] for key in ("link", "lesson")})
        assert replies.keys() == recording["replies"].keys(), file.name
        pictures = [key for key in replies if key.startswith("api/image")]
        assert [replies[key] for key in pictures] == [recording["replies"][key] for key in pictures]
        assert pictures or file.stem != "pictures"


def test_the_index_opens_a_lesson_in_the_language_chosen(visit, disk, site):
    disk.page.goto((site / "index.html").as_uri())
    disk.page.get_by_role("link", name="窓をひとつずつ").click()
    disk.page.wait_for_selector("main[aria-busy=false]")
    assert disk.settle().press("PageDown").caption == visit("lesson=window&lang=ja").press("PageDown").caption


def test_an_answer_from_python_is_marked_and_explained(disk, tmp_path):
    values = {"numbers": [[0, 1, 2], [3, 4, 5], [6, 7, 8]], "w": [[0, 1], [2, 3]]}
    (tmp_path / "scene.html").write_text(scene_page("conv", None, values, [[5, 11], [23, 29]]).text, "utf-8")
    disk.page.goto((tmp_path / "scene.html").as_uri())
    assert "flip" in disk.settle().text("verdict")
    assert disk.result == 19
