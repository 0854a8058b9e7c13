"""The usual mistakes in a transposed convolution."""

from collections.abc import Iterator

import numpy as np

from ..explain.request import biases
from ..explain.transposed import TransposedRequest
from ..nn import Array
from .working import Working, flips, overwritten, single_channels


def output(r: TransposedRequest, **changes: object) -> Array:
    r = r.model_copy(update=changes)
    return r.layer().forward(r.x[None])


def bias(r: TransposedRequest) -> Array:
    return biases(r.b, r.w.shape[1])


def bias_per_stamp(r: TransposedRequest) -> Iterator[Array]:
    stamps = output(r, x=np.ones_like(r.x[:1]), w=np.ones_like(r.w[:1]), b=None)
    yield output(r, b=None) + stamps * bias(r)[:, None, None]


def stamps_overwritten(r: TransposedRequest) -> Iterator[Array]:
    layer = r.layer()
    layer.forward(r.x[None])
    for y in overwritten(layer.rows @ layer.W.T, layer.windows):
        yield y + bias(r)[:, None, None]


OUTPUT = Working(
    output,
    {
        "flipped": lambda r: (output(r, w=w) for w in flips(r.w)),
        "transposed_filter": lambda r: [output(r, w=r.w.swapaxes(2, 3))],
        "no_bias": lambda r: [output(r, b=None)],
        "bias_per_channel": lambda r: [output(r, b=bias(r) * len(r.x))],
        "bias_per_stamp": bias_per_stamp,
        "one_channel": lambda r: (output(r, w=w) for w in single_channels(r.w, axis=0)),
        "overwritten": stamps_overwritten,
        "stride_ignored": lambda r: [output(r, stride=(1, 1), output_pad=(0, 0))] if max(r.stride) > 1 else [],
        "dilation_ignored": lambda r: [output(r, dilation=(1, 1))],
        "not_cropped": lambda r: [output(r, pad=(0, 0))],
        "no_output_padding": lambda r: [output(r, output_pad=(0, 0))],
    },
)
