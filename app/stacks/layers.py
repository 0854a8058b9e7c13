"""What a network is: an input's shape and a list of layers' settings. Shapes have no batch, and put channels first.

`takes` is the size that a layer was told to expect, as PyTorch's are. Without it, a layer takes whatever arrives.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, cast

from pydantic import BaseModel, ConfigDict, Field
from pydantic.config import JsonDict

from .. import limits
from ..nn.windows import PadMode

Count = Annotated[int, Field(ge=1, le=limits.STACK_COUNT)]
Side = Annotated[int, Field(ge=1, le=limits.STACK_SIDE)]
Border = Annotated[int, Field(ge=0, le=limits.STACK_SIDE)]
Sides = tuple[Side, Side]  # height and width
Borders = tuple[Border, Border]
Padding = tuple[Borders, Borders] | Literal["same"]  # (top, bottom) and (left, right)
NO_PADDING: Padding = (0, 0), (0, 0)
PoolMode = Literal["max", "average"]
CurveName = Literal[
    "relu", "leaky_relu", "relu6", "elu", "selu", "gelu", "gelu_tanh", "silu", "mish", "sigmoid", "tanh",
    "softplus", "hard_sigmoid", "hard_swish",
]  # fmt: skip


def with_every_setting(schema: JsonDict) -> None:
    """A request may leave defaults out, but the page always holds and is given them all."""
    schema["required"] = list(cast(JsonDict, schema["properties"]))


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, json_schema_extra=with_every_setting)


class Bending(Data):
    """It may end in an activation. `alpha` is leaky ReLU's slope or ELU's depth, if that is not the usual one."""

    activation: CurveName | None = None
    alpha: float | None = None


class Filtering(Bending):
    filters: Count
    size: Sides
    stride: Sides = (1, 1)
    dilation: Sides = (1, 1)
    groups: Count = 1
    bias: bool = True
    takes: Count | None = None


class Convolution(Filtering):
    kind: Literal["conv"] = "conv"
    pad: Padding = NO_PADDING
    pad_mode: PadMode = "zeros"


class Transposed(Filtering):
    """`same` gives the input's size times the stride, as in Keras."""

    kind: Literal["transposed"] = "transposed"
    pad: Borders | Literal["same"] = (0, 0)
    output_pad: Borders = (0, 0)


class Pooling(Data):
    """With `ceil`, a last window may hang over the edge. `counts_pad` says whether an average counts the padding."""

    kind: Literal["pool"] = "pool"
    mode: PoolMode = "max"
    size: Sides = (2, 2)
    stride: Sides = (2, 2)
    pad: Padding = NO_PADDING
    ceil: bool = False
    counts_pad: bool = True


class WholePooling(Data):
    """Whatever its size, each map shrinks to `to`."""

    kind: Literal["whole_pool"] = "whole_pool"
    mode: PoolMode = "average"
    to: Sides = (1, 1)


class Upsampling(Data):
    kind: Literal["upsample"] = "upsample"
    scale: Sides = (2, 2)


class Flattening(Data):
    kind: Literal["flatten"] = "flatten"
    takes: Count | None = None


class Reshaping(Data):
    kind: Literal["reshape"] = "reshape"
    to: tuple[Count, Side, Side]


class Dense(Bending):
    kind: Literal["affine"] = "affine"
    outputs: Count
    bias: bool = True
    takes: Count | None = None


class Normalising(Bending):
    """Batch normalisation. It `learns` a scale and a shift for each channel; its running averages are no parameters."""

    kind: Literal["norm"] = "norm"
    learns: bool = True
    takes: Count | None = None


class Rescaling(Data):
    """A fixed scale and shift, such as a model's own division by 255."""

    kind: Literal["rescale"] = "rescale"


class Dropout(Data):
    kind: Literal["dropout"] = "dropout"
    rate: Annotated[float, Field(ge=0, le=1)] = 0.5


class Activating(Data):
    kind: Literal["activation"] = "activation"
    activation: CurveName = "relu"
    alpha: float | None = None


class Softmax(Data):
    kind: Literal["softmax"] = "softmax"
    log: bool = False


AnyLayer = (
    Convolution | Transposed | Pooling | WholePooling | Upsampling | Flattening | Reshaping | Dense | Normalising
    | Rescaling | Dropout | Activating | Softmax
)  # fmt: skip
StackLayer = Annotated[AnyLayer, Field(discriminator="kind")]
StackLayers = Annotated[list[StackLayer], Field(max_length=limits.STACK_LAYERS)]
InputShape = tuple[Count, Side, Side]


class Stack(Data):
    input: InputShape
    layers: StackLayers


def with_activations_joined(layers: Iterable[AnyLayer]) -> list[AnyLayer]:
    """An activation belongs to the layer before it, if that can end in one and does not yet."""
    joined: list[AnyLayer] = []
    for layer in layers:
        before = joined[-1] if joined else None
        if isinstance(layer, Activating) and isinstance(before, Bending) and not before.activation:
            joined[-1] = before.model_copy(update={"activation": layer.activation, "alpha": layer.alpha})
        else:
            joined.append(layer)
    return joined
