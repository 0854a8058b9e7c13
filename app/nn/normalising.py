"""Layers that treat each channel by numbers of its own, which training has already fixed."""

import numpy as np
from numpy.typing import ArrayLike

from .activation import Activation
from .curves import leaky_relu
from .layer import Array, Layer, ShapeError, as_float


def by_channel(x: Array, *constants: Array) -> list[Array]:
    """Each (C,), shaped to meet the channels of pictures or the columns of rows."""
    if any(each.shape != x.shape[1:2] for each in constants):
        raise ShapeError(f"x is {x.shape}, but its channels must match {[each.shape for each in constants]}.")
    return [each.astype(x.dtype).reshape(-1, *[1] * (x.ndim - 2)) for each in constants]


class Rescale(Layer):
    def __init__(self, scale: ArrayLike, shift: ArrayLike) -> None:
        self.scale, self.shift = as_float(scale), as_float(shift)

    def forward(self, x: Array) -> Array:
        """(B, C, ...) -> (B, C, ...)"""
        x = as_float(x)
        self.y_shape = x.shape
        scale, shift = by_channel(x, self.scale, self.shift)
        return x * scale + shift  # scale and shift

    def backward(self, grad_y: Array) -> Array:
        grad_y = self.checked(grad_y)
        return grad_y * by_channel(grad_y, self.scale)[0]


class PReLU(Activation):
    """A leaky ReLU with a slope for each channel."""

    def __init__(self, slopes: ArrayLike) -> None:
        super().__init__("leaky_relu")
        self.slopes = as_float(slopes)

    def forward(self, u: Array) -> Array:
        """(B, C, ...) -> (B, C, ...)"""
        (slopes,) = by_channel(as_float(u), self.slopes)
        self.curve = leaky_relu(slopes)
        return super().forward(u)  # activate


class BatchNorm(Layer):
    """Batch normalisation after training. The variance includes epsilon, so it is never 0."""

    def __init__(
        self, scale: ArrayLike, shift: ArrayLike, mean: ArrayLike, variance: ArrayLike, activation: str = "identity"
    ) -> None:
        self.scale, self.shift, self.mean, self.variance = map(as_float, (scale, shift, mean, variance))
        self.activation = Activation(activation)

    def forward(self, x: Array) -> Array:
        """(B, C, ...) -> (B, C, ...)"""
        x, scale, shift, mean, variance = self.prepare(x)
        z = (x - mean) / np.sqrt(variance)  # normalise
        u = z * scale + shift  # scale and shift
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        grad, scale, _, _, variance = self.prepare(self.activation.backward(grad_y))
        return grad * scale / np.sqrt(variance)

    def prepare(self, x: Array) -> list[Array]:
        x = as_float(x)
        return [x, *by_channel(x, self.scale, self.shift, self.mean, self.variance)]
