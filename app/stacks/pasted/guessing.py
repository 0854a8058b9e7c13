"""A summary shows no settings, so each layer gets the most usual ones that give its output and its parameters."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from ... import limits
from ..calls import CURVES
from ..fitting import Shape, misfit
from ..layers import (
    Activating,
    AnyLayer,
    Convolution,
    Dense,
    Dropout,
    Flattening,
    GroupNormalising,
    InstanceNormalising,
    LayerNormalising,
    LearntSlope,
    Normalising,
    Pooling,
    PoolMode,
    Rescaling,
    Reshaping,
    Shuffling,
    Softmax,
    Transposed,
    Upsampling,
    WholePooling,
)
from .faults import Unread, no_network, too_many_layers
from .inputs import COLOUR_SIDES, GREY_SIDES
from .steps import Item, Remark, Step, border
from .summaries import Row
from .values import MOST_ITEMS

Guesses = Iterator[list[Any]]
SHORT_STRIDES, LONG_STRIDES = (1, 2), (3, 4, 8, 16)
USUAL_STRIDES = {1: 1, 3: 1, 4: 2, 5: 1, 7: 2, 8: 4, 9: 1, 11: 4}  # of a first convolution, by its size
PICTURES = [(1, side, side) for side in GREY_SIDES if side > 16] + [(3, side, side) for side in COLOUR_SIDES]
CURVE_NAMES: dict[str, Any] = {module: name for name, module in CURVES.items()}
# The settings to try for classes that need no search, by a word in their name.
PLAIN: dict[str, list[AnyLayer]] = {
    **{module: [Activating(activation=name)] for module, name in CURVE_NAMES.items()},
    "PReLU": [LearntSlope(), LearntSlope(per="channel"), LearntSlope(per="cell")],
    "BatchNorm": [Normalising(), Normalising(learns=False)],
    "InstanceNorm": [InstanceNormalising(), InstanceNormalising(learns=True)],
    "GroupNorm": [GroupNormalising(), GroupNormalising(learns=False)],
    "LayerNorm": [
        *(LayerNormalising(over=over) for over in ("all", "channels", "map", "row")),
        LayerNormalising(learns=False),
    ],
    "Dropout": [Dropout()],
    "Rescaling": [Rescaling()],
    "Softmax": [Softmax()],
    "LogSoftmax": [Softmax(log=True)],
    "Flatten": [Flattening()],
    "PixelShuffle": [Shuffling(factor=factor) for factor in range(1, 9)],
}


def twice(side: int) -> tuple[int, int]:
    return side, side


def windows_for(area: float) -> list[tuple[int, int]]:
    """Square, or else a short line."""
    if area < 1 or not area.is_integer():
        return []
    side = math.isqrt(int(area))
    return [twice(side)] if side**2 == area else [(1, int(area)), (int(area), 1)] if area in (3, 5, 7) else []


def pads_for(size: tuple[int, int], is_keras: bool) -> list[Any]:
    return [(0, 0), "same"] if is_keras else [(0, 0), ((size[0] - 1) // 2, (size[1] - 1) // 2), (1, 1), (2, 2)]


def convolutions(row: Row, given: Shape, strides: tuple[int, ...], is_keras: bool) -> Guesses:
    """Keras's separable convolution is a depthwise one and a 1×1."""
    is_separable, is_transposed = "Separable" in row.name, "Transpose" in row.name
    filters = given[0] if is_separable else row.shape[0]
    if is_transposed and given[1] > 1:  # most often, the stride is what the size grows by
        strides = tuple(sorted(strides, key=lambda stride: given[1] * stride != row.shape[1]))
    for groups, bias in product(
        [given[0]] if is_separable or "Depthwise" in row.name else [1, given[0]], (True, False)
    ):
        mixing = [Convolution(filters=row.shape[0], size=(1, 1), bias=bias)] * is_separable
        weights = (row.parameters or 0) - bias * row.shape[0] - is_separable * given[0] * row.shape[0]
        for size, stride in product(windows_for(weights * groups / (filters * given[0])), strides):
            settings: Any = {"filters": filters, "size": size, "stride": twice(stride), "groups": groups}
            settings["bias"] = bias and not is_separable
            for pad in pads_for(size, is_keras):
                if is_transposed:
                    yield from ([Transposed(pad=pad, output_pad=twice(extra), **settings)] for extra in range(stride))
                else:
                    yield [
                        Convolution(pad=pad if pad == "same" else (twice(pad[0]), twice(pad[1])), **settings),
                        *mixing,
                    ]


