"""A phone's one screen, in the part of it that the browser leaves free."""

import pytest

from tests.page import photo

SMALL = (360, 640)
SCREENS = {
    "phone": ((390, 664), "en"),
    "small": (SMALL, "ja"),
    "sideways": ((664, 360), "ja"),
    "tablet": ((768, 950), "en"),
}
WINDOW_STEP = ["filter-box", "output-cell", "result"]
STEPS = {
    "conv": WINDOW_STEP,
    "pooling": WINDOW_STEP,
    "affine": ["result"],
    "shift": ["result"],
    "im2col": ["filter-box", "result"],
    "transposed": ["result"],
    "stack": ["result"],
    "network": ["prediction"],
    "backprop": ["result"],
    "train": [],
}
IN_SIGHT = """element => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const holder = element.closest("#desk > *, dialog, #header, #footer") ?? element;
    const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
    return corners.every(([x, y]) => holder.contains(document.elementFromPoint(x, y)));
}"""


def in_sight(locator):
    return any(element.evaluate(IN_SIGHT) for element in locator.filter(visible=True).all())


def scrolls_sideways(locator):
    return locator.evaluate("box => box.scrollWidth > box.clientWidth")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_whole_step_is_in_sight_in_each_view(visit, screen):
    size, lang = SCREENS[screen]
    app, lost = visit(size=size), []
    for view, hooks in STEPS.items():
        app.open(f"v=2&view={view}&lang={lang}")
        lost += [(view, hook) for hook in [*hooks, "caption", "step"] if not in_sight(app.page.get_by_test_id(hook))]
        lost += [(view, box) for box in ("html", "#space") if scrolls_sideways(app.page.locator(box))]
    assert lost == []


def test_a_board_with_no_room_scrolls_down_only(visit):
    app = visit("code=1", SMALL).upload(photo()).click("Settings")
    space = app.page.locator("#space")
    assert space.evaluate("box => box.scrollHeight > box.clientHeight")
    assert not scrolls_sideways(space)


def test_your_numbers_is_one_tap_away_where_there_is_no_picture(visit):
    app = visit(size=SMALL)
    for view in ("pooling", "affine", "transposed", "backprop"):
        assert in_sight(app.open(f"view={view}").page.get_by_test_id("own-numbers")), view


def test_the_whole_working_is_one_tap_away_and_another_view_brings_the_board_back(visit):
    app = visit(size=SMALL).click("The whole working")
    assert (app.page.locator("#panel").is_visible(), app.result, app.layout_faults()) == (True, 18, [])
    assert app.click("Convolution", "Pooling").grid("input").is_visible()


def test_present_mode_fits_and_can_be_left(visit):
    app = visit(size=SMALL).click("Menu", "Present")
    assert app.layout_faults() == []
    assert app.click("Controls", "Menu", "Present").page.locator(".present").count() == 0


def test_the_editor_stays_whole_in_a_corner(visit):
    app = visit(size=SMALL).pick("input", 7, 0).press("7")
    assert in_sight(app.page.locator(".editor"))


def test_menus_and_dialogs_fit_across(visit):
    app = visit(size=SMALL).click("Settings")
    for names in (["More"], ["Examples"], ["Your numbers"], ["Menu", "Share"], ["Menu", "Share", "Worksheet"]):
        box = app.click(*names).page.locator("dialog, :popover-open")
        assert (in_sight(box), scrolls_sideways(box)) == (True, False), names
        app.press("Escape")


def test_turning_a_tablet_rebuilds_the_controls_and_keeps_the_step(visit):
    app = visit(size=(768, 950)).press("PageDown")
    app.page.set_viewport_size({"width": 1024, "height": 700})
    assert app.settle().button("Increase Stride").is_visible()
    assert (app.button("Settings").count(), app.result) == (0, 10)


def test_homework_gets_the_whole_board_and_a_wrong_answer_its_working(visit):
    app = visit(size=SMALL).click("Settings", "Your numbers")
    assert in_sight(app.page.locator("dialog").get_by_role("button", name="Increase Stride"))
    app.page.locator("textarea[name=x]").fill("1 2 3\n4 5 6")
    assert app.click("Use these numbers").page.locator(".drawer").is_hidden()
    app.click("Settings", "More", "Check my answer").page.locator("textarea").fill("9 9")
    app.page.locator("dialog .primary").click()
    assert app.settle().layout_faults() == []
    assert app.click("The whole working").page.locator("#panel").is_visible()


def test_an_open_menu_stays_in_sight_when_the_phone_is_turned(visit):
    app = visit(size=(390, 664)).click("Settings", "Examples")
    app.page.set_viewport_size({"width": 844, "height": 390})
    assert in_sight(app.settle().page.locator(":popover-open"))


def test_undo_is_in_the_menu(visit):
    app = visit(size=SMALL).type_into("input", 0, 2, "9")
    assert [app.result, app.click("Menu", "Undo").result, app.click("Menu", "Redo").result] == [22, 18, 22]
