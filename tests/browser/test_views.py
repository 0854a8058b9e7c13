import io
import re

import pytest
from PIL import Image

from tests.page import number, photo

NINE = "x=1x3x3~1_2_3_4_5_6_7_8_9"


def winner(app):
    return int(app.page.locator("[data-winner] > strong").inner_text())


def test_row_times_column_in_both_notations(visit):
    app = visit("view=affine").press("End")
    assert app.numbers("y") == [19, 22, 43, 50]
    assert app.click("o = Wi + b").numbers("y") == [19, 43, 22, 50]
    assert app.type_into("w", 1, 0, "0").numbers("y") == [19, 43, 16, 32]


def test_a_mismatch_is_shown_with_both_shapes(visit):
    app = visit("view=affine&scene=shapes").click("Decrease W rows")
    assert "x (2 × 3) and W (2 × 2) cannot be multiplied" in app.caption
    assert app.click("Decrease x cols").result == 1


def test_equal_weights_only_sum(visit):
    app = visit("view=affine&scene=flatten").press("End")
    assert app.numbers("y") == [127.5] * 6
    assert app.type_into("w", 0, 0, "1").numbers("y")[::3] == [255, 127.5]


def test_the_classifier_reads_an_upload_and_its_link_gives_the_same_score(visit):
    app = visit("view=affine").upload(photo())
    assert winner(app) == 7
    assert visit(app.link).result == app.result


def test_the_sparse_matrix_gives_the_convolution_and_both_counts(visit):
    app = visit("view=affine&scene=sparse")
    assert app.result == 18
    assert "5 as a convolution, 3,185 as an Affine layer" in app.page.inner_text("main")


def test_both_loop_orders_fill_the_same_cols(visit):
    app = visit(f"view=im2col&code=1&{NINE}")
    assert app.numbers("cols") == [1, 2, 4, 5]
    whole = app.press("End").numbers("cols")
    assert app.click("offset").numbers("cols") == [1, 2, 4, 5] == whole[::4]
    assert "windows.under" in app.page.locator(".listing .lit").first.inner_text()
    assert "4 copies" in app.pick("input", 1, 1).caption
    assert app.click("Two pictures").page.locator("[data-part=cols] .row-labels").first.inner_text().split()[:3] == [
        "1A",
        "1B",
        "2A",
    ]


def test_one_product_becomes_feature_maps(visit):
    app = visit(f"view=im2col&scene=product&{NINE}")
    assert app.numbers("rows") == [2, 6] * 4
    assert app.press("End").numbers("maps", 1) == [6] * 4


def test_col2im_adds_and_overwriting_loses(visit):
    app = visit(f"view=im2col&scene=col2im&{NINE}").press("End")
    assert app.numbers("output") == [1, 4, 3, 8, 20, 12, 7, 16, 9]
    app.page.get_by_role("button", name="=", exact=True).click()
    assert "3 of 4 are lost" in app.settle().caption


def test_the_race_prints_both_times(visit):
    board = visit("view=im2col&scene=race").page.inner_text("#space")
    assert len(re.findall(r"[\d.]+ ms", board)) == 2
    assert "difference over all cells: 0" in board


def test_stamps_overlap_and_a_picked_cell_shows_its_sum(visit):
    app = visit("view=transposed&tw=2x2~1_1_1_1&tstride=1").press("End")
    assert app.numbers("output") == [1, 3, 2, 4, 10, 6, 3, 7, 4]
    assert (app.pick("output", 1, 0).result, app.click("Increase Pad").press("End").result) == (4, 10)


def test_output_padding_restores_the_shape_and_an_even_size_ends_the_checkerboard(visit):
    app = visit("view=transposed&scene=roundtrip")
    assert "only 7 × 7" in app.caption
    assert "shape is back, 8 × 8" in app.click("Increase Output pad").caption
    assert "from 1 to 4" in app.click("Checkerboard").caption
    assert "same number" in app.click("Increase Size").caption


@pytest.mark.parametrize("scene", ["example", "picture", "affine"])
def test_a_nudge_agrees_with_the_gradient_and_a_step_lowers_the_loss(visit, scene):
    app = visit(f"view=backprop&scene={scene}").pick("w", 1, 1).click("Nudge")
    assert app.result == pytest.approx(app.numbers("grad_w")[3], abs=0.01)
    losses = [number(app.click("Take a step").page.inner_text(".loss strong")) for _ in range(3)]
    assert losses[0] > losses[1] > losses[2]


