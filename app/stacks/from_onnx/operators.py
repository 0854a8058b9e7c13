"""Operators that become layers. Each finds the model's tensor, as `chain.cells`, among its inputs."""

import math
from collections.abc import Callable

import numpy as np

from ...nn import Array
from ...nn.windows import sides_of, span
from ..layers import Activating, Convolution, Dense, Normalising, Pooling, PoolMode, Softmax, WholePooling
from .chain import BLANK, NO_BORDER, Border, Chain
from .entrance import numbered
from .node import Call
from .refusals import refusal

NEVER_NEGATIVE = "relu", "relu6", "sigmoid", "hard_sigmoid", "softplus"


def pair(call: Call, name: str, default: tuple[int, ...] = (1, 1)) -> tuple[int, int]:
    """A 1-D layer is one whose maps have a single row."""
    down, across = (1, *call.integers(name, default))[-2:]
    return down, across


def own_border(chain: Chain, call: Call, size: tuple[int, int]) -> Border:
    automatic = call.get("auto_pad") or "NOTSET"
    if automatic.startswith("SAME"):
        pixels = (1, *chain.cells.shape[2:])[-2:]
        reaches = map(span, size, pair(call, "dilations"))
        sides = [sides_of("same", *axis) for axis in zip(pixels, reaches, pair(call, "strides"), strict=True)]
        (top, bottom), (left, right) = (pads[::-1] if automatic == "SAME_LOWER" else pads for pads in sides)
    else:
        pads = call.integers("pads") or (0, 0)
        top, left, bottom, right = (0, pads[0], 0, pads[1]) if len(pads) == 2 else pads
    return (top, bottom), (left, right)


def added(one: Border, other: Border) -> Border:
    (top, bottom), (left, right) = np.add(one, other).tolist()
    return (top, bottom), (left, right)


def convolution(chain: Chain, call: Call) -> None:
    border, mode = chain.maps()
    w, b = call.inputs[1], call.get("B", place=2)
    w = w[:, :, None] if chain.cells.ndim == 3 else w
    filters, channels, height, width = w.shape
    own, groups = own_border(chain, call, (height, width)), int(call.number("group", 1))
    if channels * groups != chain.shape[0]:
        raise ValueError("The filters do not fit the maps.")
    if mode != "zeros" and own != NO_BORDER:
        chain.pad_alone(border, mode)
        border, mode = NO_BORDER, "zeros"
    layer = Convolution(
        filters=filters, size=(height, width), stride=pair(call, "strides"), dilation=pair(call, "dilations"),
        groups=groups, bias=b is not None, pad=added(border, own), pad_mode=mode,
    )  # fmt: skip
    chain.slide(layer, w=w, b=np.zeros(filters) if b is None else b.reshape(filters))


def pool_mode(call: Call) -> PoolMode:
    return "max" if "Max" in call.node.operator else "average"


def pooling(chain: Chain, call: Call) -> None:
    if pair(call, "dilations") != (1, 1):
        raise refusal("model_setting", name=chain.name, setting="dilation")
    border, pad_mode = chain.maps()
    size, mode = pair(call, "kernel_shape", ()), pool_mode(call)
    own, ceil = own_border(chain, call, size), bool(call.get("ceil_mode"))
    if any(max(pads) >= side for pads, side in zip(own, size, strict=True)):
        raise refusal("model_setting", name=chain.name, setting="padding")
    counts_pad = mode == "max" or own == NO_BORDER or bool(call.get("count_include_pad"))
    # A maximum ignores its own padding, which is the same as zeros only where no cell is negative.
    zeros_are_alike = counts_pad if mode == "average" else is_never_negative(chain)
    fits = all(max(pads) < side for pads, side in zip(added(border, own), size, strict=True))
    if pad_mode == "zeros" and zeros_are_alike and fits and not ceil:
        own = added(border, own)
    else:
        chain.pad_alone(border, pad_mode)
    chain.slide(Pooling(mode=mode, size=size, stride=pair(call, "strides"), pad=own, ceil=ceil, counts_pad=counts_pad))


def is_never_negative(chain: Chain) -> bool:
    return isinstance(chain.last, Activating) and chain.last.activation in NEVER_NEGATIVE


def global_pooling(chain: Chain, call: Call) -> None:
    chain.pad_alone(*chain.maps())
    chain.slide(WholePooling(mode=pool_mode(call)))


