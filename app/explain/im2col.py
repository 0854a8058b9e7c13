"""The im2col view: windows as rows, the one product, the way back, and a race against the loop."""

import time

import numpy as np

from ..nn import Array, Conv, Layer, LoopConv, col2im, im2col, im2col_by_window
from ..nn.im2col import maps_to_rows
from .conv import ConvRequest
from .curve import curve
from .layout import layout, window_cells
from .request import Picture, Trace, require_shape
from .source import listing
from .tally import tally

RACE_SECONDS = 0.02  # each layer repeats for this long, and its best time counts


class Im2colRequest(ConvRequest):
    second: Picture | None = None

    def batch(self) -> Array:
        if self.second is None:
            return self.x[None]
        require_shape("second", self.second, self.x.shape)
        return np.stack([self.x, self.second])

    def conv(self) -> Conv:
        pictures = len(self.batch())
        return self.layer(Conv, pictures, pictures * (self.w[0].size + 2 * len(self.w)))


def explain(request: Im2colRequest) -> Trace:
    layer = request.conv()
    maps, windows = layer.forward(request.batch()), layer.windows
    cells = layout(windows)
    return {
        "cols": layer.cols,
        "y": maps[0],
        "restored": col2im(layer.cols, windows)[0],
        "cover": windows.unpad(cells["cover"]),
        "matrix": layer.W,
        "dots": layer.cols @ layer.W,
        "rows": maps_to_rows(layer.activation.u),
        "maps": maps,
        "layout": cells,
        "curve": curve(request.activation, layer.activation.u),
        "sources": {
            "window": listing(im2col_by_window),
            "offset": listing(im2col),
            "forward": listing(Conv.forward),
        },
    }


class Col2imRequest(ConvRequest):
    overwrite: bool = False


def add_back(request: Col2imRequest) -> Trace:
    """col2im a column at a time, as its loop runs, or with `=` in place of `+=`."""
    request.layer(Conv, numbers_per_window=3 * request.w[0].size)
    windows = request.windows()
    cols, cells = im2col(request.x[None], windows), window_cells(windows)
    size = windows.padded[0] * windows.padded[1]
    columns = cols.T.reshape(len(request.x), -1, len(cols))
    return {
        "cols": cols,
        "channels": [tally(cells.T, channel, size, request.overwrite) for channel in columns],
        "layout": layout(windows),
        "source": listing(col2im),
    }


def best_seconds(layer: Layer, x: Array) -> float:
    times: list[float] = []
    while sum(times) < RACE_SECONDS:
        start = time.perf_counter()
        layer.forward(x)
        times.append(time.perf_counter() - start)
    return min(times)


def race(request: Im2colRequest) -> Trace:
    x, fast, loop = request.batch(), request.conv(), request.layer(LoopConv)
    maps = {"loop": loop.forward(x), "im2col": fast.forward(x)}
    return {
        "maps": maps,
        "difference": np.abs(maps["loop"] - maps["im2col"]).max(),
        "seconds": {"loop": best_seconds(loop, x), "im2col": best_seconds(fast, x)},
    }
