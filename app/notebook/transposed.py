"""The Transposed scene. It stamps one channel on one map, with the same settings down and across."""

from typing import Any

import numpy as np

from .. import limits
from ..nn import Array, Windows
from .arrays import listed, require_within
from .layers import Description
from .scene import Scene, biases, picture_of, refuse_channels_last
from .settings import agreed, bounded, whole

LARGEST_INPUT = 8  # as in views/transposed/settings.js


def one_for_both(name: str, sides: tuple[int, ...], least: int, most: int) -> int:
    down, across = bounded(name, sides, least, most)
    if down != across:
        raise ValueError(f"{name} is {sides}, but the page's transposed convolution has the same down and across.")
    return across


def page_settings(settings: dict[str, Any], is_signal: bool) -> dict[str, Any]:
    sides = {name: settings[name] for name in ("stride", "dilation")} | {"pad": tuple(map(min, settings["pad"]))}
    if is_signal:
        sides = {name: (across, across) for name, (_, across) in sides.items()}
    return {
        "tstride": one_for_both("stride", sides["stride"], 1, limits.STRIDE),
        "tpad": one_for_both("pad", sides["pad"], 0, limits.PAD),
        "tdilation": one_for_both("dilation", sides["dilation"], 1, limits.DILATION),
        "extra": bounded("output_pad", settings["output_pad"], 0, limits.STRIDE - 1),
    }


def between_zeros(row: Array, pad: int, dilation: int) -> Array:
    """A signal's filter, with rows of zeros for the page to crop."""
    if pad % dilation:
        raise ValueError("The page cannot crop a signal by a padding that its dilation does not divide. Use pad=0.")
    return np.pad(row, [(pad // dilation,), (0,)])


def chosen_filter(w: Array, groups: int, chosen: dict[str, int]) -> tuple[int, int, list[str]]:
    """The channel and the map to show, and what that leaves out."""
    channels, maps = len(w) // groups, w.shape[1] * groups
    target = whole("filter", chosen.pop("filter", 0), 0, maps - 1)
    first = target // w.shape[1] * channels
    if channels > 1 and "channel" not in chosen:
        raise ValueError(
            f"This layer adds the stamps of {channels} channels, and the page shows those of one. "
            f"Pass channel={first} to see that channel's share."
        )
    channel = whole("channel", chosen.pop("channel", first), first, first + channels - 1)
    notes = [f"This is output map {target} of {maps}. Choose another with filter=."] if maps > 1 else []
    if channels > 1:
        notes.append(f"Only channel {channel} is stamped. The layer's output adds the stamps of {channels} channels.")
    return channel, target, notes


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, chosen: dict[str, int]) -> Scene:
    assert layer.w is not None
    is_signal = layer.sides == 1
    source, w = picture_of(x, layer.sides, index), layer.w[:, :, None] if is_signal else layer.w
    if len(source.x) != len(w):
        refuse_channels_last(source, (len(w),))
        raise ValueError(
            f"x is {source.shape}, with {len(source.x)} as its channel count, but the layer reads {len(w)}."
        )
    require_within("x", source.shape, (LARGEST_INPUT,) * layer.sides)
    settings = agreed({"groups": 1, **layer.settings}, {}, given, is_signal)
    values, maps = page_settings(settings, is_signal), w.shape[1] * settings["groups"]
    channel, target, notes = chosen_filter(w, settings["groups"], chosen)
    stride, pad, dilation = values["tstride"], values["tpad"], values["tdilation"]
    stamp = w[channel, target % w.shape[1]]
    if is_signal and pad:
        stamp = between_zeros(stamp, pad, dilation)
        notes.append("The page crops every side, so the filter is drawn between rows of zeros.")
    if max(stamp.shape) > limits.FILTER_SIDE:
        raise ValueError(
            f"The filter is {stamp.shape}, but the page holds {limits.FILTER_SIDE} a side. Pass a smaller one."
        )
    windows = Windows.behind(source.x.shape[1:], stamp.shape, stride, pad, dilation, tuple(values["extra"]))
    bias = listed("b", biases(layer.b, maps))[target]
    values |= {"tx": listed("x", source.x[channel]), "tw": listed("w", stamp), "tb": bias}
    output = (maps, windows.down.pixels, windows.across.pixels)
    scene = Scene("transposed", "stamps", values, "Transposed convolution", source, output, source.x[0].size + 1, notes)
    return scene._replace(only_map=target, is_share=len(w) > settings["groups"])
