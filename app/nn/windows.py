"""Where the windows lie on a picture. Stride, padding and dilation are worked out here and nowhere else."""

import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import DTypeLike

from .layer import Array, ShapeError

Pair = int | tuple[int, ...]
NamedPadding = Literal["valid", "same", "full", "causal"]
Padding = Pair | tuple[Pair, Pair] | NamedPadding  # at most ((top, bottom), (left, right))
PadMode = Literal["zeros", "reflect", "replicate", "circular"]

NUMPY_PAD_MODES: dict[str, Literal["reflect", "edge", "wrap"]] = {
    "reflect": "reflect",
    "replicate": "edge",
    "circular": "wrap",
}


def pair(value: Pair) -> tuple[int, ...]:
    """One number stands for both the height and the width."""
    both = tuple(value) if isinstance(value, Iterable) else (value, value)
    if len(both) != 2 or not all(isinstance(side, int | np.integer) for side in both):
        raise ShapeError(f"{value!r} is neither a whole number nor a pair of them.")
    return both


def require_at_least(least: int, **settings: int) -> None:
    for name, value in settings.items():
        if value < least:
            raise ShapeError(f"{name} is {value}, but it must be at least {least}.")


def span(size: int, dilation: int) -> int:
    """How many pixels a filter reaches across, gaps included."""
    return dilation * (size - 1) + 1


def require_known(what: str, name: str, names: object) -> None:
    if name not in get_args(names):
        raise ValueError(f"There is no {what} {name!r}: choose from {', '.join(get_args(names))}.")


