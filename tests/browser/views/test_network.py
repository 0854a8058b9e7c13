import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page import photo

BAR, STEM = [(0.25, 0.2), (0.75, 0.2)], [(0.75, 0.2), (0.45, 0.85)]  # the two strokes of a 7
EDGES = "crop => ['left', 'top', 'right', 'bottom'].map(edge => +crop.style.getPropertyValue(`--${edge}`))"
IS_INKED = """(pad, [x, y]) => pad.getContext("2d").getImageData(x * pad.width, y * pad.height, 1, 1).data[0] < 128"""


def reads(app):
    return int(app.text("prediction"))


def points(app, selector, shares):
    box = app.page.locator(selector).bounding_box()
    return [(box["x"] + across * box["width"], box["y"] + down * box["height"]) for across, down in shares]


def draw(app, stroke):
    return app.drag(*points(app, ".pad", stroke))


def inked(app, *places):
    return [app.page.locator(".pad").evaluate(IS_INKED, list(place)) for place in places]


def test_the_network_follows_a_pen_that_never_rests_with_one_request_at_a_time(visit):
    app = visit("view=network").click("Clear")
    assert app.page.get_by_test_id("prediction").count() == 0
    waiting = []
    app.page.route("**/api/{image,network}", lambda route: waiting.append(route))
    start, corner, end = points(app, ".pad", [*BAR, STEM[1]])
    app.page.mouse.move(*start)
    app.page.mouse.down()
    app.page.mouse.move(*corner, steps=6)
    app.page.mouse.move(*end, steps=6)
    for answered in range(2):  # the first dot, then the 7
        while len(waiting) <= answered:
            app.page.mouse.move(end[0] + 1, end[1])
            app.page.mouse.move(*end)
        app.page.mouse.move(end[0], end[1] + 1)
        assert len(waiting) == answered + 1
        waiting[answered].continue_()
    app.page.get_by_test_id("prediction").filter(has_text="7").wait_for()
    app.page.unroute_all(behavior="ignoreErrors")


def test_each_stroke_is_one_undo_and_the_drawing_goes_on_after_undo_or_another_scene(visit):
    app = visit("view=network&step=7").upload(photo(1)).press("End")
    draw(draw(app, BAR), [(0.1, 0.9), (0.9, 0.9)]).press("Control+z")
    assert inked(app, (0.5, 0.2), (0.5, 0.9)) == [True, False]
    draw(app.click("Finding the ink", "Layers"), STEM)
    assert (reads(app), app.step, inked(app, (0.4, 0.2))) == (7, 8, [True])
    assert reads(app.press("Control+z", "Control+z")) == 1
    assert app.page.locator(".live-pad img").is_visible()
    assert reads(app.press("Control+y", "Control+y")) == 7


def test_retry_reads_the_present_drawing(visit):
    app = visit("view=network")
    app.page.route("**/api/image", lambda route: route.abort())
    draw(draw(app, BAR), STEM)
    assert "does not answer" in app.alert
    assert "before your last change" in app.page.inner_text("#notice")
    app.page.unroute_all()
    assert (reads(app.click("Retry")), app.alert, app.page.inner_text("#notice")) == (7, "", "")


