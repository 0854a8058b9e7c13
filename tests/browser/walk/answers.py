"""What the panel should show, worked out from the link. None of the page's or the server's code is used."""

import numpy as np

from tests.oracles import ACTIVATIONS, convolve, stamp

from .gradients import backprop, col2im, pooling_backward
from .links import array, input_of, layer_of, pair, plane_of
from .trained import classifier, network, shift
from .windows import one_filter, pooled, under_filter, values_at

AFFINE_EXAMPLES = {
    None: ("2x2~1_2_3_4", "2x2~5_6_7_8"),
    "shapes": ("2x3~1_2_3_4_5_6", "3x2~1_0_0_1_2_-1"),
    "flatten": ("2x6~255_0_0_0_0_0_0_0_0_0_255_0", "6x3~" + "_".join(["0.5"] * 18)),
}
STAMP_EXAMPLES = {
    "checker": ("4x4~" + "_".join("1" * 16), "3x3~" + "_".join("1" * 9)),
    "roundtrip": ("1x1~0", "3x3~0_1_0_1_2_1_0_1_0"),
}


def convolution(keys, index, _):
    return convolve(input_of(keys)[None], **layer_of(keys))[0, int(keys.get("filter", 0))].flat[index]


def im2col(keys, index, _):
    """One row of `cols`: the step's, or else the chosen one, which starts as the first that is not blank."""
    x, layer = input_of(keys), layer_of(keys)
    batch = np.array([x, x[..., ::-1]] if "batch" in keys else [x])
    pixels, cells = under_filter(x[0], layer)
    inks = np.array([values_at(np.abs(picture).sum(0), pixels).ravel()[cells].sum(1) for picture in batch])
    order = "C" if "by_picture" in keys else "F"
    row = min(int(keys.get("row", (inks.ravel(order) > 0).argmax())), inks.size - 1)
    if "scene" in keys:  # the product comes first, then the bias, and the activation last
        layer |= {"b": layer["b"] * (index > 0), "activation": layer["activation"] if index == 3 else "identity"}
    elif "order" not in keys:
        row = index if "by_picture" in keys else index * len(batch) + row % len(batch)
    return convolve(batch, **layer)[:, int(keys.get("filter", 0))].reshape(inks.shape).ravel(order)[row]


def pooling(keys, index, _):
    _, plane, windows = pooled(keys)
    y = values_at(plane, windows).mean(2) if "keep" in keys else values_at(plane, windows, -np.inf).max(2)
    return y.flat[index]


def affine(keys, index, _):
    usual = AFFINE_EXAMPLES[keys.get("scene")]
    x, w = array(keys.get("ax", usual[0])), array(keys.get("aw", usual[1]))
    b = [*array(keys.get("ab", "1~0")), *np.zeros(w.shape[1])][: w.shape[1]]
    return ACTIVATIONS[keys.get("act", "identity")](x @ w + b).flat[index]


def sparse(keys, index, shown):
    plane = plane_of(keys, shown)
    return convolve(plane[None, None], **one_filter(keys, plane)).flat[index]


def transposed(keys, index, shown):
    """The running total of the picked cell, or else of the stamp's corner. The last step adds the bias."""
    usual = STAMP_EXAMPLES.get(keys.get("scene"), ("2x2~1_2_3_4", "3x3~1_0_1_2_1_2_1_0_-1"))
    x, w = array(keys.get("tx", usual[0])), array(keys.get("tw", usual[1]))
    x, w = np.array(x, ndmin=3), np.array(w, ndmin=4)
    chosen, biases = min(int(keys.get("tfilter", 0)), w.shape[1] - 1), keys.get("tb", "0")
    bias = [*(array(biases) if "~" in biases else [float(biases)]), *np.zeros(w.shape[1])][chosen]
    stride, pad = int(keys.get("tstride", 2)), int(keys.get("tpad", 0))
    dilation = pair(keys.get("tdilation", "1"))
    if keys.get("scene") == "roundtrip":
        x = convolve(plane_of(keys, shown)[None, None], w, np.zeros(1), (stride, stride), (pad, pad), dilation)[0]
    x = np.where(np.arange(x[0].size).reshape(x[0].shape) <= index, x, 0)
    layer = (stride, stride), (0, 0), dilation, pair(keys.get("extra", "0"))
    y = stamp(x[None], w, np.zeros(w.shape[1]), *layer)[0, chosen]
    if index == x[0].size:
        top = pad * (len(y) > 1)
        y[top : len(y) - top, pad : y.shape[1] - pad] += bias
    return y[tuple(shown["picked"] or stride * np.array(divmod(index, x.shape[2])))]


RESULTS = {
    "conv": {None: convolution},
    "affine": {None: affine, "shapes": affine, "flatten": affine, "classifier": classifier, "sparse": sparse},
    "shift": {None: shift},
    "network": {None: network},
    "pooling": {None: pooling, "picture": pooling, "backward": pooling_backward, "picture-backward": pooling_backward},
    "im2col": {None: im2col, "product": im2col, "col2im": col2im},
    "transposed": dict.fromkeys([None, "product", "roundtrip", "checker"], transposed),
    "backprop": dict.fromkeys([None, "picture", "edge", "affine"], backprop),
}
