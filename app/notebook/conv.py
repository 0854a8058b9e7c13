"""The Convolution scene, from a layer or from bare filters."""

from typing import Any

from .. import limits
from ..nn import Array, ShapeError, Windows
from .arrays import lifted, listed, with_axes
from .layers import Description
from .scene import COLOURS, RGB, Input, Scene, biases, page_round, picture_of, pixels, refuse_channels_last
from .settings import agreed, bounded, whole
from .words import say

USUAL = {"stride": 1, "pad": 0, "dilation": 1, "groups": 1, "pad_mode": "zeros", "activation": "identity"}


def of_filters(x: Array, w: Array, groups: Any) -> Description:
    """Bare filters as (M, C/groups, Fh, Fw). The input says what the missing axes are."""
    x, w = with_axes("x", x), with_axes("w", w)
    if x.ndim == 1 and w.ndim == 2:
        w = w[:, None]
    channels, rows, _ = lifted(x, 4).shape[1:]
    are_several = w.ndim == 3 and channels == groups
    filters = w[:, None] if are_several else lifted(w, 4)
    is_signal = rows == filters.shape[2] == 1 and x.ndim < 4 and (x.ndim == 1 or w.ndim in (1, 3))
    return Description("conv", {}, filters[:, :, 0] if is_signal else filters, sides=1 if is_signal else 2)


def require_same_channels(source: Input, w: Array, groups: int) -> None:
    channels, wanted = len(source.x), w.shape[1] * groups
    if channels == wanted:
        return
    refuse_channels_last(source, (wanted, RGB) if min(source.x.shape[:2]) > max(COLOURS) else (wanted,))
    if w.shape[2] == channels and w.shape[0] == w.shape[1] > 1:
        remedy = say("maybe_keras")
    elif len(source.shape) == 3 and w.shape[0] == 1 and w.shape[2] == source.shape[1] != w.shape[3]:
        remedy = say("maybe_signals")
    elif wanted == 1 and len(source.shape) == 3:
        remedy = say("maybe_batch")
    else:
        remedy = say("axis_order")
    raise ValueError(say("filter_channels", shape=source.shape, channels=channels, wanted=wanted, remedy=remedy))


def page_settings(settings: dict[str, Any], filters: int) -> dict[str, Any]:
    pad, groups = settings["pad"], whole("groups", settings["groups"], 1, limits.CHANNELS)
    if filters % groups:
        raise ValueError(say("groups", filters=filters, groups=groups))
    if not isinstance(pad, str):
        pad = [bounded("pad", sides, 0, limits.PAD) for sides in pad]
        pad = [before for before, _ in pad] if all(before == after for before, after in pad) else pad
    stride = bounded("stride", settings["stride"], 1, limits.STRIDE)
    dilation = bounded("dilation", settings["dilation"], 1, limits.DILATION)
    return {**settings, "stride": stride, "pad": pad, "dilation": dilation, "groups": groups}


def filters_round(selected: int, count: int) -> tuple[slice, list[str]]:
    """As many as the page holds, and a note if those are not all."""
    held = page_round(selected, limits.FILTERS, count)
    note = say("some_filters", start=held.start, stop=held.stop, count=count)
    return held, [note] if count > limits.FILTERS else []


def scene(x: Array, layer: Description, given: dict[str, Any], index: int | None, chosen: dict[str, int]) -> Scene:
    assert layer.w is not None
    is_signal = layer.sides == 1
    # Bare filters take x's axes to be those of pictures, even if they have one row.
    source = picture_of(x, layer.sides if layer.settings else 2, index)
    w = layer.w[:, :, None] if is_signal else layer.w
    settings = page_settings(agreed(layer.settings, USUAL, given, is_signal), len(w))
    require_same_channels(source, w, settings["groups"])
    numbers = pixels(source, layer.sides if layer.settings else 2)
    if max(w.shape[2:]) > limits.FILTER_SIDE:
        raise ValueError(say("filters_too_large", shape=w.shape[2:], most=limits.FILTER_SIDE))
    if len(w) > limits.FILTERS and settings["groups"] > 1:
        raise ValueError(say("too_many_filters", count=len(w), most=limits.FILTERS))
    try:
        windows = Windows.over(
            source.x.shape[1:], w.shape[2:], *(settings[key] for key in ("stride", "pad", "dilation"))
        )
    except ShapeError:
        raise ValueError(say("filter_misfit", shape=source.shape, size=w.shape[2:])) from None
    if source.x.shape[1] == w.shape[2] == 1 and windows.down.padded > 1:
        raise ValueError(say("signal_padding"))
    selected = whole("filter", chosen.pop("filter", 0), 0, len(w) - 1)
    held, notes = filters_round(selected, len(w))
    values = {
        "numbers": numbers,
        "w": listed("w", w[held]),
        "b": listed("b", biases(layer.b, len(w))[held]),
        **settings,
    }
    values["filter"] = selected - held.start
    rows, columns = windows.output
    output = (len(w), rows, columns)
    return Scene(
        "conv", "sweep", values, say("title_conv"), source, output, rows * columns, notes, held if notes else None
    )
