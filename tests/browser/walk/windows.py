"""Which pixels each window holds, found by numbering the pixels."""

import numpy as np

from tests.oracles import margins, spread, with_border

from .links import array, input_of, layer_of, pair


def windows_of(padded, span, stride):
    return np.lib.stride_tricks.sliding_window_view(padded, span)[:: stride[0], :: stride[1]]


def numbered(plane):
    return np.arange(plane.size).reshape(plane.shape)


def under_filter(plane, layer):
    """The plane's pixel in each cell of the padded plane (−1 for a zero), and those cells in a row for each window."""
    w, stride, (down, across) = layer["w"], layer["stride"], layer["dilation"]
    sides = margins(plane[None, None], w, stride, layer["pad"], layer["dilation"])
    pixels = with_border(numbered(plane), sides, layer["pad_mode"], fill=-1)
    cells = windows_of(numbered(pixels), spread(w, layer["dilation"]).shape[2:], stride)[:, :, ::down, ::across]
    return pixels, cells.reshape(-1, w[0, 0].size)


def values_at(plane, pixels, fill=0):
    return np.append(plane, fill)[pixels]


def one_filter(keys, plane):
    """The chosen filter's first channel, which is given padding if it would not fit."""
    layer, chosen = layer_of(keys), int(keys.get("filter", 0))
    layer |= {"w": layer["w"][[chosen], :1], "b": layer["b"][[chosen]], "groups": 1}
    sides = margins(plane[None, None], layer["w"], layer["stride"], layer["pad"], layer["dilation"])
    fits = all(spread(layer["w"], layer["dilation"]).shape[2:] <= plane.shape + np.sum(sides, axis=1))
    return layer if fits else layer | {"pad": "same"}


def pooled(keys, channel=None):
    """A channel's number, its plane, and the pixels (−1 for padding) of the windows down and across it."""
    example = keys.get("px", "1x4x4~1_3_8_2_2_6_5_1_0_7_3_4_1_0_9_4")
    x = input_of(keys) if "picture" in keys.get("scene", "") else array(example)
    channel = min(int(keys.get("channel", 0)), len(x) - 1) if channel is None else channel
    plane = x[channel]
    if "whole" in keys:
        return channel, plane, numbered(plane).reshape(1, 1, -1)
    border = pair(keys.get("border", "0")) * [len(plane) > 1, 1]
    size = np.minimum(pair(keys.get("window", "2")), plane.shape + 2 * border)
    pixels = np.pad(numbered(plane), np.minimum(border, size - 1)[:, None], constant_values=-1)
    windows = windows_of(pixels, size, pair(keys["hop"]) if "hop" in keys else size)
    return channel, plane, windows.reshape(*windows.shape[:2], -1)
