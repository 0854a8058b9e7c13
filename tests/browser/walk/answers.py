"""What the panel should show, worked out from the link alone. None of the page's or the server's code is used."""

import base64
import math
import re

import numpy as np

from tests.oracles import ACTIVATIONS, convolve, stamp

USUAL_PICTURE = (
    "1x8x8~0_0_5_13_9_1_0_0_0_0_13_15_10_15_5_0_0_3_15_2_0_11_8_0_0_4_12_0_0_8_8_0"
    "_0_5_8_0_0_9_8_0_0_4_11_0_1_12_7_0_0_2_14_5_10_12_0_0_0_0_6_13_10_0_0_0"
)
LENET = "conv6-k5-tanh_pool-average_conv16-k5-tanh_pool-average_flatten_affine120-tanh_affine84-tanh_affine10"


def array(text):
    sides, body = text.split("~")
    if body[0] == "z":
        runs = base64.urlsafe_b64decode(body[1:] + "==")
        values = list(re.sub(b"\0(.)", lambda run: bytes(run[1][0] + 1), runs, flags=re.DOTALL))
    else:
        values = body.split("_")
    return np.array(values, float).reshape(whole_numbers(sides))


def whole_numbers(text):
    return [int(side) for side in text.split("x")]


def pair(text):
    return np.broadcast_to(whole_numbers(text), 2)


def input_of(keys):
    return array(keys.get("numbers") or keys.get("picture", USUAL_PICTURE))


def convolution(keys, index, _):
    w = array(keys.get("w", "2x1x2x2~-1_1_-1_1_-1_-1_1_1"))
    pad = keys.get("pad", "0")
    y = convolve(
        input_of(keys)[None],
        w[:, :, ::-1, ::-1] if "flip" in keys else w,
        array(keys["b"]) if "b" in keys else np.zeros(len(w)),
        pair(keys.get("stride", "1")),
        pad if pad.isalpha() else array(pad).astype(int) if "~" in pad else pair(pad),
        pair(keys.get("dilation", "1")),
        keys.get("activation", "identity"),
        keys.get("pad_mode", "zeros"),
        int(keys.get("groups", 1)),
    )
    return y[0, int(keys.get("filter", 0))].flat[index]


def pooling(keys, index, _):
    example = keys.get("px", "1x4x4~1_3_8_2_2_6_5_1_0_7_3_4_1_0_9_4")
    x = input_of(keys) if "scene" in keys else array(example)
    plane = x[min(int(keys.get("channel", 0)), len(x) - 1)]
    is_max = "keep" not in keys
    if "whole" in keys:
        return plane.max() if is_max else plane.mean()
    border = pair(keys.get("border", "0")) * [len(plane) > 1, 1]
    size = np.minimum(pair(keys.get("window", "2")), plane.shape + 2 * border)
    down, across = pair(keys["hop"]) if "hop" in keys else size
    padded = np.pad(plane, np.minimum(border, size - 1)[:, None], constant_values=-np.inf if is_max else 0)
    windows = np.lib.stride_tricks.sliding_window_view(padded, size)[::down, ::across]
    return (np.max if is_max else np.mean)(windows, axis=(2, 3)).flat[index]


def affine(keys, index, _):
    usual = ("2x3~1_2_3_4_5_6", "3x2~1_0_0_1_2_-1") if "scene" in keys else ("2x2~1_2_3_4", "2x2~5_6_7_8")
    x, w = array(keys.get("ax", usual[0])), array(keys.get("aw", usual[1]))
    b = [*array(keys.get("ab", "1~0")), *np.zeros(w.shape[1])][: w.shape[1]]
    return ACTIVATIONS[keys.get("act", "identity")](x @ w + b).flat[index]


