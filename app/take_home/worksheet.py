"""A few cells of a layer's result to work out by hand, with their working."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from ..explain.im2col import Col2imRequest, add_back
from ..explain.layout import AxisLayout, axis_layout, window_cells
from ..nn import Affine, Array, Conv, ConvTranspose, Windows
from ..reply import Matrix, Reply
from .layer import AnyLayer, Computed, LayerRequest

EXERCISES = 6
MOST_TERMS = 9
CANDIDATES = 300
PICTURE_NAMES = "AB"

Task = Literal["conv", "affine", "columns", "col2im", "overwrite", "conv-transpose", "conv/backward", "affine/backward"]


class Exercise(Reply):
    """Each of `terms` is two factors and their product. The `others` are given only as a subtotal."""

    row: int
    column: int
    terms: Matrix
    others: int
    subtotal: float
    bias: float | None
    sum: float
    answer: float


class Result(Reply):
    name: str
    values: Matrix
    exercises: list[Exercise]


class Worksheet(Reply):
    task: Task
    givens: dict[str, Matrix]
    results: list[Result]
    activation: str
    axes: list[AxisLayout] | None


class Problem(NamedTuple):
    """`factors(row, column)` gives the two lists of numbers whose products make that cell of `result`."""

    givens: dict[str, Array]
    name: str
    result: Array
    factors: Callable[[int, int], tuple[Array, Array]]
    bias: Array | None = None


def of_affine(layer: Affine, computed: Computed, columns: bool) -> Problem:
    x, w = computed.x, layer.w
    if computed.grad_y is not None:
        grad = layer.activation.backward(computed.grad_y)
        return Problem({"x": x, "grad": grad}, "grad_w", x.T @ grad, lambda row, at: (x[:, row], grad[:, at]))
    if columns:
        return Problem({"W": w.T, "i": x.T}, "o", computed.y.T, lambda row, at: (w[:, row], x[at]), layer.b[:, None])
    return Problem({"x": x, "W": w}, "y", computed.y, lambda row, at: (x[row], w[:, at]), layer.b)


def channels(name: str, grids: Array) -> dict[str, Array]:
    return {name if len(grids) == 1 else f"{name}[{channel}]": grid for channel, grid in enumerate(grids)}


def of_conv(layer: Conv, computed: Computed, m: int, picture: int) -> Problem:
    pictures = len(computed.x)
    cols, padded, y = layer.cols[picture::pictures], layer.windows.pad(computed.x)[picture], computed.y[picture, m]
    if computed.grad_y is None:
        letter, width = f" {PICTURE_NAMES[picture]}" if pictures > 1 else "", y.shape[1]
        givens = channels(f"x{letter}", padded) | channels("w", layer.w[m])
        return Problem(givens, f"y{letter}", y, lambda oh, ow: (cols[oh * width + ow], layer.W[:, m]), layer.b[m])
    grad = layer.activation.backward(computed.grad_y)[0, m]
    layer.backward(computed.grad_y)
    width = layer.w.shape[3]
    givens = {"x": padded[0], "grad": grad}
    return Problem(givens, "grad_w", layer.grad_w[m, 0], lambda fh, fw: (cols[:, fh * width + fw], grad.ravel()))


def landing_on(windows: Windows) -> Callable[[int, int], tuple[Array, ...]]:
    """For a pixel's row and column: the windows that reach it, and the place in each where they do."""
    cells = window_cells(windows)
    pixels = windows.inside(np.arange(windows.padded[0] * windows.padded[1]).reshape(windows.padded))
    return lambda row, column: np.nonzero(cells == pixels[row, column])


def of_col2im(request: Col2imRequest, channel: int) -> Problem:
    trace, windows = add_back(request), request.windows()
    tally, padded, landing = trace["channels"][channel], np.zeros(windows.padded), landing_on(windows)
    padded.flat[tally["cells"]] = tally["totals"]  # a cell's later totals replace its earlier ones

    def factors(row: int, column: int) -> tuple[Array, Array]:
        copies = len(landing(row, column)[0])
        return request.x[channel, row, [column]], np.array([min(copies, 1) if request.overwrite else copies])

    return Problem({"x": windows.pad(request.x[None])[0, channel]}, "col2im(cols)", windows.unpad(padded), factors)


def of_transposed(layer: ConvTranspose, computed: Computed, m: int) -> Problem:
    x, w, landing = computed.x[0], layer.w[:, m], landing_on(layer.windows)

    def factors(row: int, column: int) -> tuple[Array, Array]:
        stamps, weights = landing(row, column)
        return x.reshape(len(x), -1)[:, stamps].ravel(), w.reshape(len(w), -1)[:, weights].ravel()

    return Problem(channels("x", x) | channels("w", w), "y", computed.y[0, m], factors, layer.b[m])


def exercise(problem: Problem, row: int, column: int) -> Exercise:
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


def chosen_cells(problem: Problem, wanted: int) -> list[tuple[int, int]]:
    """Cells with something to add up, spread over the result."""
    count = problem.result.size
    cells = [divmod(cell, problem.result.shape[1]) for cell in range(0, count, 1 + count // CANDIDATES)]
    effort = np.array([np.count_nonzero(np.multiply(*problem.factors(*cell))) for cell in cells])
    busy = [cell for cell, terms in zip(cells, effort, strict=True) if 2 * terms >= effort.max()]
    return [busy[n] for n in np.unique(np.linspace(0, len(busy) - 1, wanted).astype(int))]


def problems_of(wanted: AnyLayer, computed: Computed) -> tuple[Task, list[Problem]]:
    layer, is_backward = computed.layer, computed.grad_y is not None
    if wanted.route == "im2col/col2im":
        channel = wanted.picked(len(wanted.request.x))
        return "overwrite" if wanted.request.overwrite else "col2im", [of_col2im(wanted.request, channel)]
    if isinstance(layer, ConvTranspose):
        return "conv-transpose", [of_transposed(layer, computed, wanted.picked(len(layer.b)))]
    if isinstance(layer, Affine):
        task: Task = "affine/backward" if is_backward else "columns" if wanted.columns else "affine"
        return task, [of_affine(layer, computed, wanted.columns)]
    m = wanted.picked(len(layer.b))
    problems = [of_conv(layer, computed, m, picture) for picture in range(len(computed.x))]
    return "conv/backward" if is_backward else "conv", problems


def result_of(problem: Problem, count: int) -> Result:
    exercises = [exercise(problem, *cell) for cell in chosen_cells(problem, count)]
    return {"name": problem.name, "values": problem.result, "exercises": exercises}


def make(request: LayerRequest) -> Worksheet:
    computed = Computed(request.root)
    layer, (task, problems) = computed.layer, problems_of(request.root, computed)
    is_activated = task in ("conv", "affine", "columns")
    return {
        "task": task,
        "givens": {name: grid for problem in problems for name, grid in problem.givens.items()},
        "results": [result_of(problem, EXERCISES // len(problems)) for problem in problems],
        "activation": layer.activation.name if is_activated and not isinstance(layer, ConvTranspose) else "identity",
        "axes": None if isinstance(layer, Affine) else list(map(axis_layout, layer.windows)),
    }
