"""The cell indices behind every highlight, so that the page never works out window geometry."""

import numpy as np

from ..nn import Array, Windows, im2col
from .request import Trace


def window_cells(windows: Windows) -> Array:
    """(Oh·Ow, Fh·Fw): the cells that each window reads, numbering the padded picture in reading order."""
    bare = Windows(*(axis._replace(pixels=axis.padded, before=0, after=0) for axis in windows))
    height, width = windows.padded
    return im2col(np.arange(height * width, dtype=np.int32).reshape(1, 1, height, width), bare)


def layout(windows: Windows) -> Trace:
    """`window_cells` in brief: term k of window n is cell `corners[n] + offsets[k]`.

    `cover` is how many windows read each cell of the padded picture.
    """
    cells, (height, width) = window_cells(windows), windows.padded
    return {
        "padded": windows.padded,
        "before": [axis.before for axis in windows],
        "after": [axis.after for axis in windows],
        "output": windows.output,
        "corners": cells[:, 0],
        "offsets": cells[0],
        "cover": np.bincount(cells.ravel("K"), minlength=height * width).reshape(height, width),
    }
