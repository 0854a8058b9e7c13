"""However a digit is saved, it gives the same grid."""

import numpy as np
import pytest
from PIL import Image, ImageOps


@pytest.fixture
def assert_is_seven(upload, seven):
    def check(file, **fields):
        got, want = (np.ravel(upload(each, **fields).json["x"]) for each in (file, seven()))
        assert np.corrcoef(got, want)[0, 1] > 0.95

    return check


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF"])
def test_every_format(assert_is_seven, seven, saved, kind):
    assert_is_seven(saved(seven().convert("RGB"), kind))


@pytest.mark.parametrize("kind", ["MPO", "GIF", "TIFF"])
def test_the_first_frame_counts(assert_is_seven, seven, saved, kind):
    assert_is_seven(saved(seven(), kind, save_all=True, append_images=[Image.new("L", (300, 400), 255)]))


@pytest.mark.parametrize(("mode", "kind"), [("1", "PNG"), ("P", "PNG"), ("CMYK", "JPEG"), ("F", "TIFF"), ("I", "TIFF")])
def test_every_pixel_type(assert_is_seven, seven, saved, mode, kind):
    assert_is_seven(saved(seven().convert(mode), kind), mode="grey")


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled(upload, saved, kind):
    picture = Image.fromarray(np.array([[0, 257 * 55], [257 * 200, 65535]], np.uint16))
    assert upload(saved(picture, kind), mode="grey", size=2).json["x"] == [[[255, 200], [55, 0]]]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_exif_turns(assert_is_seven, seven, saved, kind, orientation):
    stored = seven()
    stored.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)  # the other turns undo themselves
    (exif := Image.Exif())[0x0112] = orientation
    assert_is_seven(saved(ImageOps.exif_transpose(stored), kind, exif=exif.tobytes()), mode="grey")


@pytest.mark.parametrize("pen", [0, 255])
def test_transparent_paper(assert_is_seven, seven, pen):
    assert_is_seven(Image.merge("LA", (Image.new("L", (300, 400), pen), ImageOps.invert(seven()))))


@pytest.mark.parametrize("size", [(1500, 2000), (4500, 6000)])
def test_large_photos(assert_is_seven, seven, saved, size):
    assert_is_seven(saved(seven().resize(size, Image.Resampling.NEAREST), "JPEG"))
