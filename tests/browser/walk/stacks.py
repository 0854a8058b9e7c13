"""The Stack view's table, worked out from the link alone."""

import math
import re
from typing import NamedTuple

import numpy as np

from .links import pair, whole_numbers

LENET = "conv6-k5-tanh_pool-average_conv16-k5-tanh_pool-average_flatten_affine120-tanh_affine84-tanh_affine10"
WITHOUT_FIELD = ("transposed", "upsample", "shuffle", "flatten", "reshape", "affine")


class Row(NamedTuple):
    shape: list[int]
    parameters: int
    field: list[int]


def windows_along(pixels, span, stride, padding, ceil):
    """By counting. With `ceil`, one more window may hang over the end, if it starts before the far padding."""
    before, after = padding
    starts = range(0, before + pixels + after - span + (stride if ceil else 1), stride)
    return sum(start < before + pixels or not ceil for start in starts)


def window_of(kind, settings):
    """Its size, the pixels that it spans, and its stride."""
    usual = "2" if kind == "pool" else "1"
    size = pair(settings.get("k", usual))
    return size, (size - 1) * pair(settings.get("d", "1")) + 1, pair(settings.get("s", usual))


def slid(kind, count, settings, given):
    size, span, stride = window_of(kind, settings)
    edges = whole_numbers(settings.get("p", "0"))
    pad = np.reshape(edges, (2, 2)) if len(edges) == 4 else np.broadcast_to(edges, (2, 2)).T
    channels, *sides = given
    if "psame" in settings:
        sides = sides * stride if kind == "transposed" else -(-np.array(sides) // stride)
    elif kind == "transposed":
        sides = (np.array(sides) - 1) * stride + span - pad.sum(1) + pair(settings.get("o", "0"))
    else:
        sides = [windows_along(*axis, "ceil" in settings) for axis in zip(sides, span, stride, pad, strict=True)]
    return [count or channels, *sides], count * (channels // int(settings.get("g", 1)) * size.prod())


def shape_and_weights(kind, count, settings, given):
    channels, *sides = given
    if kind in ("conv", "pool", "transposed"):
        return slid(kind, count, settings, given)
    scale, learns = pair(settings.get("by", "2")), "fixed" not in settings
    covered = {"channels": given[:1], "map": given[-2:], "row": given[-1:], "cell": given, "channel": given[:1]}
    named = [math.prod(covered[word]) for word in settings if word in covered]
    return {
        "affine": lambda: ([count], count * math.prod(given)),
        "flatten": lambda: ([math.prod(given)], 0),
        "reshape": lambda: (whole_numbers(settings.get("to", "1x1x1")), 0),
        "wholepool": lambda: ([channels, *pair(settings.get("to", "1"))], 0),
        "upsample": lambda: ([channels, *(pair(settings["to"]) if "to" in settings else sides * scale)], 0),
        "shuffle": lambda: ([channels // scale.prod(), *sides * scale], 0),
        "norm": lambda: (given, 2 * channels * learns),
        "groupnorm": lambda: (given, 2 * channels * learns),
        "instancenorm": lambda: (given, 2 * channels * ("learnt" in settings)),
        "layernorm": lambda: (given, 2 * [*named, math.prod(given)][0] * learns),
        "prelu": lambda: (given, [*named, 1][0]),
    }.get(kind, lambda: (given, 0))()


def span_and_stride(kind, settings, given, shape):
    """None, where cells no longer see equal parts of the input."""
    if kind == "wholepool":
        size, left_over = np.divmod(given[1:], shape[1:])
        return None if left_over.any() else (size, size)
    if kind in WITHOUT_FIELD:
        return None
    return window_of(kind, settings)[1:] if kind in ("conv", "pool") else (1, 1)


def field_under(windows):
    """Follows one cell back to the input, where the page works forwards."""
    if None in windows:
        return []
    field = np.ones(2, int)
    for span, stride in reversed(windows):
        field = (field - 1) * stride + span
    return field.tolist()


def layers_of(keys):
    for run in filter(None, keys.get("layers", LENET).split("_")):
        text, _, times = run.partition("~")
        head, *words = re.split("-(?=[a-z])", text)
        kind, count = re.fullmatch(r"([a-z]+)(\d*)", head).groups()
        settings = dict(re.fullmatch(r"([a-z]+)(.*)", word).groups() for word in words)
        yield from [(kind, int(count or 0), settings)] * int(times or 1)


def stack_rows(keys):
    given, windows, counted = whole_numbers(keys.get("input", "1x32x32")), [], set()
    for kind, count, settings in layers_of(keys):
        shape, weights = shape_and_weights(kind, count, settings, given)
        biases = 0 if "nobias" in settings else count
        windows.append(span_and_stride(kind, settings, given, shape))
        shared = (settings.get("tie") or len(windows), kind, weights, biases)
        yield Row([*shape], 0 if shared in counted else weights + biases, field_under(windows))
        counted.add(shared)
        given = shape
