"""A few cells of a layer's result to work out by hand, with their working."""

from collections.abc import Callable
from typing import Literal, NamedTuple, cast

import numpy as np

from ..explain.im2col import Col2imRequest, add_back
from ..explain.layout import AxisLayout, axis_layout, numbered, window_cells
from ..explain.pool import PoolRequest
from ..nn import Affine, Array, Conv, ConvTranspose, LoopPool, Windows, im2col
from ..nn.by_picture import ConvByPicture
from ..nn.pooling import BORDERS
from ..reply import Matrix, Reply
from .layer import AnyLayer, Computed, LayerRequest

EXERCISES = 6
MOST_TERMS = 9
CANDIDATES = 300
PICTURE_NAMES = "AB"

Task = Literal[
    "conv",
    "affine",
    "columns",
    "col2im",
    "overwrite",
    "conv-transpose",
    "conv/backward",
    "affine/backward",
    "max",
    "average",
    "max/backward",
    "average/backward",
]


class Exercise(Reply):
    """Each of `terms` is two factors and their product. The `others` are given only as a subtotal.

    Pooling multiplies nothing, so there the second factor is 1.
    """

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


class Sizes(Reply):
    """The whole layer's shapes, as the scene writes them, and its parameters."""

    x: list[int]
    w: list[int] | None
    y: list[int]
    groups: int
    weights: int
    biases: int


class Worksheet(Reply):
    task: Task
    sizes: Sizes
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
    is_max: bool = False


def of_affine(layer: Affine, computed: Computed, columns: bool) -> Problem:
    x, w = computed.x, layer.w
    if computed.grad_y is not None:
        grad = layer.activation.backward(computed.grad_y)
        return Problem({"x": x, "grad": grad}, "grad_w", x.T @ grad, lambda row, at: (x[:, row], grad[:, at]))
    if columns:
        return Problem({"W": w.T, "i": x.T}, "o", computed.y.T, lambda row, at: (w[:, row], x[at]), layer.b[:, None])
    return Problem({"x": x, "W": w}, "y", computed.y, lambda row, at: (x[row], w[:, at]), layer.b)


def channels(name: str, grids: Array, first: int = 0, count: int = 1) -> dict[str, Array]:
    """The grids may be those from `first` on, of `count` channels."""
    is_alone = max(len(grids), count) == 1
    return {name if is_alone else f"{name}[{channel}]": grid for channel, grid in enumerate(grids, first)}


def of_conv(layer: Conv | ConvByPicture, computed: Computed, m: int, picture: int) -> Problem:
    """Filter m, and only the channels of its group."""
    (pictures, C), (M, depth, _, Fw) = computed.x.shape[:2], layer.w.shape
    first = m * layer.groups // M * depth
    x, w, y = computed.x[[picture], first : first + depth], layer.w[m], computed.y[picture, m]
    cols, padded = im2col(x, layer.windows), layer.windows.pad(x)[0]
    if computed.grad_y is None:
        letter, width = f" {PICTURE_NAMES[picture]}" if pictures > 1 else "", y.shape[1]
        givens = channels(f"x{letter}", padded, first, C) | channels("w", w)
        return Problem(givens, f"y{letter}", y, lambda oh, ow: (cols[oh * width + ow], w.ravel()), layer.b[m])
    grad = layer.activation.backward(computed.grad_y)[0, m]
    layer.backward(computed.grad_y)
    givens = channels("x", padded[:1], first, C) | {"grad": grad}
    return Problem(givens, "grad_w", layer.grad_w[m, 0], lambda fh, fw: (cols[:, fh * Fw + fw], grad.ravel()))


def landing_on(windows: Windows) -> Callable[[int, int], tuple[Array, ...]]:
    """For a pixel's row and column: the windows that reach it or a copy of it, and the place in each where they do."""
    width = windows.across.pixels
    pixels = im2col(numbered(windows.down.pixels, width) + 1, windows) - 1
    return lambda row, column: np.nonzero(pixels == row * width + column)


