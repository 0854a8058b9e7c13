import re

import numpy as np
import pytest
from scipy.signal import correlate2d

from app.digits import small
from tests.page import number, photo

ZERO = small.unseen()[0][0, 0]
EDGES = correlate2d(ZERO, [[-1, 1], [-1, 1]], "valid")


def test_it_opens_on_window_2_and_every_clicker_steps_without_the_server(visit):
    app, asked = visit(), []
    assert (app.step, app.result) == (2, 18)
    app.page.on("request", lambda request: asked.append(request.url))
    for step, key in enumerate(["PageDown", "ArrowRight", "ArrowDown"] * 3, 3):
        assert (app.press(key).step, app.result) == (step, EDGES.flat[step - 1])
    assert app.press("PageUp", "ArrowLeft", "ArrowUp").step == 8
    assert app.press("End").numbers("output") == EDGES.ravel().tolist()
    assert app.press("Home").numbers("output") == [0]
    assert asked == []


def test_keys_still_step_after_a_button_a_menu_or_a_cell_was_used(visit):
    app = visit().click("Edges", "Four sides")
    assert app.press("ArrowDown").step == 3
    assert app.pick("output", 2, 2).press("ArrowDown").step == 18
    assert app.click("Back").press("Space").button("Pause").is_visible()


def test_the_keyboard_walks_and_edits_a_grid(visit):
    app = visit()
    app.grid("output").focus()
    assert app.press("ArrowDown").step == 9
    app.grid("input").focus()
    assert "feeds the 4" in app.press("ArrowRight").caption
    assert app.press("7", "Enter").result == EDGES[1, 1] - 13 + 7


def test_dragging_moves_the_box_but_hovering_does_not(visit):
    app = visit()
    app.page.mouse.move(*app.point("output", 5, 5))
    assert app.settle().step == 2
    assert app.drag(app.point("input", 0, 1), app.point("input", 3, 4)).step == 3 * 7 + 4 + 1


def test_a_picked_weight_lights_every_pixel_that_it_meets(visit):
    app = visit()
    before = app.grid("input").locator("canvas").evaluate("canvas => canvas.toDataURL()")
    assert "all 49" in app.pick("filters", 0, 0).caption
    assert app.grid("input").locator("canvas").evaluate("canvas => canvas.toDataURL()") != before


def test_controls_cannot_reach_a_window_that_does_not_fit(visit):
    app = visit("x=1x3x3~1_2_3_4_5_6_7_8_9").click("Increase Size")
    assert app.button("Increase Size").is_disabled()
    assert app.click("Increase Pad", "Increase Size").button("Decrease Pad").is_disabled()
    assert "⌊(3 + 2·1 − 4) / 1⌋ + 1 = 2" in app.page.inner_text("main")


def test_a_window_can_become_the_filter(visit):
    assert visit().click("Edges", "Use this window").result == 5 * 5 + 13 * 13


def test_slow_motion_lights_one_line_of_the_real_code_a_press(visit):
    app, lit = visit("code=1&slow=1", reduced_motion="no-preference"), []
    for _ in range(5):
        lit.append(app.page.locator(".listing .lit").inner_text())
        assert app.step == 2
        app.page.wait_for_timeout(320)
        app.press("PageDown")
    assert [line.split()[0] for line in lit] == ["window", "row", "dot", "cell", "u[:,"]
    assert "row (1, 4) [0 5 0 13]" in lit[1]
    assert app.step == 3


def test_play_can_skip_blank_windows_and_sprint(visit):
    app = visit("skip=1&step=1&x=1x2x6~0_0_0_0_0_9_0_0_0_0_0_9").press("Space")
    assert app.step == 5
    app.upload(photo()).click("64", "1×", "Sprint").press("Space")
    app.page.get_by_test_id("step").get_by_text("3969").wait_for()


@pytest.mark.parametrize(
    "link", ["step=24", "step=30&pad=2&w=1x1x5x5~" + "_".join(map(str, range(-12, 13))) + "&b=1~3"]
)
def test_the_sum_adds_up_as_printed_even_when_folded(visit, link):
    app = visit(link)
    terms = app.page.locator(".sheet :is(.term, .bias) > :last-child").all_inner_texts()
    assert sum(map(number, terms)) == app.result != 0
    assert ("more terms" in app.text("dot-product")) == ("5x5" in link)


def test_colour_has_a_partial_sum_for_each_channel(visit):
    app = visit().click("Examples", "Colour").pick("output", 1, 2)
    parts = [number(text) for text in app.page.locator(".group > :last-child").all_inner_texts()]
    windows = [np.reshape(app.numbers("input", channel), (8, 8))[1:3, 2:4] for channel in range(3)]
    assert parts == [(window * [-1, 1]).sum() for window in windows]
    assert sum(parts) == app.result


def test_an_upload_arrives_on_real_ink_and_can_be_read_again(visit):
    app = visit().upload(photo(kind="JPEG"))
    x = np.reshape(app.numbers("input"), (14, 14))
    assert x.max() == 16
    ink = correlate2d(x, np.ones((2, 2)), "valid")
    assert ink.flat[app.step - 1] >= 0.3 * ink.max()
    assert abs(app.result) >= 8
    assert "picture=1x28x28" in app.click("28").link
    assert "picture=3x28x28" in app.click("Colour").link
    assert app.back().back().numbers("input") == x.ravel().tolist()


