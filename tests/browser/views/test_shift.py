def test_a_patch_keeps_its_result_as_the_digit_is_dragged(visit):
    app = visit("view=shift&step=1").pick("output", 4, 5)
    result = app.result
    assert "Moved 1 right and 2 down" in app.drag(app.point("input", 5, 5), app.point("input", 7, 6)).caption
    assert "Moved 1 right," in app.drag(app.point("input", 4, 4), app.point("input", 2, 4)).caption
    assert app.result == result != 0


def test_a_picked_cell_is_the_one_followed(visit):
    app = visit("view=shift&jump=2")
    assert "between windows" in app.caption
    assert "under a window, which gives 20" in app.pick("output", 2, 2).caption
    app = visit("view=shift&step=10").pick("output", 5, 0).reload()
    mark, (x, y) = app.page.get_by_test_id("output-cell").bounding_box(), app.point("output", 5, 0)
    assert 0 < x - mark["x"] < mark["width"]
    assert 0 < y - mark["y"] < mark["height"]


def test_the_digit_is_edited_where_it_lies_and_other_numbers_are_not_dropped_in_silence(visit):
    app = visit("view=shift&step=2").type_into("input", 2, 3, "9").press("Escape", "Home")
    assert app.numbers("input")[2 * 12 + 2] == 9
    assert "Your numbers are 3 × 3" in app.click("Examples", "1 to 9").page.inner_text("#notice")
    assert max(app.numbers("input")) == 15
