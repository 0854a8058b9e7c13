import numpy as np
import pytest
from hypothesis import given
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax

from app import nn
from app.nn.layer import ShapeError
from tests import oracles

BOTH_LAYERS = pytest.mark.parametrize("kind", [nn.LoopConv, nn.Conv])


def windows_of(x, w, settings):
    return nn.Windows.over(x.shape[2:], w.shape[2:], *map(settings.get, ("stride", "pad", "dilation", "pad_mode")))


@BOTH_LAYERS
@given(oracles.convolutions())
def test_convolution_matches_scipy(kind, problem):
    x, w, b, settings = problem
    assert_allclose(kind(w, b, **settings).forward(x), oracles.convolve(x, w, b, **settings), atol=1e-12, strict=False)


@given(oracles.convolutions())
def test_loop_and_im2col_layers_have_the_same_gradients(problem):
    x, w, b, settings = problem
    loop, fast = nn.LoopConv(w, b, **settings), nn.Conv(w, b, **settings)
    grad_y = np.cos(loop.forward(x))
    fast.forward(x)
    assert_allclose(loop.backward(grad_y), fast.backward(grad_y), atol=1e-12)
    assert_allclose(loop.grad_w, fast.grad_w, atol=1e-12)
    assert_allclose(loop.grad_b, fast.grad_b, atol=1e-12)


@given(oracles.convolutions())
def test_both_loop_orders_build_the_same_cols(problem):
    x, w, _, settings = problem
    windows = windows_of(x, w, settings)
    assert_array_equal(nn.im2col(x, windows), nn.im2col_by_window(x, windows))


@given(oracles.convolutions(), oracles.randoms)
def test_col2im_is_the_adjoint_of_im2col(problem, random):
    x, w, _, settings = problem
    windows = windows_of(x, w, settings)
    cols = nn.im2col(x, windows)
    other = random.normal(size=cols.shape)
    assert np.vdot(cols, other) == pytest.approx(np.vdot(x, nn.col2im(other, windows)))


def test_col2im_does_not_undo_im2col():
    x, windows = np.arange(1.0, 10).reshape(1, 1, 3, 3), nn.Windows.over(3, 2)
    assert nn.col2im(nn.im2col(x, windows), windows)[0, 0].tolist() == [[1, 4, 3], [8, 20, 12], [7, 16, 9]]


@given(oracles.transposed_convolutions())
def test_transposed_convolution_stamps_and_adds(problem):
    x, w, b, settings = problem
    assert_allclose(nn.ConvTranspose(w, b, **settings).forward(x), oracles.stamp(x, w, b, **settings), atol=1e-12)


@pytest.mark.parametrize(("kind", "shrink"), [(nn.MaxPool, np.max), (nn.AveragePool, np.mean)])
@given(oracles.randoms, oracles.pairs(1, 3), oracles.pairs(1, 3))
def test_pooling(kind, shrink, random, size, stride):
    x = random.normal(size=(2, 3, 5, 6))
    expected = shrink(sliding_window_view(x, size, (2, 3)), axis=(4, 5))[:, :, :: stride[0], :: stride[1]]
    assert_allclose(kind(size, stride).forward(x), expected)


@given(oracles.randoms)
def test_affine(random):
    x, w, b = random.normal(size=(3, 4)), random.normal(size=(4, 2)), random.normal(size=2)
    assert_allclose(nn.Affine(w, b).forward(x), [[sum(row * column) for column in w.T] + b for row in x])


@pytest.mark.parametrize("name", nn.ACTIVATIONS)
def test_activations_survive_extreme_inputs(name):
    u = np.array([-1e12, -3, 0, 0.5, 1e12])
    layer = nn.Activation(name)
    assert_allclose(layer.forward(u), oracles.ACTIVATIONS[name](u), atol=1e-15)
    assert np.isfinite(layer.backward(np.ones(5))).all()


def test_cross_entropy_survives_huge_scores():
    scores, labels = np.array([[1000.0, 0, -1000], [1, 2, 3]]), np.array([1, 2])
    assert nn.SoftmaxCrossEntropy().forward(scores, labels) == pytest.approx(
        -log_softmax(scores, 1)[[0, 1], labels].mean()
    )


@pytest.mark.parametrize("kind", [nn.LoopConv, nn.Conv, nn.ConvTranspose])
@pytest.mark.parametrize(("given_type", "kept_type"), [("f4", "f4"), ("f8", "f8"), ("u1", "f8")])
def test_layers_keep_the_input_float_type(kind, given_type, kept_type):
    layer = kind(np.full((2, 2, 2, 2), 0.5), np.zeros(2))
    y = layer.forward(np.ones((1, 2, 3, 3), given_type))
    assert {y.dtype, layer.backward(y).dtype, layer.grad_w.dtype, layer.grad_b.dtype} == {np.dtype(kept_type)}


@BOTH_LAYERS
@pytest.mark.parametrize(("shape", "cause"), [((1, 1, 2, 2), "does not fit"), ((1, 2, 4, 4), r"\(1, 2, 4, 4\)")])
def test_impossible_shapes_are_named(kind, shape, cause):
    with pytest.raises(ShapeError, match=cause):
        kind(np.ones((1, 1, 3, 3)), [0]).forward(np.ones(shape))
