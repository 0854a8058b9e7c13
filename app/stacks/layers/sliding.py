"""The kinds that slide a window over maps."""

import math
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from ...nn import Array, Windows
from ...nn.windows import PadMode, span
from ..calls import BORDERS, call, sized
from ..fitting import Misfit, Shape, Sliding, padding_of
from .base import Bending, Borders, Channelled, Count, Layer, Sides

Padding = tuple[Borders, Borders] | Literal["same"]  # (top, bottom) and (left, right)
NO_PADDING: Padding = (0, 0), (0, 0)
PoolMode = Literal["max", "average"]
POOLS: dict[PoolMode, str] = {"max": "MaxPool2d", "average": "AvgPool2d"}


def windows_over(layer: Sliding, picture: Shape) -> Windows:
    pad = padding_of(layer, picture, 0), padding_of(layer, picture, 1)
    return Windows.over(picture, layer.size, layer.stride, pad, layer.dilation)


def oversized_window(layer: Sliding, picture: Shape, mended: Layer) -> Misfit | None:
    for axis, pixels in enumerate(picture):
        reach, room = span(layer.size[axis], layer.dilation[axis]), pixels + sum(padding_of(layer, picture, axis))
        if reach > room:
            return Misfit("window", reach, room, [mended])
    return None


def borders_of(layer: Sliding, given: Shape | None) -> tuple[int, int, int, int]:
    """Left, right, top and bottom, which is PyTorch's order."""
    picture = given[1:] if given and len(given) == 3 else layer.stride
    return *padding_of(layer, picture, 1), *padding_of(layer, picture, 0)


class Filtering(Channelled, Bending):
    needs_maps = True

    filters: Count
    size: Sides
    stride: Sides = (1, 1)
    dilation: Sides = (1, 1)
    groups: Count = 1
    bias: bool = True

    def misfit(self, given: Shape) -> Misfit | None:
        groups = math.gcd(self.groups, given[0], self.filters)
        uneven = Misfit("groups", self.groups, groups, [self.but(groups=groups)]) if groups != self.groups else None
        return super().misfit(given) or uneven

    def weights(self, given: Shape) -> int:
        return self.filters * given[0] // self.groups * math.prod(self.size)

    def biases(self, given: Shape) -> int:
        return self.filters if self.bias else 0

    def module(self, name: str, given: Shape | None, **padding: object) -> str:
        rest = {"dilation": self.dilation, "groups": self.groups, "bias": self.bias}
        takes = self.channels(given)
        return sized(name, takes, self.filters, kernel_size=self.size, stride=self.stride, **padding, **rest)


class Convolution(Filtering):
    kind: Literal["conv"] = "conv"
    pad: Padding = NO_PADDING
    pad_mode: PadMode = "zeros"

    def misfit(self, given: Shape) -> Misfit | None:
        return super().misfit(given) or oversized_window(self, given[1:], self.but(pad="same"))

    def windows(self, given: Shape) -> Windows:
        return windows_over(self, given[1:])

    def shape(self, given: Shape) -> Shape:
        return self.filters, *self.windows(given).output

    def multiplications(self, given: Shape) -> int:
        return self.weights(given) * math.prod(self.windows(given).output)

    def code(self, given: Shape | None) -> list[str]:
        left, right, top, bottom = borders = borders_of(self, given)
        if self.pad == "same" and self.stride == (1, 1):
            return [self.module("Conv2d", given, padding="same", padding_mode=self.pad_mode)]
        if (left, top) == (right, bottom):
            return [self.module("Conv2d", given, padding=(top, left), padding_mode=self.pad_mode)]
        return [call(BORDERS[self.pad_mode], borders), self.module("Conv2d", given)]