def test_editing_grad_y_moves_the_target(visit):
    app = visit("view=backprop").type_into("grad_y", 0, 0, "5")
    assert (app.numbers("target")[0], app.numbers("grad_w")) == (1 - 5, [5, 10, 0, 5])


def test_training_scrubs_and_a_learned_filter_opens_on_the_picture(visit):
    app = visit("view=train")
    untrained = app.caption
    assert int(re.search(r"(\d+) of 360", app.press("End").caption)[1]) >= 350
    assert (
        app.pick("filters", 1, 1, nth=5).click("Open in Convolution").page.inner_text("#space").count("filter 6") == 1
    )
    app.page.go_back()
    assert app.settle().click("Reset").caption == untrained


def test_the_training_race_and_a_run_that_diverges(visit):
    gap = re.search(r"at most (\S+)\.", visit("view=train&race=1&step=45").caption)[1]
    assert number(gap) < 1e-6
    assert "diverged" in visit("view=train&optimiser=sgd&rate=1000").press("End").caption


def test_the_network_follows_the_pen_and_a_blank_pad_predicts_nothing(visit):
    app = visit("view=network").click("Clear")
    assert app.page.locator("[data-winner]").count() == 0
    box = app.page.locator(".pad").bounding_box()
    app.page.mouse.move(box["x"] + 0.25 * box["width"], box["y"] + 0.2 * box["height"])
    app.page.mouse.down()
    for across, down in ((0.75, 0.2), (0.45, 0.85)):
        app.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=6)
    assert winner(app.settle()) == 7


def test_a_network_cell_opens_in_the_convolution_view_and_back_returns(visit):
    app = visit("view=network").upload(photo()).press("PageDown", "PageDown")
    assert "14 × 14 pixels" in app.caption
    assert app.text("dot-product").count("Channel") == 8
    result = app.result
    assert app.click("Open in Convolution").result == pytest.approx(result, abs=0.002)
    app.page.go_back()
    assert (app.settle().result, winner(app)) == (result, 7)
    assert "cat" in app.press("End").caption


def test_a_crop_chooses_one_of_several_digits_and_stages_switch_off(visit):
    page = Image.new("RGB", (600, 400))
    for place, digit in enumerate((1, 7)):
        page.paste(Image.open(io.BytesIO(photo(digit))), (300 * place, 0))
    page.save(file := io.BytesIO(), "PNG")
    app = visit("view=network&scene=ink").upload(file.getvalue())
    box = app.page.locator(".cropper").bounding_box()
    for left, digit in ((0.02, 1), (0.52, 7)):
        corners = [
            (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in ((left, 0.05), (left + 0.45, 0.95))
        ]
        assert winner(app.drag(*corners)) == digit
    centred = app.grid("centre").screenshot()
    assert app.click("Centre it").grid("centre").screenshot() != centred


def test_the_keyboard_moves_a_crop_corner_the_way_its_arrow_points(visit):
    app = visit("view=network&scene=ink")
    app.page.locator(".cropper").focus()
    crop = app.press("ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowUp").page.locator(".crop:not(.found)")
    edges = "crop => ['left', 'top', 'right', 'bottom'].map(edge => +crop.style.getPropertyValue(`--${edge}`))"
    assert crop.evaluate(edges) == pytest.approx([0.1, 0.05, 1, 0.95])


def test_the_camera_is_a_webcam_on_a_computer_and_the_camera_app_on_a_phone(visit):
    app = visit("view=network", permissions=["camera"]).click("Camera")
    with app.page.expect_request("**/api/image"):
        app.click("Take the photo")
    phone = visit("view=network", size=(390, 844), has_touch=True, is_mobile=True)
    with phone.page.expect_file_chooser() as chooser:
        phone.click("Camera")
    assert chooser.value.element.get_attribute("capture") == "environment"


def test_a_patch_keeps_its_result_as_the_digit_is_dragged_but_not_at_stride_2(visit):
    app = visit("view=shift&step=1").pick("output", 4, 5)
    result = app.result
    assert "Moved 1 right and 2 down" in app.drag(app.point("input", 5, 5), app.point("input", 7, 6)).caption
    assert app.result == result != 0
    assert "between windows" in visit("view=shift&jump=2").caption
