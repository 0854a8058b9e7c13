"""Every pad mode, with every form of padding and every grouping, forwards and backwards."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from app import nn
from tests import oracles

BOTH_LAYERS = [nn.LoopConv, nn.Conv]


@pytest.mark.parametrize("groups", [1, 2, 4])
@pytest.mark.parametrize("pad", [*oracles.NAMED_PADS, (1, 2), ((0, 4), (5, 1))], ids=str)
@pytest.mark.parametrize("pad_mode", oracles.PAD_MODES)
def test_both_layers_match_the_oracle_and_its_differences(pad_mode, pad, groups):
    random = np.random.default_rng(groups)
    x, w, b = random.normal(size=(2, 4, 3, 4)), random.normal(size=(4, 4 // groups, 2, 2)), random.normal(size=4)
    settings = {"stride": (2, 1), "pad": pad, "dilation": (1, 2), "pad_mode": pad_mode, "groups": groups}
    y = oracles.convolve(x, w, b, **settings)
    grad_y = random.normal(size=y.shape)
    # The layer is linear in each array, so a whole step in a random direction measures its slope exactly.
    dx, dw, db = (random.normal(size=array.shape) for array in (x, w, b))
    moved = [(x + dx, w, b), (x, w + dw, b), (x, w, b + db)]
    slopes = [np.vdot(oracles.convolve(*arrays, **settings) - y, grad_y) for arrays in moved]
    for kind in BOTH_LAYERS:
        layer = kind(w, b, **settings)
        assert_allclose(layer.forward(x), y, atol=1e-12)
        grad_x = layer.backward(grad_y)
        assert_allclose([np.vdot(grad_x, dx), np.vdot(layer.grad_w, dw), np.vdot(layer.grad_b, db)], slopes)


@pytest.mark.parametrize("kind", BOTH_LAYERS)
@pytest.mark.parametrize(
    ("pad_mode", "padded", "copies"),
    [
        ("zeros", [0, 0, 1, 2, 3, 0], [1, 1, 1]),
        ("reflect", [3, 2, 1, 2, 3, 2], [1, 3, 2]),
        ("replicate", [1, 1, 1, 2, 3, 3], [3, 1, 2]),
        ("circular", [2, 3, 1, 2, 3, 1], [2, 2, 2]),
    ],
)
def test_a_copy_sends_its_gradient_to_its_pixel(kind, pad_mode, padded, copies):
    layer = kind(np.ones((1, 1, 1, 1)), [0], pad=(0, (2, 1)), pad_mode=pad_mode)
    y = layer.forward(np.array([[[[1, 2, 3]]]]))
    assert (y.ravel().tolist(), layer.backward(np.ones_like(y)).ravel().tolist()) == (padded, copies)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"groups": 2}, "3 filters cannot be shared among 2 groups"),
        ({"groups": 0}, "among 0 groups"),
        ({"groups": 3}, r"need pictures \(B, 3,"),
        ({"pad": "half"}, "no padding 'half'"),
        ({"pad_mode": "mirror"}, "no pad mode 'mirror'"),
    ],
)
def test_impossible_settings_are_named(settings, cause):
    with pytest.raises(ValueError, match=cause):
        nn.Conv(np.ones((3, 1, 1, 1)), np.zeros(3), **settings).forward(np.ones((1, 1, 2, 2)))