def transposed(keys, index, shown):
    """The running total of the picked cell, or else of the stamp's corner. The last step adds the bias."""
    usual = ("2x2~1_2_3_4", "3x3~1_0_1_2_1_2_1_0_-1")
    if keys.get("scene") == "checker":
        usual = ("4x4~" + "_".join("1" * 16), "3x3~" + "_".join("1" * 9))
    x, w = array(keys.get("tx", usual[0])), array(keys.get("tw", usual[1]))
    x, w = np.array(x, ndmin=3), np.array(w, ndmin=4)
    chosen, biases = min(int(keys.get("tfilter", 0)), w.shape[1] - 1), keys.get("tb", "0")
    bias = [*(array(biases) if "~" in biases else [float(biases)]), *np.zeros(w.shape[1])][chosen]
    stride, pad = int(keys.get("tstride", 2)), int(keys.get("tpad", 0))
    x.reshape(len(x), -1)[:, index + 1 :] = 0
    layer = (stride, stride), (0, 0), pair(keys.get("tdilation", "1")), pair(keys.get("extra", "0"))
    y = stamp(x[None], w, np.zeros(w.shape[1]), *layer)[0, chosen]
    if index == x[0].size:
        top = pad * (len(y) > 1)
        y[top : len(y) - top, pad : y.shape[1] - pad] += bias
    return y[tuple(shown["picked"] or stride * np.array(divmod(index, x.shape[2])))]


def windows_along(pixels, span, stride, padding, ceil):
    """By counting. With `ceil`, one more window may hang over the end, if it starts before the far padding."""
    before, after = padding
    starts = range(0, before + pixels + after - span + (stride if ceil else 1), stride)
    return sum(start < before + pixels or not ceil for start in starts)


def layer_row(text, given):
    """The shape that a layer of the Stack view gives, and its parameters."""
    head, *words = re.split("-(?=[a-z])", text)
    kind, count = re.fullmatch(r"([a-z]+)(\d*)", head).groups()
    settings = dict(re.fullmatch(r"([a-z]+)(.*)", word).groups() for word in words)
    usual, bias = "2" if kind == "pool" else "1", "nobias" not in settings
    size, stride = pair(settings.get("k", usual)), pair(settings.get("s", usual))
    span = (size - 1) * pair(settings.get("d", "1")) + 1
    edges = whole_numbers(settings.get("p", "0"))
    pad = np.reshape(edges, (2, 2)) if len(edges) == 4 else np.broadcast_to(edges, (2, 2)).T
    channels, *sides = given
    if kind in ("conv", "pool", "transposed"):
        if "psame" in settings:
            sides = sides * stride if kind == "transposed" else -(-np.array(sides) // stride)
        elif kind == "transposed":
            sides = (np.array(sides) - 1) * stride + span - pad.sum(1) + pair(settings.get("o", "0"))
        else:
            sides = [windows_along(*axis, "ceil" in settings) for axis in zip(sides, span, stride, pad, strict=True)]
        each = channels // int(settings.get("g", 1)) * size.prod() + bias
        return [int(count or channels), *sides], int(count or 0) * each
    return {
        "affine": lambda: ([int(count)], int(count) * (math.prod(given) + bias)),
        "flatten": lambda: ([math.prod(given)], 0),
        "reshape": lambda: (whole_numbers(settings.get("to", "1x1x1")), 0),
        "wholepool": lambda: ([channels, *pair(settings.get("to", "1"))], 0),
        "upsample": lambda: ([channels, *sides * pair(settings.get("by", "2"))], 0),
        "norm": lambda: (given, 0 if "fixed" in settings else 2 * channels),
    }.get(kind, lambda: (given, 0))()


def stack_rows(keys):
    shape = whole_numbers(keys.get("input", "1x32x32"))
    for run in filter(None, keys.get("layers", LENET).split("_")):
        text, _, times = run.partition("~")
        for _ in range(int(times or 1)):
            shape, parameters = layer_row(text, shape)
            yield [*shape], parameters


RESULTS = {
    ("conv", None): convolution,
    ("pooling", None): pooling,
    ("pooling", "picture"): pooling,
    ("affine", None): affine,
    ("affine", "shapes"): affine,
    ("transposed", None): transposed,
    ("transposed", "product"): transposed,
    ("transposed", "checker"): transposed,
}
