"""The Pooling scene. It pads both sides alike and counts all padding, so other layers must come to the same."""

import math
from typing import Any

import numpy as np

from .. import limits
from ..nn import Array, ShapeError, Windows
from .layers import Description
from .scene import COLOURS, Scene, picture_of, pixels, refuse_channels_last
from .settings import agreed, both, bounded, normal, whole


def adaptive(sides: tuple[int, ...], output_size: Any, is_signal: bool) -> dict[str, Any]:
    """The one size and stride, if there is one, that give an adaptive layer's windows."""
    down, across = both("output_size", output_size)
    sizes, strides = [], []
    for side, wanted in zip(sides, (1 if is_signal else down, across), strict=True):
        count = wanted or side
        starts, ends = np.arange(count) * side // count, -(-np.arange(1, count + 1) * side // count)
        lengths, hops = set((ends - starts).tolist()), set(np.diff(starts).tolist()) or {side}
        if len(lengths) > 1 or len(hops) > 1 or 0 in hops:
            raise ValueError(
                f"Adaptive pooling from {side} to {count} has uneven windows, and the page's are even. "
                f"Crop x to a multiple of {count}."
            )
        sizes.append(lengths.pop())
        strides.append(hops.pop())
    return {"size": tuple(sizes), "stride": tuple(strides), "pad": 0}


def overhang(side: int, size: int, stride: int, pad: int) -> int:
    """How far the last window of `ceil_mode` reaches past the padding. It may not start in the padding."""
    last = math.ceil((side + 2 * pad - size) / stride) * stride
    return last + size - side - 2 * pad if 0 <= last < side + pad else 0


def require_plain(settings: dict[str, Any], is_signal: bool) -> None:
    if settings.get("dilation", (1, 1)) != (1, 1):
        raise ValueError("The page's pooling has no dilation. Show a layer with dilation=1.")
    if settings.get("divisor") not in (None, math.prod(settings["size"])):
        raise ValueError("The page divides by the window's size. Show a layer without divisor_override.")
    if "counted" in settings and normal("pad", settings["counted"], is_signal) != settings["pad"]:
        raise ValueError(
            "This average leaves padding out of its count, and the page counts it. "
            "Show a layer with count_include_pad=True (in Tanoji, without counted), or with no padding."
        )


def widened(x: Array, settings: dict[str, Any], border: list[int]) -> tuple[Array, list[str]]:
    """Writes into x whatever the windows reach beyond an even border."""
    extra = np.array(settings["pad"]) - np.array(border)[:, None]
    is_max = settings["keep"] == "max"
    if settings.get("ceil_mode"):
        extra[:, 1] += list(map(overhang, x.shape[1:], settings["size"], settings["stride"], border))
        if extra.any() and not is_max:
            raise ValueError(
                "With ceil_mode, the last windows overhang x and average fewer cells, which the page cannot show. "
                "Show a layer with ceil_mode=False, or crop x so that the windows fit."
            )
    if not extra.any():
        return x, []
    wide = np.pad(x, [(0, 0), *extra], "edge" if is_max else "constant")
    if max(wide.shape[1:]) > limits.SIDE:
        raise ValueError(
            f"The windows overhang x to {wide.shape[1:]}, but the page holds {limits.SIDE} a side. Crop x."
        )
    filling = "copies of its edge, which change no maximum" if is_max else "the padding's zeros"
    return wide, [f"Some windows overhang x, so it is drawn {wide.shape[1]}×{wide.shape[2]}, with {filling}."]


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, chosen: dict[str, int]) -> Scene:
    is_signal = layer.sides == 1
    source = picture_of(x, layer.sides, index)
    if min(source.x.shape[:2]) > max(COLOURS):
        # Four columns are as likely to be a small map, unless that makes too many channels.
        refuse_channels_last(source, COLOURS if len(source.x) > limits.CHANNELS else COLOURS[:-1])
    pixels(source, layer.sides)
    own = dict(layer.settings)
    if "output_size" in own:
        own |= adaptive(source.x.shape[1:], own["output_size"], is_signal)
    settings = agreed(own, {}, given, is_signal)
    require_plain(settings, is_signal)
    size, stride = (bounded(name, settings[name], 1, limits.SIDE) for name in ("size", "stride"))
    border = bounded("pad", tuple(map(min, settings["pad"])), 0, limits.PAD)
    wide, notes = widened(source.x, settings, border)
    if wide.shape[1] == 1 and size[0] > 1:
        raise ValueError(f"x has one row, which the page pools only along its length. Use a window of (1, {size[1]}).")
    try:
        rows, columns = Windows.over(wide.shape[1:], tuple(size), tuple(stride), tuple(border)).output
    except ShapeError as error:
        raise ValueError(f"x is {source.shape}. {error} Use a smaller window.") from None
    values = {
        "numbers": pixels(source._replace(x=wide), layer.sides),
        "keep": settings["keep"],
        "window": size,
        "hop": None if stride == size else stride,
        "border": border,
        "channel": whole("channel", chosen.pop("channel", 0), 0, len(wide) - 1),
    }
    title = f"{settings['keep'].capitalize()} pooling"
    return Scene("pooling", "picture", values, title, source, (len(wide), rows, columns), rows * columns, notes)
