"""Numbers, boxes, crops and blank pages, in seeded scenes whose every stroke is known."""

from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from app.digits.forms import FORMS
from app.digits.reader import reader
from tests.pictures.scenes import (
    HEIGHT,
    PAPERS,
    WIDTH,
    box_of,
    centred,
    enclosure,
    inked,
    photographed,
    strokes_of,
    written,
)

PEN = 0.75


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def photo(digits, rng, paper="plain", more=()):
    strokes = [stroke for digit in digits for stroke in digit]
    return photographed(PAPERS[paper](rng) * (1 - PEN * inked([*strokes, *more])), rng)


def read(grids):
    return "".join(map(str, reader().forward(np.divide(grids, 255)).argmax(axis=1)))


def as_field(box):
    return ",".join(map(str, np.clip(box, 0, 1)))


def assert_boxes(reply, digits, within=0.015):
    assert np.array(reply["boxes"]) == pytest.approx(np.array([box_of(digit) for digit in digits]), abs=within)


@pytest.mark.parametrize("paper", ["plain", "ruled", "squared", "shadowed", "on a desk"])
@pytest.mark.parametrize(("text", "gap"), [("1899", 0.8), ("20357", 0.15), ("407 1162 58", 0.3)])
def test_every_digit_is_found_in_reading_order(upload, rng, paper, text, gap):
    digits = written(text, rng, 48, gap)
    reply = upload(photo(digits, rng, paper), all=1).json
    assert_boxes(reply, digits)
    assert read(reply["digits"]) == text.replace(" ", "")
    assert (reply["x"], reply["chosen"]) == (reply["digits"][0], 0)


@pytest.mark.parametrize(("paper", "darkness"), [("wood", PEN), ("shadowed", 0.35), ("on a desk", 0.35)])
def test_grain_and_shadows_do_not_join_a_digit(upload, rng, paper, darkness):
    for digit in "23457":
        digits = written(digit, rng, 190)
        picture = photographed(PAPERS[paper](rng) * (1 - darkness * inked(digits[0], 3)), rng)
        assert_boxes(upload(picture).json, digits, within=0.025)


@pytest.mark.parametrize("text", ["20", "35", "508", "2639"])
def test_touching_digits_are_parted(upload, rng, text):
    digits, right = [], 0
    for digit in text:
        strokes = strokes_of(digit, rng, 90, next(iter(FORMS[int(digit)].values())))
        digits.append([stroke * (1.3, 1) + (right, 0) for stroke in strokes])
        right = np.concatenate(digits[-1])[:, 0].max()
    digits = centred(digits, rng)
    # The pen runs on from each digit to the nearest point of the next.
    joins = []
    for before, after in pairwise(map(np.concatenate, digits)):
        distances = np.linalg.norm(before[:, None] - after, axis=2)
        start, stop = np.unravel_index(distances.argmin(), distances.shape)
        joins.append(np.array([before[start], after[stop]]))
    assert_boxes(upload(photo(digits, rng, more=joins)).json, digits, within=0.05)


def test_digits_that_run_into_each_other_are_mostly_counted_right(upload, rng):
    texts = ["".join(rng.choice(list("0123456789"), 2)) for _ in range(20)]
    counts = [len(upload(photo(written(text, rng, 70, gap=0), rng)).json["boxes"]) for text in texts]
    assert counts.count(2) >= 15


@pytest.mark.parametrize("digit", range(10))
def test_a_wide_digit_is_not_parted(upload, rng, digit):
    for form in list(FORMS[digit].values())[:4]:
        digits = centred([[stroke * (1.7, 1) for stroke in strokes_of(digit, rng, 120, form)]], rng)
        assert_boxes(upload(photo(digits, rng)).json, digits)


def on_pad(strokes):
    """As the drawing pad sends them: 140 pixels a side, with a round pen 10 wide."""
    pad = Image.new("RGBA", (140, 140), "white")
    for stroke in strokes:
        points = np.reshape(stroke, (-1, 2))
        ImageDraw.Draw(pad).line(points.ravel().tolist(), "black", 10, "curve")
        for end in points[0], points[-1]:
            ImageDraw.Draw(pad).ellipse((*end - 4.5, *end + 4.5), "black")
    return pad


