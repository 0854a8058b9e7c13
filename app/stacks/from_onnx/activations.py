"""Exporters spell one activation in many ways. So a spelling is tried on `PROBE`, and known by its values."""

import math
from itertools import product
from typing import get_args

import numpy as np

from ...nn import Activation, Array
from ..layers import Activating, CurveName
from .chain import Chain
from .node import Call
from .refusals import refusal

FAR = np.geomspace(9, 1e5, 40)
PROBE = np.concatenate([-FAR[::-1], np.linspace(-8, 8, 321), FAR])
TOLERANCE = 1e-5
LINES = "Add", "Sum", "Sub", "Mul", "Div", "Neg"


def add_curve(chain: Chain, values: Array) -> bool:
    """Add the activation that gives these values, or a multiple of them, if there is one."""
    if np.array_equal(values, PROBE):
        return True
    for is_usual, name in product((True, False), get_args(CurveName)):
        factor = values[-1] / Activation(name).forward(PROBE)[-1]
        alpha = None if is_usual else alpha_for(name, values / factor)
        if np.allclose(values / factor, Activation(name, alpha).forward(PROBE), rtol=TOLERANCE, atol=TOLERANCE):
            chain.require_each_cell_once()
            chain.add(Activating(activation=name, alpha=alpha))
            if not math.isclose(factor, 1, rel_tol=1e-6):
                chain.rescale(factor)
            return True
    return False


def alpha_for(name: CurveName, values: Array) -> float | None:
    slope_at_zero = np.gradient(values, PROBE)[len(PROBE) // 2]
    alpha = {"leaky_relu": values[0] / PROBE[0], "elu": -values[0], "hard_sigmoid": slope_at_zero}.get(name)
    return None if alpha is None else float(f"{alpha:.7g}")


def has_slopes(call: Call) -> bool:
    """A PReLU whose slopes are all alike is just a leaky ReLU."""
    return call.node.operator == "PRelu" and len(np.unique(call.inputs[1])) > 1


def add_slopes(chain: Chain, call: Call) -> None:
    if call.x is not chain.cells:
        raise refusal("model_setting", name=chain.name, setting="input")
    slopes = call.inputs[1]
    if call.node.opset < 7 and slopes.ndim == 1:  # these follow the channels, and not the last axis
        slopes = slopes.reshape(-1, *[1] * (chain.cells.ndim - 2))
    chain.add(Activating(activation="leaky_relu"), **chain.by_channel(slopes=slopes))


def add_line(chain: Chain, call: Call) -> None:
    """The tensor, and perhaps one constant on either side of it."""
    is_first = call.x is chain.cells
    if call.node.operator == "Neg":
        return chain.rescale(-1)
    (other,) = (np.asarray(value, np.float64) for value in call.inputs if value is not chain.cells)
    if call.get("broadcast") and call.get("axis") is not None:  # before opset 7
        other = other.reshape(other.shape + (1,) * (chain.cells.ndim - call.get("axis") - other.ndim))
    match call.node.operator:
        case "Add" | "Sum":
            return chain.rescale(1, other)
        case "Sub":
            return chain.rescale(1, -other) if is_first else chain.rescale(-1, other)
        case "Mul":
            return chain.rescale(other)
        case "Div" if is_first:
            return chain.rescale(1 / other)
    raise refusal("model_curve", name=chain.name)


def add_ramp(chain: Chain, call: Call) -> None:
    """A line that is clipped anywhere is ReLU or ReLU6 between two rescalings."""
    low, high = -math.inf, math.inf
    match call.node.operator:
        case "HardSigmoid":
            chain.rescale(call.number("alpha", 0.2), call.number("beta", 0.5))
            low, high = 0, 1
        case "Clip":
            low, high = call.number("min", low, 1), call.number("max", high, 2)
        case "Min" | "Max":
            (bound,) = (float(value) for value in call.inputs if value.ndim == 0)
            low, high = (low, bound) if call.node.operator == "Min" else (bound, high)
        case _:
            raise refusal("model_curve", name=chain.name)
    if chain.last == Activating(activation="relu") and low <= 0 < high:
        chain.pop()
        low = 0
    has_low, has_high = low > -FAR[-1], high < FAR[-1]
    start, step = (low, (high - low) / 6 if has_high else 1) if has_low else (high, -1)
    if low >= high:
        raise refusal("model_curve", name=chain.name)
    chain.rescale(1 / step, -start / step)
    chain.add(Activating(activation="relu6" if has_low and has_high else "relu"))
    chain.rescale(step, start)
