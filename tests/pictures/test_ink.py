"""Finding the ink in the kinds of picture that a class takes."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from app.pictures.filters import blurred, highest, lowest
from app.pictures.frame import bounds, resized
from app.pictures.writing import clean_page, find_digits

PAGE = (384, 512)
BOX = (150, 200, 240, 340)
YS, XS = np.mgrid[: PAGE[1], : PAGE[0]]


def lines(distance, spacing, light):
    return np.where(distance % spacing < 1.5, light, 1)


def desk(margin):
    on_page = (abs(XS - 192 + YS / 20 - 12) < 192 - margin) & (abs(YS - 256 - XS / 20 + 10) < 256 - margin)
    return np.where(on_page, 1, 0.25)


RULES = lines(YS + XS / 15, 25, 0.75)
SURROUNDINGS = {
    "plain": 1,
    "ruled": RULES,
    "margin": RULES * lines(XS - YS / 15 - 140, 999, 0.55),
    "squared": RULES * lines(XS - YS / 15, 25, 0.75),
    "shadow": np.where(XS + YS > 460, 0.45, 1),
    "desk": desk(25),
    "small sheet": desk(110),
    "specks": np.where(np.hypot(XS % 170 - 100, YS % 250 - 150) < 2.5, 0.2, 1),
}


def photo(light):
    """Uneven lighting and sensor noise."""
    light = ndimage.gaussian_filter(light * np.ones(YS.shape), 0.6) * (225 - YS / 12)
    return Image.fromarray(np.random.default_rng(0).normal(light, 2).clip(0, 255).astype(np.uint8))


def find_ink(picture):
    """The only digit's ink, in its place in the picture."""
    digits = find_digits(clean_page(picture))
    if not digits:
        return None
    (digit,) = digits
    ink = np.zeros(picture.size[::-1])
    place = ink[digit.box.window(ink.shape)]
    place[:] = resized(digit.ink, *place.shape)
    return ink


def assert_found(picture, digit):
    """The ink that is found is the digit, all of it and nothing else, to within three pixels."""
    found, wanted = find_ink(picture) > 0.5, np.asarray(digit) < 128
    assert highest(found, 3)[wanted].mean() > 0.97
    assert highest(wanted, 3)[found].mean() > 0.97


@pytest.mark.parametrize("surroundings", SURROUNDINGS)
@pytest.mark.parametrize("darkness", [0.85, 0.45], ids=["pen", "pencil"])
def test_surroundings(seven, surroundings, darkness):
    digit = seven(3, PAGE, BOX)
    assert_found(photo(SURROUNDINGS[surroundings] * np.where(digit, 1, 1 - darkness)), digit)


@pytest.mark.parametrize("surroundings", SURROUNDINGS)
def test_blank_pages(surroundings):
    assert find_ink(photo(SURROUNDINGS[surroundings])) is None


@pytest.mark.parametrize(
    ("pen", "box"),
    [(2, (300, 60, 318, 90)), (55, (70, 90, 310, 430)), (12, (4, 4, 380, 512))],
    ids=["small", "thick", "touching the edges"],
)
@pytest.mark.parametrize(("paper", "ink"), [(1, 0.2), (0.25, 0.9)], ids=["dark", "chalk"])
def test_sizes(seven, pen, box, paper, ink):
    digit = seven(pen, PAGE, box)
    assert_found(photo(np.where(digit, paper, ink)), digit)


@pytest.mark.parametrize("surroundings", ["ruled", "squared"])
def test_light_rules_on_a_dark_board(seven, surroundings):
    board, digit = 1.2 - SURROUNDINGS[surroundings], seven(4, PAGE, BOX)
    assert_found(photo(np.where(digit, board, 0.9)), digit)
    assert find_ink(photo(board)) is None


@pytest.mark.parametrize(("paper", "pen"), [((90, 170, 90), (255, 86, 90)), ((150, 150, 150), (60, 180, 232))])
@pytest.mark.parametrize("box", [BOX, (150, 200, 166, 226)], ids=["large", "small"])
def test_a_colour_as_bright_as_its_paper(upload, seven, paper, pen, box):
    digit = seven(3, PAGE, box)
    picture = ImageOps.colorize(digit, pen, paper)
    assert np.ptp(picture.convert("L").getextrema()) <= 1
    grainy = Image.fromarray(np.random.default_rng(0).normal(picture, 2).clip(0, 255).astype(np.uint8))
    assert np.corrcoef(*(np.ravel(upload(each).json["x"]) for each in (grainy, digit)))[0, 1] > 0.9


