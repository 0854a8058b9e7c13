"""Maxima and minima over square windows, many times faster than SciPy's on 8-bit pictures."""

import numpy as np

from ..nn import Array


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
