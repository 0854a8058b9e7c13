"""The values that fill in a script's template. Only checked numbers and fixed names reach the code."""

import sys
from typing import NamedTuple

import numpy as np

from ..explain.request import require_affordable
from ..nn import Affine, Array, ConvTranspose, LoopPool
from ..nn.windows import NUMPY_PAD_MODES, Windows
from .layer import AnyLayer, Computed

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


def arrays_of(wanted: AnyLayer, computed: Computed) -> dict[str, Array]:
    """The numbers that the script starts from, named and turned as the scene shows them."""
    layer, settings = computed.layer, wanted.request
    if wanted.route == "affine" and wanted.columns and isinstance(layer, Affine):
        return {"i": settings.x.T, "W": layer.w.T, "b": layer.b[:, None]}
    if wanted.route == "im2col/col2im":
        return {"x": settings.x}
    arrays = {"x": computed.x if wanted.route == "im2col" else settings.x}
    if not isinstance(layer, LoopPool):
        arrays |= {"w": layer.w, "b": layer.b}
    return arrays | ({"grad_y": settings.grad_y} if hasattr(settings, "grad_y") else {})


def template_of(wanted: AnyLayer) -> str:
    if wanted.route == "affine" and wanted.columns:
        return "affine-columns"
    return wanted.route.removesuffix("/backward").removeprefix("im2col/")


def padding_of(windows: Windows) -> dict[str, object]:
    """How each library names a padding of copies. PyTorch has no name for one that passes the input's far edge."""
    mode = windows.down.mode
    if mode == "zeros":
        return {}
    spare = min(axis.pixels - max(axis.before, axis.after) for axis in windows)
    has_name = mode == "replicate" or spare >= (1 if mode == "reflect" else 0)
    return {"numpy_mode": NUMPY_PAD_MODES[mode], "torch_mode": mode if has_name else None}


def blanks(wanted: AnyLayer) -> dict[str, object]:
    computed = Computed(wanted)
    layer, arrays = computed.layer, arrays_of(wanted, computed)
    require_affordable(0, REPLY_NUMBERS_PER_LITERAL * sum(array.size for array in arrays.values()))
    values: dict[str, object] = {
        "backward": computed.grad_y is not None,
        **wanted.request.model_dump(include={"overwrite", "by_picture", "groups", "mode"}),
        "arrays": [literal(name, array) for name, array in arrays.items()],
    }
    if isinstance(layer, ConvTranspose):
        values["output_pad"] = layer.output_pad
    elif not isinstance(layer, LoopPool):
        values["activation"] = ACTIVATIONS[layer.activation.name]
    if not isinstance(layer, Affine):
        values["down"], values["across"] = layer.windows.down, layer.windows.across
        values |= padding_of(layer.windows)
        maps = computed.y.shape[1]
        if maps > 1:  # NumPy cuts a long printout short, so the map in hand gets one of its own
            values["picked"] = f"y[{':, ' if wanted.route == 'im2col' else ''}{wanted.picked(maps)}]"
    return values
