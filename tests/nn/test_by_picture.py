import numpy as np
from hypothesis import given, settings
from numpy.testing import assert_allclose

from app.nn import LoopConv, im2col
from app.nn.by_picture import ConvByPicture, im2col_by_window
from tests import oracles


@settings(max_examples=25)
@given(oracles.convolutions(oracles.SMOOTH_ACTIVATIONS))
def test_the_textbook_order_changes_only_the_order_of_the_rows(problem):
    x, w, b, options = problem
    layer, loop = ConvByPicture(w, b, **options), LoopConv(w, b, **options)
    y = layer.forward(x)
    assert_allclose(y, oracles.convolve(x, w, b, **options), atol=1e-12)
    assert_allclose(layer.cols, np.concatenate([im2col(picture[None], layer.windows) for picture in x]))
    assert_allclose(im2col_by_window(x, layer.windows), layer.cols)
    loop.forward(x)
    assert_allclose(layer.backward(np.cos(y)), loop.backward(np.cos(y)), atol=1e-12)
    assert_allclose(layer.grad_w, loop.grad_w, atol=1e-12)
