"""A figure gives its digit alone, and other pictures stay whole."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from app.pictures.borders import inside_borders
from app.pictures.page import find_page

MAPS = {
    "gray": [(0, 0, 0), (255, 255, 255)],
    "binary": [(255, 255, 255), (0, 0, 0)],
    "viridis": [(68, 1, 84), (33, 145, 140), (253, 231, 37)],
    "jet": [(0, 0, 128), (0, 128, 255), (124, 255, 121), (255, 148, 0), (128, 0, 0)],
    "coolwarm": [(59, 76, 192), (221, 221, 221), (180, 4, 38)],
}
PANEL = (60, 40, 340, 320)
WHOLE = (0, 0, 1, 1)


@pytest.fixture
def cells(seven):
    return 1 - np.asarray(seven(30, (280, 280), (70, 60, 200, 240)).reduce(10)) / 255


def painted(values, colours, size):
    stops = np.linspace(0, 1, len(MAPS[colours]))
    channels = [np.interp(values, stops, channel) for channel in np.transpose(MAPS[colours])]
    return Image.fromarray(np.dstack(channels).astype(np.uint8)).resize(size, Image.Resampling.NEAREST)


def figure(values, colours, panels=(PANEL,), paper="white", pen="black", axes=True, grid=False):
    picture = Image.new("RGB", (440, 370), paper)
    draw = ImageDraw.Draw(picture)
    for left, top, right, bottom in panels:
        picture.paste(painted(values, colours, (right - left, bottom - top)), (left, top))
        draw.text((left + 20, top - 25), "Label: 3", pen, font_size=14)
        if not axes:
            continue
        draw.rectangle((left, top, right, bottom), outline=pen)
        for step in range(5, min(right - left, bottom - top), 50):
            draw.line((left + step, bottom, left + step, bottom + 4), pen)
            draw.text((left + step - 4, bottom + 8), str(step // 10), pen, font_size=12)
            if grid:
                draw.line((left + step, top, left + step, bottom), "silver")
                draw.line((left, top + step, right, top + step), "silver")
    picture.paste(painted(np.linspace(1, 0, 64)[:, None], colours, (14, 280)), (390, 40))
    draw.rectangle((390, 40, 404, 320), outline=pen)
    return picture


def assert_shows(picture, values, panel=PANEL):
    """The page holds these values where the panel lies, and no other ink."""
    page = find_page(picture)
    left, top, right, bottom = np.rint(np.multiply(page.box, picture.size * 2)).astype(int)
    ink = Image.new("L", picture.size)
    ink.paste(Image.fromarray(255 - page.grey).resize((right - left, bottom - top)), (left, top))
    wanted = Image.new("L", picture.size)
    wanted.paste(painted(values, "gray", (panel[2] - panel[0], panel[3] - panel[1])), panel[:2])
    assert page.drawn
    assert np.corrcoef(np.ravel(ink), np.ravel(wanted))[0, 1] > 0.9


@pytest.mark.parametrize("colours", MAPS)
@pytest.mark.parametrize(
    "style",
    [{}, {"axes": False}, {"grid": True}, {"paper": "#202020", "pen": "white"}],
    ids=["plain", "axis off", "grid", "dark"],
)
def test_a_figure_gives_its_digit_alone(cells, colours, style):
    assert_shows(figure(cells, colours, **style), cells)


@pytest.mark.parametrize("colours", MAPS)
def test_a_figure_saved_as_jpeg(cells, colours, saved):
    assert_shows(Image.open(io.BytesIO(saved(figure(cells, colours), "JPEG"))), cells)


@pytest.mark.parametrize("colours", MAPS)
def test_a_figure_in_a_dark_notebook(cells, colours):
    screen = ImageOps.expand(figure(cells, colours), (30, 70, 40, 10), "#111111")
    ImageDraw.Draw(screen).rectangle((30, 10, 470, 55), "#333333")
    ImageDraw.Draw(screen).text((40, 20), "plt.imshow(x[0])", "white", font_size=16)
    assert_shows(screen, cells, (90, 110, 370, 390))


@pytest.mark.parametrize("colours", MAPS)
@pytest.mark.parametrize("axes", [True, False])
def test_a_coarse_digit_that_reaches_the_frame(colours, axes):
    values = np.zeros((8, 8))
    values[0, 2:6] = values[1:4, 5] = values[3:6, 4] = values[5:, 3] = 1
    assert_shows(figure(values, colours, axes=axes), values)


@pytest.mark.parametrize("colours", ["viridis", "jet", "coolwarm"])
def test_false_colours_that_fill_the_picture(cells, colours):
    assert_shows(painted(cells, colours, (280, 280)), cells, (0, 0, 280, 280))


def test_a_stretched_heatmap_is_square_again(cells):
    height, width = find_page(figure(cells, "viridis", [(20, 60, 370, 290)])).grey.shape
    assert height == width


def test_subplots_keep_each_digit_in_its_place(cells):
    page = find_page(figure(cells, "viridis", [(30, 100, 170, 240), (220, 100, 360, 240)]))
    assert np.multiply(page.box, (440, 370) * 2) == pytest.approx((30, 100, 360, 240), abs=3)
    first, between, second = page.grey[:, :136], page.grey[:, 136:190], page.grey[:, 190:]
    assert between.min() == 255
    for panel in (first, second):
        assert np.corrcoef(np.ravel(Image.fromarray(255 - panel).resize((28, 28))), cells.ravel())[0, 1] > 0.9


def test_a_thin_pen_in_a_printed_box_keeps_its_strokes_and_shape(seven):
    digit = seven(2, (400, 300), (150, 60, 260, 240))
    page = find_page(ImageOps.expand(ImageOps.expand(digit, 2, 0), 40, 255))
    assert np.sum(page.grey < 128) == np.sum(np.asarray(digit) < 128)


def test_a_plotted_photo_keeps_its_lighting(seven):
    photo = np.asarray(seven(8, (280, 280), (70, 60, 200, 240))) * np.linspace(0.4, 0.8, 280) / 255
    page = find_page(figure(photo, "gray"))
    assert not page.drawn
    assert np.multiply(page.box, (440, 370) * 2) == pytest.approx(PANEL, abs=3)


@pytest.mark.parametrize("text", [*"0123456789", "11", "1899"])
def test_bold_print_is_not_a_panel(text):
    picture = Image.new("L", (300, 200), 255)
    ImageDraw.Draw(picture).text((150, 100), text, 0, ImageFont.load_default(90), "mm", stroke_width=5)
    assert np.sum(find_page(picture).grey < 128) == np.sum(np.asarray(picture) < 128)


def test_a_square_cut_eight_is_not_a_panel():
    picture = Image.new("L", (200, 200), 255)
    for top in (30, 90):
        ImageDraw.Draw(picture).rectangle((60, top, 140, top + 78), outline=0, width=18)
    assert find_page(picture).box == WHOLE


@pytest.mark.parametrize("shade", [0, 255])
def test_borders_at_the_ends_of_a_bytes_range(shade):
    """These crashed NumPy 2.0 to 2.2.1."""
    grey = np.pad(np.full((60, 80), 128, np.uint8), 5, constant_values=shade)
    assert inside_borders(grey) == (slice(7, 63), slice(7, 83))
