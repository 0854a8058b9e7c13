"""A network as PyTorch source, which gives the table's shapes and parameters when it runs."""

import math

from ..nn.windows import PadMode, span
from .fitting import Shape, padding_of
from .layers import (
    Activating,
    AnyLayer,
    Bending,
    Convolution,
    Dense,
    Dropout,
    Filtering,
    Flattening,
    Normalising,
    Pooling,
    PoolMode,
    Reshaping,
    Softmax,
    Stack,
    Transposed,
    Upsampling,
    WholePooling,
)
from .shapes import Measured

CURVES = {
    "relu": "ReLU", "leaky_relu": "LeakyReLU", "relu6": "ReLU6", "elu": "ELU", "selu": "SELU", "gelu": "GELU",
    "silu": "SiLU", "mish": "Mish", "sigmoid": "Sigmoid", "tanh": "Tanh", "softplus": "Softplus",
    "hard_sigmoid": "Hardsigmoid", "hard_swish": "Hardswish",
}  # fmt: skip
BORDERS: dict[PadMode, str] = {
    "zeros": "ZeroPad2d", "reflect": "ReflectionPad2d", "replicate": "ReplicationPad2d", "circular": "CircularPad2d",
}  # fmt: skip
POOLS: dict[PoolMode, str] = {"max": "MaxPool2d", "average": "AvgPool2d"}
USUAL = {
    "stride": 1, "padding": 0, "output_padding": 0, "dilation": 1, "groups": 1, "bias": True, "padding_mode": "zeros",
    "ceil_mode": False, "count_include_pad": True, "affine": True,
}  # fmt: skip


def literal(value: object) -> str:
    """A pair of equal numbers is written once."""
    if isinstance(value, tuple) and len(value) == 2 and value[0] == value[1]:
        return repr(value[0])
    return repr(value).replace("'", '"')


def unusual(**settings: object) -> list[str]:
    return [f"{key}={literal(value)}" for key, value in settings.items() if literal(value) != literal(USUAL.get(key))]


def call(name: str, *values: object, **settings: object) -> str:
    return f"nn.{name}({', '.join([*map(literal, values), *unusual(**settings)])})"


def sized(name: str, takes: int | None, *values: object, **settings: object) -> str:
    """Past a layer that does not fit, nobody knows what arrives."""
    return call(name, takes, *values, **settings) if takes else call(f"Lazy{name}", *values, **settings)


def borders_of(layer: Convolution | Pooling, given: Shape | None) -> tuple[int, int, int, int]:
    """Left, right, top and bottom, which is PyTorch's order."""
    picture = given[1:] if given and len(given) == 3 else layer.stride
    return *padding_of(layer, picture, 1), *padding_of(layer, picture, 0)


def filtering(name: str, layer: Filtering, given: Shape | None, **padding: object) -> str:
    takes = layer.takes or (given[0] if given else None)
    rest = {"dilation": layer.dilation, "groups": layer.groups, "bias": layer.bias}
    return sized(name, takes, layer.filters, kernel_size=layer.size, stride=layer.stride, **padding, **rest)


def convolution(layer: Convolution, given: Shape | None) -> list[str]:
    left, right, top, bottom = borders = borders_of(layer, given)
    if layer.pad == "same" and layer.stride == (1, 1):
        return [filtering("Conv2d", layer, given, padding="same", padding_mode=layer.pad_mode)]
    if (left, top) == (right, bottom):
        return [filtering("Conv2d", layer, given, padding=(top, left), padding_mode=layer.pad_mode)]
    return [call(BORDERS[layer.pad_mode], borders), filtering("Conv2d", layer, given)]


