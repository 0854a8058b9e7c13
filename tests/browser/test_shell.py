import io
import json
from collections import defaultdict
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from PIL import Image

from tests.page import LINK_MS, photo

FROZEN = defaultdict(list)
for path in sorted(Path(__file__).parent.glob("links-v*.json")):
    for stored in json.loads(path.read_text("utf-8")):
        FROZEN[parse_qs(stored["link"]).get("view", ["lesson"])[0]].append(stored)


@pytest.mark.parametrize("view", FROZEN)
def test_stored_links_open_whole(visit, view):
    """These links are frozen. A release that cannot open one needs a migration, not a new fixture.

    A view's first link opens a new page, and the others are pasted over it.
    """
    app = visit(FROZEN[view][0]["link"])
    for stored in FROZEN[view]:
        assert (app.paste_link(stored["link"]).alert, app.step) == ("", stored["step"]), stored["name"]
        assert stored["shows"] in app.page.inner_text("body"), stored["name"]
        assert "result" not in stored or app.result == stored["result"], stored["name"]


def test_reload_and_a_pasted_link_restore_the_scene(visit):
    app = visit().upload(photo()).click("Edges", "Blur", "Increase Stride", "None", "tanh").press("PageDown")
    scene = (app.step, app.text("dot-product"), app.numbers("input"))
    for again in (app.reload(), visit(app.link)):
        assert (again.step, again.text("dot-product"), again.numbers("input")) == scene


def test_the_picture_follows_from_view_to_view_and_back_returns(visit):
    app = visit().upload(photo()).press("PageDown")
    x, step = app.numbers("input"), app.step
    assert app.switch_to("im2col").numbers("input") == x
    assert "for 7" in app.switch_to("Affine").caption
    assert (app.back().back().view, app.step) == ("conv", step)


def test_back_and_undo_retrace_uploads_numbers_and_a_lesson(visit):
    app = visit()
    inputs = [app.numbers("input"), app.upload(photo(7)).numbers("input"), app.upload(photo(1)).numbers("input")]
    inputs.append(app.click("Examples", "1 to 9").numbers("input"))
    app.click("Lessons", "One window").press("PageDown")
    assert [app.press("Control+z").numbers("input") for _ in inputs] == inputs[::-1]
    assert app.press(*["Control+y"] * 4).step == 2
    assert [app.back().numbers("input") for _ in range(3)] == inputs[:0:-1]
    assert app.page.get_by_alt_text("Your picture").is_visible()
    assert app.press("Control+z").numbers("input") == inputs[2]


def test_a_damaged_link_says_so_and_opens_the_default_scene(visit):
    app = visit("view=transposed&tpad=9")  # only the server can tell
    assert ("damaged" in app.alert, app.result) == (True, 18)
    for link in ("v=1&x=1x8x8~zAAEFDQ", "view=affine&scene=x", "%%%"):
        assert ("damaged" in app.press("Escape", "PageDown").paste_link(link).alert, app.result) == (True, 18), link
    assert app.link.startswith("v=2&view=conv")


def test_a_view_that_cannot_be_reached_leaves_the_scene_and_can_be_retried(visit):
    app = visit()
    with app.offline():
        assert "does not answer" in app.switch_to("im2col").alert
        assert (app.view, app.press("PageDown").result) == ("conv", 10)
    assert app.click("Retry").view == "im2col"


def test_a_link_that_cannot_be_loaded_leaves_the_address_to_the_scene_and_can_be_retried(visit):
    app = visit()
    with app.offline("**/lessons/*"):
        assert "does not answer" in app.paste_link("v=2&lesson=window&stop=4").alert
        assert app.press("PageDown").link == "v=2&view=conv&step=3"
    assert app.click("Retry").link == "v=2&lesson=window&stop=4"


def test_a_scene_that_is_being_left_takes_no_numbers_into_the_next(visit):
    app = visit("view=affine")
    with app.delaying():
        app.button("Classifier").click()
        app.page.mouse.click(*app.point("w", 0, 0))
        app.page.keyboard.type("7\n")
    assert app.link == "v=2&view=affine&scene=classifier&step=1"


def test_a_slow_server_never_pairs_new_settings_with_old_numbers(visit):
    app = visit()
    with app.delaying():
        for _ in range(3):
            app.button("Increase Size").click()
        assert app.page.get_attribute("main", "aria-busy") == "true"
        assert (app.result, app.page.locator("#panel .strip .numbers > *").count()) == (18, 4)
    assert app.page.get_attribute("[type=range]", "max") == "16"


def test_the_language_comes_from_the_browser_and_can_be_switched(visit):
    app = visit(locale="ja-JP").press("PageDown")
    assert "フィルタ" in app.caption
    assert "filter" in app.click("English").caption
    assert (app.step, app.reload().page.get_attribute("html", "lang")) == (3, "en")


def test_present_mode_has_32_px_numbers_and_survives_the_keys_that_clickers_send(visit):
    app = visit().click("Present")
    cells = app.page.locator("#panel :is(.numbers span, .lines span:not([data-label]))")
    assert min(cells.evaluate_all("cells => cells.map(cell => parseFloat(getComputedStyle(cell).fontSize))")) >= 32
    app.press("PageDown", "F5", "Escape")
    assert (app.step, app.page.locator("#toolbar").is_visible()) == (3, False)
    assert app.click("Controls", "Present").page.locator(".present").count() == 0


