"""Putting found ink on a grid the way a data set frames its digits: crop, embolden, scale and centre."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from ..nn import Array
from .filters import highest

# Strokes are measured and thickened on a canvas where the digit is this many pixels long.
CANVAS = 80


class Framing(NamedTuple):
    fill: float  # the digit's longer side, as a share of the grid
    stroke: float  # the least width of a stroke, as a share of the digit's longer side
    widest: float  # a digit wider than this share of its height is squeezed
    by_mass: tuple[bool, bool]  # down and across: centre the mass, or else the bounding box


MNIST = Framing(fill=20 / 28, stroke=0.12, widest=math.inf, by_mass=(True, True))
TALL = Framing(fill=1, stroke=0.16, widest=0.65, by_mass=(False, True))


def bounds(ink: Array) -> tuple[slice, slice]:
    """The rows and columns that hold the ink."""
    solid = ink >= ink.max() / 3
    rows, columns = np.flatnonzero(solid.any(axis=1)), np.flatnonzero(solid.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def resized(ink: Array, height: float, width: float) -> Array:
    size = max(1, round(width)), max(1, round(height))
    return np.asarray(Image.fromarray(ink.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))


def on_canvas(ink: Array, widest: float) -> Array:
    # A hairline would fade away as it shrinks.
    ink = highest(ink, max(ink.shape) // (2 * CANVAS))
    height, width = ink.shape
    width = max(1, min(width, round(min(widest, width) * height)))
    scale = CANVAS / max(height, width)
    canvas = resized(ink, height * scale, width * scale)
    return canvas / canvas.max()


def stroke_width(ink: Array) -> float:
    """A long stroke's area is its width times half its outline."""
    down, across = np.gradient(np.pad(ink, 2))
    return float(2 * ink.sum() / np.hypot(down, across).sum())


def embolden(ink: Array, stroke: float) -> Array:
    """Retrace thin strokes with a round pen, until they are `stroke` of the digit's length wide."""
    solid = ink > 0.4
    growth = (stroke * CANVAS - stroke_width(solid.astype(np.float32))) / (2 - 2 * stroke)
    if growth <= 0:
        return ink
    margin = math.ceil(growth)
    distance = ndimage.distance_transform_edt(~np.pad(solid, margin))
    bold = np.clip(growth + 1 - distance, 0, 1)
    return bold[bounds(bold)]


def centred_corner(ink: Array, side: float, by_mass: tuple[bool, bool]) -> list[float]:
    """Where the ink's top left corner goes in a square of `side`, without any of it falling outside."""
    middles = np.where(by_mass, np.add(ndimage.center_of_mass(ink), 0.5), np.divide(ink.shape, 2))
    return np.clip(side / 2 - middles, 0, np.subtract(side, ink.shape)).tolist()


def on_grid(ink: Array, size: int, side: int, corner: list[float]) -> Array:
    """Lay the ink on a square of `side` pixels, and average that down to `size` cells."""
    square = Image.new("F", (side, side))
    square.paste(Image.fromarray(ink.astype(np.float32)), (round(corner[1]), round(corner[0])))
    method = Image.Resampling.BOX if side >= 3 * size else Image.Resampling.HAMMING
    return np.asarray(square.resize((size, size), method))


def framed_digit(ink: Array, size: int, framing: Framing, bold: bool = True, centre: bool = True) -> Array:
    """(size, size), from 0 to 1. A digit that is not centred stays in the top left corner."""
    digit = on_canvas(ink[bounds(ink)], framing.widest)
    if bold:
        digit = embolden(digit, framing.stroke)
    side = round(max(digit.shape) / framing.fill)
    grid = on_grid(digit, size, side, centred_corner(digit, side, framing.by_mass) if centre else [0, 0])
    return grid / grid.max() if bold else grid * ink.max()


def framed_page(ink: Array, size: int, centre: bool = True) -> Array:
    """The same without cropping: the whole page shrinks to the grid, however small that leaves the digit."""
    side = max(*ink.shape, 3 * size)
    page = resized(ink, *np.multiply(ink.shape, side / max(ink.shape)))
    middle = ndimage.center_of_mass(page) if centre else np.divide(page.shape, 2)
    grid = on_grid(page, size, side, np.subtract(side / 2, middle).tolist())
    return grid * ink.max() / max(grid.max(), 1e-6)
