"""The cell indices behind every highlight, so that the page never works out window geometry."""

import numpy as np

from ..nn import Array, Windows, im2col
from ..nn.windows import Axis, PadMode
from ..reply import Matrix, Reply, Vector


class AxisSettings(Reply):
    """One direction, down or across."""

    pixels: int
    before: int
    after: int
    size: int
    stride: int
    dilation: int


class AxisLayout(AxisSettings):
    """`at` and `under` are the slices of `Windows.at` and `Windows.under`."""

    mode: PadMode
    at: list[str]
    under: list[str]


class Layout(Reply):
    """Term k of window n is cell `corners[n] + offsets[k]` of the padded picture, counting in reading order.

    For each of those cells, `cover` is how many windows read it, and `sources` is the pixel that it holds, or -1.
    """

    axes: list[AxisLayout]
    padded: tuple[int, int]
    output: tuple[int, int]
    corners: Vector
    offsets: Vector
    cover: Matrix
    sources: Vector


def numbered(height: int, width: int) -> Array:
    return np.arange(height * width, dtype=np.int32).reshape(1, 1, height, width)


def window_cells(windows: Windows) -> Array:
    """(Oh·Ow, Fh·Fw): the cells that each window reads, numbering the padded picture in reading order."""
    bare = Windows(*(axis._replace(pixels=axis.padded, before=0, after=0) for axis in windows))
    return im2col(numbered(*windows.padded), bare)


def written_slice(part: slice) -> str:
    return f"{part.start}:{part.stop}" + (f":{part.step}" if part.step > 1 else "")


def axis_layout(axis: Axis) -> AxisLayout:
    return {
        "pixels": axis.pixels,
        "before": axis.before,
        "after": axis.after,
        "size": axis.size,
        "stride": axis.stride,
        "dilation": axis.dilation,
        "mode": axis.mode,
        "at": [written_slice(axis.window(output)) for output in range(axis.outputs)],
        "under": [written_slice(axis.offset(weight)) for weight in range(axis.size)],
    }


def layout(windows: Windows) -> Layout:
    cells, (height, width) = window_cells(windows), windows.padded
    return {
        "axes": [axis_layout(windows.down), axis_layout(windows.across)],
        "padded": windows.padded,
        "output": windows.output,
        "corners": cells[:, 0],
        "offsets": cells[0],
        "cover": np.bincount(cells.ravel("K"), minlength=height * width).reshape(height, width),
        "sources": windows.pad(numbered(windows.down.pixels, windows.across.pixels) + 1).ravel() - 1,
    }
