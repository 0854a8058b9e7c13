"""The Transposed view: where each stamp lands, and what the output holds after it."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from .. import limits
from ..nn import ConvTranspose
from ..nn.layer import ShapeError
from ..refusal import Refusal
from ..reply import Maps, Matrix, Reply
from .conv import require_same_channels
from .layout import Layout, layout, window_cells
from .request import (
    Biases,
    Both,
    Dilation,
    Filters,
    Pad,
    Picture,
    Request,
    Stride,
    biases,
    require_affordable,
    written,
)
from .source import Source, listing
from .tally import Tally, tally

OutputPad = Annotated[int, Field(ge=0, lt=limits.STRIDE)]


class TransposedRequest(Request):
    x: Picture
    w: Filters
    b: Biases | None = None
    stride: Both[Stride] = (1, 1)
    pad: Both[Pad] = (0, 0)
    dilation: Both[Dilation] = (1, 1)
    output_pad: Both[OutputPad] = (0, 0)

    def layer(self, numbers_per_stamp: int = 0) -> ConvTranspose:
        require_same_channels(self.x, self.w, len(self.w))
        if any(extra >= max(steps) for extra, *steps in zip(self.output_pad, self.stride, self.dilation, strict=True)):
            raise Refusal("output_pad_too_large", "output_pad must be less than the stride or the dilation.")
        maps = self.w.shape[1]
        layer = ConvTranspose(self.w, biases(self.b, maps), self.stride, self.pad, self.dilation, self.output_pad)
        try:
            windows = layer.windows_behind(self.x[None])
        except ShapeError:
            x, w = written(self.x.shape), written(self.w.shape)
            raise Refusal("nothing_left", f"x is {x} and w is {w}: this padding crops it all.", x=x, w=w) from None
        stamps = self.x[0].size
        require_affordable(stamps * self.w.size, maps * math.prod(windows.padded) + stamps * numbers_per_stamp)
        return layer


class TransposedOutput(Reply):
    y: Maps


class StampedMap(Reply):
    """One output map. Each stamp is the sum of every channel's."""

    y: Matrix
    stamps: Matrix
    tally: Tally


class StampTrace(Reply):
    """The layout's padding is the border that is cropped from the output."""

    maps: list[StampedMap]
    layout: Layout
    source: Source


def explain(request: TransposedRequest) -> TransposedOutput:
    return {"y": request.layer().forward(request.x[None])[0]}


def stamping(request: TransposedRequest) -> StampTrace:
    """Every output map, stamp by stamp."""
    layer = request.layer(numbers_per_stamp=3 * request.w[0].size)
    maps, windows = layer.forward(request.x[None])[0], layer.windows
    cells, size = window_cells(windows), math.prod(windows.padded)
    stamps_by_map = np.split(layer.rows @ layer.W.T, len(maps), axis=1)
    return {
        "maps": [
            {"y": y, "stamps": stamps, "tally": tally(cells, stamps, size)}
            for y, stamps in zip(maps, stamps_by_map, strict=True)
        ],
        "layout": layout(windows),
        "source": listing(ConvTranspose.forward),
    }
