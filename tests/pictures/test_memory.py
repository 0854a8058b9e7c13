"""A picture is read if its decoding fits in memory, and refused by its header if not."""

import io
import struct
import threading

import numpy as np
import pytest
from PIL import Image

from app import limits
from app.pictures import decode as decoding
from app.pictures import gif, memory
from app.refusal import Refusal


def claiming(jpeg, size):
    start = jpeg.index(b"\0\x11\x08") + 3
    return jpeg[:start] + struct.pack(">HH", *size[::-1]) + jpeg[start + 4 :]


def megabytes(data):
    return decoding.planned(Image.open(io.BytesIO(data)), data, 512) / 1e6


@pytest.mark.parametrize("size", [(9248, 6936), (12000, 9000), (16320, 12240)])
def test_phones_largest_jpegs_fit(seven, saved, size):
    colour, pixels = seven().convert("RGB"), size[0] * size[1] / 1e6
    assert megabytes(claiming(saved(colour, "JPEG"), size)) < 20
    # One luma sample and half a chroma sample, of two bytes each.
    assert megabytes(claiming(saved(colour, "JPEG", progressive=True), size)) == pytest.approx(3 * pixels, rel=0.05)


def test_a_jpeg_with_one_scan_for_each_colour_costs_as_a_progressive_one(seven, saved):
    data = claiming(saved(seven().convert("RGB"), "JPEG"), (10_000, 10_000))
    scan = data.index(b"\xff\xda")
    assert megabytes(data[:scan] + b"\xff\xda\0\x08\1\1\0\0\x3f\0" + data[scan + 14 :]) == pytest.approx(300, rel=0.05)


def test_what_cannot_fit_is_refused_by_name(upload, seven, saved):
    data = saved(seven().convert("RGB"), "JPEG", progressive=True, subsampling=0)
    error = upload(claiming(data, (16320, 12240))).json["error"]
    assert (error["code"], error["megapixels"], error["most"]) == ("too_many_pixels", 200, 110)
    assert "progressive JPEG" in error["message"]


def test_a_phones_64_megapixels_are_read_in_other_formats(saved):
    assert decoding.decode(io.BytesIO(saved(Image.new("1", (9248, 6936)))), 512).size == (512, 384)


def test_a_phones_50_megapixels_fit_as_webp(seven, saved):
    data = saved(seven().resize((1000, 1000)), "WEBP", method=0)
    assert memory.cost_of(Image.open(io.BytesIO(data)), data).most_pixels > 8160 * 6144


def test_a_heic_too_large_is_read_from_its_preview(seven, saved, monkeypatch):
    plain, with_preview = (saved(seven(), "HEIF", thumbnails=sides) for sides in ([], [320]))
    assert decoding.decode(io.BytesIO(with_preview), 512).size == (300, 400)
    monkeypatch.setattr(limits, "PICTURE_MEMORY", 900_000)
    preview = decoding.decode(io.BytesIO(with_preview), 512).convert("L")
    assert np.abs(np.subtract(preview, seven().resize((240, 320)), dtype=float)).mean() < 3
    with pytest.raises(Refusal, match="HEIC"):
        decoding.decode(io.BytesIO(plain), 512)


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "P"])
def test_bands_leave_no_seams(saved, monkeypatch, mode):
    monkeypatch.setattr(decoding, "BAND_PIXELS", 5000)
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (203, 301, 4), np.uint8))
    picture = picture if mode == "RGBA" else picture.convert("RGB").convert(mode)
    whole = picture.convert({"RGBA": "RGBa", "P": "RGB"}.get(mode, mode))
    want = whole.resize((40, 27), Image.Resampling.HAMMING, reducing_gap=2)
    got = decoding.decode(io.BytesIO(saved(picture)), 40)
    assert np.array_equal(got, want.convert(got.mode))


def test_work_waits_until_its_memory_is_free():
    budget, order = memory.Budget(10), []

    def work(amount):
        with budget.reserved(amount):
            order.append(amount)

    large, small = (threading.Thread(target=work, args=[amount]) for amount in (5, 4))
    with budget.reserved(6):
        large.start()
        small.start()
        small.join()
        order.append(6)
    large.join()
    assert order == [4, 6, 5]


def test_a_failure_gives_its_memory_back(upload, seven, saved):
    assert upload(saved(seven())[:-200]).json["error"]["code"] == "damaged_picture"
    assert memory.budget.free == limits.PICTURE_MEMORY


def test_the_largest_gif_fits():
    assert gif.BYTES_PER_PIXEL * limits.GIF_FRAMES * limits.GIF_WIDTH * limits.GIF_HEIGHT <= limits.PICTURE_MEMORY
