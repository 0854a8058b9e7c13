"""Operators that treat each number by itself."""

import math
from functools import reduce

import numpy as np
from scipy.special import erf, expit

from ...nn import Array
from ...nn.curves import SELU_DEPTH, SELU_SCALE
from .moves import Operator, Operators
from .node import Call


def leaky(x: Array, slope: float | Array) -> Array:
    return np.where(x > 0, x, slope * x)


def elu(x: Array, depth: float) -> Array:
    return np.where(x > 0, x, depth * np.expm1(np.minimum(x, 0)))


def gelu(call: Call) -> Array:
    x = call.x
    if call.get("approximate") == "tanh":
        return x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))) / 2
    return x * (1 + erf(x / math.sqrt(2))) / 2


def divide(call: Call) -> Array:
    quotient = np.divide(call.x, call.inputs[1])
    return quotient.astype(call.x.dtype) if call.x.dtype.kind in "iu" else quotient


def cast(x: Array, to: np.dtype[np.generic]) -> Array:
    """Tanoji computes in its own precision, whichever the model asks for."""
    if to.kind not in "fiub":
        raise TypeError("Only numbers can be cast.")
    return x if to.kind == x.dtype.kind == "f" else x.astype(to)


def ufunc(function: np.ufunc) -> Operator:
    return lambda call: function(call.x) if function.nin == 1 else reduce(function, call.inputs)


UFUNCS: dict[str, np.ufunc] = {
    "Add": np.add, "Sum": np.add, "Sub": np.subtract, "Mul": np.multiply, "Pow": np.power, "Mod": np.mod,
    "Max": np.maximum, "Min": np.minimum, "Neg": np.negative, "Abs": np.abs, "Sqrt": np.sqrt, "Exp": np.exp,
    "Log": np.log, "Reciprocal": np.reciprocal, "Floor": np.floor, "Ceil": np.ceil, "Erf": erf, "Tanh": np.tanh,
    "Sigmoid": expit, "Equal": np.equal, "Less": np.less, "LessOrEqual": np.less_equal, "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal, "Not": np.logical_not, "And": np.logical_and, "Or": np.logical_or,
}  # fmt: skip
CELLWISE: Operators = {name: ufunc(function) for name, function in UFUNCS.items()} | {
    "Div": divide,
    "Where": lambda call: np.where(call.x, call.inputs[1], call.inputs[2]),
    "Cast": lambda call: cast(call.x, call.get("to")),
    "CastLike": lambda call: cast(call.x, call.inputs[1].dtype),
    "Clip": lambda call: np.clip(call.x, call.number("min", -np.inf, 1), call.number("max", np.inf, 2)),
    "Relu": lambda call: np.maximum(call.x, 0),
    "LeakyRelu": lambda call: leaky(call.x, call.number("alpha", 0.01)),
    "PRelu": lambda call: leaky(call.x, call.inputs[1]),
    "Elu": lambda call: elu(call.x, call.number("alpha", 1)),
    "Celu": lambda call: (depth := call.number("alpha", 1)) * elu(call.x / depth, 1),
    "Selu": lambda call: call.number("gamma", SELU_SCALE) * elu(call.x, call.number("alpha", SELU_DEPTH)),
    "Gelu": gelu,
    "Swish": lambda call: call.x * expit(call.number("alpha", 1) * call.x),
    "Softplus": lambda call: np.logaddexp(0, call.x),
    "Mish": lambda call: call.x * np.tanh(np.logaddexp(0, call.x)),
    "HardSigmoid": lambda call: np.clip(call.number("alpha", 0.2) * call.x + call.number("beta", 0.5), 0, 1),
    "HardSwish": lambda call: call.x * np.clip(call.x / 6 + 0.5, 0, 1),
}
