"""The Pooling view: the loop layer, forward and backward."""

import math
from typing import Annotated

from pydantic import Field

from .. import limits
from ..nn import Array, LoopPool, Windows
from ..nn.layer import ShapeError
from ..nn.loop_pool import PoolMode
from ..refusal import Refusal
from ..reply import Answer, Maps, Reply
from .conv import fitting_windows
from .layout import Layout, layout
from .request import AtMost, Both, Pad, Picture, Request, require_affordable, require_shape, written
from .source import Source, listing

# Reading a cell of a window takes about as long as this many multiplications in a matrix product.
COST_OF_A_CELL = 10
OUTPUT_SIDE = limits.SIDE + limits.PAD  # the padding is smaller than the window

# A window may be as large as the map, and so may the stride that lays such windows side by side.
MapSide = Annotated[int, Field(ge=1, le=limits.SIDE)]


class PoolRequest(Request):
    x: Picture
    size: Both[MapSide] = (2, 2)
    stride: Both[MapSide] | None = None
    pad: Both[Pad] = (0, 0)
    mode: PoolMode = "max"

    def windows(self) -> Windows:
        return fitting_windows(self.x.shape[1:], self.size, self.stride or self.size, self.pad)

    def layer(self) -> LoopPool:
        """Build the layer, once it is clear that its windows fit, hold pixels and are affordable."""
        cells = len(self.x) * math.prod(self.windows().output)
        require_affordable(COST_OF_A_CELL * cells * math.prod(self.size), cells + self.x.size)
        try:
            return LoopPool(self.size, self.stride, self.pad, self.mode)
        except ShapeError:
            window, pad = written(self.size), written(self.pad)
            message = f"With a padding of {pad}, a {window} window would hold no pixel."
            raise Refusal("window_in_padding", message, window=window, pad=pad) from None


class PoolBackwardRequest(PoolRequest):
    grad_y: Annotated[Array, AtMost(limits.CHANNELS, OUTPUT_SIDE, OUTPUT_SIDE)]


class PoolTrace(Reply):
    y: Maps
    layout: Layout
    source: Source


class PoolBackwardTrace(PoolTrace):
    grad_x: Maps


def explain(request: PoolRequest) -> PoolTrace:
    layer = request.layer()
    y = layer.forward(request.x[None])[0]
    return {"y": y, "layout": layout(layer.windows), "source": listing(LoopPool.forward)}


def send_back(request: PoolBackwardRequest) -> PoolBackwardTrace:
    layer = request.layer()
    y = layer.forward(request.x[None])[0]
    require_shape("grad_y", request.grad_y, y.shape)
    grad_x = layer.backward(request.grad_y[None])[0]
    return {"y": y, "grad_x": grad_x, "layout": layout(layer.windows), "source": listing(LoopPool.backward)}


ANSWERS: dict[str, Answer] = {"pool": explain, "pool/backward": send_back}
