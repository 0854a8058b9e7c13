"""Answers worked out another way than the layers do, and random problems to ask them."""

import math

import numpy as np
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates
from scipy.signal import correlate

PAD_MODES = {"zeros": "constant", "reflect": "mirror", "replicate": "nearest", "circular": "grid-wrap"}
NAMED_PADS = ["valid", "same", "full", "causal"]
SMOOTH_ACTIVATIONS = ["identity", "sigmoid", "tanh"]
ACTIVATIONS = {
    "identity": lambda u: u,
    "relu": lambda u: np.where(u > 0, u, 0),
    "leaky_relu": lambda u: np.where(u > 0, u, u / 100),
    "sigmoid": lambda u: (1 + np.tanh(u / 2)) / 2,
    "tanh": np.tanh,
    "step": lambda u: np.where(np.round(u, 11) > 0, 1, 0),
}


def spread(w, dilation):
    """Dilation is a larger filter with zeros between its weights."""
    spans = [(size - 1) * gap + 1 for size, gap in zip(w.shape[2:], dilation, strict=True)]
    wide = np.zeros((*w.shape[:2], *spans))
    wide[:, :, :: dilation[0], :: dilation[1]] = w
    return wide


def margins(x, w, stride, pad, dilation):
    """(top, bottom) and (left, right)."""
    if not isinstance(pad, str):
        return [tuple(np.broadcast_to(margin, 2)) for margin in pad]
    spans = spread(w, dilation).shape[2:]
    sides = zip(x.shape[2:], spans, stride, strict=True)
    totals = [max(0, (math.ceil(side / step) - 1) * step + span - side) for side, span, step in sides]
    return {
        "valid": [(0, 0), (0, 0)],
        "same": [(total // 2, total - total // 2) for total in totals],
        "full": [(span - 1, span - 1) for span in spans],
        "causal": [(span - 1, 0) for span in spans],
    }[pad]


def with_border(x, sides, pad_mode="zeros", fill=0):
    """By SciPy's rules for what lies past an edge, as the layers use NumPy's."""
    places = [np.arange(-before, pixels + after) for pixels, (before, after) in zip(x.shape[-2:], sides, strict=True)]
    grid = np.meshgrid(*places, indexing="ij")
    planes = x.reshape(-1, *x.shape[-2:])
    padded = [map_coordinates(plane, grid, order=0, mode=PAD_MODES[pad_mode], cval=fill) for plane in planes]
    return np.reshape(padded, (*x.shape[:-2], *grid[0].shape))


def convolve(x, w, b, stride=(1, 1), pad=(0, 0), dilation=(1, 1), activation="identity", pad_mode="zeros", groups=1):
    """SciPy's correlation at every position, thinned out by the stride. Each group is a layer of its own."""
    padded = with_border(x, margins(x, w, stride, pad, dilation), pad_mode)
    layers = zip(np.split(padded, groups, axis=1), np.split(spread(w, dilation), groups), strict=True)
    parts = [
        [[correlate(one, kernel, "valid", "direct")[0] for kernel in own] for one in batch] for batch, own in layers
    ]
    u = np.concatenate(parts, axis=1)
    return ACTIVATIONS[activation](u[:, :, :: stride[0], :: stride[1]] + b[:, None, None])


def stamp(x, w, b, stride, pad, dilation, output_pad):
    """Transposed convolution, one number at a time."""
    wide = spread(w, dilation)
    sides = [(x.shape[2 + n] - 1) * stride[n] + wide.shape[2 + n] + output_pad[n] for n in (0, 1)]
    y = np.zeros((len(x), w.shape[1], *sides))
    for picture, channel, row, column in np.ndindex(x.shape):
        for out, down, across in np.ndindex(wide.shape[1:]):
            product = x[picture, channel, row, column] * wide[channel, out, down, across]
            y[picture, out, row * stride[0] + down, column * stride[1] + across] += product
    return y[:, :, pad[0] : sides[0] - pad[0], pad[1] : sides[1] - pad[1]] + b[:, None, None]


def slope_of(loss, array, step=1e-6):
    """Central differences, changing `array` in place."""
    slopes = np.empty(array.shape)
    for index in np.ndindex(array.shape):
        value = array[index]
        array[index] = value + step
        higher = loss()
        array[index] = value - step
        slopes[index] = (higher - loss()) / (2 * step)
        array[index] = value
    return slopes


def pairs(least, most):
    return st.tuples(st.integers(least, most), st.integers(least, most))


randoms = st.integers(0, 2**31).map(np.random.default_rng)


@st.composite
def convolutions(draw, activations=tuple(ACTIVATIONS)):
    """x, w, b and the settings of a layer whose window fits."""
    random, size, dilation = draw(randoms), draw(pairs(1, 3)), draw(pairs(1, 2))
    (batch, channels), filters = draw(pairs(1, 2)), draw(st.integers(1, 3))
    groups = draw(st.sampled_from([1, 1, 2, 3]))
    sides = [(f - 1) * d + 1 + spare for f, d, spare in zip(size, dilation, draw(pairs(0, 3)), strict=True)]
    settings = {
        "stride": draw(pairs(1, 3)),
        "pad": draw(st.sampled_from(NAMED_PADS) | pairs(0, 2) | st.tuples(pairs(0, 3), pairs(0, 3))),
        "pad_mode": draw(st.sampled_from(list(PAD_MODES))),
        "groups": groups,
        "dilation": dilation,
        "activation": draw(st.sampled_from(activations)),
    }
    x = random.normal(size=(batch, groups * channels, *sides))
    return x, random.normal(size=(groups * filters, channels, *size)), random.normal(size=groups * filters), settings


@st.composite
def transposed_convolutions(draw):
    random, stride, dilation = draw(randoms), draw(pairs(1, 3)), draw(pairs(1, 2))
    (batch, channels), maps = draw(pairs(1, 2)), draw(st.integers(1, 2))
    x = random.normal(size=(batch, channels, *draw(pairs(3, 4))))
    extra = tuple(draw(st.integers(0, max(steps) - 1)) for steps in zip(stride, dilation, strict=True))
    settings = {"stride": stride, "pad": draw(pairs(0, 1)), "dilation": dilation, "output_pad": extra}
    return x, random.normal(size=(channels, maps, *draw(pairs(1, 3)))), random.normal(size=maps), settings


def as_request(x, w, b, settings):
    """The first picture, as the routes take it."""
    return {"x": x[0].tolist(), "w": w.tolist(), "b": b.tolist(), **settings}
