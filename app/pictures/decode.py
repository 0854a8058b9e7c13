"""From a file of any size and format to a small upright picture in L, RGB or RGBA."""

import math
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from .. import limits
from ..refusal import Refusal

FORMATS = ("PNG", "JPEG", "AVIF", "HEIF", "WEBP", "GIF", "BMP", "TIFF")
QUICK_BYTES = limits.MEGABYTE // 2
QUICK_PIXELS = 500_000
ORDINARY_PIXELS = 25_000_000
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = limits.JPEG_PIXELS

# Fixed threads rather than a semaphore: the C allocator holds on to freed memory thread by thread.
ordinary_decoders = ThreadPoolExecutor(2, "decode")
huge_decoder = ThreadPoolExecutor(1, "decode-huge")


def decode(file: IO[bytes], side: int) -> Image.Image:
    """The picture, at most `side` pixels long. A file waits only behind files of its own class of size."""
    length = file.seek(0, os.SEEK_END)
    if length == 0:
        raise Refusal("empty_file", "The file is empty.")
    if length > limits.FILE_BYTES:
        raise file_too_large()
    with faults_as_refusals(file):
        # Some formats read the whole file just to open it.
        picture = opened(file) if length <= QUICK_BYTES else ordinary_decoders.submit(opened, file).result()
        pixels = picture.width * picture.height
        if pixels <= QUICK_PIXELS:
            return shrunk(picture, side)
        decoders = ordinary_decoders if pixels <= ORDINARY_PIXELS else huge_decoder
        return decoders.submit(shrunk, picture, side).result()


def opened(file: IO[bytes]) -> Image.Image:
    picture = Image.open(file, formats=FORMATS)
    if picture.width * picture.height > most_pixels(file):
        raise too_many_pixels(picture.width * picture.height, most_pixels(file))
    return picture


def shrunk(picture: Image.Image, side: int) -> Image.Image:
    scale = side / max(picture.size)
    # A JPEG decodes far faster at 1/2, 1/4 or 1/8 of its size, which is worth landing a little short of `side`.
    picture.draft(None, (math.ceil(0.9 * scale * picture.width), math.ceil(0.9 * scale * picture.height)))
    picture.load()
    small = eight_bit(picture)
    size = fitted(small.size, min(side, max(small.size)))
    small = small.resize(size, Image.Resampling.HAMMING, reducing_gap=2)
    small.info.clear()
    # Turned last, so that there is never a second copy at full size.
    turn = TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return small if turn is None else small.transpose(turn)


def eight_bit(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):
        return deep_grey_as_eight_bit(picture)
    mode = "RGBA" if picture.has_transparency_data else "L" if picture.mode in ("1", "L") else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def deep_grey_as_eight_bit(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255 instead of scaling."""
    levels = np.asarray(picture)
    # Files of 32-bit and floating-point numbers do not say which of them is white.
    white = 65535.0 if picture.mode.startswith("I;16") else float(levels.max(where=np.isfinite(levels), initial=1))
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
    except UnidentifiedImageError:
        message = "This file is not a PNG, JPEG, HEIC, AVIF, WebP, GIF, BMP or TIFF picture."
        raise Refusal("not_a_picture", message, 415) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        # Pillow stops at twice its limit, before the size can be asked for, and tells it only in words.
        raise too_many_pixels(int(re.findall(r"\d+", str(error))[0]), most_pixels(file)) from None
    except Exception as error:  # each decoder has its own ways to fail
        raise Refusal("damaged_picture", "The picture is damaged or cut short.") from error


def most_pixels(file: IO[bytes]) -> int:
    file.seek(0)
    return limits.JPEG_PIXELS if file.read(2) == b"\xff\xd8" else limits.OTHER_PIXELS


def too_many_pixels(pixels: int, limit: int) -> Refusal:
    megapixels, most = math.ceil(pixels / 1e6), limit // 10**6
    message = f"The picture has {megapixels:,} megapixels, but the limit is {most}."
    return Refusal("too_many_pixels", message, 413, megapixels=megapixels, most=most)


def file_too_large() -> Refusal:
    megabytes = limits.FILE_BYTES // limits.MEGABYTE
    return Refusal("file_too_large", f"The file is over {megabytes} MB.", 413, megabytes=megabytes)
