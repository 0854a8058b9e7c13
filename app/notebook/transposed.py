"""The Transposed scene. It stamps one map, with the same settings down and across."""

from typing import Any

from .. import limits
from ..nn import Array, ShapeError, Windows
from .arrays import listed, require_within
from .layers import Description
from .scene import Scene, biases, picture_of, refuse_channels_last
from .settings import agreed, bounded, whole
from .words import say

LARGEST_INPUT, MOST_CHANNELS = 32, 4  # as in views/transposed/numbers.js


def one_for_both(name: str, sides: tuple[int, ...], least: int, most: int) -> int:
    down, across = bounded(name, sides, least, most)
    if down != across:
        raise ValueError(say("uneven_directions", name=name, sides=sides))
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


def chosen_filter(w: Array, groups: int, chosen: dict[str, int]) -> tuple[list[int], int, list[str]]:
    """The channels and the map to show, and what that leaves out."""
    channels, maps = len(w) // groups, w.shape[1] * groups
    target = whole("filter", chosen.pop("filter", 0), 0, maps - 1)
    first = target // w.shape[1] * channels
    notes = [say("of_maps", target=target, maps=maps)] if maps > 1 else []
    if "channel" in chosen:
        channel = whole("channel", chosen.pop("channel"), first, first + channels - 1)
        return [channel], target, notes + [say("one_channel", channel=channel, channels=channels)] * (channels > 1)
    if channels > MOST_CHANNELS:
        raise ValueError(say("several_channels", channels=channels, most=MOST_CHANNELS, first=first))
    return list(range(first, first + channels)), target, notes


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, chosen: dict[str, int]) -> Scene:
    assert layer.w is not None
    is_signal = layer.sides == 1
    source, w = picture_of(x, layer.sides, index), layer.w[:, :, None] if is_signal else layer.w
    if len(source.x) != len(w):
        refuse_channels_last(source, (len(w),))
        raise ValueError(say("layer_channels", shape=source.shape, channels=len(source.x), wanted=len(w)))
    require_within("x", source.shape, (LARGEST_INPUT,) * layer.sides)
    settings = agreed({"groups": 1, **layer.settings}, {}, given, is_signal)
    values, maps = page_settings(settings, is_signal), w.shape[1] * settings["groups"]
    channels, target, notes = chosen_filter(w, settings["groups"], chosen)
    stamps, extra = w[channels, target % w.shape[1]], tuple(values["extra"])
    if max(w.shape[2:]) > limits.FILTER_SIDE:
        raise ValueError(say("filters_too_large", shape=w.shape[2:], most=limits.FILTER_SIDE))
    pad = (0 if is_signal else values["tpad"], values["tpad"])
    try:
        windows = Windows.behind(source.x.shape[1:], w.shape[2:], values["tstride"], pad, values["tdilation"], extra)
    except ShapeError:
        raise ValueError(say("no_output", shape=source.shape)) from None
    bias = listed("b", biases(layer.b, maps))[target]
    values |= {"tx": listed("x", source.x[channels]), "tw": listed("w", stamps[:, None]), "tb": bias}
    output, steps = (maps, windows.down.pixels, windows.across.pixels), source.x[0].size + 1
    scene = Scene("transposed", "stamps", values, say("title_transposed"), source, output, steps, notes)
    return scene._replace(held_maps=target, is_share=len(channels) < len(w) // settings["groups"])
