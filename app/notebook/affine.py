"""The Affine scene: rows of x times the columns of W."""

import math
from typing import Any

from .. import limits
from ..nn import Array
from .arrays import lifted, listed, require_within, with_axes
from .layers import Description
from .scene import Scene, biases, one_of
from .settings import agreed
from .words import say


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, _: dict[str, int]) -> Scene:
    assert layer.w is not None
    x, (inputs, outputs) = with_axes("x", x), layer.w.shape
    if x.shape[-1] != inputs:
        flattens = any(math.prod(x.shape[axis:]) == inputs for axis in range(x.ndim))
        remedy = say("flatten", inputs=inputs) if flattens else say("last_axis", inputs=inputs)
        raise ValueError(say("row_length", shape=x.shape, inputs=inputs, remedy=remedy))
    if max(inputs, outputs) > limits.SIDE:
        raise ValueError(say("layer_too_large", inputs=inputs, outputs=outputs, most=limits.SIDE))
    # A batch of rows is shown whole, unless one row is asked for.
    source = one_of(x, x.ndim if x.ndim == 1 or (x.ndim == 2 and index is None) else x.ndim - 1, index)
    rows = lifted(source.x, 2).reshape(-1, inputs)
    if len(rows) > limits.SIDE:
        require_within("x", x.shape, (limits.SIDE, None))
        raise ValueError(say("too_many_rows", index=source.place, count=len(rows), most=limits.SIDE))
    values = {
        "ax": listed("x", rows),
        "aw": listed("w", layer.w),
        "ab": listed("b", biases(layer.b, outputs)),
        "act": agreed(layer.settings, {"activation": "identity"}, given, is_signal=False)["activation"],
    }
    return Scene(
        "affine", "product", values, say("title_affine"), source, (len(rows), outputs), len(rows) * outputs, []
    )