def test_a_picture_can_be_dropped_or_pasted(visit):
    app = visit()
    assert len(app.paste(file=photo(), event="drop").numbers("input")) == 14 * 14
    assert len(app.press("Control+z").paste("seven.png", photo()).numbers("input")) == 14 * 14


def test_two_ways_of_reading_both_count_on_a_slow_network(visit):
    app = visit().upload(photo())
    with app.delaying():
        app.button("28").click()
        app.button("Colour").click()
    assert "picture=3x28x28" in app.link


def test_reading_a_picture_in_another_way_and_back_loses_nothing(visit):
    app = visit()
    zero = app.numbers("input")
    assert app.click("More", "0–255").numbers("input") == [int(value * 255 / 16 + 0.5) for value in zero]
    assert app.click("0–16").press("Escape").numbers("input") == zero
    before = app.click("Examples", "Colour").type_into("filters", 0, 0, "7", nth=1).link
    assert "put aside" in app.click("Grey").notice
    assert app.click("Colour").numbers("filters", 1) == [7, 1, -1, 1]
    assert app.link.partition("&w=")[2] == before.partition("&w=")[2]


def test_numbers_have_no_picture_settings_and_the_picture_waits_behind_them(visit):
    app = visit().upload(photo())
    seven = app.numbers("input")
    assert app.click("Examples", "1 to 9", "More").page.get_by_role("group", name="Grid").count() == 0
    assert app.press("Escape").reload().click("More", "Back to the picture").numbers("input") == seven


def test_a_digit_can_be_drawn_and_a_blank_pad_cannot_be_used(visit):
    app = visit().click("Draw")
    assert app.button("Use this digit").is_disabled()
    box = app.page.locator(".pad").bounding_box()
    app.drag((box["x"] + 180, box["y"] + 50), (box["x"] + 170, box["y"] + 300)).click("Use this digit")
    assert np.reshape(app.numbers("input"), (14, 14)).sum(axis=0).argmax() in (6, 7)


@pytest.mark.parametrize(("lang", "cause"), [("en", "not a picture"), ("ja", "読める画像ではありません")])
def test_a_bad_file_is_named_and_the_scene_stays(visit, lang, cause):
    app = visit(f"lang={lang}").upload(b"seven")
    assert cause in app.alert
    assert app.result == 18


def test_small_cells_get_a_magnifier_by_touch(visit):
    app = visit(size=(390, 844), has_touch=True).upload(photo()).click("Settings", "64", "Settings")
    app.page.touchscreen.tap(*app.point("input", 12, 32))
    assert re.fullmatch(r"(\d+\s*){25}", app.page.locator(".magnifier").inner_text())


def test_an_example_signal_has_its_output_under_it_and_can_be_undone(visit):
    app = visit()
    picture = app.numbers("input")
    app.click("Examples").page.get_by_role("button", name="Causal").click()
    app.page.wait_for_selector(".signal")
    signal, output = (app.page.locator(f"[data-part={part}] .grid").bounding_box() for part in ("input", "output"))
    assert abs(signal["x"] + signal["width"] - output["x"] - output["width"]) < 1
    assert output["y"] > signal["y"] + signal["height"]
    assert "pad=0x1" in app.click("Decrease Pad").link
    assert app.press("Control+z").press("Control+z").numbers("input") == picture


def test_one_output_of_several_is_named_after_its_filter(visit):
    app = visit("v=2&view=conv&filter=1")
    title = app.page.locator("[data-part=output] figcaption")
    assert title.inner_text() == "Output 2 7 × 7"
    app.open("v=2&view=conv&w=2x1x1x1~1_2")
    assert title.inner_text() == "Output 1 8 × 8"
    app.open("v=2&view=conv&w=1x1x1x1~1")
    assert title.inner_text() == "Output y 8 × 8"


def test_it_opens_in_plain_words_from_left_to_right_and_formulas_come_when_wanted(visit):
    app = visit()
    x, w, y = (app.grid(part).bounding_box() for part in ("input", "filters", "output"))
    assert x["x"] < w["x"] < y["x"]
    assert w["width"] / 2 > x["width"] / 8
    beyond_titles = app.page.inner_text("#desk").replace("Input x", "", 1).replace("Output y", "", 1)
    assert not re.search(r"⌊|\b[uWbxy]\b|\(1×", beyond_titles)
    assert "row · W + b = u" in app.click("Code").text("dot-product")
    assert "⌊(8 + 2·0 − 2) / 1⌋ + 1 = 7" in app.click("Code", "More", "Show the formulas").page.inner_text("#space")
    assert "+ 1 = ?" in app.open("v=2&view=conv&stride=2&quiz=1&asking=1").page.inner_text("#space")


def test_a_phone_prints_the_output_and_edits_each_filter_in_its_brief_sum(visit):
    app = visit("step=9", size=(390, 664))
    assert app.numbers("output") == EDGES.ravel()[:9].tolist()
    assert app.click("Filter 2").result == 5
    assert app.type_into("panel", 1, 1, "2", nth=1).result == 5 + 15
