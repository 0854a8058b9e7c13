import json

import pytest

from tests.page import LAYOUT_FAULTS, photo
from tests.serving import ROOT

DOUBLE_TAP_MS = 500
FILES = [json.loads(path.read_text("utf-8")) for path in (ROOT / "static" / "lessons").iterdir()]
STOPS = [
    stop for file in sorted(FILES, key=lambda file: file["order"]) for stop in [*file["stops"], None]
]  # None: an end
PRESSES = len(STOPS) + sum("ask" in stop for stop in STOPS if stop)
# The whole course is walked inside the page, which saves five calls to the browser at every press.
WALK = """async (presses) => {
  const frame = () => new Promise(requestAnimationFrame);
  const all = (selector) => [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility());
  const isInSight = (part) => {
    const [own, room] = [part, part.parentElement.closest("#desk > *, #desk")].map((e) => e.getBoundingClientRect());
    return Math.min(own.top - room.top, room.bottom - own.bottom, own.left - room.left, room.right - own.right) > -1;
  };
  const screens = [];
  while (screens.length < presses) {
    screens.push({
      caption: document.querySelector("#caption").innerText.replaceAll("\\u00a0", " "),
      choices: all("[data-testid=question] button").map((choice) => choice.innerText),
      spots: all(".spotlit").map(isInSight),
      isEnd: all("[data-testid=lesson-end]").length > 0,
      faults: LAYOUT_FAULTS,
    });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true, cancelable: true }));
    do await frame();
    while (document.querySelector("main").ariaBusy === "true");
    await frame();
  }
  return screens;
}""".replace("LAYOUT_FAULTS", LAYOUT_FAULTS.rstrip(";\n"))


def verdict_look(app):
    return app.page.locator("#caption > strong").first.evaluate(
        "e => ({ mark: getComputedStyle(e, '::before').content, colour: getComputedStyle(e).backgroundColor })"
    )


@pytest.mark.parametrize(("lang", "size"), [("en", (1280, 720)), ("ja", (1024, 768))])
def test_the_whole_course_runs_legibly_on_one_key(visit, lang, size):
    screens = visit(f"lesson=window&lang={lang}&present=1", size).page.evaluate(WALK, PRESSES)
    assert {screen["caption"]: screen["faults"] for screen in screens if screen["faults"] and not screen["isEnd"]} == {}
    for stop in STOPS:
        if not stop:
            assert screens.pop(0)["isEnd"]
            continue
        right = ""
        if "ask" in stop:
            choices = dict(zip(screens.pop(0)["choices"], stop["ask"]["choices"], strict=True))
            assert len(choices) == len(stop["ask"]["choices"])
            right = next(text for text, choice in choices.items() if "wrong" not in choice)
        told = screens.pop(0)
        assert told["caption"].startswith(stop["say"][lang].replace("*", "").partition("{")[0].partition("[")[0])
        assert not right.isdigit() or right in told["caption"]
        assert told["spots"] or "spot" not in stop, told["caption"]


def test_a_learner_alone_is_told_why(visit):
    app = visit("lesson=window&stop=8")
    assert app.text("result") == "?"
    assert "Not quite. That leaves out the negative products." in app.click("28").caption
    wrong = verdict_look(app)
    assert "Not quite" not in app.press("PageUp", "PageDown").caption
    assert "Right!" in app.press("PageUp").reload().click("10").caption
    right = verdict_look(app)
    assert (right["mark"] != wrong["mark"], right["colour"] != wrong["colour"]) == (True, True)
    assert app.press("PageUp").switch_to("Affine").result == 1 * 5 + 2 * 7  # the question stays in its own view
    app.paste_link("view=conv&step=3&quiz=1&asking=1").page.get_by_test_id("question").get_by_role("textbox").fill("28")
    assert verdict_look(app.press("Enter")) == wrong


@pytest.mark.parametrize("size", [(1280, 720), (390, 664)])
def test_a_pick_leaves_the_board_still_and_try_it_brings_back_the_rest(visit, size):
    app = visit(size=size)
    for stop in (12, 1):
        picture = app.paste_link(f"lesson=window&stop={stop}").page.locator("[data-part=input] .grid")
        before = picture.bounding_box()
        app.pick("input", 6, 1)
        assert picture.bounding_box() == pytest.approx(before, abs=2)
    assert app.page.locator("[data-part=output]").count() == 0
    assert app.click("Try it").page.locator("[data-part=output]").is_visible()


def test_a_phone_has_every_subject_wholly_in_sight(visit):
    screens = visit("lesson=window&lang=ja", (390, 664)).page.evaluate(WALK, PRESSES)
    assert screens[-1]["isEnd"]
    assert [screen["caption"] for screen in screens if not all(screen["spots"])] == []


def test_a_double_tap_on_any_answer_stays_in_the_lesson(visit):
    app = visit(size=(390, 664), has_touch=True)
    for choice in range(3):
        app.paste_link("lesson=window&stop=8").page.wait_for_timeout(DOUBLE_TAP_MS * bool(choice))
        app.page.locator(".answer").nth(choice).dblclick()
        assert (app.settle().step, app.button("Try it").is_visible()) == (9, True)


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


def test_fast_presses_are_all_counted(visit):
    app = visit("lesson=im2col")
    for _ in range(15):
        app.page.keyboard.press("PageDown")
    assert app.settle().step == 16


def test_presses_while_a_lesson_loads_are_counted(visit):
    app = visit().click("Lessons")
    with app.delaying("**/lessons/*.json"):
        app.button("One window").click()
        for key in ("PageDown", "End", "PageDown", "PageDown", "PageDown", "PageUp"):
            app.page.keyboard.press(key)
    assert app.link == "v=2&lesson=shapes&stop=2"


def test_an_upload_comes_back_after_a_lesson_and_the_last_lesson_reads_it(visit):
    app = visit().upload(photo()).click("Lessons", "One window").reload().press("End").click("Leave the lesson")
    assert len(app.numbers("input")) == 14 * 14
    assert "as 7" in app.click("Lessons", "How filters learn").press("End", "PageUp").caption
