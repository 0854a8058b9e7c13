"""The whole picture, as it looks: on a grid, or as a small file for the page."""

import base64
import io

import numpy as np
from PIL import Image

from ..nn import Array
from .decode import fitted

LOSSLESS_PIXELS = 300 * 300


def on_backdrop(picture: Image.Image, colour: str = "white") -> Image.Image:
    if picture.mode != "RGBA":
        return picture
    return Image.alpha_composite(Image.new("RGBA", picture.size, colour), picture).convert("RGB")


def scaled(picture: Image.Image, side: int) -> Image.Image:
    """Shrinking averages the pixels under each cell, and enlarging is smooth."""
    pixels_per_cell = max(picture.size) / side
    if pixels_per_cell < 1:
        method = Image.Resampling.BICUBIC
    elif pixels_per_cell < 4 and not pixels_per_cell.is_integer():
        method = Image.Resampling.HAMMING  # BOX never shares a pixel between two cells
    else:
        method = Image.Resampling.BOX
    return picture.resize(fitted(picture.size, side), method)


def on_white_square(picture: Image.Image, size: int) -> Array:
    small = scaled(picture, size)
    square = Image.new(picture.mode, (size, size), "white")
    square.paste(small, (round((size - small.width) / 2), round((size - small.height) / 2)))
    return np.asarray(square)


def grey_grid(picture: Image.Image, size: int) -> Array:
    """(1, size, size), from 0 for white to 1 for black."""
    return 1 - on_white_square(on_backdrop(picture).convert("L"), size)[None] / 255


def colour_grid(picture: Image.Image, size: int) -> Array:
    """(3, size, size) of red, green and blue, where white is 1."""
    return on_white_square(on_backdrop(picture).convert("RGB"), size).transpose(2, 0, 1) / 255


def data_url(picture: Image.Image) -> str:
    """PNG keeps transparency and the exact pixels of a small picture. JPEG is quicker and lighter for the rest."""
    kind = "png" if picture.mode == "RGBA" or picture.width * picture.height <= LOSSLESS_PIXELS else "jpeg"
    picture.save(file := io.BytesIO(), kind, quality=92, compress_level=2)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