def poolings(row: Row, strides: tuple[int, ...], is_keras: bool) -> Guesses:
    mode: PoolMode = "max" if "Max" in row.name else "average"
    if "Global" in row.name or "Adaptive" in row.name:
        is_flat = len(row.shape) == 1
        yield [WholePooling(mode=mode, to=(1, 1) if is_flat else row.face), *[Flattening()] * is_flat]
        return
    for stride in sorted(strides, key=lambda stride: stride == 1):
        tiling = Pooling(mode=mode, size=twice(max(stride, 2)), stride=twice(stride))
        wider = tiling.but(size=twice(max(stride + 1, 3)))
        rounded_up = tiling.but(pad="same") if is_keras else tiling.but(ceil=True)
        yield from ([layer] for layer in (tiling, wider, rounded_up, wider.but(pad=((1, 1), (1, 1)))))
    if strides == LONG_STRIDES:
        yield [WholePooling(mode=mode, to=row.face)]


def guesses(row: Row, given: Shape, strides: tuple[int, ...], is_keras: bool) -> Guesses:
    name, is_maps = row.name, len(given) == len(row.shape) == 3
    if words := [word for word in PLAIN if word in name]:
        yield from ([layer] for layer in PLAIN[max(words, key=len)])
    elif "Conv" in name and is_maps:
        yield from convolutions(row, given, strides, is_keras)
    elif "Pool" in name and len(given) == 3 and (is_maps or "Global" in name):
        yield from poolings(row, strides, is_keras)
    elif name.endswith(("Linear", "Dense")) and len(row.shape) == 1:
        yield from ([Dense(outputs=row.shape[0], bias=bias)] for bias in (True, False))
    elif name.lower().startswith(("upsampl", "resizing")) and is_maps:
        yield [Upsampling(scale=(max(row.shape[1] // given[1], 1), max(row.shape[2] // given[2], 1)))]
        yield [Upsampling(to=row.face)]
    elif name in ("Reshape", "Unflatten"):
        yield [Reshaping(to=row.shape) if len(row.shape) == 3 else Flattening()]
    if row.parameters == 0 or name == "Normalization":
        yield []  # such as an augmentation, or a block that has just been listed


def unlisted(row: Row, given: Shape) -> Guesses:
    """What a PyTorch `forward` may do with functions, which get no row."""
    yield from ([Flattening()], [Pooling()], [Pooling(), Flattening()], [WholePooling(), Flattening()])
    if len(given) == 1 and len(row.shape) == 3:
        sides = [side for side in (row.shape[1], 7, 4, 8, 1) if given[0] % side**2 == 0]
        yield from ([Reshaping(to=(given[0] // side**2, side, side))] for side in sides)


def outcome(layers: list[AnyLayer], shape: Shape) -> tuple[Shape, int] | None:
    """The output and the parameters, if the layers fit."""
    parameters = 0
    for layer in layers:
        if misfit(layer, shape):
            return None
        parameters += layer.weights(shape) + layer.biases(shape)
        shape = layer.shape(shape)
    return shape, parameters


def items_for(row: Row, given: Shape, is_keras: bool, earlier: list[list[AnyLayer]] | None) -> list[Item] | None:
    """`earlier` is the layers of its class so far, or none if nothing may come before it."""
    if "Pad" in row.name and len(given) == len(row.shape) == 3:
        rows, columns = row.shape[1] - given[1], row.shape[2] - given[2]
        ends = [(gain // 2, gain - gain // 2) for gain in (rows, columns)]
        return border(ends[0], ends[1]) if min(rows, columns) > 0 and given[0] == row.shape[0] else None
    counted = row.parameters or 0
    if is_keras and "Normalization" in row.name:  # Keras counts what is not learnt too
        counted = 0 if row.name == "Normalization" else counted - 2 * row.shape[0] * ("Batch" in row.name)
    bridges = [[], *([] if is_keras or earlier is None else unlisted(row, given))]
    for strides, bridge in product((SHORT_STRIDES, LONG_STRIDES), bridges):
        if not (arriving := outcome(bridge, given)):
            continue
        for layers in (earlier or []) if row.parameters is None else guesses(row, arriving[0], strides, is_keras):
            shape, parameters = outcome(layers, arriving[0]) or ((), 0)
            if shape == row.shape and (row.parameters is None or parameters == counted):
                own = layers if row.parameters is None else [layer.but() for layer in layers]
                return [
                    *bridge,
                    *(Remark("flatten_assumed" if each.kind == "flatten" else "step_assumed") for each in bridge),
                    *own,
                ]
    return None


def inputs_for(first: Row) -> Iterator[Shape]:
    """Usual pictures come first. A flat input is so many channels of one cell."""
    count, weights = math.prod(first.shape), first.parameters or 0
    if first.name.endswith(("Linear", "Dense")):
        each = weights // count
        yield (each if each % 50 == 0 or each % 32 == 0 else max(each - 1, 1),)  # a round number means no bias
    elif len(first.shape) == 1:
        yield from (*PICTURES, first.shape)
    elif "Transpose" in first.name:
        yield max(weights // count, 1), 1, 1
    elif "Conv" not in first.name and "Pool" not in first.name and "Pad" not in first.name:
        yield first.shape
    else:
        yield from PICTURES
        for stride, margin, channels in product((1, 2, 4), (0, 2, 4, 6), (1, 3, 4, first.shape[0])):
            yield channels, *(side * stride + margin for side in first.shape[1:])


def oddness(shape: Shape, items: list[Item]) -> float:
    """How seldom a network starts with this input and this layer."""
    strides = [
        abs(item.stride[0] - USUAL_STRIDES.get(item.size[0], 9)) for item in items if isinstance(item, Convolution)
    ]
    return sum(strides) + 1.5 * (shape not in PICTURES)


def input_of(first: Row, is_keras: bool, asked: Shape | None) -> Shape:
    """It is the one `asked` for, if that can give the first row."""
    if asked and items_for(first, asked, is_keras, None) is not None:
        return asked
    starts = {
        shape: items for shape in inputs_for(first) if (items := items_for(first, shape, is_keras, None)) is not None
    }
    return min(starts, key=lambda shape: oddness(shape, starts[shape]))


def guessed(rows: list[Row], is_keras: bool, asked: Shape | None) -> tuple[Shape, list[Step]]:
    """The input, and what it goes through."""
    if not rows:
        raise no_network()
    if len(rows) > MOST_ITEMS:
        raise too_many_layers(limits.STACK_LAYERS)
    steps: list[Step] = []
    earlier: dict[str, list[list[AnyLayer]]] = {}
    row = rows[0]
    try:
        start = given = input_of(row, is_keras, asked)
        for row in rows:
            if (items := items_for(row, given, is_keras, earlier.setdefault(row.name, []))) is None:
                raise ValueError
            if row.parameters:
                earlier[row.name].append([item for item in items[-1:] if isinstance(item, AnyLayer)])
            steps += [Step(item, row.line) for item in items]
            given = row.shape
    except (ValueError, ArithmeticError):
        raise Unread("stack_summary", line=row.line) from None
    return start, steps
