import json

import pytest

from tests.page import photo
from tests.serving import ROOT

LESSONS = {path.stem: json.loads(path.read_text("utf-8"))["stops"] for path in (ROOT / "static" / "lessons").iterdir()}
ALL_IN_SIGHT = """parts => parts.every((part) => {
  const [own, room] = [part, part.parentElement.closest("#desk > *, #desk")].map((e) => e.getBoundingClientRect());
  return Math.min(own.top - room.top, room.bottom - own.bottom, own.left - room.left, room.right - own.right) > -1;
})"""


def verdict_look(app):
    return app.page.locator("#caption > strong").first.evaluate(
        "e => ({ mark: getComputedStyle(e, '::before').content, colour: getComputedStyle(e).backgroundColor })"
    )


@pytest.mark.parametrize(("lang", "size"), [("en", (1280, 720)), ("ja", (1024, 768))])
@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_runs_legibly_on_one_key(visit, lesson, lang, size):
    app = visit(f"lesson={lesson}&lang={lang}&present=1", size)
    for stop in LESSONS[lesson]:
        right = ""
        if "ask" in stop:
            assert app.layout_faults() == [], app.caption
            choices = app.page.get_by_test_id("question").get_by_role("button").all_inner_texts()
            right = next(
                text for text, choice in zip(choices, stop["ask"]["choices"], strict=True) if "wrong" not in choice
            )
            assert len(set(choices)) == len(choices)
            app.press("PageDown")
        assert app.layout_faults() == [], app.caption
        assert app.caption.startswith(stop["say"][lang].replace("*", "").partition("{")[0].partition("[")[0])
        assert not right.isdigit() or right in app.caption
        assert app.page.locator(".spotlit").filter(visible=True).count() >= ("spot" in stop)
        app.press("PageDown")
    assert app.page.get_by_test_id("lesson-end").is_visible()


def test_a_learner_alone_is_told_why(visit):
    app = visit("lesson=window&stop=8")
    assert app.text("result") == "?"
    assert "Not quite. That leaves out the negative products." in app.click("28").caption
    wrong = verdict_look(app)
    assert "Not quite" not in app.press("PageUp", "PageDown").caption
    assert "Right!" in app.press("PageUp").reload().click("10").caption
    right = verdict_look(app)
    assert (right["mark"] != wrong["mark"], right["colour"] != wrong["colour"]) == (True, True)
    app.open("view=conv&step=3&quiz=1&asking=1").page.get_by_test_id("question").get_by_role("textbox").fill("28")
    assert verdict_look(app.press("Enter")) == wrong


@pytest.mark.parametrize("size", [(1280, 720), (390, 664)])
def test_a_pick_leaves_the_board_still_and_try_it_brings_back_the_rest(visit, size):
    app = visit(size=size)
    for stop in (12, 1):
        picture = app.open(f"lesson=window&stop={stop}").page.locator("[data-part=input] .grid")
        before = picture.bounding_box()
        app.pick("input", 6, 1)
        assert picture.bounding_box() == pytest.approx(before, abs=2)
    assert app.page.locator("[data-part=output]").count() == 0
    assert app.click("Try it").page.locator("[data-part=output]").is_visible()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_phone_has_every_subject_wholly_in_sight(visit, lesson):
    app = visit(f"lesson={lesson}&lang=ja", (390, 664))
    while not app.page.get_by_test_id("lesson-end").is_visible():
        assert app.page.locator(".spotlit").filter(visible=True).evaluate_all(ALL_IN_SIGHT), app.link
        app.press("PageDown")


def test_a_double_tap_on_any_answer_stays_in_the_lesson(visit):
    app = visit(size=(390, 664), has_touch=True)
    for choice in range(3):
        app.open("lesson=window&stop=8").reload().page.locator(".answer").nth(choice).dblclick()
        assert app.settle().link == "v=2&lesson=window&stop=9"


def test_another_view_shows_its_results_during_a_question(visit):
    assert visit("lesson=window&stop=8").switch_to("Affine").result == 1 * 5 + 2 * 7


def test_leaving_to_try_something_comes_back_to_the_same_stop_even_after_a_reload(visit):
    app = visit().click("Start the first lesson").press(*["PageDown"] * 6)
    caption = app.caption
    assert app.reload().caption == caption
    assert app.click("Try it", "Increase Stride").press("PageDown").caption != caption
    assert app.reload().click("Back to the lesson").caption == caption


def test_a_changed_scene_drops_the_stop_words_but_next_carries_on(visit):
    app = visit("lesson=window&stop=10")
    assert "all zeros" in app.pick("output", 0, 0).caption
    assert "/ 2⌋" in app.click("Increase Stride").reload().page.inner_text("main")
    assert app.press("PageDown").step == 11


def test_next_during_a_run_finishes_it(visit):
    app = visit("lesson=window&stop=9", reduced_motion="no-preference").press("PageDown")
    assert len(app.numbers("output")) < 49
    assert (len(app.press("PageDown").numbers("output")), app.step) == (49, 10)


def test_fast_presses_are_all_counted_and_run_on_into_the_next_lesson(visit):
    app = visit("lesson=im2col")
    for _ in range(15):
        app.page.keyboard.press("PageDown")
    assert app.settle().step == 16
    assert "lesson=learning" in app.press("End", "PageDown").link


def test_presses_while_a_lesson_loads_are_counted(visit):
    app = visit().click("Lessons")
    with app.delaying("**/lessons/*.json"):
        app.button("One window").click()
        for key in ("PageDown", "End", "PageDown", "PageDown", "PageDown", "PageUp"):
            app.page.keyboard.press(key)
    assert app.link == "v=2&lesson=shapes&stop=2"


def test_leaving_a_lesson_brings_back_the_uploaded_picture(visit):
    app = visit().upload(photo()).click("Lessons", "One window").reload().press("End").click("Leave the lesson")
    assert len(app.numbers("input")) == 14 * 14


def test_the_last_lesson_reads_the_digit_that_the_class_brought(visit):
    assert "as 7" in visit().upload(photo()).click("Lessons", "How filters learn").press("End", "PageUp").caption