@pytest.mark.parametrize(
    "strokes",
    [
        [(45, 20, 45, 120), (95, 20, 95, 120)],
        [(45, 20, 40, 80), (95, 20, 92, 120)],
        [(35, 20, 30, 85, 65, 85), (105, 20, 100, 120)],
        [(20, 20, 20, 50), (110, 20, 110, 120)],
    ],
    ids=["two uprights", "a 4 without its bar", "a 4 that does not meet", "far apart"],
)
def test_a_drawing_on_the_pad_is_kept_whole(upload, strokes):
    points = np.concatenate(strokes).reshape(-1, 2) / 140
    (box,) = upload(on_pad(strokes)).json["boxes"]
    assert box == pytest.approx([*points.min(axis=0), *points.max(axis=0)], abs=0.05)


@pytest.mark.parametrize("digit", range(10))
def test_a_digit_is_not_parted_while_it_is_being_drawn(upload, rng, digit):
    for form in FORMS[digit].values():
        strokes = [stroke + np.array([30, 20]) for stroke in strokes_of(digit, rng, 100, form)]
        for done, stroke in enumerate(strokes):
            for drawn in np.linspace(2, len(stroke), 6).astype(int):
                assert len(upload(on_pad([*strokes[:done], stroke[:drawn]])).json.get("boxes", [])) <= 1


@pytest.mark.parametrize("length", range(10, 40, 4))
def test_a_level_stroke_is_never_cut(upload, length):
    assert len(upload(on_pad([(10, 30, 10 + length, 32)]).crop((0, 0, 140, 100))).json["boxes"]) == 1


@pytest.mark.parametrize("text", ["17", "42", "10", "111"])
def test_a_plain_number_on_the_pad_is_parted(upload, rng, text):
    strokes = [stroke for digit in written(text, rng, 130 / len(text), 0.35) for stroke in digit]
    corner = np.concatenate(strokes).min(axis=0)
    assert read(upload(on_pad([stroke - corner + (8, 35) for stroke in strokes]), all=1).json["digits"]) == text


def test_a_sloping_line_keeps_its_order(upload, rng):
    digits = [[stroke - (0, 14 * i) for stroke in digit] for i, digit in enumerate(written("234567", rng, 45))]
    assert_boxes(upload(photo(digits, rng)).json, digits)


def test_two_digits_in_a_close_column_are_mostly_counted_right(upload, rng):
    def column():
        digits = [[stroke + np.array([0, top]) for stroke in strokes_of(rng.integers(10), rng, 70)] for top in (0, 84)]
        return photo(centred(digits, rng), rng)

    assert [len(upload(column()).json["boxes"]) for _ in range(20)].count(2) >= 12


def test_a_row_of_tall_ones_is_not_ruled_paper(upload, rng):
    digits = [[np.array([(x, 110), (x - 8, 400)])] for x in range(50, 350, 70)]
    assert_boxes(upload(photo(digits, rng)).json, digits)


@pytest.mark.parametrize("digit", range(10))
def test_a_digit_whose_strokes_do_not_meet_is_one_digit(upload, rng, digit):
    for form in list(FORMS[digit].values())[:4]:
        digits = centred([[stroke[2:-1] for stroke in strokes_of(digit, rng, 150, form)]], rng)
        assert_boxes(upload(photo(digits, rng)).json, digits)


@pytest.mark.parametrize("shape", ["box", "circle"])
@pytest.mark.parametrize(("text", "room"), [("0", 0.2), ("1", 0.6), ("8", 0.2), ("47", 0.4)])
def test_a_line_round_the_writing_is_left_out(upload, rng, shape, text, room):
    digits = written(text, rng, 80)
    line = enclosure([stroke for digit in digits for stroke in digit], rng, shape, room)
    assert_boxes(upload(photo(digits, rng, more=[line])).json, digits)


def test_a_box_of_four_loose_lines_is_left_out(upload, rng):
    digits = written("5", rng, 100)
    corners = enclosure(digits[0], rng, "box")
    sides = [np.linspace(corners[i], corners[i + 1], 20)[1:-1] for i in range(4)]
    assert_boxes(upload(photo(digits, rng, more=sides)).json, digits)


