"""The im2col view: windows as rows, the one product, the way back, and a race against the loop."""

import time

import numpy as np

from ..nn import Array, Conv, Layer, LoopConv, by_picture, col2im, im2col, im2col_by_window
from ..nn.by_picture import ConvByPicture
from ..reply import Batch, Maps, Matrix, Reply
from ..turns import LARGE_SUMS, take_turn
from .conv import ConvRequest
from .curve import Graph, curve
from .layout import Layout, layout, window_cells
from .request import Picture, require_shape
from .source import Source, listing
from .tally import Tally, tally

RACE_SECONDS = 0.02  # each layer repeats for this long, and its best time counts
LEAST_RUNS, LONGEST_SECONDS = 5, 0.2  # one slow run may only mean that the machine was busy


class Im2colRequest(ConvRequest):
    second: Picture | None = None
    by_picture: bool = False

    def batch(self) -> Array:
        if self.second is None:
            return self.x[None]
        require_shape("second", self.second, self.x.shape)
        return np.stack([self.x, self.second])

    def conv(self) -> Conv | ConvByPicture:
        pictures = len(self.batch())
        numbers = pictures * (self.w[0].size * self.groups + 2 * len(self.w))
        if self.by_picture:
            return self.layer(ConvByPicture, pictures, numbers)
        return self.layer(Conv, pictures, numbers)


class Im2colSources(Reply):
    window: Source
    offset: Source
    forward: Source


class Im2colTrace(Reply):
    """`dots` is cols · W, and `rows` adds b. `maps` holds each picture's output, and `y` the first one's."""

    cols: Matrix
    y: Maps
    restored: Maps
    cover: Matrix
    matrix: Matrix
    dots: Matrix
    rows: Matrix
    maps: Batch
    layout: Layout
    curve: Graph | None
    sources: Im2colSources


def explain(request: Im2colRequest) -> Im2colTrace:
    layer = request.conv()
    maps, windows = layer.forward(request.batch()), layer.windows
    cells, dots = layout(windows), layer.cols @ layer.W
    loops = (by_picture.im2col_by_window, by_picture.im2col) if request.by_picture else (im2col_by_window, im2col)
    return {
        "cols": layer.cols,
        "y": maps[0],
        "restored": col2im(im2col(request.x[None], windows), windows)[0],
        "cover": windows.unpad(cells["cover"]),
        "matrix": layer.W,
        "dots": dots,
        "rows": dots + layer.b,
        "maps": maps,
        "layout": cells,
        "curve": curve(request.activation, layer.activation.u),
        "sources": {
            "window": listing(loops[0]),
            "offset": listing(loops[1]),
            "forward": listing(type(layer).forward),
        },
    }


class Col2imRequest(ConvRequest):
    overwrite: bool = False


class Col2imTrace(Reply):
    """Each channel's tally has a step for each place in the filter. `restored` is what is left without the padding."""

    cols: Matrix
    restored: Maps
    channels: list[Tally]
    layout: Layout
    source: Source


def add_back(request: Col2imRequest) -> Col2imTrace:
    """col2im a column at a time, as its loop runs, or with `=` in place of `+=`."""
    request.layer(Conv, numbers_per_window=3 * request.w[0].size * request.groups)
    windows = request.windows()
    cols, cells = im2col(request.x[None], windows), window_cells(windows)
    size = windows.padded[0] * windows.padded[1]
    columns = cols.T.reshape(len(request.x), -1, len(cols))
    channels = [tally(cells.T, channel, size, request.overwrite) for channel in columns]
    padded = np.zeros((len(channels), *windows.padded))
    for grid, channel in zip(padded, channels, strict=True):
        grid.flat[channel["cells"]] = channel["totals"]  # a cell's later totals replace its earlier ones
    return {
        "cols": cols,
        "restored": windows.unpad(padded),
        "channels": channels,
        "layout": layout(windows),
        "source": listing(col2im),
    }


def best_seconds(layer: Layer, x: Array) -> float:
    times: list[float] = []
    while sum(times) < (RACE_SECONDS if len(times) >= LEAST_RUNS else LONGEST_SECONDS):
        start = time.perf_counter()
        layer.forward(x)
        times.append(time.perf_counter() - start)
    return min(times)


class Runner(Reply):
    maps: Batch
    seconds: float


class Race(Reply):
    loop: Runner
    im2col: Runner
    difference: float


def run(layer: Layer, x: Array) -> Runner:
    return {"maps": layer.forward(x), "seconds": best_seconds(layer, x)}


class RaceRequest(Im2colRequest):
    round: int = 0  # equal requests share a reply, so this asks for a new race


def race(request: RaceRequest) -> Race:
    layers = request.conv(), request.layer(LoopConv)
    take_turn(LARGE_SUMS)
    fast, loop = (run(layer, request.batch()) for layer in layers)
    return {"loop": loop, "im2col": fast, "difference": np.abs(loop["maps"] - fast["maps"]).max()}
