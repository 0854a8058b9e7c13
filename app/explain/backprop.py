"""The Backprop view: from a target to the gradients, one output cell at a time, with a nudge and a step to try."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from .. import limits
from ..nn import SGD, Affine, Array, LoopConv, SquaredError, im2col
from ..reply import Matrix, Reply, Vector
from .affine import AffineRequest
from .conv import ConvRequest
from .curve import Graph, curve
from .gradients import Outputs, Rows
from .layout import Layout, layout, window_cells
from .request import AtMost, Request, biases, require_affordable, require_shape
from .source import Source, listing
from .tally import Tally, tally

LARGEST_NUDGE = 0.001
BENT = ("relu", "leaky_relu")  # at 0
CURVED = ("sigmoid", "tanh")
RATES = [digit / 10**power for power in range(1, 16) for digit in (5, 2, 1)]

Descents = Annotated[int, Field(ge=0, le=limits.DESCENTS)]


class Learning(Request):
    """Steps downhill to take first. Without a `rate`, each step finds its own."""

    descents: Descents = 0
    rate: Annotated[float, Field(gt=0, le=limits.VALUE)] | None = None
    hold_bias: bool = False


class ConvBackpropRequest(ConvRequest, Learning):
    target: Outputs | None = None


class AffineBackpropRequest(AffineRequest, Learning):
    w: Annotated[Array, AtMost(limits.FILTER_SIDE, limits.FILTER_SIDE)]  # small, as each weight is nudged in turn
    target: Rows | None = None


class Nudges(Reply):
    """For each weight: the loss with it `size` lower and higher, and whether a sum then `crosses` a sharp bend."""

    size: float
    losses: Matrix
    slopes: Vector
    crosses: list[bool]


class Descent(Reply):
    """One step downhill from `loss`. The lists hold the weights, then the biases.

    Rate 0 means that no step was taken: no rate helped, or the one that was set would throw a number out of range.
    """

    loss: float
    rate: float
    before: Vector
    gradients: Vector


class BackpropTrace(Reply):
    """Each output cell is a step. `w` and `b` are as the steps downhill left them. Affine has no layout.

    `reads` has each output's cells of the padded input. `grad_x` has those same cells, unless the padding is made of
    copies: then it has the unpadded pixels that they hold.
    """

    w: Matrix
    b: Vector
    u: Vector
    y: Matrix
    target: Matrix
    loss: float
    descent: Descent | None
    curve: Graph | None
    grad_y: Matrix
    slopes: Vector
    grad_u: Vector
    grad_w: Tally
    grad_b: Tally
    grad_x: Tally
    reads: Matrix
    nudges: Nudges
    layout: Layout | None
    source: Source


class Wiring(NamedTuple):
    """For each output cell, the cells of `inputs`, of the weights and of the biases that went into it."""

    inputs: Array
    x: Array
    w: Array
    b: Array
    w_shape: tuple[int, int]  # as the page draws them
    y_shape: tuple[int, int]
    layout: Layout | None
    source: Source
    sources: Array | None = None  # where the padding is made of copies


def suggested_target(y: Array) -> Array:
    """The output, made a little stronger where it is strong: the differences stay small whole numbers."""
    return np.round(y) + np.round(2 * y / (np.abs(y).max() or 1))


def loss_of(layer: Affine, x: Array, target: Array) -> float:
    return SquaredError().forward(layer.forward(x), target)


def nudge_size(activation: str, x: Array) -> float:
    """A nudge moves a sum by its size times a pixel. Over that distance, a curve must look straight."""
    largest = float(np.abs(x).max()) if activation in CURVED else 0
    return float(f"{LARGEST_NUDGE / 10 ** math.ceil(math.log10(max(largest / 5, 1))):.0e}")


def crosses_bend(activation: str, before: Array, after: Array) -> bool:
    """From the signs of the sums. One that only reaches 0 stays on one straight piece of ReLU, but `step` jumps."""
    if activation == "step":
        return not np.array_equal(before > 0, after > 0)
    return activation in BENT and bool((before * after < 0).any())


def nudges(layer: Affine, x: Array, target: Array) -> Nudges:
    size, losses, crosses = nudge_size(layer.activation.name, x), np.empty((layer.w.size, 2)), []
    for number, index in enumerate(np.ndindex(layer.w.shape)):
        weight, signs = layer.w[index], []
        for side, change in enumerate((-size, size)):
            layer.w[index] = weight + change
            losses[number, side] = loss_of(layer, x, target)
            signs.append(np.sign(layer.activation.u))
        layer.w[index] = weight
        crosses.append(crosses_bend(layer.activation.name, *signs))
    return {"size": size, "losses": losses, "slopes": (losses[:, 1] - losses[:, 0]) / (2 * size), "crosses": crosses}


def step_downhill(layer: Affine, x: Array, target: Array, learning: Learning) -> Descent:
    """Unless a rate is set, take the largest round one that lowers the loss by half of what the slope promises."""
    error = SquaredError()
    loss = error.forward(layer.forward(x), target)
    layer.backward(error.backward())
    w, b, grad_b = layer.w, layer.b, np.zeros_like(layer.b) if learning.hold_bias else layer.grad_b
    before, gradients = np.append(w, b), np.append(layer.grad_w, grad_b)
    for rate in [learning.rate] if learning.rate else RATES:
        layer.w, layer.b = w.copy(), b.copy()
        SGD([layer.w, layer.b], rate).step([layer.grad_w, grad_b])
        if learning.rate and np.abs(np.append(layer.w, layer.b)).max() <= limits.VALUE:
            break
        if not learning.rate and loss_of(layer, x, target) < loss - rate * (gradients**2).sum() / 2:
            break
    else:
        layer.w, layer.b, rate = w, b, 0
    return {"loss": loss, "rate": rate, "before": before, "gradients": gradients}


def sent_back(wiring: Wiring, terms: Array) -> Tally:
    """A window may hold a pixel and its copies, so their terms are added one by one."""
    if wiring.sources is None:
        return tally(wiring.x, terms, wiring.inputs.size)
    pixels, so_far, totals = wiring.sources[wiring.x], [0.0] * wiring.inputs.size, []
    for pixel, term in zip(pixels.ravel().tolist(), terms.ravel().tolist(), strict=True):
        so_far[pixel] += term
        totals.append(so_far[pixel])
    return {"cells": pixels, "totals": np.reshape(totals, pixels.shape)}


def explain(layer: Affine, x: Array, target: Array | None, learning: Learning, wiring: Wiring) -> BackpropTrace:
    y = layer.forward(x)
    target = suggested_target(y) if target is None else target.reshape(y.shape)
    taken = [step_downhill(layer, x, target, learning) for _ in range(learning.descents)]
    y, u, error = layer.forward(x), layer.activation.u, SquaredError()
    loss, grad_y = error.forward(y, target), error.backward()
    grad_u = layer.activation.backward(grad_y).reshape(-1, 1)
    return {
        "w": layer.w.reshape(wiring.w_shape),
        "b": layer.b,
        "u": u.ravel(),
        "y": y.reshape(wiring.y_shape),
        "target": target.reshape(wiring.y_shape),
        "loss": loss,
        "descent": taken[-1] if taken else None,
        "curve": curve(layer.activation.name, u),
        "grad_y": grad_y.reshape(wiring.y_shape),
        "slopes": layer.activation.curve.slope(u).ravel(),
        "grad_u": grad_u.ravel(),
        "grad_w": tally(wiring.w, wiring.inputs.ravel()[wiring.x] * grad_u, layer.w.size),
        "grad_b": tally(wiring.b, grad_u, layer.b.size),
        "grad_x": sent_back(wiring, grad_u * layer.w.ravel()[wiring.w]),
        "reads": wiring.x,
        "nudges": nudges(layer, x, target),
        "layout": wiring.layout,
        "source": wiring.source,
    }


def of_conv(request: ConvBackpropRequest) -> BackpropTrace:
    """One filter on one channel, as the Affine layer that it is on the rows of `cols`. They are then cut out once."""
    require_shape("w", request.w, (1, 1, *request.w.shape[2:]))
    windows, x, size = request.windows(), request.x[None], request.w.size
    count, passes = math.prod(windows.output), 2 * size + request.descents * len(RATES)
    require_affordable(passes * count * size, count * (5 * size + 3))
    if request.target is not None:
        require_shape("target", request.target, (1, *windows.output))
    layer = Affine(request.w.reshape(size, 1), biases(request.b, 1), request.activation)
    met = request.flipped(np.arange(size).reshape(request.w.shape)).ravel()  # the weight at each place in a window
    cells = layout(windows)
    wiring = Wiring(
        inputs=windows.pad(x),
        x=window_cells(windows),
        w=np.tile(met, (count, 1)),
        b=np.zeros((count, 1), int),
        w_shape=windows.size,
        y_shape=windows.output,
        layout=cells,
        source=listing(LoopConv.backward),
        sources=cells["sources"] if request.pad_mode != "zeros" and windows.padded != x.shape[2:] else None,
    )
    return explain(layer, im2col(x, windows)[:, met], request.target, request, wiring)


def of_affine(request: AffineBackpropRequest) -> BackpropTrace:
    layer, (B, N), M = request.layer(), request.x.shape, request.w.shape[1]
    if request.target is not None:
        require_shape("target", request.target, (B, M))
    row, column = np.indices((B, M)).reshape(2, -1, 1)
    wiring = Wiring(
        inputs=request.x,
        x=row * N + np.arange(N),
        w=np.arange(N) * M + column,
        b=column,
        w_shape=(N, M),
        y_shape=(B, M),
        layout=None,
        source=listing(Affine.backward),
    )
    return explain(layer, request.x, request.target, request, wiring)
