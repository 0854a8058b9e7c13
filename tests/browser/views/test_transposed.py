def test_stamps_overlap_and_a_picked_cell_shows_its_sum_so_far(visit):
    app = visit("view=transposed&tw=2x2~1_1_1_1&tstride=1").pick("output", 1, 1)
    assert (app.result, app.numbers("output")[4]) == (3, 3)
    assert app.press("End").numbers("output") == [1, 3, 2, 4, 10, 6, 3, 7, 4]
    assert (app.pick("output", 1, 0).result, app.click("Increase Pad").result) == (4, 10)
    assert app.button("Increase Pad").get_attribute("aria-disabled") == "true"


def test_output_padding_restores_the_shape_and_an_even_size_ends_the_checkerboard(visit):
    app = visit("view=transposed&scene=roundtrip")
    assert "only 7 × 7" in app.caption
    assert "shape is back, 8 × 8" in app.click("Increase Output pad").caption
    assert "shape is back, 8 × 8" in app.click("Decrease Stride").caption
    assert "from 1 to 4" in app.click("Checkerboard").caption
    assert "same number" in app.click("Increase Size").caption
    assert "width, 3, is no multiple" in app.pick("filters", 0, 0).paste("1 1 1\n" * 4).press("Escape").caption


def test_a_pasted_oblong_comes_back_with_output_padding_on_one_side(visit):
    app = visit("view=transposed&scene=roundtrip").paste("1 2 3 4 5 6 7 8 9 0\n" * 9).press("Escape")
    assert "0 down and 1 across" in app.caption
    app.click("More").page.locator(".menu").get_by_label("Output pad").get_by_label("Increase across").click()
    assert "shape is back, 9 × 10" in app.settle().reload().caption
