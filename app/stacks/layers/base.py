"""What every kind of layer answers. `given` is the shape that arrives: it has no batch, and puts channels first."""

import math
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, cast

import numpy as np
from pydantic import BaseModel, ConfigDict, Field
from pydantic.config import JsonDict

from ... import limits
from ...nn import Array, Windows
from ...nn.windows import Axis, span
from ..fitting import Misfit, Shape

Count = Annotated[int, Field(ge=1, le=limits.STACK_COUNT)]
Side = Annotated[int, Field(ge=1, le=limits.STACK_SIDE)]
Border = Annotated[int, Field(ge=0, le=limits.STACK_SIDE)]
Sides = tuple[Side, Side]  # height and width
Borders = tuple[Border, Border]
CurveName = Literal[
    "relu", "leaky_relu", "relu6", "elu", "selu", "gelu", "gelu_tanh", "silu", "mish", "sigmoid", "tanh",
    "softplus", "hard_sigmoid", "hard_swish",
]  # fmt: skip


class Sight(NamedTuple):
    """Down and across: the input pixels that one cell sees, and how many pixels apart neighbouring cells look."""

    field: tuple[int, ...]
    jump: tuple[int, ...]


def widened(axis: Axis, field: int, jump: int) -> tuple[int, int]:
    return field + (span(axis.size, axis.dilation) - 1) * jump, jump * axis.stride


def with_every_setting(schema: JsonDict) -> None:
    """A request may leave defaults out, but the page always holds and is given them all."""
    schema["required"] = list(cast(JsonDict, schema["properties"]))


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, json_schema_extra=with_every_setting)


class Layer(Data):
    """Until its kind says otherwise, a layer fits anything, keeps the shape and learns nothing."""

    needs_maps: ClassVar[bool] = False
    has_field: ClassVar[bool] = True  # all its cells see an equal part of the input

    def but(self, **settings: object) -> Self:
        return self.model_copy(update=settings)

    def misfit(self, given: Shape) -> Misfit | None:
        """Why it does not fit, and the least change that helps. The methods below are asked only if it fits."""
        return None

    def windows(self, given: Shape) -> Windows | None:
        return None

    def shape(self, given: Shape) -> Shape:
        return given

    def weights(self, given: Shape) -> int:
        return 0

    def biases(self, given: Shape) -> int:
        return 0

    def multiplications(self, given: Shape) -> int:
        return math.prod(given) if self.weights(given) else 0

    def sight(self, given: Shape, before: Sight) -> Sight | None:
        if not self.has_field:
            return None
        windows = self.windows(given)
        return Sight(*zip(*map(widened, windows, *before), strict=True)) if windows else before

    def sources(self, given: Shape, axis: int) -> tuple[Array, Array]:
        """For each row or column of the output, the first and last that it reads. They may lie past the edge."""
        pixels, outputs = given[1 + axis], self.shape(given)[1 + axis]
        cells = np.arange(outputs)
        if not (windows := self.windows(given)):  # the input is shared out evenly
            return cells * pixels // outputs, ((cells + 1) * pixels - 1) // outputs
        along = windows[axis]
        first = cells * along.stride - along.before
        return first, first + span(along.size, along.dilation) - 1

    def code(self, given: Shape | None) -> list[str]:
        """Its PyTorch modules, all but the activation. Nothing is `given` past a layer that does not fit."""
        raise NotImplementedError


class Bending(Layer):
    """It may end in an activation. `alpha` is leaky ReLU's slope or ELU's depth, if that is not the usual one."""

    activation: CurveName | None = None
    alpha: float | None = None


class Learning(Layer):
    """Layers that have the same `tie` use one set of weights."""

    tie: Count | None = None


class Channelled(Learning):
    """`takes` is the channels that it was told to expect, as PyTorch's are. Without it, it takes whatever arrives."""

    takes: Count | None = None

    def channels(self, given: Shape | None) -> int | None:
        return self.takes or (given[0] if given else None)

    def misfit(self, given: Shape) -> Misfit | None:
        if self.takes and self.takes != given[0]:
            return Misfit("channels", self.takes, given[0], [self.but(takes=given[0])])
        return None
