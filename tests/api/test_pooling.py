"""Pooling, against a count made one number at a time."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from app import nn
from app.explain.pool import PoolBackwardRequest, PoolRequest, explain, send_back
from app.refusal import Refusal

NINE = [[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]


def by_hand(x, size, stride, pad, mode, random):
    """y, a random grad_y, and its grad_x."""
    starts = [range(-p, n + p - f + 1, s) for n, f, s, p in zip(x.shape[1:], size, stride, pad, strict=True)]
    y, grad_x = np.zeros((len(x), *map(len, starts))), np.zeros(x.shape)
    grad_y = random.normal(size=y.shape)
    for c, oh, ow in np.ndindex(y.shape):
        cells = [(c, starts[0][oh] + i, starts[1][ow] + j) for i, j in np.ndindex(size)]
        pixels = [cell for cell in cells if 0 <= cell[1] < x.shape[1] and 0 <= cell[2] < x.shape[2]]
        givers, count = ([max(pixels, key=x.__getitem__)], 1) if mode == "max" else (pixels, len(cells))
        for pixel in givers:
            y[c, oh, ow] += x[pixel] / count
            grad_x[pixel] += grad_y[c, oh, ow] / count
    return y, grad_y, grad_x


@pytest.mark.parametrize(("mode", "fast"), [("max", nn.MaxPool), ("average", nn.AveragePool)])
def test_the_routes_and_the_fast_layers_agree_with_a_count_by_hand(mode, fast):
    random = np.random.default_rng(1)
    for size, stride in itertools.product([(1, 1), (2, 2), (3, 2), (1, 4), (4, 5)], [(1, 1), (2, 2), (3, 1)] * 2):
        x = random.integers(-4, 2, (2, 4, 5)).astype(float)  # mostly below the padding's 0, and full of ties
        pad = tuple(int(random.integers(side)) for side in size)
        y, grad_y, grad_x = by_hand(x, size, stride, pad, mode, random)
        request = {"x": x.tolist(), "size": size, "stride": stride, "pad": pad, "mode": mode}
        assert_allclose(explain(PoolRequest(**request))["y"], y, atol=1e-12)
        assert_allclose(send_back(PoolBackwardRequest(**request, grad_y=grad_y.tolist()))["grad_x"], grad_x, atol=1e-12)
        layer = fast(size, stride, pad)
        assert_allclose(layer.forward(x[None])[0], y, atol=1e-12)
        assert_allclose(layer.backward(grad_y[None])[0], grad_x, atol=1e-12)


def test_a_window_may_be_the_whole_of_the_largest_map():
    x = np.arange(64 * 64).reshape(1, 64, 64).tolist()
    assert explain(PoolRequest(x=x, size=64, mode="average"))["y"].tolist() == [[[2047.5]]]


@pytest.mark.parametrize(
    ("change", "code"),
    [({"pad": [0, 2]}, "window_in_padding"), ({"size": 4}, "window_too_large"), ({"stride": 1}, "wrong_shape")],
)
def test_refusals_name_their_cause(change, code):
    with pytest.raises(Refusal) as refused:
        send_back(PoolBackwardRequest(x=NINE, grad_y=[[[1]]], **change))
    assert refused.value.code == code
