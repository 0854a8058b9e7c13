"""Names the mistakes that explain an answer. One is named only if it gives every one of the answer's numbers."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from .. import limits
from ..explain.request import AtMost, Request, require_shape
from ..nn import Array
from ..reply import Answer, Reply
from ..take_home.layer import LayerRequest
from .search import REARRANGEMENTS, mistaken_outputs

LONGEST = limits.REPLY_NUMBERS
ANY_VALUE = 1e300  # outputs are not held to the limit for inputs
Numbers = Annotated[Array, AtMost(LONGEST, bound=ANY_VALUE)]
Index = Annotated[int, Field(ge=0, le=LONGEST)]


class MistakesRequest(Request):
    """`right` is the output as the board draws it. The answer is `values`, each good to within its margin.

    The answer is all the maps, or only `map`, or only that map's `cell`.
    """

    layer: LayerRequest
    right: Annotated[Array, AtMost(LONGEST, LONGEST, LONGEST, bound=ANY_VALUE)]
    shape: Annotated[list[Index], Field(max_length=4)]
    values: Numbers
    margins: Numbers
    map: Index = 0
    cell: Index | None = None

    def parts(self, maps: Array) -> list[Array]:
        """Whatever of these maps has the answer's shape."""
        one_map = list(maps[self.map : self.map + 1])
        if self.cell is None:
            return [part for part in [maps, *one_map] if fits(self.shape, part.shape)]
        row, column = divmod(self.cell, self.right.shape[2])
        return [part[row, column] for part in one_map if row < part.shape[0] and column < part.shape[1]]

    def agrees_with(self, maps: Array) -> bool:
        return any(np.all(np.abs(part.ravel() - self.values) <= self.margins) for part in self.parts(maps))


class Mistakes(Reply):
    """`numbers` give the whole answer. Failing that, `shape` give at least its wrong shape."""

    numbers: list[str]
    shape: list[str]


def fits(given: list[int], wanted: tuple[int, ...]) -> bool:
    """Axes of length 1 do not count, and outer axes may be run together."""
    inner, whole = ([side for side in shape if side != 1] for shape in (given, wanted))
    return math.prod(inner) == math.prod(whole) and all(
        a == b for a, b in zip(inner[:0:-1][:2], whole[::-1], strict=False)
    )


def find(request: MistakesRequest) -> Mistakes:
    for field in ("values", "margins"):
        require_shape(field, getattr(request, field), (math.prod(request.shape),))
    right = request.right
    if request.agrees_with(right):
        return {"numbers": [], "shape": []}
    numbers, shape = [], []
    for name, maps in mistaken_outputs(request.layer.root, right):
        if request.agrees_with(maps):
            numbers.append(name)
        elif request.parts(maps) and not request.parts(right):
            shape.append(name)
    if request.cell is None:
        moved = {
            name: move(right) for name, move in REARRANGEMENTS.items() if len(right) > 1 or name != "channels_last"
        }
        numbers += [name for name, maps in moved.items() if request.agrees_with(maps)]
    return {"numbers": list(dict.fromkeys(numbers)), "shape": [] if numbers else list(dict.fromkeys(shape))}


ANSWERS: dict[str, Answer] = {"mistakes": find}
