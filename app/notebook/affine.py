"""The Affine scene: rows of x times the columns of W."""

import math
from typing import Any

from .. import limits
from ..nn import Array
from .arrays import lifted, listed, require_within, with_axes
from .layers import Description
from .scene import Scene, biases, one_of
from .settings import agreed


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, _: dict[str, int]) -> Scene:
    assert layer.w is not None
    x, (inputs, outputs) = with_axes("x", x), layer.w.shape
    if x.shape[-1] != inputs:
        flattens = any(math.prod(x.shape[axis:]) == inputs for axis in range(x.ndim))
        remedy = f"Flatten it with x.reshape(-1, {inputs})." if flattens else f"Its last axis must be {inputs} long."
        raise ValueError(f"x is {x.shape}, but the layer takes rows of {inputs}. {remedy}")
    if max(inputs, outputs) > limits.SIDE:
        raise ValueError(
            f"The layer has {inputs} inputs and {outputs} outputs, but the page holds {limits.SIDE} of each. "
            "Pass a smaller layer."
        )
    # A batch of rows is shown whole, unless one row is asked for.
    source = one_of(x, x.ndim if x.ndim == 1 or (x.ndim == 2 and index is None) else x.ndim - 1, index)
    rows = lifted(source.x, 2).reshape(-1, inputs)
    if len(rows) > limits.SIDE:
        require_within("x", x.shape, (limits.SIDE, None))
        raise ValueError(
            f"x[{source.place}] has {len(rows)} rows, but the page holds {limits.SIDE}. Pass x[{source.place}]."
        )
    values = {
        "ax": listed("x", rows),
        "aw": listed("w", layer.w),
        "ab": listed("b", biases(layer.b, outputs)),
        "act": agreed(layer.settings, {"activation": "identity"}, given, is_signal=False)["activation"],
    }
    return Scene("affine", "product", values, "Affine", source, (len(rows), outputs), len(rows) * outputs, [])
