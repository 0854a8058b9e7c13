"""The Stack view: a table of any network's shapes, parameters and receptive fields."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from .. import limits
from ..refusal import Refusal
from ..reply import Reply, Vector
from ..stacks.code import model_lines, program
from ..stacks.fitting import Cause
from ..stacks.layers import InputShape, Stack, StackLayers
from ..stacks.pasted.notes import StackNote
from ..stacks.pasted.reader import read
from ..stacks.shapes import Measured, measure
from .layout import AxisSettings
from .request import Request, require_affordable
from .source import Source

USUAL_INPUT = (1, 28, 28)
EXACT_COUNT = 10**15  # JSON's numbers are exact only up to about nine times this


class StackRequest(Request):
    """Either pasted `text` or `layers`. A text may name its own input."""

    text: Annotated[str, Field(max_length=limits.STACK_CHARACTERS)] | None = None
    layers: StackLayers | None = None
    input: InputShape | None = None


class StackAxis(AxisSettings):
    """One direction of a layer's windows: `outputs` of them on `pixels`. A transposed layer's lie on its output."""

    outputs: int


class Sources(Reply):
    """Each row or column of the output reads from `first` to `last` of the layer before, or none if that is less."""

    first: Vector
    last: Vector


class StackRow(Reply):
    """`jump` is the strides so far, this layer's included. `axes` and `sources` run down, then across.

    A layer that `repeats` an earlier one, counting from 0, uses its weights and so has no `parameters` of its own.
    """

    kind: str
    given: list[int]
    shape: list[int]
    parameters: int
    weights: int
    biases: int
    repeats: int | None
    multiplications: int
    field: list[int] | None
    jump: list[int] | None
    axes: list[StackAxis] | None
    sources: list[Sources] | None


class Mismatch(Reply):
    """`layer` counts from 0, and `arriving` is its input. `mended` is every layer, with that one mended."""

    layer: int
    cause: Cause
    given: int
    needed: int
    arriving: list[int]
    mended: StackLayers


class StackTable(Reply):
    """`layers` has a row for each layer of `network`, as far as they can be measured.

    The lines of `code` are tagged `layer0`, `layer1` and so on. `pytorch` is the whole program, to copy.
    """

    network: Stack
    layers: list[StackRow]
    parameters: int
    mismatch: Mismatch | None
    notes: list[StackNote]
    code: Source
    pytorch: str


def row_of(row: Measured) -> StackRow:
    axes: Any = row.windows and [
        {name: getattr(axis, name) for name in StackAxis.__annotations__} for axis in row.windows
    ]
    keeps_places = len(row.given) == len(row.shape) == 3 and row.layer.kind != "reshape"
    return {
        "kind": row.layer.kind.removeprefix("whole_"),
        "given": list(row.given),
        "shape": list(row.shape),
        "parameters": row.parameters,
        "weights": row.weights,
        "biases": row.biases,
        "repeats": row.repeats,
        "multiplications": row.multiplications,
        "field": list(row.sight.field) if row.sight else None,
        "jump": list(row.sight.jump) if row.sight else None,
        "axes": axes,
        "sources": [{"first": a, "last": b} for a, b in map(row.sources, (0, 1))] if keeps_places else None,
    }


def require_countable(rows: list[Measured]) -> None:
    total = sum(row.multiplications + row.biases + math.prod(row.shape) for row in rows)
    widths = [max(*row.sight.field, *row.sight.jump) for row in rows if row.sight]
    if max([total, *widths]) > EXACT_COUNT:
        raise Refusal("stack_uncountable", f"This network's counts pass {EXACT_COUNT:,}.", most=EXACT_COUNT)


def table(stack: Stack, notes: Sequence[StackNote] = ()) -> StackTable:
    rows, wrong = measure(stack)
    require_affordable(0, sum(2 * sum(row.shape[1:]) for row in rows))
    require_countable(rows)
    mismatch: Mismatch | None = None
    if wrong:
        place, (cause, given, needed, mended) = wrong
        mismatch = {
            "layer": place,
            "cause": cause,
            "given": given,
            "needed": needed,
            "arriving": list(rows[place - 1].shape if place else stack.input),
            "mended": [*stack.layers[:place], *mended, *stack.layers[place + 1 :]],
        }
    lines = model_lines(stack, rows)
    return {
        "network": stack,
        "layers": list(map(row_of, rows)),
        "parameters": sum(row.parameters for row in rows),
        "mismatch": mismatch,
        "notes": list(notes),
        "code": {"name": "nn.Sequential", "file": "PyTorch", "lines": [{"code": a, "tag": b} for a, b in lines]},
        "pytorch": program(stack, lines),
    }


def explain(request: StackRequest) -> StackTable:
    if request.text is not None and request.layers is None:
        return table(*read(request.text, request.input))
    if request.text is not None or request.layers is None:
        raise Refusal("invalid", "Send either text or layers.", field="text")
    return table(Stack(input=request.input or USUAL_INPUT, layers=request.layers))
