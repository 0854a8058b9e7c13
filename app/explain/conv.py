"""The Convolution view: every window that the loop layer visits."""

import math
from typing import TypeVar

from ..nn import Array, LoopConv, Windows
from ..nn.filter_layer import FilterLayer
from ..nn.layer import ShapeError
from ..nn.windows import PadMode, span
from ..refusal import Refusal
from ..reply import Maps, Matrix, Reply, Vector
from .curve import Graph, curve
from .layout import Layout, layout
from .request import (
    ActivationName,
    Biases,
    Both,
    Dilation,
    Filters,
    Groups,
    Padding,
    Picture,
    Request,
    Stride,
    biases,
    require_affordable,
    written,
)
from .source import Source, listing

AnyConv = TypeVar("AnyConv", bound=FilterLayer)


def fitting_windows(
    picture: tuple[int, ...],
    size: tuple[int, ...],
    stride: tuple[int, int],
    pad: Padding = (0, 0),
    dilation: tuple[int, int] = (1, 1),
    mode: PadMode = "zeros",
) -> Windows:
    try:
        return Windows.over(picture, size, stride, pad, dilation, mode)
    except ShapeError:
        reach = written(tuple(map(span, size, dilation)))
        message = f"A window that spans {reach} does not fit on a {written(picture)} picture with this padding."
        raise Refusal("window_too_large", message, window=reach, picture=written(picture)) from None


def require_same_channels(x: Array, w: Array, filter_channels: int, groups: int = 1) -> None:
    if len(x) != filter_channels * groups:
        picture, filters = written(x.shape), written(w.shape)
        read = filter_channels if groups == 1 else f"{groups} groups of {filter_channels}"
        message = f"x is {picture} and w is {filters}: their channels, {len(x)} and {read}, differ."
        raise Refusal("channels_differ", message, x=picture, w=filters)


class ConvRequest(Request):
    x: Picture
    w: Filters
    b: Biases | None = None
    stride: Both[Stride] = (1, 1)
    pad: Padding = (0, 0)
    pad_mode: PadMode = "zeros"
    dilation: Both[Dilation] = (1, 1)
    groups: Groups = 1
    activation: ActivationName = "identity"
    flip: bool = False

    def windows(self) -> Windows:
        require_same_channels(self.x, self.w, self.w.shape[1], self.groups)
        if len(self.w) % self.groups:
            message = f"{len(self.w)} filters cannot be shared among {self.groups} groups."
            raise Refusal("groups_uneven", message, filters=len(self.w), groups=self.groups)
        return fitting_windows(self.x.shape[1:], self.w.shape[2:], self.stride, self.pad, self.dilation, self.pad_mode)

    def layer(self, kind: type[AnyConv], passes: int = 1, numbers_per_window: int = 0) -> AnyConv:
        """Build the layer, once it is clear that `passes` over the picture and their reply are affordable."""
        count = math.prod(self.windows().output)
        require_affordable(passes * count * self.w.size * self.groups, count * (numbers_per_window + 3 * len(self.w)))
        b = biases(self.b, len(self.w))
        return kind(
            self.flipped(self.w), b, self.stride, self.pad, self.dilation, self.activation, self.pad_mode, self.groups
        )

    def flipped(self, w: Array) -> Array:
        """Signal processing turns the filter half a circle first. Neural networks do not."""
        return w[:, :, ::-1, ::-1] if self.flip else w


class WindowStep(Reply):
    oh: int
    ow: int
    ih: int
    iw: int
    u: Vector
    y: Vector


class ConvTrace(Reply):
    y: Maps
    steps: list[WindowStep]
    matrix: Matrix
    layout: Layout
    curve: Graph | None
    source: Source


class WatchedConv(LoopConv):
    """The loop layer, noting each window as it passes."""

    visits: list[tuple[int, int, int, int, Array]]

    def forward(self, x: Array) -> Array:
        self.visits = []
        return super().forward(x)

    def watch(self, oh: int, ow: int, ys: slice, xs: slice, cell: Array) -> None:
        self.visits.append((oh, ow, ys.start, xs.start, cell[0]))


def explain(request: ConvRequest) -> ConvTrace:
    layer = request.layer(WatchedConv)
    y = layer.forward(request.x[None])[0]
    cells = y.reshape(len(y), -1).T.copy()
    return {
        "y": y,
        "steps": [
            {"oh": oh, "ow": ow, "ih": ih, "iw": iw, "u": u, "y": cell}
            for (oh, ow, ih, iw, u), cell in zip(layer.visits, cells, strict=True)
        ],
        "matrix": layer.W,
        "layout": layout(layer.windows),
        "curve": curve(request.activation, layer.activation.u),
        "source": listing(LoopConv.forward),
    }