def transposed(layer: Transposed, given: Shape | None) -> list[str]:
    """PyTorch crops both ends alike, and gives back less than a stride. A border makes up any difference."""
    axes = []
    for axis, (size, stride, dilation) in enumerate(zip(layer.size, layer.stride, layer.dilation, strict=True)):
        if layer.pad == "same":
            surplus = span(size, dilation) - stride
            pad = max(math.ceil(surplus / 2), 0)
            extra = 2 * pad - surplus
        else:
            pad, extra = layer.pad[axis], layer.output_pad[axis]
        if extra < max(stride, dilation):
            axes.append((pad, extra, 0))
        else:
            axes.append((max(pad - extra, 0), 0, extra - 2 * min(pad, extra)))
    pads, extras, (bottom, right) = zip(*axes, strict=True)
    stamps = filtering("ConvTranspose2d", layer, given, padding=pads, output_padding=extras)
    return [stamps, call("ZeroPad2d", (0, right, 0, bottom))] if bottom or right else [stamps]


def pooling(layer: Pooling, given: Shape | None) -> list[str]:
    """PyTorch pads both ends alike, and by half a window at most. Other padding is a layer of its own."""
    window = call(POOLS[layer.mode], layer.size).removesuffix(")")
    if layer.stride != layer.size:
        window += f", stride={literal(layer.stride)}"
    left, right, top, bottom = borders_of(layer.model_copy(update={"ceil": False}), given)
    if (left, top) == (right, bottom) and 2 * top <= layer.size[0] and 2 * left <= layer.size[1]:
        counts = layer.counts_pad or layer.mode == "max" or not (top or left)
        rest = unusual(padding=(top, left), ceil_mode=layer.ceil, count_include_pad=counts)
        return [", ".join([window, *rest]) + ")"]
    borders = borders_of(layer, given)
    border = f'nn.ConstantPad2d({borders}, float("-inf"))' if layer.mode == "max" else call("ZeroPad2d", borders)
    return [border, window + ")"]


def modules_of(layer: AnyLayer, given: Shape | None) -> list[str]:
    """All but its activation."""
    count = math.prod(given) if given else None
    match layer:
        case Convolution():
            return convolution(layer, given)
        case Transposed():
            return transposed(layer, given)
        case Pooling():
            return pooling(layer, given)
        case WholePooling():
            return [call(f"Adaptive{POOLS[layer.mode]}", layer.to)]
        case Upsampling():
            return [call("Upsample", scale_factor=layer.scale)]
        case Flattening():
            return [call("Flatten"), *([] if layer.takes in (None, count) else [call("Unflatten", 1, (layer.takes,))])]
        case Reshaping():
            return [*([] if given and len(given) == 1 else [call("Flatten")]), call("Unflatten", 1, layer.to)]
        case Dense():
            return [sized("Linear", layer.takes or count, layer.outputs, bias=layer.bias)]
        case Normalising():
            name = "BatchNorm1d" if given and len(given) == 1 else "BatchNorm2d"
            return [sized(name, layer.takes or (given[0] if given else None), affine=layer.learns)]
        case Dropout():
            return [call("Dropout", layer.rate)]
        case Softmax():
            return [call("LogSoftmax" if layer.log else "Softmax", dim=1)]
        case Activating():
            return []
    return [call("Identity")]  # a fixed rescaling, whose numbers are not known


def curve_of(layer: AnyLayer) -> list[str]:
    if not isinstance(layer, Bending | Activating) or not layer.activation:
        return []
    if layer.activation == "gelu_tanh":
        return [call("GELU", approximate="tanh")]
    has_alpha = layer.alpha is not None and layer.activation in ("leaky_relu", "elu")
    return [call(CURVES[layer.activation], *([layer.alpha] if has_alpha else []))]


def model_lines(stack: Stack, rows: list[Measured]) -> list[tuple[str, str]]:
    """Each line, and the tag of its layer."""
    arriving = dict(enumerate([stack.input, *(row.shape for row in rows)]))
    lines = [
        (f"    {module},", f"layer{place}")
        for place, layer in enumerate(stack.layers)
        for module in modules_of(layer, arriving.get(place)) + curve_of(layer)
    ]
    return [("model = nn.Sequential(", ""), *lines, (")", "")]


def program(stack: Stack, lines: list[tuple[str, str]]) -> str:
    trial = [f"x = torch.randn{(2, *stack.input)}  # a batch of two", "print(model(x).shape)"]
    return "\n".join(["import torch", "from torch import nn", "", *(code for code, _ in lines), "", *trial, ""])
