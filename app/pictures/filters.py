"""Maxima, minima and means over square windows, many times faster than SciPy's on 8-bit pictures."""

import numpy as np
from scipy import ndimage

from ..nn import Array

TOUCHING = np.ones((3, 3), bool)


def spread(pick: np.ufunc, values: Array, reach: int) -> Array:
    """Each pixel becomes the pick of those within `reach`. Every pass doubles the distance covered."""
    for _axis in range(2):
        covered = 0
        while covered < reach:
            step = min(covered + 1, reach - covered)
            before, values = values, values.copy(order="K")
            pick(values[step:], before[:-step], out=values[step:])
            pick(values[:-step], before[step:], out=values[:-step])
            covered += step
        values = values.T
    return values


def highest(values: Array, reach: int) -> Array:
    return spread(np.maximum, values, reach)


def lowest(values: Array, reach: int) -> Array:
    return spread(np.minimum, values, reach)


def depths_in(inked: Array) -> Array:
    """How far each pixel is from the nearest that is not inked."""
    return ndimage.distance_transform_cdt(np.pad(inked, 1))[1:-1, 1:-1]


def blurred(levels: Array) -> Array:
    """The mean of each 3×3 window."""
    wide = np.pad(levels, 1, "edge").astype(np.uint16)
    rows = wide[:-2] + wide[1:-1] + wide[2:]
    return ((rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) // 9).astype(np.uint8)
