"""The values that fill in a script's template. Only checked numbers and fixed names reach the code."""

import sys
from typing import NamedTuple

import numpy as np

from ..explain.request import Trace, require_affordable
from ..nn import Affine, Array, ConvTranspose
from .layer import Computed, LayerRequest

REPLY_NUMBERS_PER_LITERAL = 15  # writing a number as Python takes about this many times as long as JSON


class Spelling(NamedTuple):
    numpy: str
    slope: str
    torch: str


ACTIVATIONS = {
    "identity": Spelling("u", "1", "u"),
    "relu": Spelling("np.maximum(u, 0)", "(u > 0)", "F.relu(u)"),
    "leaky_relu": Spelling("np.maximum(u, 0.01 * u)", "np.where(u > 0, 1, 0.01)", "F.leaky_relu(u, 0.01)"),
    "sigmoid": Spelling("np.exp(-np.logaddexp(0, -u))", "y * (1 - y)", "torch.sigmoid(u)"),
    "tanh": Spelling("np.tanh(u)", "(1 - y**2)", "torch.tanh(u)"),
    "step": Spelling("np.heaviside(u, 0)", "0", "F.relu(u).sign()"),
}


def literal(name: str, array: Array) -> str:
    """An assignment that gives this array again, to the last digit."""
    start = f"{name} = np.array("
    numbers = np.array2string(
        array,
        max_line_width=110,
        separator=", ",
        prefix=start,
        threshold=sys.maxsize,
        formatter={"float_kind": lambda value: repr(float(value)).removesuffix(".0")},
    )
    return f"{start}{numbers}, float)"


def blanks(wanted: LayerRequest) -> Trace:
    computed = Computed(wanted)
    layer = computed.layer
    arrays = {"x": computed.x, "w": layer.w, "b": layer.b}
    if computed.grad_y is not None:
        arrays["grad_y"] = computed.grad_y
    require_affordable(0, REPLY_NUMBERS_PER_LITERAL * sum(array.size for array in arrays.values()))
    values: Trace = {
        "template": wanted.route.removesuffix("/backward"),
        "backward": computed.grad_y is not None,
        "arrays": [literal(name, array) for name, array in arrays.items()],
    }
    if isinstance(layer, ConvTranspose):
        values["output_pad"] = layer.output_pad
    else:
        values["activation"] = ACTIVATIONS[layer.activation.name]
    if not isinstance(layer, Affine):
        values["down"], values["across"] = layer.windows
    return values