def test_a_long_one_is_not_taken_for_a_margin():
    digit = Image.new("L", PAGE, 255)
    ImageDraw.Draw(digit).line([(200, 20), (180, 490)], 0, 4)
    assert_found(photo(np.where(digit, 1, 0.2)), digit)


def test_broken_strokes_are_gathered(seven):
    digit = np.where((XS + 2 * YS) % 70 < 14, 255, seven(5, PAGE, BOX))
    assert_found(photo(np.where(digit, 1, 0.2)), digit)


def test_a_drawing_keeps_its_loose_strokes_but_not_a_stray_dot(seven):
    pad = seven(20, (280, 280), (60, 100, 140, 240))
    ImageDraw.Draw(pad).line([(150, 50), (230, 40)], 0, 20)
    wanted = bounds(255 - np.asarray(pad))
    ImageDraw.Draw(pad).ellipse((260, 260, 266, 266), 0)
    assert bounds(find_ink(pad)) == wanted


@pytest.mark.parametrize("reach", [0, 1, 2, 5, 12, 40])
def test_filters_agree_with_scipy(reach):
    values = np.random.default_rng(reach).integers(0, 256, (23, 31), np.uint8)
    assert np.array_equal(highest(values, reach), ndimage.maximum_filter(values, 2 * reach + 1, mode="nearest"))
    assert np.array_equal(lowest(values, reach), ndimage.minimum_filter(values, 2 * reach + 1, mode="nearest"))


def test_the_blur_agrees_with_scipy():
    values = np.random.default_rng(0).integers(0, 256, (23, 31), np.uint8)
    assert np.array_equal(blurred(values), ndimage.convolve(values.astype(int), np.ones((3, 3)), mode="nearest") // 9)


def test_pencil_keeps_its_strokes_along_the_lines_of_squared_paper():
    digit = Image.new("L", PAGE, 255)
    ImageDraw.Draw(digit).line([(225, 200), (150, 200), (150, 250), (225, 250), (225, 325), (150, 325)], 0, 2)
    assert_found(photo(lines(YS, 25, 0.75) * lines(XS, 25, 0.75) * np.where(digit, 1, 0.75)), digit)


def test_a_long_faint_bar_is_not_taken_for_a_rule(seven):
    digit = seven(4, PAGE, (110, 150, 260, 360))
    assert_found(photo(lines(YS - 20, 105, 0.55) * np.where(digit, 1, np.where(YS < 155, 0.65, 0.3))), digit)


def test_a_bright_stroke_in_glare_is_not_traced_inside_out(seven):
    digit = seven(36, PAGE, (70, 90, 310, 430))
    glare = 0.3 + 0.3 * np.exp(-(((XS + YS / 2 - 320) / 50) ** 2))
    assert_found(photo(np.where(digit, glare, 1.1)), digit)


def test_blurred_pale_writing_is_found(seven):
    digit = seven(16, PAGE, (70, 90, 310, 430))
    ink = find_ink(photo(ndimage.gaussian_filter(np.where(digit, 1, 0.85), 4)))
    assert np.corrcoef(ink.ravel(), np.asarray(digit).ravel())[0, 1] < -0.85


@pytest.mark.parametrize(("border", "shade"), [(4, 0), ((90, 0), 255), ((0, 60), 0), ((0, 0, 3, 0), 0)])
@pytest.mark.parametrize("paper", [150, 255])
def test_frames_and_bars_are_not_ink(seven, border, shade, paper):
    digit = seven(6, (120, 160), (25, 20, 100, 140))
    page = digit.point(lambda level: level * paper // 255)
    assert_found(ImageOps.expand(page, border, shade), ImageOps.expand(digit, border, 255))


@pytest.mark.parametrize("columns", [slice(3, 5), slice(2, 6)])
def test_a_one_that_fills_the_height_of_a_grid_is_not_a_border(columns):
    grid = np.full((8, 8), 255, np.uint8)
    grid[:, columns] = 0
    assert np.array_equal(find_ink(Image.fromarray(grid)) > 0.5, grid == 0)
