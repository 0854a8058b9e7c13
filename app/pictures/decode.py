"""From a file of any size and format to a small upright picture in L, RGB or RGBA."""

import io
import math
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO

import numpy as np
import pillow_heif
from PIL import Image, ImageFile

from .. import limits
from ..refusal import Refusal
from .memory import budget, cost_of
from .metadata import orientation_in, without_metadata

FORMATS = ("PNG", "JPEG", "AVIF", "HEIF", "WEBP", "GIF", "BMP", "TIFF")
BAND_PIXELS = 1_000_000
SMALLEST_PREVIEW = 240
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.init()
pillow_heif.register_heif_opener(depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = limits.JPEG_PIXELS


def decode(file: IO[bytes], side: int) -> Image.Image:
    """The picture, at most `side` pixels long."""
    length = file.seek(0, os.SEEK_END)
    if length == 0:
        raise Refusal("empty_file", "The file is empty.")
    if length > limits.FILE_BYTES:
        raise file_too_large()
    with faults_as_refusals(file):
        file.seek(0)
        data, orientation = without_metadata(file.read())
        picture = opened(data)
        if picture.format == "AVIF":  # Pillow hands over its turn as EXIF
            orientation = orientation_in(picture.info.get("exif", b""))
        with budget.reserved(planned(picture, data, side)), closing(picture):
            small = shrunk(picture, side)
    small.info.clear()
    # Turned last, so that there is never a second copy at full size.
    return small.transpose(TURNS[orientation]) if orientation in TURNS else small


def opened(data: bytes) -> ImageFile.ImageFile:
    """A file that begins as a picture and then fails to open is a damaged picture."""
    if not any(accepts and accepts(data[:16]) for _open, accepts in map(Image.OPEN.__getitem__, FORMATS)):
        raise Refusal("not_a_picture", "This file is not a PNG, JPEG, HEIC, AVIF, WebP, GIF, BMP or TIFF picture.", 415)
    return Image.open(io.BytesIO(data), formats=FORMATS)


def planned(picture: ImageFile.ImageFile, data: bytes, side: int) -> int:
    """Chooses how much of the picture to decode, and gives the bytes that this will take."""
    pixels, cost = picture.width * picture.height, cost_of(picture, data)
    if pixels <= cost.most_pixels:
        if picture.format == "JPEG":
            # It decodes far faster at 1/2, 1/4 or 1/8 of its size, which is worth landing a little short of `side`.
            picture.draft(None, fitted(picture.size, math.ceil(0.9 * side)))
        return int(pixels * cost.bytes_per_pixel)
    if picture.format == "HEIF":
        # A phone saves a preview beside the picture, and a digit needs no more.
        previews = [length for length in picture.info["thumbnails"] if SMALLEST_PREVIEW <= length <= 4 * side]
        if previews and picture.draft(None, fitted(picture.size, round(0.9 * max(previews)))):
            return planned(picture, data, side)
    raise too_many_pixels(pixels, cost.most_pixels, f"{cost.kind} picture")


def shrunk(picture: Image.Image, side: int) -> Image.Image:
    """Band by band, because converting the whole picture would take as much memory again."""
    picture.load()
    white = white_level(picture)
    if max(picture.size) <= side:
        return eight_bit(picture, white)
    width, height = fitted(picture.size, side)
    # Averaging whole blocks is quick, and does no harm down to twice the final size.
    across, down = max(1, picture.width // (2 * width)), max(1, picture.height // (2 * height))
    mode = eight_bit(picture.crop((0, 0, 1, 1)), white).mode
    mixable = "RGBa" if mode == "RGBA" else mode
    narrow, top = Image.new(mixable, (width, math.ceil(picture.height / down))), 0
    for band in bands(picture, down):
        blocks = eight_bit(band, white).convert(mixable).reduce((across, down))
        box = (0, 0, picture.width / across, blocks.height)
        narrow.paste(blocks.resize((width, blocks.height), Image.Resampling.HAMMING, box), (0, top))
        top += blocks.height
    return narrow.resize((width, height), Image.Resampling.HAMMING, (0, 0, width, picture.height / down)).convert(mode)


def bands(picture: Image.Image, multiple: int = 1) -> Iterator[Image.Image]:
    rows = multiple * math.ceil(BAND_PIXELS / (multiple * picture.width))
    for top in range(0, picture.height, rows):
        yield picture.crop((0, top, picture.width, min(top + rows, picture.height)))


def white_level(picture: Image.Image) -> float:
    if picture.mode in ("I", "F"):  # files of 32-bit and floating-point numbers do not say which of them is white
        return max(float(band.max(where=np.isfinite(band), initial=1)) for band in map(np.asarray, bands(picture)))
    return 65535 if picture.mode.startswith("I;16") else 255


def eight_bit(picture: Image.Image, white: float) -> Image.Image:
    if picture.mode.startswith(("I", "F")):
        return deep_grey_as_eight_bit(picture, white)
    return picture.convert("RGBA" if picture.has_transparency_data else "L" if picture.mode in ("1", "L") else "RGB")


def deep_grey_as_eight_bit(picture: Image.Image, white: float) -> Image.Image:
    """Pillow's own conversion clips at 255 instead of scaling."""
    levels = np.asarray(picture)
    scaled = np.nan_to_num(np.multiply(levels, 255 / white, dtype=np.float32), copy=False)
    grey = scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8)
    if "transparency" in picture.info:
        grey[levels == picture.info["transparency"]] = 255
    return Image.fromarray(grey)


def fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    """The same proportions, `side` long. Even the thinnest strip keeps one pixel."""
    width, height = (max(1, round(length * side / max(size))) for length in size)
    return width, height


@contextmanager
def faults_as_refusals(file: IO[bytes]) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        # Pillow stops at twice its limit, before the size can be asked for, and tells it only in words.
        raise too_many_pixels(int(re.findall(r"\d+", str(error))[0]), most_pixels(file)) from None
    except Exception as error:  # each decoder has its own ways to fail
        raise Refusal("damaged_picture", "The picture is damaged or cut short.") from error


def most_pixels(file: IO[bytes]) -> int:
    file.seek(0)
    return limits.JPEG_PIXELS if file.read(2) == b"\xff\xd8" else limits.OTHER_PIXELS


def too_many_pixels(pixels: int, limit: int, kind: str = "picture") -> Refusal:
    megapixels, most = math.ceil(pixels / 1e6), limit // 10**6
    message = f"The {kind} has {megapixels:,} megapixels, but the limit for one of its kind is {most}."
    return Refusal("too_many_pixels", message, 413, megapixels=megapixels, most=most)


def file_too_large() -> Refusal:
    megabytes = limits.FILE_BYTES // limits.MEGABYTE
    return Refusal("file_too_large", f"The file is over {megabytes} MB.", 413, megabytes=megabytes)
