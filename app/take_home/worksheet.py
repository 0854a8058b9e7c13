"""A few cells of a layer's result to work out by hand, with their working."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..explain.layout import window_cells
from ..explain.request import Trace
from ..nn import Affine, Array, Conv, ConvTranspose
from .layer import Computed, LayerRequest

EXERCISES = 6
MOST_TERMS = 9
CANDIDATES = 300


class Problem(NamedTuple):
    """`factors(row, column)` gives the two lists of numbers whose products make that cell of `result`."""

    givens: dict[str, Array]
    name: str
    result: Array
    factors: Callable[[int, int], tuple[Array, Array]]
    bias: Array | None = None


def of_affine(layer: Affine, computed: Computed) -> Problem:
    x = computed.x
    if computed.grad_y is None:
        return Problem({"x": x, "W": layer.w}, "y", computed.y, lambda row, at: (x[row], layer.w[:, at]), layer.b)
    grad = layer.activation.backward(computed.grad_y)
    return Problem({"x": x, "grad": grad}, "grad_w", x.T @ grad, lambda row, at: (x[:, row], grad[:, at]))


def channels(name: str, grids: Array) -> dict[str, Array]:
    return {name if len(grids) == 1 else f"{name}[{channel}]": grid for channel, grid in enumerate(grids)}


def of_conv(layer: Conv, computed: Computed, m: int) -> Problem:
    cols, padded, y = layer.cols, layer.windows.pad(computed.x[None])[0], computed.y[m]
    if computed.grad_y is None:
        givens = channels("x", padded) | channels("w", layer.w[m])
        width = y.shape[1]
        return Problem(givens, "y", y, lambda oh, ow: (cols[oh * width + ow], layer.W[:, m]), layer.b[m])
    grad = layer.activation.backward(computed.grad_y[None])[0, m]
    layer.backward(computed.grad_y[None])
    width = layer.w.shape[3]
    givens = {"x": padded[0], "grad": grad}
    return Problem(givens, "grad_w", layer.grad_w[m, 0], lambda fh, fw: (cols[:, fh * width + fw], grad.ravel()))


def of_transposed(layer: ConvTranspose, computed: Computed) -> Problem:
    windows, x, w = layer.windows, computed.x, layer.w[:, 0]
    cells = window_cells(windows)

    def factors(row: int, column: int) -> tuple[Array, Array]:
        cell = (row + windows.down.before) * windows.padded[1] + column + windows.across.before
        stamps, weights = np.nonzero(cells == cell)
        return x.reshape(len(x), -1)[:, stamps].ravel(), w.reshape(len(w), -1)[:, weights].ravel()

    return Problem(channels("x", x) | channels("w", w), "y", computed.y[0], factors, layer.b[0])


def exercise(problem: Problem, row: int, column: int) -> Trace:
    """A long sum keeps its largest terms, and gives the rest as a subtotal."""
    left, right = problem.factors(row, column)
    products = left * right
    kept = np.sort(np.argsort(-np.abs(products), kind="stable")[:MOST_TERMS])
    bias = None if problem.bias is None else np.broadcast_to(problem.bias, problem.result.shape)[row, column]
    return {
        "row": row,
        "column": column,
        "terms": np.stack([left, right, products], axis=1)[kept],
        "others": len(products) - len(kept),
        "subtotal": np.delete(products, kept).sum(),
        "bias": bias,
        "sum": products.sum() + (bias or 0),
        "answer": problem.result[row, column],
    }


def chosen_cells(problem: Problem) -> list[tuple[int, int]]:
    """Cells with something to add up, spread over the result."""
    count = problem.result.size
    cells = [divmod(cell, problem.result.shape[1]) for cell in range(0, count, 1 + count // CANDIDATES)]
    effort = np.array([np.count_nonzero(np.multiply(*problem.factors(*cell))) for cell in cells])
    busy = [cell for cell, terms in zip(cells, effort, strict=True) if 2 * terms >= effort.max()]
    return [busy[n] for n in np.unique(np.linspace(0, len(busy) - 1, EXERCISES).astype(int))]


def make(wanted: LayerRequest) -> Trace:
    computed = Computed(wanted)
    layer = computed.layer
    if isinstance(layer, Affine):
        problem = of_affine(layer, computed)
    elif isinstance(layer, Conv):
        problem = of_conv(layer, computed, min(wanted.filter, len(layer.w) - 1))
    else:
        problem = of_transposed(layer, computed)
    return {
        "givens": problem.givens,
        "name": problem.name,
        "result": problem.result,
        "exercises": [exercise(problem, *cell) for cell in chosen_cells(problem)],
        "activation": "identity" if isinstance(layer, ConvTranspose) or problem.name != "y" else layer.activation.name,
        "windows": None if isinstance(layer, Affine) else [axis._asdict() for axis in layer.windows],
    }
