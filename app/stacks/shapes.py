"""Each layer's output shape, parameters and receptive field. It needs no pixels, so any size is quick."""

import math
from typing import NamedTuple

import numpy as np

from .. import limits
from ..nn import Array, Windows
from ..nn.windows import Axis, span
from ..refusal import Refusal
from .fitting import Misfit, Shape, dilation_of, fully_mended, misfit, padding_of
from .layers import (
    AnyLayer,
    Convolution,
    Dense,
    Filtering,
    Flattening,
    Normalising,
    Pooling,
    Reshaping,
    Stack,
    Transposed,
    Upsampling,
    WholePooling,
)


class Sight(NamedTuple):
    """Down and across: the input pixels that one cell sees, and how many pixels apart neighbouring cells look."""

    field: tuple[int, ...]
    jump: tuple[int, ...]


class Measured(NamedTuple):
    layer: AnyLayer
    given: Shape
    shape: Shape
    windows: Windows | None  # a transposed convolution's lie on its output
    sight: Sight | None  # none once cells see the whole input, or differ in how much they see

    @property
    def weights(self) -> int:
        match self.layer:
            case Convolution() | Transposed():
                return self.layer.filters * self.given[0] // self.layer.groups * math.prod(self.layer.size)
            case Dense():
                return math.prod(self.given) * self.layer.outputs
        return self.biases

    @property
    def biases(self) -> int:
        match self.layer:
            case Filtering(bias=True) | Dense(bias=True) | Normalising(learns=True):
                return self.shape[0]
        return 0

    @property
    def multiplications(self) -> int:
        """Each weight is used once at each place: for each output cell, or for each stamp."""
        return self.weights * math.prod((self.given if isinstance(self.layer, Transposed) else self.shape)[1:])

    def sources(self, axis: int) -> tuple[Array, Array]:
        """For each row or column of the output, the first and last that it reads of the layer before."""
        pixels, outputs = self.given[1 + axis], self.shape[1 + axis]
        cells = np.arange(outputs)
        if self.windows is None:  # the output is shared out evenly
            return cells * pixels // outputs, ((cells + 1) * pixels - 1) // outputs
        along = self.windows[axis]
        reach = span(along.size, along.dilation) - 1
        if isinstance(self.layer, Transposed):
            first, last = -((reach - cells - along.before) // along.stride), (cells + along.before) // along.stride
        else:
            first = cells * along.stride - along.before
            last = first + reach
        return np.maximum(first, 0), np.minimum(last, pixels - 1)


def measure(stack: Stack) -> tuple[list[Measured], tuple[int, Misfit] | None]:
    """Every layer, and the first that does not fit, with its place.

    A layer that only expects the wrong size is measured as if it were mended. Any other misfit ends the list.
    """
    rows: list[Measured] = []
    first_misfit = None
    shape: Shape = stack.input
    sight: Sight | None = Sight((1, 1), (1, 1))
    for place, layer in enumerate(stack.layers):
        while wrong := misfit(layer, shape):
            first_misfit = first_misfit or (place, wrong._replace(mended=fully_mended(layer, shape)))
            if wrong.cause not in ("inputs", "channels"):
                return rows, first_misfit
            (layer,) = wrong.mended
        windows = windows_of(layer, shape[1:])
        sight = sight_after(layer, windows, sight)
        rows.append(Measured(layer, shape, shape := shape_after(layer, shape, windows), windows, sight))
        require_bounded(shape, place)
    return rows, first_misfit


def require_bounded(shape: Shape, place: int) -> None:
    if max(shape[1:], default=0) > limits.STACK_SIDE or shape[0] > limits.STACK_COUNT:
        written, most = " × ".join(map(str, shape)), limits.STACK_SIDE if len(shape) > 1 else limits.STACK_COUNT
        message = f"Layer {place + 1} gives {written}, but the limit is {most:,} on a side."
        raise Refusal("stack_too_large", message, layer=place + 1, shape=written, most=most)


def windows_of(layer: AnyLayer, picture: Shape) -> Windows | None:
    match layer:
        case Convolution() | Pooling():
            pad = padding_of(layer, picture, 0), padding_of(layer, picture, 1)
            return Windows.over(picture, layer.size, layer.stride, pad, dilation_of(layer))
        case Transposed(pad="same"):
            larger = tuple(pixels * stride for pixels, stride in zip(picture, layer.stride, strict=True))
            return Windows.over(larger, layer.size, layer.stride, "same", layer.dilation)
        case Transposed(pad=tuple(pad)):
            return Windows.behind(picture, layer.size, layer.stride, pad, layer.dilation, layer.output_pad)
        case WholePooling() if picture[0] % layer.to[0] == picture[1] % layer.to[1] == 0:
            size = picture[0] // layer.to[0], picture[1] // layer.to[1]
            return Windows.over(picture, size, size)
    return None


def shape_after(layer: AnyLayer, shape: Shape, windows: Windows | None) -> Shape:
    match layer:
        case Convolution() if windows:
            return layer.filters, *windows.output
        case Transposed() if windows:
            return layer.filters, windows.down.pixels, windows.across.pixels
        case Pooling() if windows:
            return shape[0], *windows.output
        case WholePooling():
            return shape[0], *layer.to
        case Upsampling():
            return shape[0], shape[1] * layer.scale[0], shape[2] * layer.scale[1]
        case Flattening():
            return (math.prod(shape),)
        case Reshaping():
            return layer.to
        case Dense():
            return (layer.outputs,)
    return shape


def sight_after(layer: AnyLayer, windows: Windows | None, before: Sight | None) -> Sight | None:
    if before is None or isinstance(layer, Transposed | Upsampling | Flattening | Reshaping | Dense):
        return None
    if windows is None:
        return None if isinstance(layer, WholePooling) else before
    return Sight(*zip(*map(widened, windows, *before), strict=True))


def widened(axis: Axis, field: int, jump: int) -> tuple[int, int]:
    return field + (span(axis.size, axis.dilation) - 1) * jump, jump * axis.stride
