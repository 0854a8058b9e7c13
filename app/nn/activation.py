"""Activations: one small function, applied to every number by itself."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .layer import Array, Layer, as_float

LEAK = 0.01
NOISE = 1e-12  # 0.1 + 0.2 − 0.3 is not quite 0 in floats, and a step would make a whole 1 of the difference


class Curve(NamedTuple):
    value: Callable[[Array], Array]
    slope: Callable[[Array], Array]


def sigmoid(u: Array) -> Array:
    """1 / (1 + exp(-u)), in a form that cannot overflow."""
    return np.exp(-np.logaddexp(0, -u))


def leaky_slope(u: Array) -> Array:
    return np.where(u > 0, 1, LEAK).astype(u.dtype)


ACTIVATIONS = {
    "identity": Curve(lambda u: u, np.ones_like),
    "relu": Curve(lambda u: np.maximum(u, 0), lambda u: (u > 0).astype(u.dtype)),
    "leaky_relu": Curve(lambda u: np.maximum(u, LEAK * u), leaky_slope),
    "sigmoid": Curve(sigmoid, lambda u: sigmoid(u) * sigmoid(-u)),
    "tanh": Curve(np.tanh, lambda u: 1 - np.tanh(u) ** 2),
    "step": Curve(lambda u: (u > NOISE).astype(u.dtype), np.zeros_like),
}


class Activation(Layer):
    """y = f(u), where f is one of `ACTIVATIONS`."""

    def __init__(self, name: str = "identity") -> None:
        if name not in ACTIVATIONS:
            raise ValueError(f"Unknown activation {name!r}: choose from {', '.join(ACTIVATIONS)}.")
        self.name = name
        self.curve = ACTIVATIONS[name]

    def forward(self, u: Array) -> Array:
        self.u = u = as_float(u)
        self.y_shape = u.shape
        return self.curve.value(u)

    def backward(self, grad_y: Array) -> Array:
        grad_y = self.checked(grad_y).astype(self.u.dtype, copy=False)
        if self.name == "identity":  # multiplying by 1 would cost a pass over every number
            return grad_y
        return grad_y * self.curve.slope(self.u)
