"""The layers that only trained models need, against their definitions and finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats

from app import nn
from tests import oracles

X = np.random.default_rng(0).normal(0, 3, (2, 3, 5, 4))
SCALE, SHIFT, MEAN, VARIANCE = np.random.default_rng(1).uniform(0.5, 2, (4, 3, 1, 1))
CURVES = {
    ("relu6", None): lambda u: np.minimum(np.maximum(u, 0), 6),
    ("leaky_relu", 0.2): lambda u: np.maximum(u, u / 5),
    ("leaky_relu", 3.0): lambda u: np.minimum(u, 3 * u),
    ("elu", None): lambda u: np.where(u > 0, u, np.exp(u) - 1),
    ("elu", 0.5): lambda u: np.where(u > 0, u, (np.exp(u) - 1) / 2),
    ("selu", None): lambda u: np.where(u > 0, 1.050701 * u, 1.7580993 * (np.exp(u) - 1)),
    ("gelu", None): lambda u: u * stats.norm.cdf(u),
    ("silu", None): lambda u: u * special.expit(u),
    ("mish", None): lambda u: u * np.tanh(np.log(1 + np.exp(u))),
    ("softplus", None): lambda u: np.log(1 + np.exp(u)),
    ("hard_sigmoid", None): lambda u: np.interp(u, [-3, 3], [0, 1]),
    ("hard_sigmoid", 0.2): lambda u: np.interp(u, [-2.5, 2.5], [0, 1]),
    ("hard_swish", None): lambda u: u * np.interp(u, [-3, 3], [0, 1]),
}


def pooled(x, shrink, counted_rows=0):
    """Windows of 3×2, 2 apart, with 1 row above, 2 below and 1 column after. Cells that do not count are NaN."""
    padded = np.pad(x, ((0, 0), (0, 0), (1, 2), (0, 1)), constant_values=np.nan)
    padded[:, :, [0, -2][: 2 * counted_rows], :-1] = 0
    return shrink(np.lib.stride_tricks.sliding_window_view(padded, (3, 2), (2, 3))[:, :, ::2, ::3], axis=(4, 5))


UNEVEN = (3, 2), (2, 3), ((1, 2), (0, 1))
LAYERS = {
    "norm": (
        nn.BatchNorm(*(each.ravel() for each in (SCALE, SHIFT, MEAN, VARIANCE)), "tanh"),
        lambda x: np.tanh(SCALE * (x - MEAN) * VARIANCE**-0.5 + SHIFT),
    ),
    "rescale": (nn.Rescale(SCALE.ravel(), SHIFT.ravel()), lambda x: SCALE * x + SHIFT),
    "reshape": (nn.Reshape((5, 2, 6)), lambda x: x.reshape(2, 5, 2, 6)),
    "softmax": (nn.Softmax(), lambda x: special.softmax(x, axis=1)),
    "log softmax": (nn.Softmax(log=True), lambda x: special.log_softmax(x, axis=1)),
    "uneven max": (nn.MaxPool(*UNEVEN), lambda x: pooled(x, np.nanmax)),
    "average of pixels": (nn.AveragePool(*UNEVEN, counted=0), lambda x: pooled(x, np.nanmean)),
    "average of some padding": (nn.AveragePool(*UNEVEN, counted=(1, 0)), lambda x: pooled(x, np.nanmean, 1)),
    **{f"{name} {alpha}": (nn.Activation(name, alpha), oracle) for (name, alpha), oracle in CURVES.items()},
}


@pytest.mark.parametrize("name", LAYERS)
def test_forward_follows_the_definition_and_keeps_float32(name):
    layer, oracle = LAYERS[name]
    assert_allclose(layer.forward(X), oracle(X), atol=1e-6)
    assert layer.forward(X.astype(np.float32)).dtype == np.float32


@pytest.mark.parametrize("name", LAYERS)
def test_backward_is_the_slope_of_the_definition(name):
    (layer, oracle), random = LAYERS[name], np.random.default_rng(2)
    grad_y = random.normal(size=layer.forward(X).shape)
    for step in random.normal(0, 1e-6, (5, *X.shape)):
        change = np.sum(grad_y * (oracle(X + step) - oracle(X - step))) / 2
        assert np.sum(layer.backward(grad_y) * step) == pytest.approx(change, abs=1e-11)


@pytest.mark.parametrize(("name", "alpha"), CURVES)
def test_no_curve_overflows(name, alpha):
    with np.errstate(over="raise", invalid="raise"):
        assert np.isfinite(nn.Activation(name, alpha).forward(np.float32([-1e6, 0, 1e6]))).all()


def test_constants_must_match_the_channels():
    with pytest.raises(nn.ShapeError, match="channels"):
        nn.Rescale([1], [0]).forward(X)


@pytest.mark.parametrize(("groups", "filters"), [(1, 2), (2, 6), (6, 6), (3, 12)])
def test_grouped_convolution_agrees_with_scipy_and_with_conv(groups, filters):
    random = np.random.default_rng(groups)
    x, w, b = (random.normal(size=size) for size in ((2, 6, 7, 5), (filters, 6 // groups, 3, 2), filters))
    settings = {"stride": (2, 1), "pad": (1, 0), "activation": "tanh", "groups": groups}
    grouped, plain = nn.GroupedConv(w, b, **settings), nn.Conv(w, b, **settings)
    assert_allclose(grouped.forward(x), oracles.convolve(x, w, b, **settings))
    grad_y = random.normal(size=plain.forward(x).shape)
    assert_allclose(grouped.backward(grad_y), plain.backward(grad_y))
    assert_allclose(grouped.grad_w, plain.grad_w)
    assert_allclose(grouped.grad_b, plain.grad_b)
