"""Activations: one small function, applied to every number by itself."""

import numpy as np

from .curves import FURTHER_CURVES, SIGMOID, WITH_ALPHA, Curve, leaky_relu
from .layer import Array, Layer, as_float

NOISE = 1e-12  # 0.1 + 0.2 − 0.3 is not quite 0 in floats, and a step would make a whole 1 of the difference

ACTIVATIONS = {
    "identity": Curve(lambda u: u, np.ones_like),
    "relu": Curve(lambda u: np.maximum(u, 0), lambda u: (u > 0).astype(u.dtype)),
    "leaky_relu": leaky_relu(),
    "sigmoid": SIGMOID,
    "tanh": Curve(np.tanh, lambda u: 1 - np.tanh(u) ** 2),
    "step": Curve(lambda u: (u > NOISE).astype(u.dtype), np.zeros_like),
}
CURVES = ACTIVATIONS | FURTHER_CURVES


class Activation(Layer):
    """y = f(u), where f is one of `CURVES`. `alpha` changes a curve that has such a setting."""

    def __init__(self, name: str = "identity", alpha: float | None = None) -> None:
        if name not in CURVES:
            raise ValueError(f"Unknown activation {name!r}: choose from {', '.join(CURVES)}.")
        self.name, self.alpha = name, alpha
        self.curve = WITH_ALPHA[name](alpha) if alpha is not None and name in WITH_ALPHA else CURVES[name]

    def forward(self, u: Array) -> Array:
        self.u = u = as_float(u)
        self.y_shape = u.shape
        return self.curve.value(u)

    def backward(self, grad_y: Array) -> Array:
        grad_y = self.checked(grad_y).astype(self.u.dtype, copy=False)
        if self.name == "identity":  # multiplying by 1 would cost a pass over every number
            return grad_y
        return grad_y * self.curve.slope(self.u)
