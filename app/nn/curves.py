"""The formulas and slopes of the activations that take more than a line."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .layer import Array

SELU_DEPTH, SELU_SCALE = 1.6732632423543772, 1.0507009873554805
STEEPNESS, CUBE = (8 / np.pi) ** 0.5, 0.044715
TAIL = (1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.319381530, 0.0)


class Curve(NamedTuple):
    value: Callable[[Array], Array]
    slope: Callable[[Array], Array]


def softplus(u: Array) -> Array:
    """log(1 + exp(u)), in a form that cannot overflow."""
    return np.logaddexp(0, u)


def sigmoid(u: Array) -> Array:
    """1 / (1 + exp(-u)), likewise."""
    return np.exp(-softplus(-u))


def bell(u: Array) -> Array:
    return np.exp(-u * u / 2) / (2 * np.pi) ** 0.5


def area_under_bell(u: Array) -> Array:
    """Up to u, within 1e-7 (Abramowitz and Stegun, 26.2.17). NumPy has no erf."""
    tail = bell(u) * np.polyval(np.array(TAIL, u.dtype), 1 / (1 + 0.2316419 * np.abs(u)))
    return np.where(u > 0, 1 - tail, tail)


def leaky_relu(alpha: float | Array = 0.01) -> Curve:
    return Curve(lambda u: np.where(u > 0, u, alpha * u), lambda u: np.where(u > 0, 1, alpha).astype(u.dtype))


def elu(alpha: float = 1.0, scale: float = 1.0) -> Curve:
    return Curve(
        lambda u: scale * np.where(u > 0, u, alpha * np.expm1(np.minimum(u, 0))),
        lambda u: scale * np.where(u > 0, 1, alpha * np.exp(np.minimum(u, 0))),
    )


def ramp(slope: float, start: float, top: float) -> Curve:
    """A straight line, cut off at 0 and at `top`."""

    def value(u: Array) -> Array:
        return np.clip(slope * u + start, 0, top)

    return Curve(value, lambda u: slope * ((value(u) > 0) & (value(u) < top)).astype(u.dtype))


def hard_sigmoid(alpha: float = 1 / 6) -> Curve:
    return ramp(alpha, 0.5, 1)


def gated(gate: Curve) -> Curve:
    """u times a gate that opens from 0 to 1."""
    return Curve(lambda u: u * gate.value(u), lambda u: gate.value(u) + u * gate.slope(u))


SIGMOID = Curve(sigmoid, lambda u: sigmoid(u) * sigmoid(-u))
MISH_GATE = Curve(lambda u: np.tanh(softplus(u)), lambda u: (1 - np.tanh(softplus(u)) ** 2) * sigmoid(u))
# The usual stand-in for the area under the bell.
TANH_GATE = Curve(
    lambda u: sigmoid(STEEPNESS * (u + CUBE * u**3)),
    lambda u: SIGMOID.slope(STEEPNESS * (u + CUBE * u**3)) * STEEPNESS * (1 + 3 * CUBE * u**2),
)

FURTHER_CURVES = {
    "relu6": ramp(1, 0, 6),
    "elu": elu(),
    "selu": elu(SELU_DEPTH, SELU_SCALE),
    "gelu": gated(Curve(area_under_bell, bell)),
    "gelu_tanh": gated(TANH_GATE),
    "silu": gated(SIGMOID),
    "mish": gated(MISH_GATE),
    "softplus": Curve(softplus, sigmoid),
    "hard_sigmoid": hard_sigmoid(),
    "hard_swish": gated(hard_sigmoid()),
}
WITH_ALPHA: dict[str, Callable[[float], Curve]] = {"leaky_relu": leaky_relu, "elu": elu, "hard_sigmoid": hard_sigmoid}
