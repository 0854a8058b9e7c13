"""The Convolution scene, from a layer or from bare filters."""

from typing import Any

from .. import limits
from ..nn import Array, ShapeError, Windows
from .arrays import lifted, listed, with_axes
from .layers import Description
from .scene import Input, Scene, biases, picture_of, pixels, refuse_channels_last
from .settings import agreed, bounded, whole

USUAL = {"stride": 1, "pad": 0, "dilation": 1, "groups": 1, "pad_mode": "zeros", "activation": "identity"}
FILTER = (limits.FILTER_SIDE, limits.FILTER_SIDE)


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
    refuse_channels_last(source, (wanted,))
    if w.shape[2] == channels and w.shape[0] == w.shape[1]:
        remedy = "If the filters are height × width × channels × filters, pass w.transpose(3, 2, 0, 1)."
    elif len(source.shape) == 3 and w.shape[0] == 1 and w.shape[2] == source.shape[1] != w.shape[3]:
        remedy = "If these are signals, as for conv1d, pass x[:, :, None] and w[:, :, None], and pad as (0, pad)."
    elif wanted == 1 and len(source.shape) == 3:
        remedy = "If x is a batch of grey pictures, pass x[:, None]."
    else:
        remedy = "Pictures are (B, C, Ih, Iw) and filters (M, C/groups, Fh, Fw)."
    raise ValueError(
        f"x is {source.shape}, with {channels} as its channel count, but the filters read {wanted}. {remedy}"
    )


def page_settings(settings: dict[str, Any], filters: int) -> dict[str, Any]:
    pad, groups = settings["pad"], whole("groups", settings["groups"], 1, limits.CHANNELS)
    if filters % groups:
        raise ValueError(f"{filters} filters cannot be shared among {groups} groups.")
    if not isinstance(pad, str):
        pad = [bounded("pad", sides, 0, limits.PAD) for sides in pad]
        pad = [before for before, _ in pad] if all(before == after for before, after in pad) else pad
    stride = bounded("stride", settings["stride"], 1, limits.STRIDE)
    dilation = bounded("dilation", settings["dilation"], 1, limits.DILATION)
    return {**settings, "stride": stride, "pad": pad, "dilation": dilation, "groups": groups}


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
        raise ValueError(f"The filters are {w.shape[2:]}, but the page holds up to {FILTER}. Pass smaller ones.")
    if len(w) > limits.FILTERS:
        part = f"show(x, w[:{limits.FILTERS}], b[:{limits.FILTERS}], ...), where w and b are the layer's weights"
        raise ValueError(f"There are {len(w)} filters, but the page holds {limits.FILTERS}. Pass some, as in {part}.")
    try:
        windows = Windows.over(
            source.x.shape[1:], w.shape[2:], *(settings[key] for key in ("stride", "pad", "dilation"))
        )
    except ShapeError as error:
        sizes = f"x is {source.shape} and each filter {w.shape[2:]}"
        raise ValueError(f"{sizes}. {error} Add padding, or check that x comes before w.") from None
    if source.x.shape[1] == w.shape[2] == 1 and windows.down.padded > 1:
        raise ValueError("x and the filters have one row, which the page pads only at its ends. Pad as (0, pad).")
    values = {"numbers": numbers, "w": listed("w", w), "b": listed("b", biases(layer.b, len(w))), **settings}
    values["filter"] = whole("filter", chosen.pop("filter", 0), 0, len(w) - 1)
    rows, columns = windows.output
    return Scene("conv", "sweep", values, "Convolution", source, (len(w), rows, columns), rows * columns, [])
