"""Pooling: each window of each channel shrinks to one number. There is nothing to learn."""

from abc import abstractmethod
from collections.abc import Iterable

import numpy as np

from .im2col import col2im, im2col, maps_to_rows, rows_to_maps
from .layer import Array, Layer, ShapeError, as_pictures
from .windows import Pair, Windows, pair

Borders = Pair | tuple[Pair, Pair]  # at most ((top, bottom), (left, right))

# What the padding holds. Minus infinity never wins a maximum, and a zero counts towards an average.
BORDERS = {"max": -np.inf, "average": 0.0}


def each_side(pad: Borders) -> list[tuple[int, ...]]:
    return [pair(sides) for sides in (pad if isinstance(pad, Iterable) else (pad, pad))]


class PoolingLayer(Layer):
    """The settings of any pooling. Without a stride, the windows lie side by side."""

    windows: Windows
    border: float

    def __init__(self, size: Pair = 2, stride: Pair | None = None, pad: Borders = 0) -> None:
        if any(max(borders) >= side for borders, side in zip(each_side(pad), pair(size), strict=False)):
            raise ShapeError(f"With a padding of {pad}, a window of {size} would hold no pixel.")
        self.size = size
        self.stride = size if stride is None else stride
        self.pad = pad

    def prepare(self, x: Array) -> tuple[Array, Windows]:
        """x as floats, and the windows that fit on it."""
        x = as_pictures(x)
        self.windows = Windows.over(x.shape[2:], self.size, self.stride, self.pad)
        self.y_shape = (*x.shape[:2], *self.windows.output)
        return x, self.windows

    def with_border(self, x: Array) -> Array:
        padded = self.windows.zeros(len(x), x.shape[1], x.dtype)
        padded[:] = self.border
        self.windows.inside(padded)[:] = x
        return padded


class Pool(PoolingLayer):
    """Every window at once, by im2col."""

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, C, Oh, Ow)"""
        x, windows = self.prepare(x)
        padded = x if windows.padded == x.shape[2:] else self.with_border(x)
        cols = im2col(padded, Windows.over(windows.padded, self.size, self.stride))
        self.pixels = cols.reshape(len(cols), x.shape[1], -1)  # (windows, C, Fh·Fw)
        return rows_to_maps(self.shrink(self.pixels), windows)

    def backward(self, grad_y: Array) -> Array:
        """(B, C, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad = maps_to_rows(self.checked(grad_y))[:, :, None]
        grad_pixels = np.empty_like(self.pixels)
        np.multiply(grad, self.shares(self.pixels), out=grad_pixels)
        return col2im(grad_pixels.reshape(len(grad), -1), self.windows)

    @abstractmethod
    def shrink(self, pixels: Array) -> Array:
        """One number for each window."""

    @abstractmethod
    def shares(self, pixels: Array) -> Array:
        """How much of that number each pixel gave."""


class MaxPool(Pool):
    border = BORDERS["max"]

    def shrink(self, pixels: Array) -> Array:
        return pixels.max(axis=2)

    def shares(self, pixels: Array) -> Array:
        """The winner takes all. In a tie, the first one wins."""
        return pixels.argmax(axis=2, keepdims=True) == np.arange(pixels.shape[2])


class AveragePool(Pool):
    """`counted` is as much of the padding as counts towards an average, if not all of it does."""

    border = BORDERS["average"]

    def __init__(
        self, size: Pair = 2, stride: Pair | None = None, pad: Borders = 0, counted: Borders | None = None
    ) -> None:
        super().__init__(size, stride, pad)
        self.counted = pad if counted is None else counted

    def shrink(self, pixels: Array) -> Array:
        return pixels.sum(axis=2) / self.divisors_like(pixels)

    def shares(self, pixels: Array) -> Array:
        return 1 / self.divisors_like(pixels)[:, :, None]

    def divisors(self, windows: Windows) -> Array:
        """(Oh, Ow): how many cells of each window count."""
        counts = []
        for axis, (before, after) in zip(windows, each_side(self.counted), strict=True):
            starts = np.arange(axis.outputs) * axis.stride - axis.before
            counts.append(np.minimum(starts + axis.size, axis.pixels + after) - np.maximum(starts, -before))
        return np.outer(*counts)

    def divisors_like(self, pixels: Array) -> Array:
        """One for each row of `cols`."""
        divisors = self.divisors(self.windows).astype(pixels.dtype)
        return divisors.repeat(len(pixels) // divisors.size)[:, None]
