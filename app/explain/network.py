"""The Network view: the digit reader's every layer."""

from typing import Annotated, Literal

import numpy as np

from ..digits.reader import reader
from ..nn import Affine, Array, Conv, Layer, MaxPool, softmax
from ..reply import Maps, Matrix, Reply, Vector
from .curve import Graph, curve
from .layout import Layout, layout
from .request import AtMost, Request, require_shape
from .source import Source, listing

PICTURE = (1, 28, 28)
TOP = 255
MOST_DIGITS = 100
LARGEST_EXPONENT = 50  # real digits score far less


class NetworkRequest(Request):
    x: Annotated[Array, AtMost(*PICTURE)]
    layers: bool = False


class DigitsRequest(Request):
    x: Annotated[Array, AtMost(MOST_DIGITS, *PICTURE)]


class Digits(Reply):
    """What the network reads in each picture."""

    digits: list[int]


class LayerOutput(Reply):
    """A flat output is one map of one row. A convolution also has its sums `u`, and the curve that bends them."""

    maps: Maps
    u: Maps | None
    curve: Graph | None


class Reading(Reply):
    """`layers` starts with the input, and is empty unless it was asked for. `powers` is exp(score - `offset`).

    The offset changes no share. It is 0, or the top score where exp of that would be unreadably large or small.
    """

    probabilities: Vector
    layers: list[LayerOutput]
    offset: float
    powers: Vector
    total: float


class LayerStructure(Reply):
    """`matrix` is W, with one column for each filter or score."""

    kind: Literal["conv", "pool", "flatten", "affine"]
    source: Source
    layout: Layout | None
    matrix: Matrix | None
    b: Vector | None


class Structure(Reply):
    layers: list[LayerStructure]
    softmax: Source


def output_of(layer: Layer | None, y: Array) -> LayerOutput:
    maps = y[0] if y.ndim == 4 else y[None]
    if not isinstance(layer, Conv):
        return {"maps": maps, "u": None, "curve": None}
    return {"maps": maps, "u": layer.activation.u[0], "curve": curve(layer.activation.name, layer.activation.u)}


def explain(request: NetworkRequest) -> Reading:
    require_shape("x", request.x, PICTURE)
    y = request.x[None] / TOP
    outputs = [output_of(None, y)]
    for layer in reader().layers:
        y = layer.forward(y)
        outputs.append(output_of(layer, y))
    scores = y[0]
    offset = scores.max() if abs(scores.max()) > LARGEST_EXPONENT else 0.0
    powers = np.exp(scores - offset)
    return {
        "probabilities": softmax(scores),
        "layers": outputs if request.layers else [],
        "offset": offset,
        "powers": powers,
        "total": powers.sum(),
    }


def read_all(request: DigitsRequest) -> Digits:
    require_shape("x", request.x, (len(request.x), *PICTURE))
    return {"digits": reader().forward(request.x / TOP).argmax(axis=1).tolist()}


def structure_of(layer: Layer) -> LayerStructure:
    source = listing(type(layer).forward)
    bare: LayerStructure = {"kind": "flatten", "source": source, "layout": None, "matrix": None, "b": None}
    if isinstance(layer, MaxPool):
        return bare | {"kind": "pool", "layout": layout(layer.windows)}
    if isinstance(layer, Conv):
        return bare | {"kind": "conv", "layout": layout(layer.windows), "matrix": layer.W, "b": layer.b.astype(float)}
    if isinstance(layer, Affine):
        return bare | {"kind": "affine", "matrix": layer.w.astype(float), "b": layer.b.astype(float)}
    return bare


def structure(_: Request) -> Structure:
    """What never changes: each layer's weights, windows and code."""
    network = reader()
    network.forward(np.zeros((1, *PICTURE)))
    return {"layers": [structure_of(layer) for layer in network.layers], "softmax": listing(softmax)}
