"""The usual mistakes in an Affine layer, forwards and backwards. Its one matrix counts as one map."""

from collections.abc import Iterator

from ..explain.affine import AffineRequest
from ..explain.gradients import AffineBackwardRequest
from ..explain.request import biases, require_shape
from ..nn import ACTIVATIONS, Array
from .working import Working


def output(r: AffineRequest, **changes: object) -> Array:
    r = r.model_copy(update=changes)
    return r.layer().forward(r.x)[None, None]


def bias(r: AffineRequest) -> Array:
    return biases(r.b, r.w.shape[1])


def activated(r: AffineRequest, u: Array) -> Array:
    return ACTIVATIONS[r.activation].value(u)[None, None]


def bias_by_example(r: AffineRequest) -> Iterator[Array]:
    if len(r.x) == len(bias(r)):
        yield activated(r, r.x @ r.w + bias(r)[:, None])


def cell_by_cell(r: AffineRequest) -> Iterator[Array]:
    if r.x.shape == r.w.shape:
        yield activated(r, r.x * r.w + bias(r))


def in_the_other_order(r: AffineRequest) -> Iterator[Array]:
    if r.x.shape == r.w.shape:
        yield activated(r, r.w @ r.x + bias(r))


OUTPUT = Working(
    output,
    {
        "transposed_weights": lambda r: [output(r, w=r.w.T)],
        "no_bias": lambda r: [output(r, b=None)],
        "no_activation": lambda r: [output(r, activation="identity")],
        "bias_per_product": lambda r: [output(r, b=bias(r) * len(r.w))],
        "bias_after_activation": lambda r: [output(r, b=None) + bias(r)],
        "bias_by_example": bias_by_example,
        "last_product": lambda r: [output(r, x=r.x[:, -1:], w=r.w[-1:])],
        "cell_by_cell": cell_by_cell,
        "other_order": in_the_other_order,
    },
)


def gradients(r: AffineBackwardRequest, **changes: object) -> tuple[Array, Array]:
    """Those of the weights and of the input."""
    r = r.model_copy(update=changes)
    layer = r.layer()
    require_shape("grad_y", r.grad_y, layer.forward(r.x).shape)
    grad_x = layer.backward(r.grad_y)
    return layer.grad_w[None, None], grad_x[None, None]


def grad_w(r: AffineBackwardRequest, **changes: object) -> Array:
    return gradients(r, **changes)[0]


def grad_x(r: AffineBackwardRequest, **changes: object) -> Array:
    return gradients(r, **changes)[1]


GRAD_W = Working(
    grad_w,
    {
        "no_slope": lambda r: [grad_w(r, activation="identity")],
        "overwritten": lambda r: [grad_w(r, x=r.x[-1:], grad_y=r.grad_y[-1:])],
        "averaged": lambda r: [grad_w(r) / len(r.x)],
        "wrong_sign": lambda r: [-grad_w(r)],
    },
)

GRAD_X = Working(
    grad_x,
    {
        "no_slope": lambda r: [grad_x(r, activation="identity")],
        "wrong_sign": lambda r: [-grad_x(r)],
    },
)
