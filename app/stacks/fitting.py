"""Whether a layer fits what arrives, and the least change that makes it fit."""

import math
from typing import Literal, NamedTuple

from ..nn.windows import sides_of, span
from .layers import (
    AnyLayer,
    Convolution,
    Dense,
    Filtering,
    Flattening,
    Normalising,
    Pooling,
    Reshaping,
    Transposed,
    Upsampling,
    WholePooling,
)

Shape = tuple[int, ...]  # (C, H, W), or (N,) once it is flat
Cause = Literal["inputs", "channels", "groups", "window", "cropped", "reshape", "needs_flat", "needs_maps"]


class Misfit(NamedTuple):
    """The layer was `given` one size where it `needed` another. `mended` stands in its place."""

    cause: Cause
    given: int
    needed: int
    mended: list[AnyLayer]


def changed(layer: AnyLayer, **settings: object) -> list[AnyLayer]:
    return [layer.model_copy(update=settings)]


def misfit(layer: AnyLayer, shape: Shape) -> Misfit | None:
    count = math.prod(shape)
    if len(shape) == 1 and isinstance(layer, Filtering | Pooling | WholePooling | Upsampling):
        return Misfit("needs_maps", 3, 1, [])
    if len(shape) == 3 and isinstance(layer, Dense):
        return Misfit("needs_flat", layer.takes or count, count, [Flattening(), layer])
    if isinstance(layer, Dense | Flattening) and layer.takes and layer.takes != count:
        return Misfit("inputs", layer.takes, count, changed(layer, takes=count))
    if isinstance(layer, Filtering | Normalising) and layer.takes and layer.takes != shape[0]:
        return Misfit("channels", layer.takes, shape[0], changed(layer, takes=shape[0]))
    if isinstance(layer, Filtering) and (groups := math.gcd(layer.groups, shape[0], layer.filters)) != layer.groups:
        return Misfit("groups", layer.groups, groups, changed(layer, groups=groups))
    if isinstance(layer, Reshaping) and math.prod(layer.to) != count:
        channels, left_over = divmod(count, math.prod(layer.to[1:]))
        mended = changed(layer, to=(count, 1, 1) if left_over else (channels, *layer.to[1:]))
        return Misfit("reshape", math.prod(layer.to), count, mended)
    if isinstance(layer, Convolution | Pooling):
        return oversized_window(layer, shape[1:])
    return cropped_away(layer, shape[1:]) if isinstance(layer, Transposed) else None


def fully_mended(layer: AnyLayer, shape: Shape) -> list[AnyLayer]:
    """One fault may hide another in the same layer, and one press should mend both."""
    wrong = misfit(layer, shape)
    if wrong is None:
        return [layer]
    if wrong.cause == "needs_flat":
        return [Flattening(), *fully_mended(layer, (math.prod(shape),))]
    return [mended for nearer in wrong.mended for mended in fully_mended(nearer, shape)]


def dilation_of(layer: Convolution | Pooling) -> tuple[int, int]:
    return layer.dilation if isinstance(layer, Convolution) else (1, 1)


def padding_of(layer: Convolution | Pooling, picture: Shape, axis: int) -> tuple[int, int]:
    """Before and after the pixels. Rounding up is the same as padding the end a little more."""
    pixels, stride, reach = picture[axis], layer.stride[axis], span(layer.size[axis], dilation_of(layer)[axis])
    before, after = sides_of("same" if layer.pad == "same" else layer.pad[axis], pixels, reach, stride)
    if isinstance(layer, Pooling) and layer.ceil:
        last_start = math.ceil((before + pixels + after - reach) / stride) * stride
        if 0 <= last_start < before + pixels:  # PyTorch drops a window that would start in the padding
            after = last_start + reach - before - pixels
    return before, after


def oversized_window(layer: Convolution | Pooling, picture: Shape) -> Misfit | None:
    for axis, pixels in enumerate(picture):
        reach, room = span(layer.size[axis], dilation_of(layer)[axis]), pixels + sum(padding_of(layer, picture, axis))
        if reach > room:
            smaller = changed(layer, size=tuple(map(min, layer.size, picture)))
            return Misfit("window", reach, room, smaller if isinstance(layer, Pooling) else changed(layer, pad="same"))
    return None


def cropped_away(layer: Transposed, picture: Shape) -> Misfit | None:
    for axis, pad in enumerate(() if layer.pad == "same" else layer.pad):
        reach = span(layer.size[axis], layer.dilation[axis])
        stamped = (picture[axis] - 1) * layer.stride[axis] + reach + layer.output_pad[axis]
        if 2 * pad >= stamped:
            return Misfit("cropped", pad, (stamped - 1) // 2, changed(layer, pad=(0, 0)))
    return None
