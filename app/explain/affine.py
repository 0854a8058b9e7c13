"""The Affine view: a row times a column, a trained classifier, and a convolution written out as one matrix."""

from typing import Annotated

import numpy as np

from .. import limits
from ..digits import small
from ..nn import Affine, Array, Conv
from ..refusal import Refusal
from ..reply import Matrix, Reply, Vector
from .conv import ConvRequest
from .curve import Graph, curve
from .layout import Layout, layout
from .request import ActivationName, AtMost, Request, biases, require_affordable, written
from .source import Source, listing

SPARSE_SIDE = 16


class AffineRequest(Request):
    x: Annotated[Array, AtMost(limits.AFFINE_ROWS, limits.AFFINE_INPUTS)]
    w: Annotated[Array, AtMost(limits.AFFINE_INPUTS, limits.AFFINE_OUTPUTS)]
    b: Annotated[Array, AtMost(limits.AFFINE_OUTPUTS)] | None = None
    activation: ActivationName = "identity"

    def layer(self) -> Affine:
        if self.x.shape[1] != len(self.w):
            x, w = written(self.x.shape), written(self.w.shape)
            raise Refusal("inner_sizes_differ", f"x is {x} and w is {w}: their inner sizes must agree.", x=x, w=w)
        return Affine(self.w, biases(self.b, self.w.shape[1]), self.activation)


class AffineStep(Reply):
    row: int
    col: int
    u: float


class AffineTrace(Reply):
    y: Matrix
    steps: list[AffineStep]
    curve: Graph | None
    source: Source


def explain(request: AffineRequest) -> AffineTrace:
    layer = request.layer()
    y, u = layer.forward(request.x), layer.activation.u
    return {
        "y": y,
        "steps": [{"row": row, "col": col, "u": value} for (row, col), value in np.ndenumerate(u)],
        "curve": curve(request.activation, u),
        "source": listing(Affine.forward),
    }


class Classifier(Reply):
    w: Matrix
    b: Vector
    accuracy: float


def classifier(_: Request) -> Classifier:
    """The trained 64×10 layer, for pixels from 0 to 16."""
    trained = small.trained()
    return {
        "w": trained["classifier_w"],
        "b": trained["classifier_b"],
        "accuracy": float(trained["classifier_accuracy"]),
    }


class SparseRequest(ConvRequest):
    x: Annotated[Array, AtMost(1, SPARSE_SIDE, SPARSE_SIDE)]  # the matrix grows with the square of the picture


class SparseTrace(Reply):
    """`weight_numbers` says which of the filter's weights each entry of `matrix` is, from 1. The rest are 0.

    Where padding copies a pixel, an entry may be a sum of weights. It then has the number after the last weight's.
    """

    matrix: Matrix
    weight_numbers: Matrix
    u: Vector
    y: Vector
    layout: Layout
    curve: Graph | None
    source: Source


def sparse(request: SparseRequest) -> SparseTrace:
    """The Affine layer that equals a convolution. Row n of its matrix is the response to pixel n by itself."""
    conv = request.layer(Conv)
    windows, pixels = request.windows(), request.x.size
    outputs = len(conv.w) * windows.output[0] * windows.output[1]
    require_affordable(pixels * outputs * conv.w[0].size, 2 * pixels * outputs)
    single_pixels = np.eye(pixels).reshape(pixels, *request.x.shape)

    def written_out(w: Array) -> Array:
        linear = Conv(w, np.zeros(len(w)), request.stride, request.pad, request.dilation, pad_mode=request.pad_mode)
        return linear.forward(single_pixels).reshape(pixels, outputs)

    affine = Affine(written_out(conv.w), conv.b.repeat(outputs // len(conv.w)), request.activation)
    y = affine.forward(request.x.reshape(1, -1))
    numbered = request.flipped(np.arange(1, conv.w.size + 1).reshape(conv.w.shape))
    is_sum = written_out(np.ones_like(conv.w)) > 1
    return {
        "matrix": affine.w,
        "weight_numbers": np.where(is_sum, conv.w.size + 1, written_out(numbered)).astype(np.int32),
        "u": affine.activation.u[0],
        "y": y[0],
        "layout": layout(windows),
        "curve": curve(request.activation, affine.activation.u),
        "source": listing(Affine.forward),
    }