def sides_of(pad: Pair | NamedPadding, pixels: int, reach: int, stride: int) -> tuple[int, ...]:
    """The padding before and after the pixels of one direction."""
    if not isinstance(pad, str):
        return pair(pad)
    require_known("padding", pad, NamedPadding)
    last_start = (math.ceil(pixels / stride) - 1) * stride
    enough = max(last_start + reach - pixels, 0)
    return {
        "valid": (0, 0),
        "same": (enough // 2, enough - enough // 2),  # for ceil(pixels / stride) windows
        "full": (reach - 1, reach - 1),  # for every window that touches the picture
        "causal": (reach - 1, 0),  # so that no output depends on a later pixel
    }[pad]


class Axis(NamedTuple):
    """The windows along one direction, down or across. Positions count from the padding's outer edge."""

    pixels: int
    before: int  # padding at the top or left
    after: int  # padding at the bottom or right
    size: int
    stride: int
    dilation: int
    outputs: int
    mode: PadMode = "zeros"

    @classmethod
    def over(
        cls, pixels: int, size: int, stride: int, pad: Pair | NamedPadding, dilation: int, mode: PadMode = "zeros"
    ) -> Self:
        """As many windows as fit."""
        require_at_least(1, size=size, stride=stride, dilation=dilation)
        require_known("pad mode", mode, PadMode)
        reach = span(size, dilation)
        before, after = sides_of(pad, pixels, reach, stride)
        require_at_least(0, pad=min(before, after))
        padded = before + pixels + after
        if reach > padded:
            raise ShapeError(f"A window that spans {reach} does not fit in {padded} pixels.")
        outputs = (padded - reach) // stride + 1  # rounds down: the last pixels may never be read
        return cls(pixels, before, after, size, stride, dilation, outputs, mode)

    @classmethod
    def behind(cls, outputs: int, size: int, stride: int, pad: int, dilation: int, extra: int) -> Self:
        """The same sum backwards: the picture that holds `outputs` windows and `extra` pixels more."""
        require_at_least(1, size=size, stride=stride, dilation=dilation)
        require_at_least(0, pad=pad, output_pad=extra)
        pixels = (outputs - 1) * stride + span(size, dilation) - 2 * pad + extra
        if pixels < 1:
            raise ShapeError(f"A padding of {pad} on each side leaves nothing of {pixels + 2 * pad} pixels.")
        return cls(pixels, pad, pad, size, stride, dilation, outputs)

    @property
    def padded(self) -> int:
        return self.before + self.pixels + self.after

    @property
    def picture(self) -> slice:
        """The pixels that are not padding."""
        return slice(self.before, self.before + self.pixels)

    @property
    def sources(self) -> Array:
        """The pixel that each position holds, where the padding is made of copies."""
        return np.pad(np.arange(self.pixels), (self.before, self.after), NUMPY_PAD_MODES[self.mode])

    def window(self, output: int) -> slice:
        """The pixels that one window reads."""
        start = output * self.stride
        return slice(start, start + span(self.size, self.dilation), self.dilation)

    def offset(self, weight: int) -> slice:
        """The pixels that one weight meets, one from each window."""
        start = weight * self.dilation
        return slice(start, start + self.outputs * self.stride, self.stride)


class Windows(NamedTuple):
    """Every position of a filter on a picture."""

    down: Axis
    across: Axis

    @classmethod
    def over(
        cls, picture: Pair, size: Pair, stride: Pair = 1, pad: Padding = 0, dilation: Pair = 1, mode: PadMode = "zeros"
    ) -> Self:
        """The windows that fit on a picture of (Ih, Iw) pixels."""
        pads = (pad, pad) if isinstance(pad, str | int | float | np.number) else pad
        if len(pads) != 2:
            raise ShapeError(f"pad is {pad}, but it must be (height, width) or ((top, bottom), (left, right)).")
        return cls(*map(Axis.over, pair(picture), pair(size), pair(stride), pads, pair(dilation), (mode, mode)))

    @classmethod
    def behind(cls, output: Pair, size: Pair, stride: Pair, pad: Pair, dilation: Pair, extra: Pair) -> Self:
        """The windows that would give a map of (Oh, Ow) cells."""
        return cls(*map(Axis.behind, *map(pair, (output, size, stride, pad, dilation, extra))))

    @property
    def size(self) -> tuple[int, int]:
        """(Fh, Fw)"""
        return self.down.size, self.across.size

    @property
    def padded(self) -> tuple[int, int]:
        """The picture's size with its padding."""
        return self.down.padded, self.across.padded

    @property
    def output(self) -> tuple[int, int]:
        """(Oh, Ow)"""
        return self.down.outputs, self.across.outputs

    def at(self, oh: int, ow: int) -> tuple[slice, slice]:
        """The rows and columns of the padded picture that output cell (oh, ow) reads."""
        return self.down.window(oh), self.across.window(ow)

    def under(self, fh: int, fw: int) -> tuple[slice, slice]:
        """The rows and columns of the padded picture that weight (fh, fw) meets."""
        return self.down.offset(fh), self.across.offset(fw)

    def zeros(self, B: int, C: int, dtype: DTypeLike) -> Array:
        """Blank padded pictures, (B, C, height, width).

        In memory the batch runs fastest. A slice of every picture is then one long run of neighbouring
        numbers, and NumPy copies long runs far faster than short ones.
        """
        return np.zeros((C, *self.padded, B), dtype).transpose(3, 0, 1, 2)

    def inside(self, padded: Array) -> Array:
        """The pictures without their border."""
        return padded[..., self.down.picture, self.across.picture]

    def pad(self, x: Array) -> Array:
        """Put a border round pictures (B, C, Ih, Iw)."""
        padded = self.zeros(len(x), x.shape[1], x.dtype)
        if self.down.mode == "zeros":
            self.inside(padded)[:] = x
        else:
            padded[:] = x[..., self.down.sources[:, None], self.across.sources]
        return padded

    def unpad(self, padded: Array) -> Array:
        """The adjoint of `pad`: the border goes, and each copy in it is added to the pixel that it copied."""
        if self.down.mode == "zeros":
            return self.inside(padded)
        x = np.zeros_like(self.inside(padded))
        pixels: Any = (..., self.down.sources[:, None], self.across.sources)
        np.add.at(x, pixels, padded)  # unlike +=, this counts a pixel that is named twice
        return x
