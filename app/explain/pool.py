"""Pooling by itself."""

from typing import Literal

from ..nn import AveragePool, MaxPool
from ..reply import Maps, Reply
from .conv import fitting_windows
from .request import FilterSide, Picture, Request, Stride


class PoolRequest(Request):
    x: Picture
    size: tuple[FilterSide, FilterSide] = (2, 2)
    stride: tuple[Stride, Stride] | None = None
    mode: Literal["max", "average"] = "max"


class PoolTrace(Reply):
    y: Maps


def explain(request: PoolRequest) -> PoolTrace:
    stride = request.stride or request.size
    fitting_windows(request.x.shape[1:], request.size, stride)
    layer = (MaxPool if request.mode == "max" else AveragePool)(request.size, stride)
    return {"y": layer.forward(request.x[None])[0]}
