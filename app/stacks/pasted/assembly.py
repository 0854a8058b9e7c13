"""Turns what a tensor went through into a stack's layers, for an input of so many channels."""

import math
from collections import Counter
from typing import NamedTuple

from ..layers import (
    NO_PADDING,
    AnyLayer,
    Convolution,
    Dense,
    Filtering,
    Flattening,
    Learning,
    Pooling,
    Reshaping,
    Transposed,
    with_activations_joined,
)
from .faults import Unread
from .steps import RESHAPERS, Border, Depthwise, Item, OpenShape, Remark, Step


class Rules(NamedTuple):
    """What an Affine layer does with maps: Keras's works on each cell, and a printed module may flatten unseen."""

    is_keras: bool = False
    may_flatten: bool = False


def changed(layer: AnyLayer, line: int, **settings: object) -> AnyLayer:
    try:
        return layer.model_validate(dict(layer) | settings)
    except ValueError:
        raise Unread("stack_setting", ", ".join(settings), line) from None


def padded(layer: object, border: Border, line: int) -> AnyLayer:
    if isinstance(layer, Convolution | Pooling) and layer.pad != "same":
        pad = [[sum(ends) for ends in zip(*axis, strict=True)] for axis in zip(layer.pad, border.sides, strict=True)]
        if isinstance(layer, Convolution) and (layer.pad == NO_PADDING or layer.pad_mode == border.mode == "zeros"):
            return changed(layer, line, pad=pad, pad_mode=border.mode)
        if isinstance(layer, Pooling) and not layer.ceil:
            return changed(layer, line, pad=pad, counts_pad=True)
    raise Unread("stack_lone_padding", line=line)


def resized(layer: Transposed, border: Border, line: int) -> AnyLayer:
    """A border after a transposed convolution lengthens or crops its far ends."""
    ends = [after for _, after in border.sides]
    if layer.pad == "same" or any(before for before, _ in border.sides):
        raise Unread("stack_lone_padding", line=line)
    pad = [pad + max(-end, 0) for pad, end in zip(layer.pad, ends, strict=True)]
    extra = [extra + abs(end) for extra, end in zip(layer.output_pad, ends, strict=True)]
    return changed(layer, line, pad=pad, output_pad=extra)


def with_borders_folded(steps: list[Step]) -> list[Step]:
    folded: list[Step] = []
    following = iter(range(len(steps)))
    for place in following:
        item, line = steps[place]
        if not isinstance(item, Border):
            folded.append(steps[place])
            continue
        before = folded[-1].item if folded else None
        after = steps[place + 1].item if steps[place + 1 :] else None
        crops = any(end < 0 for _, end in item.sides)
        if isinstance(before, Transposed) and (crops or not isinstance(after, Convolution | Pooling)):
            folded[-1] = Step(resized(before, item, line), folded[-1].line)
        else:
            folded.append(Step(padded(after, item, line), steps[next(following, place)].line))
    return folded


def with_ties(steps: tuple[Step, ...]) -> list[Step]:
    """A layer that the tensor passes more than once is the very same item each time."""
    uses = Counter(id(item) for item, _ in steps if isinstance(item, Learning | Depthwise))
    ties = {key: tie for tie, key in enumerate((key for key in uses if uses[key] > 1), start=1)}

    def tied(item: Item) -> Item:
        if isinstance(item, Depthwise):
            return Depthwise(item.each.but(tie=ties.get(id(item))))
        return item.but(tie=ties[id(item)]) if isinstance(item, Learning) and id(item) in ties else item

    return [Step(tied(item), line) for item, line in steps]


def closed(shape: OpenShape, before: list[Step], line: int) -> Item:
    """Only an Affine layer or a told length says how many numbers there are, whatever the input."""
    last = next((item for item, _ in reversed(before) if isinstance(item, RESHAPERS)), None)
    if last is None and shape.to == (-1, 1, 1):  # which is how a flat input is held
        return Remark("no_effect")
    count = last.outputs if isinstance(last, Dense) else last.takes if isinstance(last, Flattening) else None
    if not count or shape.to.count(-1) > 1:
        raise Unread("stack_needs_running", "-1", line)
    rest = max(count // -math.prod(shape.to), 1)
    return changed(Reshaping(to=(1, 1, 1)), line, to=[rest if length == -1 else length for length in shape.to])


def with_shapes_settled(steps: list[Step], channels: int, rules: Rules) -> list[Step]:
    """Depthwise layers learn their channels, reshapings their last length, and Affine layers whether maps arrive."""
    settled: list[Step] = []
    is_flat, may_flatten = False, True
    for item, line in steps:
        if isinstance(item, Depthwise):
            item = changed(item.each, line, filters=item.each.filters * channels, groups=channels)
        elif isinstance(item, OpenShape):
            item = closed(item, settled, line)
        elif isinstance(item, Dense) and not is_flat and (may_flatten or rules.may_flatten):
            settled += [Step(Flattening(), line), Step(Remark("flatten_assumed"), line)]
        elif isinstance(item, Dense) and not is_flat and rules.is_keras:
            item = Convolution(filters=item.outputs, size=(1, 1), bias=item.bias, tie=item.tie)
            settled.append(Step(Remark("dense_on_maps"), line))
        settled.append(Step(item, line))
        if isinstance(item, Filtering | Reshaping):
            channels = item.filters if isinstance(item, Filtering) else item.to[0]
        if isinstance(item, RESHAPERS):
            is_flat, may_flatten = isinstance(item, Flattening | Dense), False
        may_flatten |= item == Remark("squeezed")
    return settled


def assembled(steps: tuple[Step, ...], channels: int, rules: Rules) -> tuple[list[Step], list[Step]]:
    """The layers, and the remarks."""
    settled = with_shapes_settled(with_ties(steps), channels, rules)
    layers: list[Step] = []
    rest = with_borders_folded([step for step in settled if not isinstance(step.item, Remark)])
    for place, (item, line) in enumerate(rest):
        assert not isinstance(item, Border | Depthwise | OpenShape | Remark)
        if isinstance(item, Flattening) and item.takes:  # `view(-1, 400)` and `Linear(400, …)` are one fault
            takes = (getattr(later, "takes", None) for later, _ in rest[place + 1 :])
            item = Flattening() if next(filter(None, takes), None) == item.takes else item
        before = [step.item for step in layers[-1:]]
        joined = with_activations_joined([*before, item])  # type: ignore[list-item]
        if before and len(joined) == 1:
            line = layers.pop().line
        layers.append(Step(joined[-1], line))
    return layers, [step for step in settled if isinstance(step.item, Remark)]