def test_a_box_that_the_digit_touches_is_left_out(upload, rng):
    digits = written("7", rng, 150)
    box = enclosure(digits[0], rng, "box")
    box[2:4, 1] = np.concatenate(digits[0])[:, 1].max()
    assert_boxes(upload(photo(digits, rng, more=[box])).json, digits, within=0.03)


@pytest.mark.parametrize(("text", "shape"), [("1", "box"), ("9", "box"), ("2", "circle"), ("5", "circle")])
def test_a_digit_that_reaches_from_wall_to_wall_is_freed(upload, rng, text, shape):
    digits = centred([strokes_of(text, rng, 130, next(iter(FORMS[int(text)].values())))], rng)
    reply = upload(photo(digits, rng, more=[enclosure(digits[0], rng, shape, room=0)])).json
    assert_boxes(reply, digits, within=0.05)
    assert read([reply["x"]]) == text


def square(middle, side, tilt=0):
    return middle + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) @ [[1, tilt], [-tilt, 1]] * side / 2


@pytest.mark.parametrize("tilt", [0, 0.015, 0.05])
@pytest.mark.parametrize("apart", [0, 16])
def test_every_digit_in_a_row_of_printed_boxes_is_found(upload, rng, apart, tilt):
    middles = [(192, 256) + np.array([1, tilt]) * (84 + apart) * place for place in (-1, 0, 1)]
    digits = [strokes_of(digit, rng, 50) for digit in "357"]
    digits = [[stroke + at - (16, 25) for stroke in digit] for digit, at in zip(digits, middles, strict=True)]
    assert_boxes(upload(photo(digits, rng, more=[square(middle, 84, tilt) for middle in middles])).json, digits)


def test_a_thick_box_on_a_white_scan_is_left_out(upload, rng):
    digits = written("5", rng, 100)
    scan = Image.fromarray(np.uint8(255 - 255 * inked(digits[0])))
    ImageDraw.Draw(scan).rectangle((92, 156, 292, 356), outline=0, width=4)
    assert_boxes(upload(scan).json, digits)


@pytest.mark.parametrize("text", "2357")
def test_a_stroke_that_runs_beside_its_box_stays(upload, rng, text):
    digits = centred([strokes_of(text, rng, 110, next(iter(FORMS[int(text)].values())))], rng)
    points = np.concatenate(digits[0])
    box = square((points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points[:, 1]) + 4)
    reply = upload(photo(digits, rng, more=[box])).json
    assert_boxes(reply, digits, within=0.04)
    assert read([reply["x"]]) == text


@pytest.mark.parametrize("text", "2358")
def test_a_dim_close_photo_out_of_focus_is_not_a_shadow(upload, rng, text):
    strokes = written(text, rng, 150)[0]
    points = np.concatenate(strokes)
    picture = photographed(0.4 * (1 - 0.7 * inked(strokes, 16)), rng).filter(ImageFilter.GaussianBlur(5))
    close = picture.crop((*points.min(axis=0) - 25, *points.max(axis=0) + 25))
    assert read([upload(close).json["x"]]) == text


def test_a_five_keeps_a_bar_that_flies_off(upload):
    body = np.array([(150, 200), (146, 240), (185, 240), (200, 270), (180, 300), (140, 295)])
    digits = [[body, np.array([(190, 188), (250, 180)])]]
    assert_boxes(upload(photo(digits, np.random.default_rng(0))).json, digits)


@pytest.mark.parametrize(("darkness", "count"), [(0.6, 1), (0.9, 2)])
def test_a_bare_line_is_a_one_only_if_it_is_nearly_as_dark(upload, rng, darkness, count):
    ink = inked(written("3", rng, 90)[0], 3) + darkness * inked([np.array([(300, 210), (296, 300)])], 3)
    assert len(upload(photographed(1 - PEN * ink, rng)).json["boxes"]) == count


@pytest.mark.parametrize("inside", ["", ", 71 28", ", 62 37", ", 54 55"], ids=["0", "slash", "loose slash", "dot"])
def test_a_zero_is_not_a_box(upload, rng, inside):
    digits = centred([strokes_of(0, rng, 150, FORMS[0]["oval"] + inside)], rng)
    assert_boxes(upload(photo(digits, rng)).json, digits)