def test_a_right_click_and_a_second_finger_draw_nothing(visit):
    app = visit("view=network", has_touch=True).click("Clear")
    clicked, first, moved, second, strayed = places = [(0.5, 0.5), (0.2, 0.2), (0.2, 0.8), (0.8, 0.2), (0.8, 0.8)]
    on_screen = dict(zip(places, points(app, ".pad", places), strict=True))
    app.page.mouse.click(*on_screen[clicked], button="right")
    session = app.page.context.new_cdp_session(app.page)
    for kind, *fingers in [("Start", first), ("Start", first, second), ("Move", moved, strayed), ("End",)]:
        touches = [{"id": n, "x": on_screen[at][0], "y": on_screen[at][1]} for n, at in enumerate(fingers)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert inked(app.settle(), *places) == [False, True, True, False, False]


def test_a_cell_opens_in_the_convolution_view_and_the_picture_is_left_alone(visit):
    app = visit("view=network").upload(photo()).press("PageDown", "PageDown")
    assert "14 × 14 pixels" in app.caption
    assert app.text("dot-product").count("x[") == 8
    result = app.result
    assert app.click("Open in Convolution").result == pytest.approx(result, abs=0.002)
    app.page.go_back()
    assert (app.settle().result, reads(app), app.page.inner_text("#notice")) == (result, 7, "")
    app.click("Open in Convolution").reload().switch_to("Network")
    assert reads(app) == 7
    assert "Your numbers are 8 × 12 × 12" in app.page.inner_text("#notice")
    assert "cat" in app.press("End").caption


def test_a_crop_chooses_one_of_several_digits_and_only_one_that_applies_stays_drawn(visit):
    page = Image.new("RGB", (600, 400))
    for place, digit in enumerate((1, 7)):
        page.paste(Image.open(io.BytesIO(photo(digit))), (300 * place, 0))
    page.save(file := io.BytesIO(), "PNG")
    app = visit("view=network&scene=ink").upload(file.getvalue())
    for left, digit in ((0.02, 1), (0.52, 7)):
        assert reads(app.drag(*points(app, ".cropper", [(left, 0.05), (left + 0.45, 0.95)]))) == digit
    for corner, reason in (((0.04, 0.5), "too small"), ((0.15, 0.5), "no ink in that box")):
        assert reason in app.drag(*points(app, ".cropper", [(0.02, 0.1), corner])).alert
        assert app.page.locator(".crop:not(.found)").evaluate(EDGES) == pytest.approx(
            [0.52, 0.05, 0.97, 0.95], abs=0.01
        )
    assert "digit=" in app.link
    centred = app.click("Close").grid("centre").screenshot()
    assert app.click("Centre it").grid("centre").screenshot() != centred
    assert app.click("Whole picture").page.locator(".crop:not(.found)").is_hidden()


def test_the_keyboard_moves_a_crop_corner_the_way_its_arrow_points(visit):
    app = visit("view=network&scene=ink")
    app.page.locator(".cropper").focus()
    crop = app.press("ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowUp").page.locator(".crop:not(.found)")
    assert crop.evaluate(EDGES) == pytest.approx([0.1, 0.05, 1, 0.95])
    assert not app.press("Escape").page.locator(".crop:not(.found)").is_visible()


def test_the_camera_is_a_webcam_on_a_computer_and_the_camera_app_on_a_phone(visit):
    app = visit("view=network", permissions=["camera"]).click("More", "Camera")
    with app.page.expect_request("**/api/image"):
        app.click("Take the photo")
    phone = visit("view=network", size=(390, 844), has_touch=True, is_mobile=True)
    with phone.page.expect_file_chooser() as chooser:
        phone.click("Settings", "More", "Camera")
    assert chooser.value.element.get_attribute("capture") == "environment"


def test_a_phone_saves_a_gif_of_every_layer(visit):
    app = visit("view=network", size=(390, 664))
    app.click("Menu", "Share")
    with app.page.expect_download(timeout=60_000) as download:
        app.button("GIF").click()
    with Image.open(download.value.path()) as gif:
        assert gif.n_frames == 8


def test_on_a_phone_the_pad_stays_still_and_the_prediction_in_sight_while_drawing(visit):
    app = visit("view=network", size=(360, 640)).click("Clear")
    pad = app.page.locator(".live-pad")
    box = pad.bounding_box()
    seven = [(0.25, 0.2), (0.75, 0.2), (0.45, 0.85)]
    app.drag(*[(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in seven])
    expect(app.page.get_by_test_id("prediction")).to_have_text("7")
    expect(app.page.get_by_test_id("prediction")).to_be_in_viewport(ratio=1)
    assert (pad.bounding_box(), app.settle().layout_faults()) == (box, [])
