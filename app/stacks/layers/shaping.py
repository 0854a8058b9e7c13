"""The kinds that set their output's shape outright."""

import math
from typing import Literal

from ...nn import Array, Windows
from ..calls import call, sized
from ..fitting import Misfit, Shape
from .base import Bending, Count, Layer, Learning, Side, Sides, Sight
from .sliding import POOLS, PoolMode

NEIGHBOURS = {"nearest": 0, "bilinear": 1, "bicubic": 2}  # that an upsampled cell reads, on each side


def miscount(layer: "Flattening | Dense", given: Shape) -> Misfit | None:
    count = math.prod(given)
    return (
        Misfit("inputs", layer.takes, count, [layer.but(takes=count)]) if layer.takes and layer.takes != count else None
    )


class WholePooling(Layer):
    """Whatever its size, each map shrinks to `to`."""

    needs_maps = True

    kind: Literal["whole_pool"] = "whole_pool"
    mode: PoolMode = "average"
    to: Sides = (1, 1)

    def windows(self, given: Shape) -> Windows | None:
        """None, if they differ in size."""
        size, left_over = zip(*map(divmod, given[1:], self.to), strict=True)
        return None if any(left_over) else Windows.over(given[1:], size, size)

    def shape(self, given: Shape) -> Shape:
        return given[0], *self.to

    def sight(self, given: Shape, before: Sight) -> Sight | None:
        return super().sight(given, before) if self.windows(given) else None

    def code(self, given: Shape | None) -> list[str]:
        return [call(f"Adaptive{POOLS[self.mode]}", self.to)]


class Upsampling(Layer):
    """Each map is stretched `to` a fixed size, or else by `scale`."""

    needs_maps = True
    has_field = False

    kind: Literal["upsample"] = "upsample"
    scale: Sides = (2, 2)
    to: Sides | None = None
    method: Literal["nearest", "bilinear", "bicubic"] = "nearest"

    def shape(self, given: Shape) -> Shape:
        return given[0], *(self.to or (given[1] * self.scale[0], given[2] * self.scale[1]))

    def sources(self, given: Shape, axis: int) -> tuple[Array, Array]:
        first, last = super().sources(given, axis)
        return first - NEIGHBOURS[self.method], last + NEIGHBOURS[self.method]

    def code(self, given: Shape | None) -> list[str]:
        return [call("Upsample", size=self.to, scale_factor=None if self.to else self.scale, mode=self.method)]


class Shuffling(Layer):
    """Pixel shuffle: each `factor`² maps are interleaved into one larger map."""

    needs_maps = True
    has_field = False

    kind: Literal["shuffle"] = "shuffle"
    factor: Side = 2

    def misfit(self, given: Shape) -> Misfit | None:
        most = max(factor for factor in range(1, self.factor + 1) if given[0] % factor**2 == 0)
        return Misfit("shuffle", self.factor**2, most, [self.but(factor=most)]) if most < self.factor else None

    def shape(self, given: Shape) -> Shape:
        return given[0] // self.factor**2, given[1] * self.factor, given[2] * self.factor

    def code(self, given: Shape | None) -> list[str]:
        return [call("PixelShuffle", self.factor)]


class Flattening(Layer):
    """`takes` is the length that it was told to give, as in `view(-1, 400)`."""

    has_field = False

    kind: Literal["flatten"] = "flatten"
    takes: Count | None = None

    def misfit(self, given: Shape) -> Misfit | None:
        return miscount(self, given)

    def shape(self, given: Shape) -> Shape:
        return (math.prod(given),)

    def code(self, given: Shape | None) -> list[str]:
        is_plain = not self.takes or (given and not self.misfit(given))
        return [call("Flatten"), *([] if is_plain else [call("Unflatten", 1, (self.takes,))])]


class Reshaping(Layer):
    has_field = False

    kind: Literal["reshape"] = "reshape"
    to: tuple[Count, Side, Side]

    def misfit(self, given: Shape) -> Misfit | None:
        count, held = math.prod(given), math.prod(self.to)
        channels, left_over = divmod(count, math.prod(self.to[1:]))
        mended = self.but(to=(count, 1, 1) if left_over else (channels, *self.to[1:]))
        return Misfit("reshape", held, count, [mended]) if held != count else None

    def shape(self, given: Shape) -> Shape:
        return self.to

    def code(self, given: Shape | None) -> list[str]:
        return [*([] if given and len(given) == 1 else [call("Flatten")]), call("Unflatten", 1, self.to)]


class Dense(Learning, Bending):
    """`takes` is the inputs that it was told to expect, as PyTorch's are. Without it, it takes whatever arrives."""

    has_field = False

    kind: Literal["affine"] = "affine"
    outputs: Count
    bias: bool = True
    takes: Count | None = None

    def misfit(self, given: Shape) -> Misfit | None:
        if len(given) == 1:
            return miscount(self, given)
        return Misfit("needs_flat", self.takes or math.prod(given), math.prod(given), [Flattening(), self])

    def shape(self, given: Shape) -> Shape:
        return (self.outputs,)

    def weights(self, given: Shape) -> int:
        return given[0] * self.outputs

    def biases(self, given: Shape) -> int:
        return self.outputs if self.bias else 0

    def multiplications(self, given: Shape) -> int:
        return self.weights(given)

    def code(self, given: Shape | None) -> list[str]:
        return [sized("Linear", self.takes or (math.prod(given) if given else None), self.outputs, bias=self.bias)]
