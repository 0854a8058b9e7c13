"""The usual mistakes in pooling, forwards and backwards."""

import math
from collections.abc import Iterator

import numpy as np

from ..explain.pool import PoolBackwardRequest, PoolRequest
from ..explain.request import require_shape
from ..nn import Array, col2im, im2col
from ..nn.im2col import maps_to_rows, rows_to_maps
from .working import Working, overwritten


def output(r: PoolRequest, **changes: object) -> Array:
    r = r.model_copy(update=changes)
    return r.layer().forward(r.x[None])


def pixels(r: PoolRequest, x: Array) -> Array:
    """(windows, channels, cells of a window), with zeros for padding."""
    cols = im2col(x[None], r.windows())
    return cols.reshape(len(cols), len(x), -1)


def padding_counted(r: PoolRequest) -> Iterator[Array]:
    if r.mode == "max":
        yield rows_to_maps(pixels(r, r.x).max(axis=2), r.windows())


def padding_left_out(r: PoolRequest) -> Iterator[Array]:
    if r.mode == "average":
        yield output(r) / output(r, x=np.ones_like(r.x))


def stride_ignored(r: PoolRequest) -> list[Array]:
    y, (height, width) = output(r, stride=(1, 1)), r.windows().output
    return [y, y[..., :height, :width]]


OUTPUT = Working(
    output,
    {
        "average_for_max": lambda r: [output(r, mode="average")],
        "max_for_average": lambda r: [output(r, mode="max")],
        "not_divided": lambda r: [output(r) * math.prod(r.size)] if r.mode == "average" else [],
        "padding_counted": padding_counted,
        "padding_left_out": padding_left_out,
        "no_padding": lambda r: [output(r, pad=(0, 0))],
        "stride_ignored": stride_ignored,
        "side_by_side": lambda r: [output(r, stride=r.size)],
    },
)


def grad_x(r: PoolBackwardRequest, **changes: object) -> Array:
    layer = r.model_copy(update=changes).layer()
    require_shape("grad_y", r.grad_y, layer.forward(r.x[None]).shape[1:])
    return layer.backward(r.grad_y[None])


def winners(r: PoolRequest) -> Array:
    """Every pixel that equals its window's maximum."""
    is_pixel = pixels(r, np.ones_like(r.x)) > 0
    return is_pixel & (pixels(r, r.x) == maps_to_rows(output(r, mode="max"))[:, :, None])


def shared_out(r: PoolBackwardRequest, shares: Array) -> Array:
    """The gradient, as a matrix like `cols`."""
    return (shares * maps_to_rows(r.grad_y[None])[:, :, None]).reshape(len(shares), -1)


def every_tie_wins(r: PoolBackwardRequest) -> Iterator[Array]:
    if r.mode == "max":
        yield col2im(shared_out(r, winners(r)), r.windows())


def grad_x_overwritten(r: PoolBackwardRequest) -> Iterator[Array]:
    """A loop may write its whole window, or only the winner."""
    ties = winners(r)
    shares = ties & (ties.cumsum(axis=2) == 1) if r.mode == "max" else np.full(ties.shape, 1 / ties.shape[2])
    yield from overwritten(shared_out(r, shares), r.windows())
    yield from overwritten(shared_out(r, shares), r.windows(), written=shares > 0)


GRAD_X = Working(
    grad_x,
    {
        "average_for_max": lambda r: [grad_x(r, mode="average")],
        "max_for_average": lambda r: [grad_x(r, mode="max")],
        "whole_gradient": lambda r: [grad_x(r, mode="average") * math.prod(r.size)],
        "every_tie": every_tie_wins,
        "overwritten": grad_x_overwritten,
    },
)