def test_any_press_ends_a_blank_screen_and_does_nothing_else(visit):
    app = visit("present=1").pick("input", 1, 2)
    caption = app.caption
    for key in ("PageDown", "Escape", "Enter", "F5", "Space", "7", "b"):
        app.page.keyboard.press(".")
        assert app.page.locator(".blanked").count() == 1
        assert (app.press(key).page.locator(".blanked, .editor").count(), app.caption) == (0, caption)
    assert Image.open(io.BytesIO(app.press("b").page.screenshot())).convert("L").getextrema() == (0, 0)
    assert (app.pick("output", 4, 4).page.locator(".blanked").count(), app.caption) == (0, caption)


def test_escape_closes_one_thing_at_a_time(visit):
    app = visit().pick("input", 1, 2)
    assert "PageDown" in app.press("?").page.get_by_role("dialog").inner_text()
    assert "This pixel" in app.press("Escape").click("More").press("Escape").caption
    assert "This pixel" not in app.press("Escape").caption
    step = app.press("?").step
    app.page.evaluate("""() => {
      document.querySelector("dialog").close();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
    }""")
    assert app.settle().step == step + 1  # a press just after a dialog has closed is not lost


def test_switches_show_that_they_were_pressed(visit):
    app = visit().click("More")
    for name in ("Slow motion", "Play skips", "Ask before", "Code"):
        shown = [app.click(name).button(name).get_attribute("aria-pressed") for _ in range(2)]
        assert shown == ["true", "false"], name


@pytest.mark.parametrize(
    ("keys", "size"), [("", (1280, 720)), ("&present=1&lang=ja", (1024, 768)), ("&lang=ja", (390, 664))]
)
def test_a_notice_fits_and_can_be_dismissed(visit, keys, size):
    app = visit(f"v=2&numbers=1x2x4~1_2_3_4_5_6_7_8{keys}").pick("filters", 0, 0).paste("1 2 3\n4 5 6\n7 8 9")
    app.page.set_viewport_size({"width": size[0], "height": size[1]})
    app.settle()
    box = app.page.locator("#notice").bounding_box()
    assert 0 <= box["y"] < size[1] - box["height"]
    assert app.layout_faults() == []
    app.page.locator("#notice button").click()
    assert app.settle().notice == ""


def test_any_scene_can_ask_before_it_shows(visit):
    app = visit("code=1&step=8").press("q")
    assert "25" not in app.page.inner_text("#desk")
    assert (app.text("result"), len(app.numbers("output"))) == ("?", 8)
    app.page.get_by_label("Your answer").fill("２４")
    assert "It is 25, not 24" in app.press("Enter").caption
    assert (app.press("PageDown").text("result"), app.press("PageDown").result) == ("?", -11)


def test_slow_motion_follows_a_question_and_next_takes_the_guess(visit):
    app = visit("step=8").press("s", "q")
    app.page.get_by_label("Your answer").fill("25")
    assert app.click("Next").caption.startswith("Right: 25. Cut out")
    assert (app.press(*["PageDown"] * 4).result, app.press("PageDown").text("result")) == (25, "?")


def test_the_network_gets_an_upload_in_full_detail_from_any_view(visit):
    direct, app = visit("view=network").upload(photo()).result, visit("view=network")
    app.switch_to("Convolution").upload(photo())
    for _ in range(2):
        assert app.switch_to("Network").result == direct
        app.click("Open in Convolution")


def test_a_reply_from_another_release_is_not_used_and_a_reload_keeps_the_change(visit):
    app = visit()
    app.page.route("**/api/conv", lambda route: route.fulfill(json={}, headers={"Tanoji-Release": "next"}), times=1)
    assert "has been updated" in app.click("Increase Stride").alert
    assert app.result == 18
    app.page.wait_for_timeout(LINK_MS)
    with app.page.expect_event("load"):
        app.button("Reload").click()
    assert (app.settle().alert, app.page.get_attribute("[type=range]", "max")) == ("", "16")


def test_the_header_has_one_line(visit):
    app = visit(size=(1024, 768))
    for lang in ("en", "ja"):
        tabs = app.paste_link(f"lang={lang}").page.locator("nav a")
        assert tabs.evaluate_all("tabs => new Set(tabs.map((tab) => tab.getBoundingClientRect().y)).size") == 1


def test_a_press_on_the_backdrop_closes_a_dialog_but_a_stroke_or_the_double_tap_that_opened_it_does_not(visit):
    app = visit()
    app.button("Draw").dblclick()
    assert app.drag((640, 360), (5, 5)).page.get_by_role("dialog").count() == 1
    assert app.drag((5, 5)).page.get_by_role("dialog").count() == 0


def test_undo_returns_to_another_view_after_a_change_of_language(visit):
    app = visit("view=affine").type_into("x", 0, 0, "9")
    assert app.switch_to("Convolution").click("日本語").press("Control+z").result == 19