def of_pool(layer: LoopPool, request: PoolRequest, computed: Computed, channel: int) -> Problem:
    windows, x, y = layer.windows, computed.x[:, [channel]], computed.y[0, channel]
    is_max, count = request.mode == "max", len(request.x)
    cols = np.where(im2col(np.ones_like(x), windows), im2col(x, windows), BORDERS[request.mode])
    givens = channels("x", x[0] if is_max else windows.pad(x)[0], channel, count)
    if computed.grad_y is None:

        def window(oh: int, ow: int) -> tuple[Array, Array]:
            row = cols[oh * y.shape[1] + ow]
            pixels = row[np.isfinite(row)]
            return pixels, np.ones_like(pixels)

        return Problem(givens, "y", y, window, is_max=is_max)
    grad_y, landing, winners = computed.grad_y[0, channel], landing_on(windows), cols.argmax(axis=1)

    def shares(row: int, column: int) -> tuple[Array, Array]:
        readers, places = landing(row, column)
        share = 1.0 * (winners[readers] == places) if is_max else np.full(len(readers), 1 / cols.shape[1])
        return grad_y.ravel()[readers], share

    return Problem(givens | {"grad_y": grad_y}, "grad_x", layer.backward(computed.grad_y)[0, channel], shares)


def of_col2im(request: Col2imRequest, channel: int) -> Problem:
    windows = request.windows()
    cells, landing = window_cells(windows), landing_on(windows)

    def factors(row: int, column: int) -> tuple[Array, Array]:
        landed = cells[landing(row, column)]
        copies = len(np.unique(landed) if request.overwrite else landed)
        return request.x[channel, row, [column]], np.array([copies])

    givens = {"x": windows.pad(request.x[None])[0, channel]}
    return Problem(givens, "col2im(cols)", add_back(request)["restored"][channel], factors)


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
    kept = np.sort(np.argsort(-(products if problem.is_max else np.abs(products)), kind="stable")[:MOST_TERMS])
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
    if isinstance(layer, LoopPool):
        request = cast(PoolRequest, wanted.request)
        pooling = cast(Task, request.mode + "/backward" * is_backward)
        return pooling, [of_pool(layer, request, computed, wanted.picked(len(request.x)))]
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


def sizes_of(task: Task, computed: Computed) -> Sizes:
    layer, x, y = computed.layer, computed.x, computed.y
    if task in ("col2im", "overwrite") and isinstance(layer, Conv):
        return {"x": [*x.shape[1:]], "w": None, "y": [*layer.cols.shape], "groups": 1, "weights": 0, "biases": 0}
    if len(x) == 1 and not isinstance(layer, Affine):
        x, y = x[0], y[0]
    if isinstance(layer, LoopPool):
        return {"x": [*x.shape], "w": None, "y": [*y.shape], "groups": 1, "weights": 0, "biases": 0}
    x, w, y = (array.T if task == "columns" else array for array in (x, layer.w, y))
    groups = getattr(layer, "groups", 1)
    return {
        "x": [*x.shape],
        "w": [*w.shape],
        "y": [*y.shape],
        "groups": groups,
        "weights": w.size,
        "biases": len(layer.b),
    }


def make(request: LayerRequest) -> Worksheet:
    computed = Computed(request.root)
    layer, (task, problems) = computed.layer, problems_of(request.root, computed)
    is_activated = task in ("conv", "affine", "columns")
    return {
        "task": task,
        "sizes": sizes_of(task, computed),
        "givens": {name: grid for problem in problems for name, grid in problem.givens.items()},
        "results": [result_of(problem, EXERCISES // len(problems)) for problem in problems],
        "activation": getattr(request.root.request, "activation", "identity") if is_activated else "identity",
        "axes": None if isinstance(layer, Affine) else list(map(axis_layout, layer.windows)),
    }