@pytest.mark.parametrize("letter", "ABHKMRWkm&@")
def test_a_letter_comes_through_whole(upload, rng, letter):
    page = Image.new("L", (WIDTH, HEIGHT))
    ImageDraw.Draw(page).text((190, 250), letter, 255, ImageFont.load_default(170), "mm")
    (box,) = upload(photographed(1 - PEN * np.asarray(page) / 255, rng)).json["boxes"]
    assert box == pytest.approx(np.divide(page.getbbox(), page.size * 2), abs=0.015)


@pytest.mark.parametrize(
    "form",
    [
        "00 99, 90 09",
        "40 04, 04 49, 49 94, 94 40, 04 94",
        "00 09, 00 90, 90 99, 09 99, 00 45, 45 90",
        "30 31 07, 33 93, 63 69, 26 96",
        "40 12 05 28 59 87 94 71 40, 33 34, 63 64, 27 46 77",
    ],
    ids=["cross", "kite", "envelope", "kanji", "sad face"],
)
def test_a_shape_that_the_judge_never_saw_comes_through_whole(upload, rng, form):
    shape = centred([strokes_of(0, rng, 150, form)], rng)
    assert_boxes(upload(photo(shape, rng)).json, shape)


def test_a_box_sent_back_as_the_crop_gives_its_digit(upload, rng):
    picture = photo(written("3172", rng, 70, 0.15), rng, "ruled")
    whole = upload(picture, all=1).json
    for index, box in enumerate(whole["boxes"]):
        reply = upload(picture, crop=as_field(box)).json
        assert (reply["x"], reply["chosen"], reply["boxes"]) == (whole["digits"][index], index, whole["boxes"])
    loose = [whole["boxes"][2][0] - 0.05, 0.2, 1, 0.8]
    assert upload(picture, crop=as_field(loose)).json["x"] == whole["digits"][2]


@pytest.mark.parametrize("paper", ["ruled", "squared"])
def test_a_crop_of_bare_rules_is_blank(upload, rng, paper):
    picture = photo(written("3", rng), rng, paper)
    for crop in ("0,0,0.4,0.2", "0.3,0.75,0.5,0.85", "0,0.7,1,1", "0.1,0.1,0.101,0.101"):
        assert upload(picture, crop=crop).json["error"]["code"] == "blank_picture"


def test_a_crop_finds_writing_that_the_page_did_not_list(upload, rng):
    small = [stroke + np.array([40, 40]) for stroke in strokes_of(2, rng, 40)]
    reply = upload(photo(written("5", rng, 200), rng, more=small), crop="0,0,0.3,0.2").json
    assert (read([reply["x"]]), reply["chosen"], len(reply["boxes"])) == ("2", None, 1)


def test_a_small_digit_on_a_large_photo_keeps_its_holes(upload):
    picture = Image.new("L", (2048, 1536), 200)
    for top in (700, 728):
        ImageDraw.Draw(picture).ellipse((1000, top, 1022, top + 31), outline=40, width=3)
    small, large = (np.ravel(upload(p).json["x"]) for p in (picture, picture.crop((900, 630, 1120, 830))))
    assert np.corrcoef(small, large)[0, 1] > 0.93


def test_only_so_many_digits_are_framed(upload, rng):
    reply = upload(photo(written("23569823 " * 6, rng, 36), rng), all=1).json
    assert (len(reply["boxes"]), len(reply["digits"])) == (48, 40)


@pytest.mark.parametrize("fields", [{"mode": "grey"}, {"skip": "ink"}])
def test_there_are_no_boxes_when_ink_is_not_looked_for(upload, seven, fields):
    reply = upload(seven(), **fields).json
    assert (reply["boxes"], reply["chosen"]) == ([], None)


@pytest.mark.parametrize(
    ("paper", "least"), [("ruled", 10), ("squared", 10), ("folded", 10), ("shadowed", 9), ("on a desk", 9), ("wood", 9)]
)
def test_blank_pages_are_refused(upload, rng, paper, least):
    assert [upload(photo([], rng, paper)).status_code for _ in range(10)].count(422) >= least


@pytest.mark.parametrize(
    ("paper", "seed"), [("wood", 2), ("wood", 36), ("on a desk", 6), ("on a desk", 36), ("shadowed", 34)]
)
def test_scenery_that_looks_like_a_stroke_is_refused(upload, paper, seed):
    assert upload(photo([], np.random.default_rng(seed), paper)).json["error"]["code"] == "blank_picture"
