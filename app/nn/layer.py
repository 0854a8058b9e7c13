"""What all layers have in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_float(values: ArrayLike) -> Array:
    """Whole numbers become float64, and floats keep their type."""
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(np.float64)


class Layer(ABC):
    @abstractmethod
    def forward(self, x: Array) -> Array:
        """Compute y from x."""

    @abstractmethod
    def backward(self, grad_y: Array) -> Array:
        """Turn the gradient of the latest y into the gradient of its x."""


class Weighted(Layer):
    """A layer that learns: `backward` also sets `grad_w` and `grad_b`."""

    grad_w: Array
    grad_b: Array

    def __init__(self, w: ArrayLike, b: ArrayLike) -> None:
        self.w = as_float(w)
        self.b = as_float(b)

    def weights_like(self, x: Array) -> tuple[Array, Array]:
        """`w` and `b` in x's float type, so that float32 pictures give float32 results."""
        return self.w.astype(x.dtype, copy=False), self.b.astype(x.dtype, copy=False)
