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


def test_channels_and_filters_are_added_edited_and_chosen(visit):
    app = visit("view=transposed&tx=1x2~1_2&tw=1x2~1_10&tstride=1")
    app.click("More", "Increase Channels", "Increase Filters").press("Escape").click("Filter 2")
    app.type_into("filters", 0, 1, "100", nth=1).press("Escape", "End")
    assert app.numbers("output") == [2, 114, 220]
    assert app.click("Filter 1").numbers("output") == [2, 24, 40]
