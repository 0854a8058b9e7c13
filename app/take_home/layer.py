"""A scene's layer, given as a request to one of the layer routes."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from .. import limits
from ..explain.affine import AffineRequest
from ..explain.conv import ConvRequest
from ..explain.gradients import AffineBackwardRequest, ConvBackwardRequest
from ..explain.im2col import Col2imRequest, Im2colRequest
from ..explain.pool import PoolBackwardRequest, PoolRequest
from ..explain.request import Request, require_shape
from ..explain.transposed import TransposedRequest
from ..nn import Affine, Array, Conv, ConvTranspose, LoopPool
from ..nn.by_picture import ConvByPicture


class Shown(Request):
    """How the scene shows its layer: the selected filter or channel, and whether it writes `o = W i + b`."""

    filter: Annotated[int, Field(ge=0, lt=limits.FILTERS)] = 0
    columns: bool = False

    def picked(self, count: int) -> int:
        """The selection may be left over from a scene that had more to choose from."""
        return min(self.filter, count - 1)


class ConvLayer(Shown):
    route: Literal["conv"]
    request: ConvRequest


class Im2colLayer(Shown):
    route: Literal["im2col"]
    request: Im2colRequest


class Col2imLayer(Shown):
    route: Literal["im2col/col2im"]
    request: Col2imRequest


class ConvBackwardLayer(Shown):
    route: Literal["conv/backward"]
    request: ConvBackwardRequest


class AffineLayer(Shown):
    route: Literal["affine"]
    request: AffineRequest


class AffineBackwardLayer(Shown):
    route: Literal["affine/backward"]
    request: AffineBackwardRequest


class TransposedLayer(Shown):
    route: Literal["conv-transpose"]
    request: TransposedRequest


class PoolLayer(Shown):
    route: Literal["pool"]
    request: PoolRequest


class PoolBackwardLayer(Shown):
    route: Literal["pool/backward"]
    request: PoolBackwardRequest


AnyLayer = (
    ConvLayer
    | Im2colLayer
    | Col2imLayer
    | ConvBackwardLayer
    | AffineLayer
    | AffineBackwardLayer
    | TransposedLayer
    | PoolLayer
    | PoolBackwardLayer
)


class LayerRequest(RootModel[Annotated[AnyLayer, Field(discriminator="route")]]):
    pass


class Computed:
    """The layer after a forward pass. `x`, `y` and `grad_y` all start with the batch axis."""

    layer: Affine | Conv | ConvByPicture | ConvTranspose | LoopPool

    def __init__(self, wanted: AnyLayer) -> None:
        settings = wanted.request
        if isinstance(settings, Im2colRequest):
            self.x, self.layer = settings.batch(), settings.conv()
        elif isinstance(settings, ConvRequest):
            terms = settings.w[0].size * settings.groups
            self.x, self.layer = settings.x[None], settings.layer(Conv, numbers_per_window=terms)
        elif isinstance(settings, AffineRequest):
            self.x, self.layer = settings.x, settings.layer()
        else:
            self.x, self.layer = settings.x[None], settings.layer()
        self.y = self.layer.forward(self.x)
        self.grad_y: Array | None = getattr(settings, "grad_y", None)
        if self.grad_y is not None:
            require_shape("grad_y", self.grad_y, self.y.shape[-self.grad_y.ndim :])
            self.grad_y = self.grad_y.reshape(self.y.shape)
