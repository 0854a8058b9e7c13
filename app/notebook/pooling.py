"""The Pooling scene. It pads both sides alike and counts all padding, so other layers must come to the same."""

import math
from typing import Any

import numpy as np

from .. import limits
from ..explain.request import written
from ..nn import Array, ShapeError, Windows
from .layers import Description
from .scene import COLOURS, Scene, picture_of, pixels, refuse_channels_last
from .settings import agreed, both, bounded, normal, whole
from .words import say


def adaptive(sides: tuple[int, ...], output_size: Any, is_signal: bool) -> dict[str, Any]:
    """The one size and stride, if there is one, that give an adaptive layer's windows."""
    down, across = both("output_size", output_size)
    sizes, strides = [], []
    for side, wanted in zip(sides, (1 if is_signal else down, across), strict=True):
        count = wanted or side
        starts, ends = np.arange(count) * side // count, -(-np.arange(1, count + 1) * side // count)
        lengths, hops = set((ends - starts).tolist()), set(np.diff(starts).tolist()) or {side}
        if len(lengths) > 1 or len(hops) > 1 or 0 in hops:
            raise ValueError(say("uneven_windows", side=side, count=count))
        sizes.append(lengths.pop())
        strides.append(hops.pop())
    return {"size": tuple(sizes), "stride": tuple(strides), "pad": 0}


def overhang(side: int, size: int, stride: int, pad: int) -> int:
    """How far the last window of `ceil_mode` reaches past the padding. It may not start in the padding."""
    last = math.ceil((side + 2 * pad - size) / stride) * stride
    return last + size - side - 2 * pad if 0 <= last < side + pad else 0


def require_plain(settings: dict[str, Any], is_signal: bool) -> None:
    if settings.get("dilation", (1, 1)) != (1, 1):
        raise ValueError(say("pooling_dilation"))
    if settings.get("divisor") not in (None, math.prod(settings["size"])):
        raise ValueError(say("divisor"))
    if "counted" in settings and normal("pad", settings["counted"], is_signal) != settings["pad"]:
        raise ValueError(say("uncounted_padding"))


def widened(x: Array, settings: dict[str, Any], border: list[int]) -> tuple[Array, list[str]]:
    """Writes into x whatever the windows reach beyond an even border."""
    extra = np.array(settings["pad"]) - np.array(border)[:, None]
    is_max = settings["keep"] == "max"
    if settings.get("ceil_mode"):
        extra[:, 1] += list(map(overhang, x.shape[1:], settings["size"], settings["stride"], border))
        if extra.any() and not is_max:
            raise ValueError(say("ceil_mode"))
    if not extra.any():
        return x, []
    wide = np.pad(x, [(0, 0), *extra], "edge" if is_max else "constant")
    if max(wide.shape[1:]) > limits.SIDE:
        raise ValueError(say("overhang", shape=wide.shape[1:], most=limits.SIDE))
    return wide, [say("drawn_with_edge" if is_max else "drawn_with_zeros", shape=written(wide.shape[1:]))]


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
        raise ValueError(say("signal_window", width=size[1]))
    try:
        rows, columns = Windows.over(wide.shape[1:], tuple(size), tuple(stride), tuple(border)).output
    except ShapeError:
        raise ValueError(say("window_misfit", shape=source.shape, size=tuple(size))) from None
    values = {
        "numbers": pixels(source._replace(x=wide), layer.sides),
        "keep": settings["keep"],
        "window": size,
        "hop": None if stride == size else stride,
        "border": border,
        "channel": whole("channel", chosen.pop("channel", 0), 0, len(wide) - 1),
    }
    title = say(f"title_{settings['keep']}")
    return Scene("pooling", "picture", values, title, source, (len(wide), rows, columns), rows * columns, notes)
