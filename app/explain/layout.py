"""The cell indices behind every highlight, so that the page never works out window geometry."""

import numpy as np

from ..nn import Windows, col2im, im2col
from .request import Trace


def layout(windows: Windows) -> Trace:
    """Number the padded picture's cells in reading order: term k of window n is cell `corners[n] + offsets[k]`."""
    bare = Windows(*(axis._replace(pixels=axis.padded, before=0, after=0) for axis in windows))
    height, width = (axis.padded for axis in windows)
    cells = im2col(np.arange(height * width, dtype=np.int32).reshape(1, 1, height, width), bare)
    return {
        "padded": (height, width),
        "before": [axis.before for axis in windows],
        "after": [axis.after for axis in windows],
        "output": windows.output,
        "corners": cells[:, 0],
        "offsets": cells[0],
        "cover": col2im(np.ones_like(cells), bare)[0, 0],
    }
