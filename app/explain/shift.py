"""The Shift view: one digit in every position, seen by a convolution and by an Affine layer."""

from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..digits import small
from ..nn import Affine, Array, Conv, LoopPool, MaxPool
from ..reply import Maps, Matrix, Reply, Vector
from .curve import Graph, curve
from .layout import Layout, layout, numbered
from .request import ActivationName, AtMost, Request, require_shape
from .source import Source, listing


class ShiftRequest(Request):
    x: Annotated[Array, AtMost(*small.PICTURE)]
    w: Annotated[Array, AtMost(limits.FILTER_SIDE, limits.FILTER_SIDE)]
    b: Annotated[Array, AtMost(1)]
    stride: Literal[1, 2] = 1
    activation: ActivationName = "identity"


class ShiftTrace(Reply):
    """The arrays have one item for each of `shifts`, and the first shift is none.

    For each cell of a picture, `sources` is the pixel of x that it holds, or -1.
    """

    shifts: list[tuple[int, int]]
    pictures: Maps
    sources: Matrix
    u: Maps
    maps: Maps
    pooled: Maps
    map_change: Vector
    pooled_change: Vector
    scores: Matrix
    affine_w: Matrix
    affine_b: Vector
    layout: Layout
    pool_layout: Layout
    curve: Graph | None
    conv_source: Source
    affine_source: Source
    pool_source: Source


class Accuracies(Reply):
    """Each model's accuracy on unseen digits that are moved 0, 1 and 2 pixels."""

    affine: Vector
    conv: Vector
    pooled: Vector


def spiral() -> list[tuple[int, int]]:
    """Every shift (down, right), from none outwards, each one pixel from the last."""
    shifts, (down, right), (step_down, step_right) = [(0, 0)], (0, 0), (0, 1)
    for leg in range(4 * small.MARGIN + 1):
        for _ in range(leg // 2 + 1):
            down, right = down + step_down, right + step_right
            shifts.append((down, right))
        step_down, step_right = step_right, -step_down
    return shifts[: (2 * small.MARGIN + 1) ** 2]


def change(outputs: Array) -> Array:
    """How far each output is from the first, cell by cell: 0 if the same, 1 if they share nothing."""
    flat = outputs.reshape(len(outputs), -1)
    totals = (np.abs(flat) + np.abs(flat[0])).sum(axis=1)
    return np.abs(flat - flat[0]).sum(axis=1) / np.where(totals > 0, totals, 1)


def explain(request: ShiftRequest) -> ShiftTrace:
    require_shape("x", request.x, small.PICTURE)
    shifts, trained = spiral(), small.trained()
    pictures = np.stack([small.framed(request.x, *shift) for shift in shifts])
    pixels = numbered(*request.x.shape[1:])
    conv = Conv(request.w[None, None], request.b, request.stride, activation=request.activation)
    maps = conv.forward(pictures)
    pool = MaxPool(tuple(min(2, side) for side in maps.shape[2:]))
    pooled = pool.forward(maps)
    affine = Affine(trained["framed_w"], trained["framed_b"])
    return {
        "shifts": shifts,
        "pictures": pictures[:, 0],
        "sources": np.stack([small.framed(pixels + 1, *shift).ravel() - 1 for shift in shifts]),
        "u": conv.activation.u[:, 0],
        "maps": maps[:, 0],
        "pooled": pooled[:, 0],
        "map_change": change(maps),
        "pooled_change": change(pooled),
        "scores": affine.forward(pictures.reshape(len(shifts), -1)),
        "affine_w": affine.w,
        "affine_b": affine.b,
        "layout": layout(conv.windows),
        "pool_layout": layout(pool.windows),
        "curve": curve(request.activation, conv.activation.u),
        "conv_source": listing(Conv.forward),
        "pool_source": listing(LoopPool.forward),
        "affine_source": listing(Affine.forward),
    }


def accuracy(_: Request) -> Accuracies:
    trained = small.trained()
    return {"affine": trained["shift_affine"], "conv": trained["shift_conv"], "pooled": trained["shift_pooled"]}
