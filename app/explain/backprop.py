"""The Backprop view: from a target to the gradients, one output cell at a time, with a nudge and a step to try."""

from typing import Annotated

import numpy as np
from pydantic import Field

from .. import limits
from ..nn import SGD, Affine, Array, Conv, LoopConv, SquaredError
from .affine import AffineRequest
from .conv import ConvRequest
from .curve import curve
from .gradients import Maps, Rows
from .layout import layout, window_cells
from .request import AtMost, Trace, require_shape
from .source import listing
from .tally import tally

NUDGE = 0.001
RATES = [digit / 10**power for power in range(1, 16) for digit in (5, 2, 1)]

Descents = Annotated[int, Field(ge=0, le=limits.DESCENTS)]


class ConvBackpropRequest(ConvRequest):
    descents: Descents = 0
    target: Maps | None = None


class AffineBackpropRequest(AffineRequest):
    descents: Descents = 0
    w: Annotated[Array, AtMost(limits.FILTER_SIDE, limits.FILTER_SIDE)]  # small, as each weight is nudged in turn
    target: Rows | None = None


def suggested_target(y: Array) -> Array:
    """The output, made a little stronger where it is strong: the differences stay small whole numbers."""
    return np.round(y) + np.round(2 * y / (np.abs(y).max() or 1))


def loss_of(layer: Conv | Affine, x: Array, target: Array) -> float:
    return SquaredError().forward(layer.forward(x), target)


def nudges(layer: Conv | Affine, x: Array, target: Array) -> Trace:
    """The loss with each weight, in turn, a little lower and a little higher."""
    losses = np.empty((layer.w.size, 2))
    for number, index in enumerate(np.ndindex(layer.w.shape)):
        weight = layer.w[index]
        for side, change in enumerate((-NUDGE, NUDGE)):
            layer.w[index] = weight + change
            losses[number, side] = loss_of(layer, x, target)
        layer.w[index] = weight
    return {"size": NUDGE, "losses": losses, "slopes": (losses[:, 1] - losses[:, 0]) / (2 * NUDGE)}


def step_downhill(layer: Conv | Affine, x: Array, target: Array) -> Trace:
    """Take a step at the largest round rate that lowers the loss by at least half of what the slope promises."""
    error = SquaredError()
    loss = error.forward(layer.forward(x), target)
    layer.backward(error.backward())
    w, b, steepness = layer.w, layer.b, (layer.grad_w**2).sum() + (layer.grad_b**2).sum()
    start = {"loss": loss, "before": np.append(w, b), "gradients": np.append(layer.grad_w, layer.grad_b)}
    for rate in RATES:
        layer.w, layer.b = w.copy(), b.copy()
        SGD([layer.w, layer.b], rate).step([layer.grad_w, layer.grad_b])
        if loss_of(layer, x, target) < loss - rate * steepness / 2:
            return start | {"rate": rate}
    layer.w, layer.b = w, b
    return start | {"rate": 0}


def explain(layer: Conv | Affine, x: Array, target: Array | None, descents: int, inputs: Array, cells: Trace) -> Trace:
    """`cells` says which of `inputs`, of the weights and of the biases went into each output cell."""
    y = layer.forward(x)
    target = suggested_target(y) if target is None else target.reshape(y.shape)
    taken = [step_downhill(layer, x, target) for _ in range(descents)]
    y, u, error = layer.forward(x), layer.activation.u, SquaredError()
    loss, grad_y = error.forward(y, target), error.backward()
    grad_u = layer.activation.backward(grad_y).reshape(-1, 1)
    grid = y.shape[-2:]
    return {
        "w": layer.w.reshape(layer.w.shape[-2:]),
        "b": layer.b,
        "u": u.ravel(),
        "y": y.reshape(grid),
        "target": target.reshape(grid),
        "loss": loss,
        "descent": taken[-1] if taken else None,
        "curve": curve(layer.activation.name, u),
        "grad_y": grad_y.reshape(grid),
        "slopes": layer.activation.curve.slope(u).ravel(),
        "grad_u": grad_u.ravel(),
        "grad_w": tally(cells["w"], inputs.ravel()[cells["x"]] * grad_u, layer.w.size),
        "grad_b": tally(cells["b"], grad_u, layer.b.size),
        "grad_x": tally(cells["x"], grad_u * layer.w.ravel()[cells["w"]], inputs.size),
        "nudges": nudges(layer, x, target),
    }


def of_conv(request: ConvBackpropRequest) -> Trace:
    """One filter on one channel."""
    require_shape("w", request.w, (1, 1, *request.w.shape[2:]))
    layer = request.layer(
        Conv, passes=2 * request.w.size + request.descents * len(RATES), numbers_per_window=4 * request.w.size
    )
    windows, x = request.windows(), request.x[None]
    if request.target is not None:
        require_shape("target", request.target, (1, *windows.output))
    pixels = window_cells(windows)
    cells = {"x": pixels, "w": np.indices(pixels.shape)[1], "b": np.zeros((len(pixels), 1), int)}
    trace = explain(layer, x, request.target, request.descents, windows.pad(x), cells)
    return trace | {"layout": layout(windows), "source": listing(LoopConv.backward)}


def of_affine(request: AffineBackpropRequest) -> Trace:
    layer, (B, N), M = request.layer(), request.x.shape, request.w.shape[1]
    if request.target is not None:
        require_shape("target", request.target, (B, M))
    row, column = np.indices((B, M)).reshape(2, -1, 1)
    cells = {"x": row * N + np.arange(N), "w": np.arange(N) * M + column, "b": column}
    trace = explain(layer, request.x, request.target, request.descents, request.x, cells)
    return trace | {"source": listing(Affine.backward)}
