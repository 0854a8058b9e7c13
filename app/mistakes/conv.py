"""The usual mistakes in a convolution, forwards and backwards."""

from collections.abc import Iterator

import numpy as np

from ..explain.conv import ConvRequest
from ..explain.gradients import ConvBackwardRequest
from ..explain.im2col import Im2colRequest
from ..explain.request import biases, require_shape
from ..nn import ACTIVATIONS, Array, Conv, col2im, im2col
from ..nn.im2col import maps_to_rows
from .working import Working, flips, overwritten, single_channels


def pictures(r: ConvRequest) -> Array:
    return r.batch() if isinstance(r, Im2colRequest) else r.x[None]


def output(r: ConvRequest, **changes: object) -> Array:
    return r.model_copy(update=changes).layer(Conv).forward(pictures(r))


def bias(r: ConvRequest) -> Array:
    return biases(r.b, len(r.w))


def ignoring(r: ConvRequest, setting: str) -> list[Array]:
    """The loop may still stop at the right size."""
    y, (height, width) = output(r, **{setting: (1, 1)}), r.windows().output
    return [y, y[..., :height, :width]]


def bias_after_activation(r: ConvRequest) -> Iterator[Array]:
    yield output(r, b=None) + bias(r)[:, None, None]


def padded_on_one_side(r: ConvRequest) -> Iterator[Array]:
    """One side's padding is missing, or has joined the other's."""
    (top, bottom), (left, right) = ((axis.before, axis.after) for axis in r.windows())
    yield output(r, pad=((top + bottom, 0), (left + right, 0)))
    yield output(r, pad=((0, top + bottom), (0, left + right)))
    yield output(r, pad=((top, 0), (left, 0)))
    yield output(r, pad=((0, bottom), (0, right)))


def last_product_only(r: ConvRequest) -> Iterator[Array]:
    w = np.zeros_like(r.w)
    r.flipped(w)[:, -1, -1, -1] = r.flipped(r.w)[:, -1, -1, -1]
    yield output(r, w=w)


def reshaped_without_transpose(r: ConvRequest) -> list[Array]:
    """The product's rows may go picture by picture, or window by window."""
    y = output(r)
    return [y.transpose(0, 2, 3, 1).reshape(y.shape), maps_to_rows(y).reshape(y.shape)]


OUTPUT = Working(
    output,
    {
        "flipped": lambda r: (output(r, w=w) for w in flips(r.w)),
        "transposed_filter": lambda r: [output(r, w=r.w.swapaxes(2, 3))],
        "no_bias": lambda r: [output(r, b=None)],
        "no_activation": lambda r: [output(r, activation="identity")],
        "bias_per_channel": lambda r: [output(r, b=bias(r) * r.w.shape[1])],
        "bias_per_product": lambda r: [output(r, b=bias(r) * r.w[0].size)],
        "bias_after_activation": bias_after_activation,
        "one_channel": lambda r: (output(r, w=w) for w in single_channels(r.w, axis=1)),
        "no_padding": lambda r: [output(r, pad=(0, 0))],
        "padding_on_one_side": padded_on_one_side,
        "zero_padding": lambda r: [output(r, pad_mode="zeros")],
        "stride_ignored": lambda r: ignoring(r, "stride"),
        "dilation_ignored": lambda r: ignoring(r, "dilation"),
        "last_product": last_product_only,
        "no_transpose": reshaped_without_transpose,
    },
)


def cols(r: ConvRequest) -> Array:
    r.layer(Conv, numbers_per_window=r.w[0].size)  # refuses a matrix that is too large
    return im2col(r.x[None], r.windows())


RESTORED = Working(lambda r: col2im(cols(r), r.windows()), {"overwritten": lambda r: overwritten(cols(r), r.windows())})


def after_backward(r: ConvBackwardRequest, **changes: object) -> tuple[Conv, Array]:
    """The layer, which holds the filters' gradient, and the input's gradient."""
    r = r.model_copy(update=changes)
    layer = r.layer(Conv, passes=3)
    require_shape("grad_y", r.grad_y, layer.forward(r.x[None]).shape[1:])
    return layer, layer.backward(r.grad_y[None])


def grad_w(r: ConvBackwardRequest, **changes: object) -> Array:
    return r.flipped(after_backward(r, **changes)[0].grad_w)


def grad_x(r: ConvBackwardRequest, **changes: object) -> Array:
    return after_backward(r, **changes)[1]


def grad_u(r: ConvBackwardRequest) -> Array:
    return r.grad_y * ACTIVATIONS[r.activation].slope(output(r, activation="identity")[0])


def last_window_only(r: ConvBackwardRequest) -> Iterator[Array]:
    grad_y = np.zeros_like(r.grad_y)
    grad_y[:, -1, -1] = r.grad_y[:, -1, -1]
    yield grad_w(r, grad_y=grad_y)


def grad_x_overwritten(r: ConvBackwardRequest) -> Iterator[Array]:
    layer, _ = after_backward(r)
    return overwritten(maps_to_rows(grad_u(r)[None]) @ layer.W.T, layer.windows)


GRAD_W = Working(
    grad_w,
    {
        "flipped": lambda r: flips(grad_w(r)),
        "no_slope": lambda r: [grad_w(r, activation="identity")],
        "overwritten": last_window_only,
        "averaged": lambda r: [grad_w(r) / r.grad_y[0].size],
        "wrong_sign": lambda r: [-grad_w(r)],
    },
)

GRAD_X = Working(
    grad_x,
    {
        "flipped": lambda r: (grad_x(r, w=w, grad_y=grad_u(r), activation="identity") for w in flips(r.w)),
        "no_slope": lambda r: [grad_x(r, activation="identity")],
        "overwritten": grad_x_overwritten,
        "wrong_sign": lambda r: [-grad_x(r)],
    },
)
