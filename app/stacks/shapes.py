"""Each layer's output shape, parameters and receptive field. It needs no pixels, so any size is quick."""

import math
from typing import NamedTuple

import numpy as np

from .. import limits
from ..nn import Array, Windows
from ..refusal import Refusal
from .fitting import Misfit, Shape, misfit
from .layers import AnyLayer, Flattening, Learning, Stack
from .layers.base import Sight

MISCOUNTS = "inputs", "channels", "lengths"  # the layer only expects the wrong size


class Measured(NamedTuple):
    layer: AnyLayer
    given: Shape
    shape: Shape
    windows: Windows | None  # a transposed convolution's lie on its output
    sight: Sight | None  # none once cells see the whole input, or differ in how much they see
    repeats: int | None = None  # the place of the earlier layer whose weights it uses

    @property
    def weights(self) -> int:
        return self.layer.weights(self.given)

    @property
    def biases(self) -> int:
        return self.layer.biases(self.given)

    @property
    def parameters(self) -> int:
        """Weights that are used twice are counted once."""
        return self.weights + self.biases if self.repeats is None else 0

    @property
    def multiplications(self) -> int:
        return self.layer.multiplications(self.given)

    def sources(self, axis: int) -> tuple[Array, Array]:
        """For each row or column of the output, the first and last that it reads of the layer before."""
        first, last = self.layer.sources(self.given, axis)
        return np.maximum(first, 0), np.minimum(last, self.given[1 + axis] - 1)


def fully_mended(layer: AnyLayer, given: Shape) -> list[AnyLayer]:
    """One fault may hide another in the same layer, and one press should mend both."""
    wrong = misfit(layer, given)
    if wrong is None:
        return [layer]
    if wrong.cause == "needs_flat":
        return [Flattening(), *fully_mended(layer, (math.prod(given),))]
    return [mended for nearer in wrong.mended for mended in fully_mended(nearer, given)]


def measure(stack: Stack) -> tuple[list[Measured], tuple[int, Misfit] | None]:
    """Every layer, and the first that does not fit, with its place.

    A layer that only expects the wrong size is measured as if it were mended. Any other misfit ends the list.
    """
    rows: list[Measured] = []
    first_misfit = None
    first_uses: dict[object, int] = {}
    given: Shape = stack.input
    sight: Sight | None = Sight((1, 1), (1, 1))
    for place, layer in enumerate(stack.layers):
        while wrong := misfit(layer, given):
            first_misfit = first_misfit or (place, wrong._replace(mended=fully_mended(layer, given)))
            if wrong.cause not in MISCOUNTS:
                return rows, first_misfit
            (layer,) = wrong.mended
        sight = sight and layer.sight(given, sight)
        row = Measured(layer, given, layer.shape(given), layer.windows(given), sight)
        require_bounded(row.shape, place)
        if isinstance(layer, Learning) and layer.tie and row.weights:  # only weights of one size can be shared
            first = first_uses.setdefault((layer.tie, layer.kind, row.weights, row.biases), place)
            row = row._replace(repeats=first if first < place else None)
        rows.append(row)
        given = row.shape
    return rows, first_misfit


def require_bounded(shape: Shape, place: int) -> None:
    if max(shape[1:], default=0) > limits.STACK_SIDE or shape[0] > limits.STACK_COUNT:
        written, most = " × ".join(map(str, shape)), limits.STACK_SIDE if len(shape) > 1 else limits.STACK_COUNT
        message = f"Layer {place + 1} gives {written}, but the limit is {most:,} on a side."
        raise Refusal("stack_too_large", message, layer=place + 1, shape=written, most=most)
