"""A beginner's slips give the right answer, or an error that names the cause."""

import re

import numpy as np
import pytest

from app import nn

X = np.arange(24.0).reshape(2, 1, 3, 4)
W, B = np.ones((1, 1, 2, 2)), np.zeros(1)
LAYERS = {
    "Conv": lambda: nn.Conv(W, B),
    "LoopConv": lambda: nn.LoopConv(W, B),
    "ConvTranspose": lambda: nn.ConvTranspose(W, B),
    "MaxPool": lambda: nn.MaxPool(2, 1),
    "AveragePool": lambda: nn.AveragePool(2, 1),
    "LoopPool": lambda: nn.LoopPool(2, 1),
    "Flatten": nn.Flatten,
    "Reshape": lambda: nn.Reshape((2, 2, 3)),
    "Rescale": lambda: nn.Rescale([2], [1]),
    "BatchNorm": lambda: nn.BatchNorm([2], [1], [3], [4]),
    "Softmax": nn.Softmax,
    "Network": lambda: nn.Network(nn.Flatten(), nn.Affine(np.ones((12, 3)), np.zeros(3), "tanh")),
    **{name: lambda name=name: nn.Activation(name) for name in nn.ACTIVATIONS},
}


@pytest.mark.parametrize("name", LAYERS)
@pytest.mark.parametrize("given", [np.ndarray.tolist, np.uint8, np.int64])
def test_lists_and_whole_numbers_give_what_floats_do(name, given):
    layer, usual = LAYERS[name](), LAYERS[name]()
    y = usual.forward(10 * X)
    np.testing.assert_allclose(layer.forward(given(10 * X)), y)
    halves = np.full(y.shape, 0.5)
    np.testing.assert_allclose(layer.backward(halves.tolist()), usual.backward(halves))


@pytest.mark.parametrize("name", LAYERS)
def test_backward_needs_a_forward_and_its_shape(name):
    layer = LAYERS[name]()
    with pytest.raises(RuntimeError, match="forward before backward"):
        layer.backward(X)
    y = layer.forward(X)
    for grad_y in (y.swapaxes(-1, -2), y[:1], y[0]):
        with pytest.raises(nn.ShapeError) as raised:
            layer.backward(grad_y)
        assert str(raised.value) == f"grad_y is {grad_y.shape}, but y was {y.shape}."


def test_losses_take_bytes_lists_and_a_column_of_labels():
    assert nn.SquaredError().forward(np.uint8([[10]]), np.uint8([[30]])) == 200
    loss = nn.SoftmaxCrossEntropy().forward([[1, 0], [0, 3]], [[0.0], [1.0]])
    assert loss == pytest.approx((np.log(1 + np.exp(-1)) + np.log(1 + np.exp(-3))) / 2)


def test_a_column_of_biases_is_still_one_for_each_output():
    assert nn.Affine(np.eye(2), [[1], [2]]).forward([[0, 0], [0, 0]]).tolist() == [[1, 2], [1, 2]]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: nn.Affine(np.eye(3), np.zeros(3)).forward(np.ones(3)), "x is (3,), but w (3, 3) needs rows (B, 3)"),
        (lambda: nn.Affine(np.eye(3), np.zeros(2)), "b is (2,), but w (3, 3) needs (3,)"),
        (lambda: nn.Conv(np.eye(2), B), "w is (2, 2), but this layer takes (M, C, Fh, Fw)"),
        (lambda: nn.Conv(W, B, dilation=0).forward(X), "dilation is 0"),
        (lambda: nn.Conv(W, B, stride=1.5).forward(X), "1.5 is neither"),
        (lambda: nn.Conv(W, B, pad=-1).forward(X), "pad is -1"),
        (lambda: nn.Conv(W, B, pad=(1, 1, 2, 2)).forward(X), "pad is (1, 1, 2, 2)"),
        (lambda: nn.ConvTranspose(W, B, stride=0).forward(X), "stride is 0"),
        (lambda: nn.ConvTranspose(W, B).forward(np.ones((1, 2, 3, 3))), "not (1, 2, 3, 3)"),
        (lambda: nn.MaxPool().forward(np.eye(2)), "x is (2, 2), but pictures come as"),
        (lambda: nn.LoopPool(mode="mean"), "no pooling 'mean'"),
        (lambda: nn.SquaredError().forward(np.ones((3, 1)), np.ones(3)), "y is (3, 1), but the target is (3,)"),
        (lambda: nn.SoftmaxCrossEntropy().forward(np.eye(3), np.eye(3)), "labels are (3, 3) and the scores (3, 3)"),
        (lambda: nn.SoftmaxCrossEntropy().forward(np.eye(3), [1, 2, 3]), "from 0 to 2"),
    ],
)
def test_what_could_give_a_wrong_number_is_named(slip, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        slip()
