"""The Network view: a digit on its way through every layer of a model."""

import math
from collections.abc import Iterable
from itertools import repeat
from typing import Annotated

import numpy as np
from pydantic import Field

from .. import limits
from ..nn import Activation, Array, softmax
from ..reply import Maps, Reply, Vector
from ..stacks.fitting import Shape
from ..stacks.running import ending_of, scores_of
from ..turns import LARGE_SUMS, take_turn
from .curve import Graph, curve
from .kept_models import Runnable, ScaledRequest
from .passages import Passage, as_maps, passages, require_finite
from .request import AtMost, require_affordable
from .unit import Index, Unit, UnitWanted, unit_of

PICTURE = (3, limits.MODEL_SIDE, limits.MODEL_SIDE)
MOST_DIGITS = 100
LARGEST_EXPONENT = 50  # real digits score far less
PAGES = (32, 60_000), (16, 60_000), (8, 100_000), (4, 400_000)  # maps of each layer, if the cells are no more

Digit = Annotated[Array, AtMost(*PICTURE)]
PageSize = Annotated[int, Field(ge=1, le=limits.FILTERS)]


class Wanted(ScaledRequest):
    """`pages` says which page of maps to send for each of the reply's `layers`, from 0. Those left out are 0.

    `sizes` says how many maps make a page of each. Those left out have the structure's `page`.
    """

    layers: bool = False
    pages: Annotated[list[Index], Field(max_length=limits.STACK_LAYERS + 1)] = Field(default=[])
    sizes: Annotated[list[PageSize], Field(max_length=limits.STACK_LAYERS + 1)] = Field(default=[])
    unit: UnitWanted | None = None


class NetworkRequest(Wanted):
    """`x` runs from 0 to 255, with ink high. It is 1×28×28, or has the shape of the model's input."""

    x: Digit


class DigitsRequest(ScaledRequest):
    x: Annotated[Array, AtMost(MOST_DIGITS, *PICTURE)]


class Digits(Reply):
    """What the network reads in each picture."""

    digits: list[int]


class LayerOutput(Reply):
    """`maps` is one page of the layer's maps, starting at map `first`. A flat output is one whole map of one row.

    `reach` is the largest magnitude in all its maps.
    A layer with an activation has its `curve`, and in a small model also `u`, the numbers that the curve bends.
    """

    maps: Maps
    first: int
    reach: float
    u: Maps | None
    curve: Graph | None


class Reading(Reply):
    """`layers` is the scaled input and then each layer of the model. `pixels` is that input before its scaling.

    These and `unit` are empty unless they were asked for. `scores` are what the closing softmax takes, be it the
    model's own or added, and `powers` is exp(score - `offset`). The offset changes no share. It is 0, or the top score
    where exp of that would be unreadably large or small.
    """

    probabilities: Vector
    layers: list[LayerOutput]
    pixels: Maps
    unit: Unit | None
    scores: Vector
    offset: float
    powers: Vector
    total: float


def afford(runnable: Runnable, pictures: int, reply_numbers: int) -> None:
    """A model's work was bounded when it was read, so here it only waits its turn."""
    require_affordable(0, reply_numbers)
    if pictures * runnable.cost > limits.QUICK_MULTIPLICATIONS:
        take_turn(LARGE_SUMS)


def cells_sent(runnable: Runnable, sizes: Iterable[int]) -> int:
    shapes: list[Shape] = [runnable.model.stack.input, *(row.shape for row in runnable.rows)]
    paged = zip(shapes, sizes, strict=False)
    return sum(min(shape[0], size) * math.prod(shape[1:]) if shape[1:] else shape[0] for shape, size in paged)


def page_size(runnable: Runnable) -> int:
    """How many of each layer's maps a reply holds."""
    if runnable.is_small:
        return max([runnable.model.stack.input[0], *(row.shape[0] for row in runnable.rows if row.shape[1:])])
    return next((size for size, most in PAGES if cells_sent(runnable, repeat(size)) <= most), 1)


def graph_of(activation: Activation | None) -> Graph | None:
    return curve(activation.name, activation.u, activation.alpha) if activation else None


def page_of(maps: Array, page: int, size: int) -> range:
    first = min(page, (len(maps) - 1) // size) * size
    return range(first, min(first + size, len(maps)))


def output_of(passage: Passage, page: range, with_sums: bool) -> LayerOutput:
    maps, activation = as_maps(passage.y), passage.activation
    return {
        "maps": maps[page.start : page.stop],
        "first": page.start,
        "reach": float(np.abs(maps).max()),
        "u": as_maps(activation.u) if activation and with_sums else None,
        "curve": graph_of(activation),
    }


def reading_of(x: Array, wanted: Wanted) -> Reading:
    runnable = wanted.runnable()
    pixels, sizes = runnable.pixels(x[None]), wanted.sizes + [page_size(runnable)] * (len(runnable.rows) + 1)
    cells = cells_sent(runnable, sizes) if wanted.layers else 0
    afford(runnable, 1, cells + (wanted.unit.cells_in(runnable.rows) if wanted.unit else 0))
    passed = passages(runnable, runnable.scaling.scaled(pixels))
    scores = passed[ending_of(runnable.rows)[1]].y.ravel().astype(np.float64)
    offset = scores.max() if abs(scores.max()) > LARGEST_EXPONENT else 0.0
    powers = np.exp(scores - offset)
    pages = list(map(page_of, (as_maps(y) for y, _ in passed), wanted.pages + [0] * len(passed), sizes))
    return {
        "probabilities": softmax(scores),
        "layers": list(map(output_of, passed, pages, repeat(runnable.is_small))) if wanted.layers else [],
        "pixels": pixels[0] if wanted.layers else np.empty(0),
        "unit": unit_of(runnable, passed, pages, wanted.unit) if wanted.unit else None,
        "scores": scores,
        "offset": offset,
        "powers": powers,
        "total": powers.sum(),
    }


def explain(request: NetworkRequest) -> Reading:
    return reading_of(request.x, request)


def read_all(request: DigitsRequest) -> Digits:
    runnable = request.runnable()
    pixels = runnable.pixels(request.x)
    afford(runnable, len(pixels), 0)
    require_finite(scores := scores_of(runnable.model, runnable.scaling.scaled(pixels)))
    return {"digits": scores.argmax(axis=1).tolist()}
