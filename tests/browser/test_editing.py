"""Nothing that is typed or pasted gets lost."""

import pytest

from tests.page import photo

COUNTING = "v=2&numbers=1x3x3~1_2_3_4_5_6_7_8_9"


def block(side):
    return "\r\n".join("\t".join(str(row * side + column) for column in range(side)) for row in range(side))


def without_padding(app):
    return [value for value in app.numbers("input") if value]


def type_with_tab(app, values):
    for place, value in enumerate(values, 1):
        app.page.keyboard.type(str(value))
        app.page.keyboard.press("Tab" if place < len(values) else "Enter")


def test_a_weight_and_a_bias_are_edited_in_place_and_a_bad_number_changes_nothing(visit):
    app = visit().type_into("filters", 1, 1, "１/9")
    assert (app.result, "≈" in app.text("result")) == (pytest.approx(5 + 13 / 9, abs=1e-3), True)
    assert app.press("Control+z").result == 18
    assert app.type_into("bias", 0, 0, "−20").result == -2
    assert "“seven” is not a number" in app.type_into("input", 0, 2, "seven").alert
    # Safari's Enter that confirms Japanese input leaves the editor open.
    app.page.locator(".editor").fill("7")
    app.page.locator(".editor").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert app.page.locator(".editor").input_value() == "7"
    assert app.press("Escape").result == -2


def test_a_second_press_on_a_weight_in_the_panel_edits_it(visit):
    app = visit("flip=1", (390, 664)).click("The whole working")
    weight = app.page.locator("#panel .term [data-pressable]").last
    weight.click()
    assert "Press it again" in app.settle().caption
    weight.click()
    editor, footer = (app.page.locator(name).bounding_box() for name in (".editor", "#footer"))
    assert 0 < editor["y"] < footer["y"] - editor["height"]
    assert app.press("7", "Enter").numbers("filters") == [7, 1, -1, 1]


def test_typing_passes_the_padding_and_lands_where_it_was_aimed_while_no_reply_comes(visit):
    app = visit(COUNTING)
    with app.delaying():
        app.button("Increase Pad").click()
        app.page.mouse.click(*app.point("input", 2, 0))
        app.page.keyboard.type("70")
    assert without_padding(app.press("Enter")) == [1, 2, 3, 4, 5, 6, 70, 8, 9]
    app.pick("input", 1, 3)
    with app.delaying():
        type_with_tab(app, [30, 40, 50])
        assert without_padding(app) == [1, 2, 30, 40, 50, 6, 70, 8, 9]
    assert without_padding(app) == [1, 2, 30, 40, 50, 6, 70, 8, 9]


def test_the_pick_stays_after_enter_and_a_clicker_takes_what_was_typed(visit):
    app = visit(COUNTING).pick("input", 1, 1).press(".", "5", "Enter")
    assert app.numbers("input")[4] == 0.5
    assert app.press("-", "4", "Enter").numbers("input") == [1, 2, 3, 4, -4, 6, 7, 8, 9]
    assert (app.press("0", "PageDown").step, app.numbers("input")[4]) == (2, 0)


def test_a_block_replaces_at_the_first_cell_and_fills_in_place_elsewhere(visit):
    app = visit().pick("filters", 0, 0).paste("1\t2\r\n3\t4\r\n")
    assert app.result == 62
    assert "only 1 × 1 fits" in app.pick("filters", 1, 1).paste(block(2)).alert
    assert "at most 11" in app.pick("filters", 0, 0).paste(block(12)).alert
    assert "replaced all 2 filters" in app.paste(block(3)).notice
    assert app.pick("input", 0, 0).paste(block(5)).numbers("input") == list(range(25))
    assert app.pick("input", 4, 3).paste("-1 -2").numbers("input") == [*range(23), -1, -2]


def test_a_spreadsheet_gives_its_text_and_not_its_picture_even_with_padding_on(visit):
    app = visit("pad=1").paste(block(2), photo())
    assert app.numbers("input") == [0] * 6 + [1, 0, 0, 2, 3] + [0] * 5
    assert len(app.pick("input", 0, 0).paste(block(3)).numbers("input")) == 5 * 5


def paste_unanswered(app, text):
    app.page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def test_edits_made_while_a_paste_is_read_land_after_it_and_where_they_were_aimed(visit):
    app = visit(COUNTING).pick("input", 0, 0)
    with app.delaying("**/api/numbers"):
        paste_unanswered(app, "np.zeros((3, 3))")
        app.page.mouse.click(*app.point("input", 1, 1))
        type_with_tab(app, [5, 60])
    assert app.numbers("input") == [0, 0, 0, 0, 5, 60, 0, 0, 0]
    assert app.press("7", "Enter").numbers("input") == [0, 0, 0, 0, 5, 7, 0, 0, 0]
    assert app.press(*["Control+z"] * 3).numbers("input") == [0] * 9

    # A paste also outlasts a lost connection, but never writes over a later Undo.
    app.pick("input", 2, 1)
    with app.offline():
        assert "does not answer" in app.paste("80 90").press("0", "Enter").alert
    assert app.click("Retry").numbers("input")[6:] == [0, 0, 90]
    with app.delaying("**/api/numbers"):
        paste_unanswered(app, "1 1")
        app.page.keyboard.press("Control+z")
    assert ("Paste them again" in app.alert, app.numbers("input")[6:]) == (True, [0, 80, 90])


def test_channels_and_filters_are_pasted_whole_and_what_was_left_out_is_said(visit):
    app = visit().paste("np.arange(18).reshape(2, 3, 3)")
    assert app.numbers("input", 1) == list(range(9, 18))
    assert app.pick("filters", 0, 0).paste("np.ones((1, 2, 2, 2)) / 2").result == (8 + 44) / 2
    assert "first cell" in app.pick("input", 1, 1).paste("np.ones((2, 2, 2))").alert
    assert "row labels" in app.paste(",0,1\n0,5,6\n1,7,8").notice
    assert app.numbers("input") == [0, 1, 2, 3, 5, 6, 6, 7, 8]


def test_typing_while_the_server_is_gone_loses_nothing_and_retry_catches_up(visit):
    app = visit(COUNTING).pick("input", 0, 0)
    with app.offline():
        type_with_tab(app, [10, 20, 30, 40])
        assert "does not answer" in app.settle().alert
        assert "from before your last change" in app.click("Close").notice
        assert app.switch_to("im2col").view == "conv"
        assert (app.numbers("input"), app.result) == ([10, 20, 30, 40, 5, 6, 7, 8, 9], 2)
    assert (app.click("Retry").result, app.alert, app.notice) == (-10 + 20 - 40 + 5, "", "")


def test_a_refused_change_is_taken_back_alone_and_undo_still_works(visit):
    app = visit(COUNTING).pick("input", 0, 0)
    refusal = {"error": {"code": "too_much_work", "asked": 2000, "most": 1000}}
    with app.offline():
        type_with_tab(app, [10, 20])
        app.click("Increase Stride")
    app.page.route(
        "**/api/conv",
        lambda route: (
            route.fulfill(status=422, json=refusal)
            if route.request.post_data_json["stride"] == [2, 2]
            else route.continue_()
        ),
    )
    assert "2,000 multiplications" in app.click("Retry").alert
    assert ("stride" in app.link, app.result) == (False, 11)
    assert [app.press(key).result for key in ("Control+z", "Control+z", "Control+y")] == [-7, 2, -7]
