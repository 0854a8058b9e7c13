"""The part of a picture that is paper and writing."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ..nn import Array
from .borders import inside_borders
from .whole import on_backdrop, scaled

LEAST_SIDE = 112
DRAWING_SIDE = 300


class Page(NamedTuple):
    grey: Array
    """Bytes, enlarged if the picture is tiny."""
    box: tuple[float, float, float, float]
    """Its left, top, right and bottom, as fractions of the picture."""
    drawn: bool
    """A clean drawing has no lighting to undo, and its `grey` is dark on white."""


def find_page(picture: Image.Image) -> Page:
    whole = np.asarray(in_grey(picture))
    rows, columns = inside_borders(whole)
    height, width = whole.shape
    box = columns.start / width, rows.start / height, columns.stop / width, rows.stop / height
    grey = whole[rows, columns]
    dark, light = is_drawing(grey), is_drawing(255 - grey)
    if light and not dark:
        grey = 255 - grey
    if max(grey.shape) < LEAST_SIDE:
        grey = np.asarray(scaled(Image.fromarray(grey), LEAST_SIDE))
    return Page(grey, box, dark or light)


def in_grey(picture: Image.Image) -> Image.Image:
    """Transparent paper turns white, unless the pen is too pale to show on white."""
    page = on_backdrop(picture).convert("L")
    if picture.mode == "RGBA" and np.asarray(page).min() > 200:
        return on_backdrop(picture, "black").convert("L")
    return page


def is_drawing(grey: Array) -> bool:
    """Small, and on pure white: the drawing pad, or a grid with one pixel for each cell."""
    return max(grey.shape) <= DRAWING_SIDE and bool(np.mean(grey == 255) >= max(1 / 3, np.mean(grey < 32)))
