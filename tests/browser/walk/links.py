"""The numbers in a link, read without the page's code."""

import base64
import re
from urllib.parse import parse_qsl

import numpy as np

USUAL_PICTURE = (
    "1x8x8~0_0_5_13_9_1_0_0_0_0_13_15_10_15_5_0_0_3_15_2_0_11_8_0_0_4_12_0_0_8_8_0"
    "_0_5_8_0_0_9_8_0_0_4_11_0_1_12_7_0_0_2_14_5_10_12_0_0_0_0_6_13_10_0_0_0"
)


def keys_of(link, without=()):
    return {key: text for key, text in parse_qsl(link, keep_blank_values=True) if key not in without}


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


def plane_of(keys, shown):
    """The one channel that some scenes take. Only a picture that had to be resampled is taken from the page."""
    plane = np.array(shown["plane"]["values"], float)
    given = [array(text)[0] for text in (USUAL_PICTURE, *map(keys.get, ("numbers", "picture", "digit"))) if text]
    assert shown["plane"]["isResampled"] or any(np.array_equal(plane, each) for each in given)
    return plane


def pick_of(keys):
    """The grid, its plane and its cell."""
    on, plane, cell = keys.get("pick", ".0.0").split(".")
    return on, int(plane), int(cell)


def layer_of(keys):
    """As `convolve` takes it, with the filters as they meet the picture."""
    w, pad = array(keys.get("w", "2x1x2x2~-1_1_-1_1_-1_-1_1_1")), keys.get("pad", "0")
    return {
        "w": w[:, :, ::-1, ::-1] if "flip" in keys else w,
        "b": array(keys["b"]) if "b" in keys else np.zeros(len(w)),
        "stride": pair(keys.get("stride", "1")),
        "pad": pad if pad.isalpha() else array(pad).astype(int) if "~" in pad else pair(pad),
        "dilation": pair(keys.get("dilation", "1")),
        "activation": keys.get("activation", "identity"),
        "pad_mode": keys.get("pad_mode", "zeros"),
        "groups": int(keys.get("groups", 1)),
    }
