"""How much darker each pixel is than the paper round it."""

import numpy as np

from ..nn import Array
from .filters import highest, lowest

# Keeps the noise of nearly black regions from counting as a large share of their light.
GLOOM = 40


def paper_behind(grey: Array, reach: int) -> Array:
    """The picture without anything dark and narrower than 2·`reach`. The edges of shadows and desks stay sharp."""
    return lowest(highest(grey, reach), reach)


def endless_paper(grey: Array, reach: int) -> Array:
    """Continued outwards, a sliver of desk or shadow at the edge becomes too wide to pass for a stroke."""
    return paper_behind(np.pad(grey, reach, "edge"), reach)[reach:-reach, reach:-reach]


def contrast_with(paper: Array, grey: Array) -> Array:
    """The share of the paper's light that is missing, out of 255. Shadow dims ink and paper alike, so it cancels."""
    return ((paper - grey) * np.float32(255) / (paper + np.float32(GLOOM))).astype(np.uint8)


def grain(contrast: Array) -> int:
    """The contrast of bare paper. Its brightest specks set the paper's level, so this is a few times its noise."""
    return level_at(contrast[::5, ::5], 1 / 3)


def level_at(levels: Array, share: float) -> int:
    """The level that `share` of these 8-bit pixels do not exceed."""
    return int(np.searchsorted(np.bincount(levels.ravel()).cumsum(), share * levels.size))


def above(levels: Array, floor: int) -> Array:
    """How far each 8-bit level exceeds `floor`, or 0."""
    floors = np.full_like(levels, min(floor, 255))  # NumPy compares two arrays far faster than an array and a number
    return np.maximum(levels, floors) - floors
