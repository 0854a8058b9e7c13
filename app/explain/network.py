"""The Network view: a digit on its way through every layer of a model."""

import math
from collections.abc import Iterable
from itertools import islice, repeat
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from .. import limits
from ..nn import Activation, Array, Layer, softmax
from ..refusal import Refusal
from ..reply import Maps, Reply, Vector
from ..stacks.fitting import Shape
from ..stacks.model import Model
from ..stacks.running import ending_of, layers_of, scores_of
from ..turns import LARGE_SUMS, take_turn
from .curve import Graph, curve
from .kept_models import Runnable, ScaledRequest
from .request import AtMost, require_affordable

PICTURE = (3, limits.MODEL_SIDE, limits.MODEL_SIDE)
MOST_DIGITS = 100
LARGEST_EXPONENT = 50  # real digits score far less
PAGES = (32, 60_000), (16, 60_000), (8, 100_000), (4, 400_000)  # maps of each layer, if the cells are no more

Digit = Annotated[Array, AtMost(*PICTURE)]
Index = Annotated[int, Field(ge=0, le=limits.STACK_COUNT)]
PageSize = Annotated[int, Field(ge=1, le=limits.FILTERS)]


class NetworkRequest(ScaledRequest):
    """`x` runs from 0 to 255, with ink high. It is 1×28×28, or has the shape of the model's input.

    `pages` says which page of maps to send for each of the reply's `layers`, from 0. Those left out are 0.
    `sizes` says how many maps make a page of each. Those left out have the structure's `page`.
    """

    x: Digit
    layers: bool = False
    pages: Annotated[list[Index], Field(max_length=limits.STACK_LAYERS + 1)] = Field(default=[])
    sizes: Annotated[list[PageSize], Field(max_length=limits.STACK_LAYERS + 1)] = Field(default=[])


class DigitsRequest(ScaledRequest):
    x: Annotated[Array, AtMost(MOST_DIGITS, *PICTURE)]


class Digits(Reply):
    """What the network reads in each picture."""

    digits: list[int]


class LayerOutput(Reply):
    """`maps` is one page of the layer's maps, starting at map `first`. A flat output is one whole map of one row.

    `reach` (the largest magnitude) and `strongest` (the map and cell of the largest value) are of all its maps.
    A layer with an activation has its `curve`, and in a small model also `u`, the numbers that the curve bends.
    """

    maps: Maps
    first: int
    reach: float
    strongest: tuple[int, int]
    u: Maps | None
    curve: Graph | None


class Reading(Reply):
    """`layers` is the scaled input and then each layer of the model. `pixels` is that input before its scaling.

    Both are empty unless they were asked for. `scores` are what the closing softmax takes, be it the model's own or
    added, and `powers` is exp(score - `offset`). The offset changes no share. It is 0, or the top score where exp of
    that would be unreadably large or small.
    """

    probabilities: Vector
    layers: list[LayerOutput]
    pixels: Maps
    scores: Vector
    offset: float
    powers: Vector
    total: float


class Passage(NamedTuple):
    """What came out of a layer, and the activation that it ended in."""

    y: Array
    activation: Activation | None


def as_maps(y: Array) -> Array:
    return y[0] if y.ndim == 4 else y[None]


def activation_of(layer: Layer) -> Activation | None:
    activation = getattr(layer, "activation", layer)
    return activation if isinstance(activation, Activation) and activation.name != "identity" else None


def require_finite(y: Array) -> None:
    if not np.isfinite(y).all():
        raise Refusal("model_overflows", "With this input, the model's numbers grow too large to hold.")


def afford(runnable: Runnable, pictures: int, reply_numbers: int) -> None:
    """A model's work was bounded when it was read, so here it only waits its turn."""
    require_affordable(0, reply_numbers)
    if pictures * runnable.cost > limits.QUICK_MULTIPLICATIONS:
        take_turn(LARGE_SUMS)


def passages(model: Model, x: Array, depth: int | None = None) -> list[Passage]:
    """The input, and then the first `depth` layers."""
    passed = [Passage(x, None)]
    with np.errstate(all="ignore"):
        for layer in islice(layers_of(model), depth):
            passed.append(Passage(layer.forward(passed[-1].y), activation_of(layer)))
            require_finite(passed[-1].y)
    return passed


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


def output_of(passage: Passage, page: int, size: int, with_sums: bool) -> LayerOutput:
    maps, activation = as_maps(passage.y), passage.activation
    first = min(page, (len(maps) - 1) // size) * size
    return {
        "maps": maps[first : first + size],
        "first": first,
        "reach": float(np.abs(maps).max()),
        "strongest": divmod(int(maps.argmax()), maps[0].size),
        "u": as_maps(activation.u) if activation and with_sums else None,
        "curve": graph_of(activation),
    }


def explain(request: NetworkRequest) -> Reading:
    runnable = request.runnable()
    pixels, sizes = runnable.pixels(request.x[None]), request.sizes + [page_size(runnable)] * (len(runnable.rows) + 1)
    afford(runnable, 1, cells_sent(runnable, sizes) if request.layers else 0)
    passed = passages(runnable.model, runnable.scaling.scaled(pixels))
    scores = passed[ending_of(runnable.rows)[1]].y.ravel().astype(np.float64)
    offset = scores.max() if abs(scores.max()) > LARGEST_EXPONENT else 0.0
    powers = np.exp(scores - offset)
    shown = zip(passed if request.layers else [], request.pages + [0] * len(passed), sizes, strict=False)
    is_small = runnable.is_small
    return {
        "probabilities": softmax(scores),
        "layers": [output_of(passage, page, size, is_small) for passage, page, size in shown],
        "pixels": pixels[0] if request.layers else np.empty(0),
        "scores": scores,
        "offset": offset,
        "powers": powers,
        "total": powers.sum(),
    }


def read_all(request: DigitsRequest) -> Digits:
    runnable = request.runnable()
    pixels = runnable.pixels(request.x)
    afford(runnable, len(pixels), 0)
    require_finite(scores := scores_of(runnable.model, runnable.scaling.scaled(pixels)))
    return {"digits": scores.argmax(axis=1).tolist()}
