"""The backward pass by itself: a gradient in, three gradients out."""

from typing import Annotated

from .. import limits
from ..nn import Array, LoopConv, Weighted
from .affine import AffineRequest
from .conv import ConvRequest
from .request import AtMost, Trace, require_shape

MAP_SIDE = limits.SIDE + 2 * limits.PAD
Maps = Annotated[Array, AtMost(limits.FILTERS, MAP_SIDE, MAP_SIDE)]
Rows = Annotated[Array, AtMost(limits.AFFINE_ROWS, limits.AFFINE_OUTPUTS)]


class ConvBackwardRequest(ConvRequest):
    grad_y: Maps


class AffineBackwardRequest(AffineRequest):
    grad_y: Rows


def gradients(layer: Weighted, grad_y: Array) -> Trace:
    return {"grad_x": layer.backward(grad_y), "grad_w": layer.grad_w, "grad_b": layer.grad_b}


def of_conv(request: ConvBackwardRequest) -> Trace:
    layer = request.layer(LoopConv, passes=3)
    require_shape("grad_y", request.grad_y, (len(request.w), *request.windows().output))
    layer.forward(request.x[None])
    grad = gradients(layer, request.grad_y[None])
    return grad | {"grad_x": grad["grad_x"][0], "grad_w": request.flipped(grad["grad_w"])}


def of_affine(request: AffineBackwardRequest) -> Trace:
    layer = request.layer()
    require_shape("grad_y", request.grad_y, layer.forward(request.x).shape)
    return gradients(layer, request.grad_y)
