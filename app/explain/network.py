"""The Network view: the digit reader's every layer."""

from typing import Annotated

import numpy as np

from ..digits.reader import reader
from ..nn import Affine, Array, Conv, MaxPool, softmax
from .curve import curve
from .layout import layout
from .request import AtMost, Request, Trace, require_shape
from .source import listing

PICTURE = (1, 28, 28)
TOP = 255
LARGEST_EXPONENT = 700  # exp overflows soon after. Only pixels far beyond 255 give such scores.


class NetworkRequest(Request):
    x: Annotated[Array, AtMost(*PICTURE)]
    layers: bool = False


def explain(request: NetworkRequest) -> Trace:
    """The probabilities and, if asked for, the input and each layer's output on the way."""
    require_shape("x", request.x, PICTURE)
    y = request.x[None] / TOP
    outputs: list[Trace] = [{"y": y[0]}]
    for layer in reader().layers:
        y = layer.forward(y)
        outputs.append({"y": y[0]})
        if isinstance(layer, Conv):
            outputs[-1] |= {"u": layer.activation.u[0], "curve": curve(layer.activation.name, layer.activation.u)}
    trace = {"probabilities": softmax(y[0])}
    if not request.layers:
        return trace
    powers = np.exp(np.minimum(y[0], LARGEST_EXPONENT))
    return trace | {"layers": outputs, "powers": powers, "total": powers.sum()}


def structure(_: Request) -> Trace:
    """What never changes: each layer's weights, windows and code."""
    network = reader()
    network.forward(np.zeros((1, *PICTURE)))
    layers: list[Trace] = []
    for layer in network.layers:
        layers.append({"source": listing(type(layer).forward)})
        if isinstance(layer, Conv | MaxPool):
            layers[-1]["layout"] = layout(layer.windows)
        if isinstance(layer, Conv | Affine):
            layers[-1] |= {"w": layer.w.astype(np.float64), "b": layer.b.astype(np.float64)}
    return {"layers": layers, "softmax": listing(softmax)}
