"""Answers worked out another way than the layers do, and random problems to ask them."""

import math

import numpy as np
from hypothesis import strategies as st
from scipy.signal import correlate

SMOOTH_ACTIVATIONS = ["identity", "sigmoid", "tanh"]
ACTIVATIONS = {
    "identity": lambda u: u,
    "relu": lambda u: np.where(u > 0, u, 0),
    "leaky_relu": lambda u: np.where(u > 0, u, u / 100),
    "sigmoid": lambda u: (1 + np.tanh(u / 2)) / 2,
    "tanh": np.tanh,
    "step": lambda u: np.where(u > 0, 1, 0),
}


def spread(w, dilation):
    """Dilation is a larger filter with zeros between its weights."""
    spans = [(size - 1) * gap + 1 for size, gap in zip(w.shape[2:], dilation, strict=True)]
    wide = np.zeros((*w.shape[:2], *spans))
    wide[:, :, :: dilation[0], :: dilation[1]] = w
    return wide


def margins(x, w, stride, pad, dilation):
    """(top, bottom) and (left, right)."""
    if pad != "same":
        return [(margin, margin) for margin in pad]
    sides = zip(x.shape[2:], spread(w, dilation).shape[2:], stride, strict=True)
    totals = [max(0, (math.ceil(side / step) - 1) * step + span - side) for side, span, step in sides]
    return [(total // 2, total - total // 2) for total in totals]


def convolve(x, w, b, stride=(1, 1), pad=(0, 0), dilation=(1, 1), activation="identity"):
    """SciPy's correlation at every position, thinned out by the stride."""
    wide, padded = spread(w, dilation), np.pad(x, [(0, 0), (0, 0), *margins(x, w, stride, pad, dilation)])
    u = np.array([[correlate(picture, kernel, "valid", "direct")[0] for kernel in wide] for picture in padded])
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
    sides = [(f - 1) * d + 1 + spare for f, d, spare in zip(size, dilation, draw(pairs(0, 3)), strict=True)]
    settings = {
        "stride": draw(pairs(1, 3)),
        "pad": draw(st.just("same") | pairs(0, 2)),
        "dilation": dilation,
        "activation": draw(st.sampled_from(activations)),
    }
    x, w = random.normal(size=(batch, channels, *sides)), random.normal(size=(filters, channels, *size))
    return x, w, random.normal(size=filters), settings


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
