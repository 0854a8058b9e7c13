"""The backward pass by itself: a gradient in, three gradients out."""

from typing import Annotated

from .. import limits
from ..nn import Array, LoopConv
from ..nn.windows import span
from ..reply import Batch, Maps, Matrix, Reply, Vector
from .affine import AffineRequest
from .conv import ConvRequest
from .request import AtMost, require_shape

MAP_SIDE = limits.SIDE + max(2 * limits.PAD, span(limits.FILTER_SIDE, limits.DILATION) - 1)  # "full" may exceed PAD
Outputs = Annotated[Array, AtMost(limits.FILTERS, MAP_SIDE, MAP_SIDE)]
Rows = Annotated[Array, AtMost(limits.AFFINE_ROWS, limits.AFFINE_OUTPUTS)]


class ConvBackwardRequest(ConvRequest):
    grad_y: Outputs


class AffineBackwardRequest(AffineRequest):
    grad_y: Rows


class ConvGradients(Reply):
    grad_x: Maps
    grad_w: Batch
    grad_b: Vector


class AffineGradients(Reply):
    grad_x: Matrix
    grad_w: Matrix
    grad_b: Vector


def of_conv(request: ConvBackwardRequest) -> ConvGradients:
    layer = request.layer(LoopConv, passes=3)
    require_shape("grad_y", request.grad_y, (len(request.w), *request.windows().output))
    layer.forward(request.x[None])
    grad_x = layer.backward(request.grad_y[None])[0]
    return {"grad_x": grad_x, "grad_w": request.flipped(layer.grad_w), "grad_b": layer.grad_b}


def of_affine(request: AffineBackwardRequest) -> AffineGradients:
    layer = request.layer()
    require_shape("grad_y", request.grad_y, layer.forward(request.x).shape)
    return {"grad_x": layer.backward(request.grad_y), "grad_w": layer.grad_w, "grad_b": layer.grad_b}
