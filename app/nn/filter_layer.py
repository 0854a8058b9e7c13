"""The settings that the two convolution layers share. They differ only in how they visit the windows."""

from numpy.typing import ArrayLike

from .activation import Activation
from .layer import Array, Weighted, as_float
from .windows import Padding, Pair, ShapeError, Windows


def as_matrix(w: Array) -> Array:
    """Filters (M, C, Fh, Fw) -> W (C·Fh·Fw, M): each filter flattens to one column."""
    return w.reshape(len(w), -1).T


class FilterLayer(Weighted):
    """Filters w (M, C, Fh, Fw) and biases b (M,). Each setting is one number or (height, width)."""

    def __init__(
        self,
        w: ArrayLike,
        b: ArrayLike,
        stride: Pair = 1,
        pad: Padding = 0,
        dilation: Pair = 1,
        activation: str = "identity",
    ) -> None:
        super().__init__(w, b)
        self.stride, self.pad, self.dilation = stride, pad, dilation
        self.activation = Activation(activation)

    def prepare(self, x: Array) -> tuple[Array, Windows, Array, Array]:
        """Return x as floats, its windows, the matrix W and the biases."""
        x = as_float(x)
        if x.ndim != 4 or x.shape[1] != self.w.shape[1]:
            raise ShapeError(f"Filters {self.w.shape} need pictures (B, {self.w.shape[1]}, Ih, Iw), not {x.shape}.")
        w, b = self.weights_like(x)
        self.windows = Windows.over(x.shape[2:], w.shape[2:], self.stride, self.pad, self.dilation)
        self.W = as_matrix(w)
        return x, self.windows, self.W, b
