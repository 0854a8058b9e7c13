"""The JSON routes. A function's annotations say what its route takes and gives."""

from collections.abc import Callable
from functools import partial
from typing import get_type_hints

from flask import Flask, Response
from flask_compress import Compress
from pydantic import BaseModel

from ..arrays import routes as arrays
from ..explain import (
    affine,
    backprop,
    conv,
    gradients,
    im2col,
    network,
    pool,
    shift,
    stack,
    structure,
    train,
    transposed,
)
from ..explain.request import Request
from ..mistakes import routes as mistakes
from ..reply import Answer
from ..take_home import worksheet
from . import share
from .checking import checked
from .equal_requests import SharedReplies

ANSWERS: dict[str, Answer] = {
    "conv": conv.explain,
    "conv/backward": gradients.of_conv,
    "conv/backprop": backprop.of_conv,
    "conv/sparse": affine.sparse,
    "affine": affine.explain,
    "affine/backward": gradients.of_affine,
    "affine/backprop": backprop.of_affine,
    "affine/classifier": affine.classifier,
    "im2col": im2col.explain,
    "im2col/col2im": im2col.add_back,
    "im2col/race": im2col.race,
    "conv-transpose": transposed.explain,
    "conv-transpose/stamps": transposed.stamping,
    "train": train.explain,
    "train/digits": train.exam_digits,
    "network": network.explain,
    "network/digits": network.read_all,
    "network/structure": structure.explain,
    "stack": stack.explain,
    "shift": shift.explain,
    "shift/accuracy": shift.accuracy,
    "worksheet": worksheet.make,
    "addresses": share.addresses,
    "qr": share.qr_code,
    **pool.ANSWERS,
    **arrays.ANSWERS,
    **mistakes.ANSWERS,
}


def signature(answer: Callable[..., object]) -> tuple[type[Request], type]:
    """The types of a route's request and reply."""
    request, reply = get_type_hints(answer).values()
    return request, reply


def respond(replies: SharedReplies, model: type[BaseModel], answer: Answer) -> Response:
    return replies.reply(lambda: answer(checked(model)))


def register(app: Flask, compress: Compress) -> None:
    replies = SharedReplies(compress)
    for route, answer in ANSWERS.items():
        view = partial(respond, replies, signature(answer)[0], answer)
        app.add_url_rule(f"/api/{route}", route, view, methods=["POST"])
