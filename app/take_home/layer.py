"""A scene's layer, given as a request to one of the layer routes."""

from typing import Annotated, Any, Literal

from pydantic import Field

from .. import limits
from ..explain.affine import AffineRequest
from ..explain.conv import ConvRequest
from ..explain.gradients import AffineBackwardRequest, ConvBackwardRequest
from ..explain.request import Request, require_shape
from ..explain.transposed import TransposedRequest
from ..nn import Affine, Array, Conv, ConvTranspose

Settings = ConvRequest | AffineRequest | TransposedRequest
MODELS: dict[str, type[Settings]] = {
    "conv": ConvRequest,
    "im2col": ConvRequest,
    "conv/backward": ConvBackwardRequest,
    "affine": AffineRequest,
    "affine/backward": AffineBackwardRequest,
    "conv-transpose": TransposedRequest,
}


class LayerRequest(Request):
    route: Literal["conv", "im2col", "conv/backward", "affine", "affine/backward", "conv-transpose"]
    request: dict[str, Any]
    filter: Annotated[int, Field(ge=0, lt=limits.FILTERS)] = 0


class Computed:
    """The layer after a forward pass. `x`, `y` and `grad_y` have no batch axis, unless the layer is Affine."""

    layer: Affine | Conv | ConvTranspose

    def __init__(self, wanted: LayerRequest) -> None:
        settings = MODELS[wanted.route].model_validate(wanted.request)
        self.x = settings.x
        if isinstance(settings, ConvRequest):
            self.layer = settings.layer(Conv, numbers_per_window=settings.w[0].size)
        else:
            self.layer = settings.layer()
        self.y = self.layer.forward(self.x) if isinstance(self.layer, Affine) else self.layer.forward(self.x[None])[0]
        self.grad_y: Array | None = getattr(settings, "grad_y", None)
        if self.grad_y is not None:
            require_shape("grad_y", self.grad_y, self.y.shape)