def reduction(chain: Chain, call: Call) -> None:
    """A mean or maximum over each map, or over its rows or columns, on whichever axes the file has them."""
    chain.require_each_cell_once()
    axes, keeps = call.integers("axes", place=1) or None, bool(call.get("keepdims", 1))
    firsts = chain.cells.min(axes, keepdims=keeps)
    if firsts.size == chain.cells.size:
        chain.cells = firsts
        return
    if len(chain.shape) == 1:
        chain.maps()
    channels, height, width = chain.shape
    for to in (1, 1), (height, 1), (1, width):
        pooled = np.broadcast_to(numbered((channels, *to)), chain.shape).ravel()[chain.cells]
        if firsts.size == channels * math.prod(to) and not np.ptp(pooled, axes).any():
            chain.add(WholePooling(mode=pool_mode(call), to=to))
            chain.cells = pooled.min(axes, keepdims=keeps)
            return
    raise chain.disorder()


def batch_normalisation(chain: Chain, call: Call) -> None:
    if call.get("training_mode"):
        raise refusal("model_setting", name=chain.name, setting="training_mode")
    trailing = (1,) * (chain.cells.ndim - 2)
    scale, shift, mean, variance = (np.asarray(a, np.float64).reshape(-1, *trailing) for a in call.inputs[1:])
    variance = variance + call.number("epsilon", 1e-5)
    if (variance <= 0).any():
        raise ValueError("A variance must be positive.")
    chain.add(Normalising(), **chain.by_channel(scale=scale, shift=shift, mean=mean, variance=variance))


def dense(chain: Chain, call: Call) -> None:
    """MatMul or Gemm, with the tensor on either side of the weights."""
    left, right = (a.T if call.get(flag) else a for a, flag in zip(call.inputs, ("transA", "transB"), strict=False))
    is_left = call.x is chain.cells
    cells, w = (left, right) if is_left else (right, left.T)
    along = -1 if is_left or cells.ndim == 1 else -2
    if cells.shape[along] != cells.size:
        raise chain.disorder()
    count, outputs = w.shape
    if count != cells.size:
        raise ValueError("The weights do not fit the inputs.")
    chain.flatten()
    call.budget.spend(chain.shape[0] * outputs)
    chain.add(
        Dense(outputs=outputs, bias=False),
        w=rows_in_order(chain, cells.ravel(), w * call.number("alpha", 1)),
        b=np.zeros(outputs),
    )
    shape = list(cells.shape)
    shape[along] = outputs
    chain.cells = numbered(tuple(shape))
    if (bias := call.get("C", place=2)) is not None:
        chain.rescale(1, bias * call.number("beta", 1))


def rows_in_order(chain: Chain, cells: Array, w: Array) -> Array:
    """A cell that the file leaves out gets no weight, and one that it repeats gets the sum."""
    rows = np.zeros((chain.shape[0], w.shape[1]), np.float32)
    if chain.has_each_cell_once():
        rows[cells] = w
    else:
        np.add.at(rows, cells[cells != BLANK], w[cells != BLANK])
    return rows


def softmax(chain: Chain, call: Call) -> None:
    chain.require_each_cell_once()
    shape = chain.cells.shape
    spanned = shape[call.get("axis", -1)] if call.node.opset >= 13 else math.prod(shape[call.get("axis", 1) :])
    if spanned != chain.cells.size:
        raise refusal("model_setting", name=chain.name, setting="axis")
    chain.flatten()
    chain.add(Softmax(log=call.node.operator == "LogSoftmax"))


def scaler(chain: Chain, call: Call) -> None:
    """scikit-learn's standardisation."""
    chain.rescale(1, -np.ravel(call.get("offset", 0)))
    chain.rescale(call.get("scale", 1))


def image_scaler(chain: Chain, call: Call) -> None:
    """How models from Core ML scale their input."""
    chain.rescale(call.number("scale", 1), np.reshape(call.get("bias", 0), (-1, 1, 1)))


LAYERS: dict[str, Callable[[Chain, Call], None]] = {
    "Conv": convolution,
    "MaxPool": pooling,
    "AveragePool": pooling,
    "GlobalMaxPool": global_pooling,
    "GlobalAveragePool": global_pooling,
    "ReduceMax": reduction,
    "ReduceMean": reduction,
    "BatchNormalization": batch_normalisation,
    "Gemm": dense,
    "MatMul": dense,
    "Softmax": softmax,
    "LogSoftmax": softmax,
    "Scaler": scaler,
    "ImageScaler": image_scaler,
}
