"""The Affine scene: rows of x times the columns of W."""

import math
from typing import Any

from .. import limits
from ..nn import Array
from .arrays import lifted, listed, with_axes
from .layers import Description
from .scene import Scene, biases, one_of, page_round
from .settings import agreed, whole
from .words import say

# Of a layer or a batch that is too large to show whole. With more, the results would be too small to read.
PAGE_ROWS, PAGE_OUTPUTS = 4, 10


def as_rows(x: Array, inputs: int) -> tuple[Array, list[str]]:
    """Pictures of the right size are flattened, with a note."""
    if x.shape[-1] == inputs:
        return x, []
    if not any(math.prod(x.shape[axis:]) == inputs for axis in range(x.ndim)):
        raise ValueError(say("row_length", shape=x.shape, inputs=inputs))
    return x.reshape(-1, inputs), [say("flattened", shape=x.shape, inputs=inputs)]


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, chosen: dict[str, int]) -> Scene:
    assert layer.w is not None
    inputs, outputs = layer.w.shape
    x, notes = as_rows(with_axes("x", x), inputs)
    if inputs > limits.AFFINE_INPUTS:
        raise ValueError(say("layer_too_large", inputs=inputs, most=limits.AFFINE_INPUTS))
    # A batch of rows is shown together, unless one row is asked for.
    source = one_of(x, x.ndim if x.ndim == 1 or (x.ndim == 2 and index is None) else x.ndim - 1, index)
    rows = lifted(source.x, 2).reshape(-1, inputs)
    shown = rows[:PAGE_ROWS] if max(rows.shape) > limits.SIDE else rows
    selected = whole("filter", chosen.pop("filter", 0), 0, outputs - 1)
    held = page_round(selected, PAGE_OUTPUTS if max(inputs, outputs) > limits.SIDE else outputs, outputs)
    width = held.stop - held.start
    if len(shown) < len(rows):
        notes.append(say("some_rows", shown=len(shown), count=len(rows)))
    if width < outputs:
        notes.append(say("some_outputs", start=held.start, stop=held.stop, count=outputs))
    values = {
        "ax": listed("x", shown),
        "aw": listed("w", layer.w[:, held]),
        "ab": listed("b", biases(layer.b, outputs)[held]),
        "act": agreed(layer.settings, {"activation": "identity"}, given, is_signal=False)["activation"],
    }
    if selected:
        values["step"] = selected - held.start + 1
    output, steps = (len(rows), outputs), len(shown) * width
    scene = Scene("affine", "product", values, say("title_affine"), source, output, steps, notes)
    return scene._replace(held_cells=(slice(len(shown)), held) if steps < math.prod(output) else None)
