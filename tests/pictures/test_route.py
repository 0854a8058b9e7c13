"""The fields, replies and refusals of /api/image."""

import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from app import limits


def contents(url):
    return base64.b64decode(url.split(",")[1])


def extent(grid):
    rows, columns = np.nonzero(np.array(grid) > 30)
    return rows.min(), rows.max() + 1, columns.min(), columns.max() + 1


def test_a_digit_is_framed_as_in_mnist(upload, seven):
    (grid,) = upload(seven(pen=6, page=(700, 500), box=(520, 60, 620, 220))).json["x"]
    top, bottom, _, _ = extent(grid)
    assert bottom - top in (20, 21)
    assert ndimage.center_of_mass(np.array(grid)) == pytest.approx((13.5, 13.5), abs=1)


def test_a_tall_digit_fills_the_height(upload, seven):
    top, bottom, left, right = extent(upload(seven(), mode="tall", size=8).json["x"][0])
    assert (top, bottom) == (0, 8)
    assert right - left <= 6


@pytest.mark.parametrize("size", [8, 14, 28, 64])
def test_a_thin_pen_gives_a_bold_stroke(upload, seven, size):
    grid = np.array(upload(seven(pen=1), size=size, top=16).json["x"])
    assert grid.shape == (1, size, size)
    assert grid.max() == 16
    assert (grid >= 8).mean() > 0.06


def test_a_picture_of_the_grids_size_keeps_each_pixel(upload):
    pixels = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8)
    assert upload(Image.fromarray(pixels), mode="colour", size=8).json["x"] == pixels.transpose(2, 0, 1).tolist()
    assert upload(Image.fromarray(pixels[..., 0]), mode="grey", size=8).json["x"] == [(255 - pixels[..., 0]).tolist()]


def test_a_wide_picture_is_fitted_on_white(upload):
    assert upload(Image.new("L", (40, 20)), mode="grey", size=4, top=1).json["x"] == [
        [[0] * 4, [1] * 4, [1] * 4, [0] * 4]
    ]


def test_enlarging_is_smooth(upload):
    row = upload(Image.fromarray(np.uint8([[0, 255]] * 2)), mode="grey", size=16).json["x"][0][8]
    assert len(set(row)) > 6


@pytest.mark.parametrize("mode", ["digit", "tall", "grey", "colour"])
def test_the_copy_stands_in_for_the_original(upload, seven, saved, mode):
    original = saved(seven(pen=14, page=(900, 1200), box=(300, 300, 600, 800)), "JPEG")
    reply = upload(original, mode=mode, size=14, copy=1).json
    assert np.abs(np.subtract(upload(contents(reply["copy"]), mode=mode, size=14).json["x"], reply["x"])).max() <= 16
    assert reply["digit"] == upload(original).json["x"]


def test_a_blank_page_in_grey_has_no_digit(upload):
    reply = upload(Image.new("L", (50, 50), 200), mode="grey", copy=1, stages=1).json
    assert reply["digit"] is reply["box"] is reply["stages"]["ink"] is None


def test_a_crop_picks_one_digit_and_the_box_refers_to_the_whole_picture(upload, seven):
    page = seven(page=(800, 400))
    page.paste(seven(pen=6, page=(300, 400), box=(100, 200, 180, 320)), (500, 0))
    reply = upload(page, crop="0.5,0.25,1,1", stages=1).json
    assert reply["box"] == pytest.approx([600 / 800, 200 / 400, 680 / 800, 320 / 400], abs=0.015)
    original, ink, crop = (Image.open(io.BytesIO(contents(url))) for url in reply["stages"].values())
    assert (original.width / original.height, ink.width / ink.height) == pytest.approx((2, 4 / 3), abs=0.02)
    assert crop.width < crop.height


def test_each_stage_can_be_skipped(upload, seven):
    page = seven(pen=8, box=(30, 40, 90, 140)).point(lambda level: level * 0.7)
    grids = {skip: upload(page, skip=skip).json["x"][0] for skip in ("", "ink", "crop", "centre", "crop,centre")}
    assert np.count_nonzero(grids["ink"]) > 2 * np.count_nonzero(grids[""])
    assert extent(grids["centre"]) == pytest.approx((0, 20, 0, 13), abs=1)
    assert extent(grids["crop"]) == pytest.approx((11, 19, 11, 16), abs=1)
    assert extent(grids["crop,centre"]) == pytest.approx((3, 10, 5, 10), abs=1)


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 1), (2, 3), (130, 130), (5, 300)])
@pytest.mark.parametrize("skip", ["", "ink", "crop", "ink,crop,centre"])
def test_odd_pictures_are_read_or_called_blank(upload, shape, skip):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    for pixels in (noise, noise // 128 * 255, noise * 0):
        reply = upload(Image.fromarray(pixels), skip=skip, size=1, copy=1, stages=1, crop="0,0,1,0.999")
        assert reply.status_code == 200 or reply.json["error"]["code"] == "blank_picture"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("size", 0),
        ("size", 65),
        ("top", "x"),
        ("mode", "sepia"),
        ("skip", "ink,all"),
        ("crop", "0,0,1"),
        ("crop", "0.6,0,0.4,1"),
        ("crop", "0,0,nan,1"),
        ("sise", 8),
    ],
)
def test_bad_fields_are_named(upload, seven, field, value):
    error = upload(seven(), **{field: value}).json["error"]
    assert error["code"] == "invalid"
    assert error["field"].startswith(field)


def test_bad_files_are_told_apart(client, upload, seven, saved):
    replies = {
        "no_file": client.post("/api/image"),
        "empty_file": upload(b""),
        "not_a_picture": upload(saved(seven(), "PPM")),
        "damaged_picture": upload(saved(seven(), "JPEG")[:1500]),
        "blank_picture": upload(Image.new("L", (200, 200), 255)),
    }
    assert [reply.json["error"]["code"] for reply in replies.values()] == list(replies)
    assert [reply.status_code for reply in replies.values()] == [400, 422, 415, 422, 422]


@pytest.mark.parametrize(("side", "megapixels"), [(9000, 81), (16_000, 256), (50_000, 2500)])
def test_too_many_pixels(upload, seven, saved, side, megapixels):
    png = saved(seven())
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    error = upload(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]).json["error"]
    assert (error["code"], error["megapixels"], error["most"]) == ("too_many_pixels", megapixels, 64)


def test_the_file_limit_is_exact(upload, seven, saved, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    assert upload(saved(seven()).ljust(limits.MEGABYTE, b"\0")).status_code == 200
    for length in (limits.MEGABYTE + 1, 3 * limits.MEGABYTE):
        error = upload(bytes(length)).json["error"]
        assert (error["code"], error["megabytes"]) == ("file_too_large", 1)
