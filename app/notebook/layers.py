"""Reads a Tanoji or PyTorch layer. PyTorch's are known by their names, so it is never imported."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from .. import nn
from ..nn import Array
from ..nn.pooling import Pool
from .arrays import as_array
from .words import say

Kind = Literal["conv", "transposed", "pooling", "affine"]

TORCH_LAYER = re.compile(r"(Conv|ConvTranspose|(?:Adaptive)?(?:Max|Avg)Pool)([12])d|Linear")


class Description(NamedTuple):
    """`w` is laid out as in `nn`, and `settings` have its names. `sides` is 1 for signals and 2 for pictures."""

    kind: Kind
    settings: Mapping[str, Any]
    w: Array | None = None
    b: Array | None = None
    sides: int = 2


def is_layer(value: object) -> bool:
    return hasattr(value, "forward") or callable(value)


def attributes(layer: object, *names: str, **renamed: str) -> dict[str, Any]:
    return {name: getattr(layer, renamed.get(name, name)) for name in (*names, *renamed)}


def of_tanoji(layer: Any, kind: type) -> Description | None:
    if kind in (Pool, nn.LoopPool):
        keep = layer.mode if kind is nn.LoopPool else "max" if isinstance(layer, nn.MaxPool) else "average"
        counted = {"counted": layer.counted} if isinstance(layer, nn.AveragePool) else {}
        return Description("pooling", {**attributes(layer, "size", "stride", "pad"), "keep": keep, **counted})
    if kind is nn.ConvTranspose:
        return Description("transposed", attributes(layer, "stride", "pad", "dilation", "output_pad"), layer.w, layer.b)
    if kind is nn.Affine:
        return Description("affine", {"activation": layer.activation.name}, layer.w, layer.b)
    if kind in (nn.Conv, nn.LoopConv, nn.GroupedConv):
        settings = attributes(layer, "stride", "pad", "dilation", "pad_mode", "groups")
        return Description("conv", {**settings, "activation": layer.activation.name}, layer.w, layer.b)
    return None


def torch_pooling(layer: Any, name: str) -> dict[str, Any]:
    keep = "max" if "Max" in name else "average"
    if "Adaptive" in name:
        return {"keep": keep, "output_size": layer.output_size}
    settings = {"keep": keep, **attributes(layer, "stride", "ceil_mode", size="kernel_size", pad="padding")}
    if keep == "max":
        return {**settings, "dilation": layer.dilation}
    counted = layer.padding if layer.count_include_pad else 0
    return {**settings, "counted": counted, "divisor": getattr(layer, "divisor_override", None)}  # only in 2-D


def of_torch(layer: Any, kind: type) -> Description | None:
    known = TORCH_LAYER.fullmatch(kind.__name__)
    if not known or not kind.__module__.startswith("torch.nn.modules."):
        return None
    name, sides = known[1], int(known[2] or 2)
    if name and "Pool" in name:
        return Description("pooling", torch_pooling(layer, name), sides=sides)
    if type(layer.weight).__name__ == "UninitializedParameter":
        raise ValueError(say("lazy_layer", kind=type(layer).__name__))
    w = as_array("layer.weight", layer.weight)
    b = None if layer.bias is None else as_array("layer.bias", layer.bias)
    if not name:
        return Description("affine", {}, w.T, b)
    settings = attributes(layer, "stride", "dilation", "groups", pad="padding")
    if name == "Conv":
        return Description("conv", {**settings, "pad_mode": layer.padding_mode}, w, b, sides)
    return Description("transposed", {**settings, "output_pad": layer.output_padding}, w, b, sides)


def described(layer: Any) -> Description:
    """Goes by the class that wrote `forward`, because a subclass with its own may compute anything."""
    kind = next((kind for kind in type(layer).__mro__ if "forward" in vars(kind)), type(layer))
    if description := of_tanoji(layer, kind) or of_torch(layer, kind):
        return description
    if isinstance(layer, type):
        raise TypeError(say("layer_class", kind=layer.__name__))
    raise TypeError(say("unknown_layer", kind=type(layer).__name__))
