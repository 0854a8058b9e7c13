"""The JSON routes. Each checks its request and answers with a trace."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint

from ..explain import affine, backprop, conv, gradients, im2col, network, pool, shift, train, transposed
from ..explain.request import Request, Trace
from ..take_home import worksheet
from ..take_home.layer import LayerRequest
from .checking import checked

EXPLAINERS: dict[str, tuple[type[Request], Callable[[Any], Trace]]] = {
    "conv": (conv.ConvRequest, conv.explain),
    "conv/backward": (gradients.ConvBackwardRequest, gradients.of_conv),
    "conv/backprop": (backprop.ConvBackpropRequest, backprop.of_conv),
    "conv/sparse": (affine.SparseRequest, affine.sparse),
    "affine": (affine.AffineRequest, affine.explain),
    "affine/backward": (gradients.AffineBackwardRequest, gradients.of_affine),
    "affine/backprop": (backprop.AffineBackpropRequest, backprop.of_affine),
    "affine/classifier": (Request, affine.classifier),
    "im2col": (im2col.Im2colRequest, im2col.explain),
    "im2col/col2im": (im2col.Col2imRequest, im2col.add_back),
    "im2col/race": (im2col.Im2colRequest, im2col.race),
    "conv-transpose": (transposed.TransposedRequest, transposed.explain),
    "conv-transpose/stamps": (transposed.TransposedRequest, transposed.stamping),
    "pool": (pool.PoolRequest, pool.explain),
    "train": (train.TrainRequest, train.explain),
    "train/digits": (Request, train.exam_digits),
    "network": (network.NetworkRequest, network.explain),
    "network/structure": (Request, network.structure),
    "shift": (shift.ShiftRequest, shift.explain),
    "shift/accuracy": (Request, shift.accuracy),
    "worksheet": (LayerRequest, worksheet.make),
}

routes = Blueprint("layers", __name__, url_prefix="/api")


def answer(model: type[Request], explain: Callable[[Any], Trace]) -> Trace:
    return explain(checked(model))


for route, explainer in EXPLAINERS.items():
    routes.add_url_rule(f"/{route}", route, partial(answer, *explainer), methods=["POST"])
