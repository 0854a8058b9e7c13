"""The routes behind Share: addresses for phones, QR codes, scripts and GIFs."""

from typing import Annotated

import segno
from flask import Blueprint, Response, current_app, render_template, request
from pydantic import Field

from .. import limits
from ..explain.request import Request, Trace
from ..pictures.gif import animate
from ..take_home import script
from ..take_home.layer import LayerRequest
from .checking import checked

routes = Blueprint("share", __name__, url_prefix="/api")


class CodeRequest(Request):
    link: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=1000)]


@routes.post("/addresses")
def addresses() -> Trace:
    return {"addresses": current_app.config["ADDRESSES"]}


@routes.post("/qr")
def qr_code() -> Trace:
    # The least error correction gives the largest squares, and a projector has no smudges to correct.
    return {"modules": [list(row) for row in segno.make_qr(checked(CodeRequest).link, error="L").matrix]}


@routes.post("/script")
def numpy_script() -> Response:
    blanks = script.blanks(checked(LayerRequest))
    return Response(render_template(f"scripts/{blanks['template']}.jinja", **blanks), mimetype="text/plain")


@routes.post("/gif")
def gif() -> Response:
    request.max_content_length = limits.FILE_BYTES
    return Response(animate([file.stream for file in request.files.getlist("frame")]), mimetype="image/gif")