class Transposed(Filtering):
    """Its windows lie on its output. `same` gives the input's size times the stride, as in Keras."""

    has_field = False

    kind: Literal["transposed"] = "transposed"
    pad: Borders | Literal["same"] = (0, 0)
    output_pad: Borders = (0, 0)

    def misfit(self, given: Shape) -> Misfit | None:
        return super().misfit(given) or self.cropped_away(given[1:])

    def cropped_away(self, picture: Shape) -> Misfit | None:
        for axis, pad in enumerate(() if self.pad == "same" else self.pad):
            reach = span(self.size[axis], self.dilation[axis])
            stamped = (picture[axis] - 1) * self.stride[axis] + reach + self.output_pad[axis]
            if 2 * pad >= stamped:
                return Misfit("cropped", pad, (stamped - 1) // 2, [self.but(pad=(0, 0))])
        return None

    def windows(self, given: Shape) -> Windows:
        if self.pad != "same":
            return Windows.behind(given[1:], self.size, self.stride, self.pad, self.dilation, self.output_pad)
        larger = given[1] * self.stride[0], given[2] * self.stride[1]
        return Windows.over(larger, self.size, self.stride, "same", self.dilation)

    def shape(self, given: Shape) -> Shape:
        return self.filters, *(axis.pixels for axis in self.windows(given))

    def multiplications(self, given: Shape) -> int:
        return self.weights(given) * math.prod(given[1:])

    def sources(self, given: Shape, axis: int) -> tuple[Array, Array]:
        along = self.windows(given)[axis]
        places = np.arange(along.pixels) + along.before
        return -((span(along.size, along.dilation) - 1 - places) // along.stride), places // along.stride

    def code(self, given: Shape | None) -> list[str]:
        """PyTorch crops both ends alike, and gives back less than a stride. A border makes up any difference."""
        axes = []
        for axis, (size, stride, dilation) in enumerate(zip(self.size, self.stride, self.dilation, strict=True)):
            if self.pad == "same":
                surplus = span(size, dilation) - stride
                pad = max(math.ceil(surplus / 2), 0)
                extra = 2 * pad - surplus
            else:
                pad, extra = self.pad[axis], self.output_pad[axis]
            if extra < max(stride, dilation):
                axes.append((pad, extra, 0))
            else:
                axes.append((max(pad - extra, 0), 0, extra - 2 * min(pad, extra)))
        pads, extras, (bottom, right) = zip(*axes, strict=True)
        stamps = self.module("ConvTranspose2d", given, padding=pads, output_padding=extras)
        return [stamps, call("ZeroPad2d", (0, right, 0, bottom))] if bottom or right else [stamps]


class Pooling(Layer):
    """With `ceil`, a last window may hang over the edge. `counts_pad` says whether an average counts the padding."""

    needs_maps = True

    kind: Literal["pool"] = "pool"
    mode: PoolMode = "max"
    size: Sides = (2, 2)
    stride: Sides = (2, 2)
    dilation: Sides = (1, 1)
    pad: Padding = NO_PADDING
    ceil: bool = False
    counts_pad: bool = True

    @model_validator(mode="after")
    def only_a_maximum_is_dilated(self) -> Self:
        if self.mode == "average" and self.dilation != (1, 1):
            raise ValueError("an average pooling has no dilation")
        return self

    def misfit(self, given: Shape) -> Misfit | None:
        longest = [(pixels - 1) // gap + 1 for pixels, gap in zip(given[1:], self.dilation, strict=True)]
        return oversized_window(self, given[1:], self.but(size=tuple(map(min, self.size, longest))))

    def windows(self, given: Shape) -> Windows:
        return windows_over(self, given[1:])

    def shape(self, given: Shape) -> Shape:
        return given[0], *self.windows(given).output

    def code(self, given: Shape | None) -> list[str]:
        """PyTorch pads both ends alike, and by half a window at most. Other padding is a layer of its own."""
        name = POOLS[self.mode]
        stride: dict[str, object] = {} if self.stride == self.size else {"stride": self.stride}
        left, right, top, bottom = borders_of(self.but(ceil=False), given)
        if (left, top) == (right, bottom) and 2 * top <= self.size[0] and 2 * left <= self.size[1]:
            counts = self.counts_pad or self.mode == "max" or not (top or left)
            rest = {"dilation": self.dilation, "ceil_mode": self.ceil, "count_include_pad": counts}
            return [call(name, self.size, always=stride, padding=(top, left), **rest)]
        borders = borders_of(self, given)
        border = f'nn.ConstantPad2d({borders}, float("-inf"))' if self.mode == "max" else call("ZeroPad2d", borders)
        return [border, call(name, self.size, always=stride, dilation=self.dilation)]
