"""What all layers have in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


class ShapeError(ValueError):
    """Sizes that cannot go together."""


def as_float(values: ArrayLike) -> Array:
    """Whole numbers become float64, and floats keep their type."""
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(np.float64)


def as_pictures(x: ArrayLike) -> Array:
    x = as_float(x)
    if x.ndim != 4:
        raise ShapeError(f"x is {x.shape}, but pictures come as (B, C, Ih, Iw). One grey picture is x[None, None].")
    return x


class Layer(ABC):
    y_shape: tuple[int, ...] | None = None  # of the latest y

    @abstractmethod
    def forward(self, x: Array) -> Array:
        """Compute y from x."""

    @abstractmethod
    def backward(self, grad_y: Array) -> Array:
        """Turn the gradient of the latest y into the gradient of its x."""

    def checked(self, grad_y: ArrayLike) -> Array:
        """`grad_y` as floats. NumPy would stretch or reshape one of another shape without a word."""
        if self.y_shape is None:
            raise RuntimeError("Call forward before backward.")
        grad_y = as_float(grad_y)
        if grad_y.shape != self.y_shape:
            raise ShapeError(f"grad_y is {grad_y.shape}, but y was {self.y_shape}.")
        return grad_y


class Weighted(Layer):
    """A layer that learns: `backward` also sets `grad_w` and `grad_b`."""

    grad_w: Array
    grad_b: Array

    def __init__(self, w: ArrayLike, b: ArrayLike, axes: tuple[str, ...]) -> None:
        """`axes` names those of w. There is a bias for each place along "M"."""
        self.w, self.b = as_float(w), as_float(b)
        if self.w.ndim != len(axes):
            raise ShapeError(f"w is {self.w.shape}, but this layer takes ({', '.join(axes)}).")
        M = self.w.shape[axes.index("M")]
        if self.b.shape != (M,):
            if self.b.size != M:
                raise ShapeError(f"b is {self.b.shape}, but w {self.w.shape} needs ({M},).")
            self.b = self.b.reshape(M)

    def weights_like(self, x: Array) -> tuple[Array, Array]:
        """`w` and `b` in x's float type, so that float32 pictures give float32 results."""
        return self.w.astype(x.dtype, copy=False), self.b.astype(x.dtype, copy=False)
