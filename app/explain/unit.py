"""The numbers behind one map or one output of a model that is too large to send whole."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from .. import limits
from ..nn import Array
from ..refusal import Refusal
from ..reply import Maps, Matrix, Reply, Vector
from ..stacks.layers import Convolution, Dense, Flattening, Reshaping, Softmax
from ..stacks.shapes import Measured
from .kept_models import Runnable
from .passages import Passage, as_maps
from .request import Request

Index = Annotated[int, Field(ge=0, le=limits.STACK_COUNT)]


class UnitWanted(Request):
    """`layer` counts the model's layers from 0. `map` is one of its maps or, if it is flat, one of its outputs.

    Without a `map`, it is the one with the largest value on the layer's page.
    """

    layer: Index
    map: Index | None = None

    def cells_in(self, rows: list[Measured]) -> int:
        """About how many it reads. A unit that the model lacks is refused."""
        require_below("unit.layer", self.layer, len(rows))
        row = rows[self.layer]
        require_below("unit.map", self.map or 0, row.shape[0])
        return len(channels_read(row, self.map or 0)) * math.prod(row.given[1:] or row.given)


class Unit(Reply):
    """All that the arithmetic of any cell of one map needs, or that of one output of a flat layer.

    `inputs` are the maps of the layer before that it reads, starting at map `first`: a filter's group of channels,
    the one channel of a layer that keeps channels apart, or the one that an output of flatten comes from. A flat input
    is one whole map of one row. `column` is the weights that meet `inputs`, in their order.
    `y` is the map, or a flat layer's whole row, and `u` is the same before its activation.
    """

    inputs: Maps
    first: int
    column: Vector | None
    bias: float | None
    u: Matrix
    y: Matrix


def channels_read(row: Measured, unit: int) -> range:
    if len(row.given) == 1:
        return range(1)
    match row.layer:
        case Convolution(groups=groups, filters=filters):
            each, group = row.given[0] // groups, unit // (filters // groups)
            return range(group * each, (group + 1) * each)
        case Flattening() | Reshaping():
            cells, given = math.prod(row.shape[1:]), math.prod(row.given[1:])
            return range(unit * cells // given, ((unit + 1) * cells - 1) // given + 1)
        case Softmax():
            return range(row.given[0])
    return range(unit, unit + 1)


def require_below(field: str, index: int, count: int) -> None:
    if index >= count:
        reason = f"it must be less than {count}"
        raise Refusal("invalid", f"{field}: {reason}.", field=field, reason=reason, limit=count - 1)


def strongest(y: Array, page: range) -> int:
    if y.ndim == 2:
        return int(y.argmax())
    return page[int(np.max(y[0, page], axis=(1, 2)).argmax())]


def unit_of(runnable: Runnable, passed: list[Passage], pages: list[range], wanted: UnitWanted) -> Unit:
    """`passed` and `pages` start with the input."""
    row, weights = runnable.rows[wanted.layer], runnable.model.weights[wanted.layer]
    before, (y, activation) = passed[wanted.layer : wanted.layer + 2]
    unit = strongest(y, pages[wanted.layer + 1]) if wanted.map is None else wanted.map
    read = channels_read(row, unit)
    column = bias = None
    if isinstance(row.layer, Convolution | Dense):
        w = weights["w"][:, unit] if isinstance(row.layer, Dense) else weights["w"][unit]
        column, bias = w.ravel().astype(y.dtype), weights["b"].astype(y.dtype)[unit]
    shown = unit if row.shape[1:] else 0
    return {
        "inputs": as_maps(before.y)[read.start : read.stop],
        "first": read.start,
        "column": column,
        "bias": bias,
        "u": as_maps(activation.u if activation else y)[shown],
        "y": as_maps(y)[shown],
    }
