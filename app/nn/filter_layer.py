"""The settings that the convolution layers share. They differ only in how they visit the windows."""

import numpy as np
from numpy.typing import ArrayLike

from .activation import Activation
from .layer import Array, ShapeError, Weighted, as_pictures
from .windows import Padding, PadMode, Pair, Windows


def as_matrix(w: Array, groups: int = 1) -> Array:
    """Filters (M, C/groups, Fh, Fw) -> W (C·Fh·Fw, M): each filter flattens to one column.

    A group of filters reads only its own channels, so W is a diagonal of blocks with zeros round them.
    """
    if groups == 1:
        return w.reshape(len(w), -1).T
    each = np.arange(groups)
    W = np.zeros((groups, w[0].size, groups, len(w) // groups), w.dtype)
    W[each, :, each] = w.reshape(groups, -1, w[0].size).transpose(0, 2, 1)
    return W.reshape(-1, len(w))


def pictures_for(w: Array, C: int, x: ArrayLike) -> Array:
    """x as floats, if it has the C channels that the filters w read."""
    x = as_pictures(x)
    if x.shape[1] != C:
        raise ShapeError(f"Filters {w.shape} need pictures (B, {C}, Ih, Iw), not {x.shape}.")
    return x


class FilterLayer(Weighted):
    """Filters w (M, C/groups, Fh, Fw) and biases b (M,). Each size is one number or (height, width)."""

    def __init__(
        self,
        w: ArrayLike,
        b: ArrayLike,
        stride: Pair = 1,
        pad: Padding = 0,
        dilation: Pair = 1,
        activation: str = "identity",
        pad_mode: PadMode = "zeros",
        groups: int = 1,
    ) -> None:
        super().__init__(w, b, ("M", "C", "Fh", "Fw"))
        if groups < 1 or len(self.w) % groups:
            raise ShapeError(f"{len(self.w)} filters cannot be shared among {groups} groups.")
        self.stride, self.pad, self.dilation = stride, pad, dilation
        self.pad_mode, self.groups = pad_mode, groups
        self.activation = Activation(activation)

    def prepare(self, x: Array) -> tuple[Array, Windows, Array, Array]:
        """Return x as floats, its windows, the matrix W and the biases."""
        x = pictures_for(self.w, self.w.shape[1] * self.groups, x)
        w, b = self.weights_like(x)
        self.windows = Windows.over(x.shape[2:], w.shape[2:], self.stride, self.pad, self.dilation, self.pad_mode)
        self.W = self.matrix(w)
        return x, self.windows, self.W, b

    def matrix(self, w: Array) -> Array:
        return as_matrix(w, self.groups)

    def as_filters(self, W: Array) -> Array:
        """The way back from `as_matrix`: only the blocks hold weights."""
        each = np.arange(self.groups)
        blocks = W.reshape(self.groups, self.w[0].size, self.groups, -1)[each, :, each]
        return blocks.transpose(0, 2, 1).reshape(self.w.shape)
