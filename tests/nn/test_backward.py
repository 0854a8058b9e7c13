import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from app import nn
from tests import oracles

quick = settings(max_examples=12)


def assert_gradients_match_differences(layer, x):
    weights = np.random.default_rng(0).normal(size=layer.forward(x).shape)
    found = [layer.backward(weights)]
    arrays = [x]
    if isinstance(layer, nn.Weighted | nn.Network):
        network = layer if isinstance(layer, nn.Network) else nn.Network(layer)
        found, arrays = found + network.gradients, arrays + network.parameters
    for array, gradient in zip(arrays, found, strict=True):
        assert_allclose(gradient, oracles.slope_of(lambda: np.vdot(layer.forward(x), weights), array), atol=1e-6)


@pytest.mark.parametrize("kind", [nn.LoopConv, nn.Conv])
@quick
@given(oracles.convolutions(oracles.SMOOTH_ACTIVATIONS))
def test_convolution(kind, problem):
    x, w, b, options = problem
    assert_gradients_match_differences(kind(w, b, **options), x)


@quick
@given(oracles.transposed_convolutions())
def test_transposed_convolution(problem):
    x, w, b, options = problem
    assert_gradients_match_differences(nn.ConvTranspose(w, b, **options), x)


@given(oracles.randoms, oracles.pairs(1, 5), st.sampled_from(list(nn.ACTIVATIONS)))
def test_affine_with_every_activation(random, shape, activation):
    layer = nn.Affine(random.normal(size=shape), random.normal(size=shape[1]), activation)
    assert_gradients_match_differences(layer, random.normal(size=(3, shape[0])))


@pytest.mark.parametrize("kind", [nn.MaxPool, nn.AveragePool])
@quick
@given(oracles.randoms, oracles.pairs(1, 3), oracles.pairs(1, 3))
def test_pooling(kind, random, size, stride):
    assert_gradients_match_differences(kind(size, stride), random.normal(size=(2, 2, 4, 5)))


def test_a_tie_in_max_pooling_has_one_winner():
    layer = nn.MaxPool()
    layer.forward(np.ones((1, 1, 2, 2)))
    assert layer.backward(np.full((1, 1, 1, 1), 5.0)).ravel().tolist() == [5, 0, 0, 0]


def test_relu_has_no_slope_at_zero():
    layer = nn.Activation("relu")
    layer.forward(np.zeros(1))
    assert layer.backward(np.ones(1)) == 0


def test_a_whole_network():
    random = np.random.default_rng(1)
    conv = nn.Conv(random.normal(size=(2, 1, 3, 3)), np.zeros(2), pad="same", activation="relu")
    network = nn.Network(conv, nn.MaxPool(), nn.Flatten(), nn.Affine(random.normal(size=(8, 3)), np.zeros(3)))
    assert_gradients_match_differences(network, random.normal(size=(2, 1, 4, 4)))


@pytest.mark.parametrize(("kind", "wanted"), [(nn.SoftmaxCrossEntropy, [2, 0]), (nn.SquaredError, np.eye(2, 4))])
@given(oracles.randoms)
def test_losses(kind, wanted, random):
    loss, y = kind(), random.normal(size=(2, 4))
    loss.forward(y, np.array(wanted))
    assert_allclose(loss.backward(), oracles.slope_of(lambda: kind().forward(y, np.array(wanted)), y), atol=1e-6)


def test_sgd_steps_against_the_gradient():
    parameter = np.array([1.0, 2])
    nn.SGD([parameter], 0.5).step([np.array([4.0, -2])])
    assert parameter.tolist() == [-1, 3]


def test_adam_follows_its_published_formula():
    gradients, parameter = np.array([3.0, -1, 0.5, 2]), np.zeros(1)
    adam, expected = nn.Adam([parameter], 0.1), 0
    for step in range(1, 5):
        adam.step([gradients[step - 1 : step]])
        ages = np.arange(step)[::-1]
        mean = np.average(gradients[:step], weights=0.9**ages)
        square = np.average(gradients[:step] ** 2, weights=0.999**ages)
        expected -= 0.1 * mean / (np.sqrt(square) + 1e-8)
        assert parameter[0] == pytest.approx(expected)
