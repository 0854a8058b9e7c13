"""The routes behind Share: addresses for phones, QR codes, scripts and GIFs."""

from typing import Annotated

import segno
from flask import Blueprint, Response, current_app, render_template, request
from pydantic import Field

from .. import limits
from ..explain.request import Request
from ..pictures.gif import animate
from ..reply import Reply
from ..take_home import script
from ..take_home.layer import LayerRequest
from ..turns import PICTURES, take_turn
from .checking import checked

routes = Blueprint("share", __name__, url_prefix="/api")


class CodeRequest(Request):
    link: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=1000)]


class Addresses(Reply):
    addresses: list[str]


class QrCode(Reply):
    modules: list[list[int]]


def addresses(_: Request) -> Addresses:
    return {"addresses": current_app.config["ADDRESSES"]}


def qr_code(wanted: CodeRequest) -> QrCode:
    # The least error correction gives the largest squares, and a projector has no smudges to correct.
    return {"modules": [list(row) for row in segno.make_qr(wanted.link, error="L").matrix]}


@routes.post("/script")
def numpy_script() -> Response:
    wanted = checked(LayerRequest).root
    text = render_template(f"scripts/{script.template_of(wanted)}.jinja", **script.blanks(wanted))
    return Response(text, mimetype="text/plain")


@routes.post("/gif")
def gif() -> Response:
    request.max_content_length = limits.FILE_BYTES
    take_turn(PICTURES)
    return Response(animate([file.stream for file in request.files.getlist("frame")]), mimetype="image/gif")
