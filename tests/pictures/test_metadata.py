"""No fault in metadata stops a picture, or changes one of its pixels."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from app.pictures.decode import decode
from app.refusal import Refusal

TURNED = b"II*\0\x08\0\0\0" + struct.pack("<HHHIII", 1, 274, 3, 1, 3, 0)
BAD_EXIF = [
    b"not exif at all",
    b"II*\0",
    b"II*\0\xff\xff\xff\x7f",
    b"MM\0*\0\0\0\x08\xff\xff\x01",
    b"II+\0\x08\0\0\0" + b"\xff" * 8,
    b"II*\0\x08\0\0\0" + struct.pack("<HHHI4sI", 1, 274, 2, 4, b"top\0", 0),
]
LONG_TEXT = zlib.compress(b" " * 3_000_000)


def pixels(data):
    return np.asarray(decode(io.BytesIO(data), 512))


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def segment(marker, body):
    return struct.pack(">BBH", 255, marker, len(body) + 2) + body


def webp_with(data, tail):
    return b"RIFF" + struct.pack("<I", len(data) - 8 + len(tail)) + data[8:] + tail


@pytest.mark.parametrize("place", [33, -12], ids=["before", "after"])
@pytest.mark.parametrize(
    "fault",
    [
        *[chunk(b"eXIf", exif) for exif in BAD_EXIF],
        chunk(b"zTXt", b"Comment\0\0" + LONG_TEXT),
        chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + LONG_TEXT),
        chunk(b"iCCP", b"wide\0\0" + LONG_TEXT),
        chunk(b"iCCP", b"odd\0\7"),
        chunk(b"tEXt", b"Raw profile type exif\0\n\n\nnot hex"),
        chunk(b"tEXt", b"Title\0checksum")[:-4] + b"oops",
        chunk(b"pHYs", b"\1"),
    ],
    ids=lambda fault: fault[4:8].decode(),
)
def test_png(seven, saved, fault, place):
    data = saved(seven())
    assert np.array_equal(pixels(data[:place] + fault + data[place:]), seven())


@pytest.mark.parametrize(
    "fault",
    [
        *[segment(0xE1, b"Exif\0\0" + exif) for exif in BAD_EXIF],
        segment(0xE0, b"JFIF\0"),
        segment(0xE2, b"ICC_PROFILE\0"),
        segment(0xE2, b"MPF\0II*\0\x08"),
        segment(0xED, b"Photoshop 3.0\08BIM\4\4"),
        segment(0xEE, b"Adobe"),
        segment(0xFE, b"a comment") + b"longer than it says",
    ],
)
def test_jpeg(seven, saved, fault):
    data = saved(seven(), "JPEG")
    assert np.array_equal(pixels(data[:2] + fault + data[2:]), Image.open(io.BytesIO(data)))


@pytest.mark.parametrize(("exif", "missing"), [*[(exif, 0) for exif in BAD_EXIF], (b"cut short", 500)])
def test_webp(seven, saved, exif, missing):
    data = saved(seven(), "WEBP", lossless=True, xmp=b"<x")
    fault = b"EXIF" + struct.pack("<I", len(exif) + missing) + exif + bytes(len(exif) % 2)
    assert np.array_equal(pixels(webp_with(data, fault)), seven().convert("RGB"))


@pytest.mark.parametrize("kind", ["AVIF", "HEIF"])
def test_avif_and_heic(seven, saved, kind):
    (exif := Image.Exif())[271] = "A maker of phones"
    data = saved(seven().resize((48, 64)), kind, exif=exif.tobytes(), xmp=b"\xff<x", icc_profile=b"no profile")
    assert data.count(b"MM\0*") == 1
    assert np.array_equal(pixels(data.replace(b"MM\0*", b"oops")), pixels(data))


@pytest.mark.parametrize("options", [{}, {"compression": "tiff_lzw"}])
@pytest.mark.parametrize(
    "fault",
    [
        (700, 3, 1, 5),
        (700, 1, 999, 2**31),
        (34665, 4, 1, 2**31),
        (34675, 7, 2**30, 8),
        (282, 2, 2, 65),
        (270, 99, 1, 0),
    ],
)
def test_tiff(seven, saved, fault, options):
    data = saved(seven(), "TIFF", tiffinfo={269: "abc"}, **options)
    name = struct.pack("<HHI4s", 269, 2, 4, b"abc")
    assert name in data
    assert np.array_equal(pixels(data.replace(name, struct.pack("<HHII", *fault))), seven())


def test_big_tiff(seven, saved):
    assert np.array_equal(pixels(saved(seven(), "TIFF", big_tiff=True, tiffinfo={274: 3})), seven().rotate(180))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF"])
@pytest.mark.parametrize("xmp", [b'<rdf:Description tiff:Orientation="6"/>', b"<tiff:Orientation>6</tiff:Orientation>"])
def test_a_turn_in_xmp_counts_unless_exif_gives_one(seven, saved, kind, xmp):
    (text := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", xmp.decode())
    notes = {"pnginfo": text, "xmp": xmp, "tiffinfo": {700: xmp}}
    both = notes | {"exif": b"Exif\0\0" + TURNED, "tiffinfo": {274: 3, 700: xmp}}
    for options, angle in ((notes, -90), (both, 180)):
        picture = decode(io.BytesIO(saved(seven(), kind, **options)), 512).convert("L")
        assert np.abs(np.subtract(picture, seven().rotate(angle, expand=True), dtype=float)).mean() < 2


def test_a_turn_outlives_the_faults_around_it(seven, saved):
    data = saved(seven())
    cut_short = TURNED[:8] + b"\x09" + TURNED[9:]
    faults = chunk(b"zTXt", b"Comment\0\0" + LONG_TEXT) + chunk(b"eXIf", cut_short)
    assert np.array_equal(pixels(data[:33] + faults + data[33:]), seven().rotate(180))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "HEIF", "TIFF", "GIF", "BMP"])
def test_missing_pixels_are_still_refused(saved, kind):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
    data = saved(noise, kind, exif=b"Exif\0\0" + TURNED)
    with pytest.raises(Refusal, match="damaged"):
        pixels(data[: len(data) * 2 // 3])
