"""Operators that move numbers without changing them, or make constants. They serve weights, shapes and cells alike."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...nn import Array
from .node import Call
from .refusals import refusal

Operator = Callable[[Call], Any]
Operators = dict[str, Operator]
STRIP_COST = 1000


def reshape(call: Call) -> Array:
    shape = call.integers("shape", place=1)
    return call.x.reshape([size or call.x.shape[axis] for axis, size in enumerate(shape)])


def flatten(call: Call) -> Array:
    return call.x.reshape(math.prod(call.x.shape[: call.get("axis", 1)]), -1)


def sliced(call: Call) -> Array:
    starts, ends = call.integers("starts", place=1), call.integers("ends", place=2)
    axes, steps = call.integers("axes", range(len(starts)), 3), call.integers("steps", [1] * len(starts), 4)
    slices = [slice(None)] * call.x.ndim
    for axis, *bounds in zip(axes, starts, ends, steps, strict=True):
        slices[axis] = slice(*bounds)
    return call.x[tuple(slices)]


def gather(call: Call) -> Array:
    axis, chosen = call.get("axis", 0), call.inputs[1]
    call.budget.spend(call.x.size // call.x.shape[axis] * chosen.size)
    return np.take(call.x, chosen, axis)


def expand(call: Call) -> Array:
    shape = np.broadcast_shapes(call.x.shape, call.integers("shape", place=1))
    call.budget.spend(math.prod(shape))
    return np.broadcast_to(call.x, shape)


def pad(call: Call, blank: int = 0) -> Array:
    pads, axes = call.integers("pads", call.get("paddings", ()), 1), call.integers("axes", range(call.x.ndim), 3)
    widths = [(0, 0)] * call.x.ndim
    for axis, before, after in zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True):
        widths[axis] = before, after
    mode = call.get("mode", "constant")
    if mode not in ("constant", "reflect", "edge", "wrap") or np.any(call.get("value", 0, 2)) or min(pads) < 0:
        raise refusal("model_setting", name=call.node.name, setting="padding")
    # NumPy pads by copying a strip at a time, so a thin array with a wide border is slow for its size.
    call.budget.spend(math.prod(size + sum(width) for size, width in zip(call.x.shape, widths, strict=True)))
    call.budget.spend(STRIP_COST * sum(pads))
    return np.pad(call.x, widths, constant_values=blank) if mode == "constant" else np.pad(call.x, widths, mode)


def constant(call: Call) -> Array:
    (value,) = call.node.attributes.values()
    if isinstance(value, str | None):
        raise TypeError("A constant must be numbers.")
    return np.asarray(value)


def filled(call: Call) -> Array:
    shape = call.integers("shape", place=0)
    call.budget.spend(math.prod(shape))
    return np.full(shape, call.get("value", np.zeros(1, np.float32)).reshape(()))


def counted(call: Call) -> Array:
    start, end, step = (value.item() for value in call.inputs)
    call.budget.spend(int((end - start) / step))
    return np.arange(start, end, step)


MOVES: Operators = {
    "Identity": lambda call: call.x,
    "Dropout": lambda call: call.x,  # it drops nothing once the model is trained
    "Reshape": reshape,
    "Flatten": flatten,
    "Squeeze": lambda call: call.x.squeeze(call.integers("axes", place=1) or None),
    "Unsqueeze": lambda call: np.expand_dims(call.x, call.integers("axes", place=1)),
    "Transpose": lambda call: call.x.transpose(call.integers("perm") or None),
    "Concat": lambda call: np.concatenate(call.inputs, call.get("axis", 1)),
    "Slice": sliced,
    "Gather": gather,
    "Expand": expand,
    "Pad": pad,
}
MEASURES: Operators = {
    "Shape": lambda call: np.array(call.x.shape[call.get("start") : call.get("end")], np.int64),
    "Size": lambda call: call.x.size,
}
MAKERS: Operators = {
    "Constant": constant,
    "ConstantOfShape": filled,
    "Range": counted,
    "ReduceProd": lambda call: call.x.prod(
        call.integers("axes", place=1) or None, keepdims=bool(call.get("keepdims", 1))
    ),
}
