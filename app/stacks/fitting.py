"""The terms in which a layer meets what arrives: shapes, padding, and the ways of not fitting."""

import math
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from ..nn.windows import sides_of, span

Shape = tuple[int, ...]  # (C, H, W), or (N,) once it is flat
Cause = Literal[
    "inputs", "channels", "lengths", "groups", "channel_groups", "window", "cropped", "reshape", "needs_flat",
    "needs_maps", "shuffle",
]  # fmt: skip


class Misfit(NamedTuple):
    """The layer was `given` one size where it `needed` another. The `mended` layers stand in its place."""

    cause: Cause
    given: int
    needed: int
    mended: list[Any]


class Fitted(Protocol):
    needs_maps: ClassVar[bool]

    def misfit(self, given: Shape) -> Misfit | None: ...


def misfit(layer: Fitted, given: Shape) -> Misfit | None:
    return Misfit("needs_maps", 3, 1, []) if layer.needs_maps and len(given) == 1 else layer.misfit(given)


class Sliding(Protocol):
    size: tuple[int, int]
    stride: tuple[int, int]
    dilation: tuple[int, int]
    pad: tuple[tuple[int, int], tuple[int, int]] | Literal["same"]


def padding_of(layer: Sliding, picture: Shape, axis: int) -> tuple[int, int]:
    """Before and after the pixels. Rounding up is the same as padding the end a little more."""
    pixels, stride, reach = picture[axis], layer.stride[axis], span(layer.size[axis], layer.dilation[axis])
    before, after = sides_of("same" if layer.pad == "same" else layer.pad[axis], pixels, reach, stride)
    if getattr(layer, "ceil", False):
        last_start = math.ceil((before + pixels + after - reach) / stride) * stride
        if 0 <= last_start < before + pixels:  # PyTorch drops a window that would start in the padding
            after = last_start + reach - before - pixels
    return before, after
