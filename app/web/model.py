"""The route that takes someone's own model."""

from flask import Blueprint, request

from .. import limits
from ..explain.own_model import TAKING_IN, OwnModel, OwnModelRequest, take_in
from ..refusal import Refusal
from ..turns import take_turn
from .checking import require_parsable

routes = Blueprint("model", __name__, url_prefix="/api")


@routes.post("/model")
def model() -> OwnModel:
    request.max_content_length = limits.FILE_BYTES  # a model has a lower limit, with a refusal of its own
    file, data = request.files.get("file"), request.files.get("data")
    if file is None:
        raise Refusal("no_file", "Send an ONNX model as the multipart field `file`.", 400)
    fields = {name: value for name, value in request.form.items() if value}
    require_parsable(fields.get("x", "").encode())
    wanted = OwnModelRequest.model_validate(fields)
    if (request.content_length or 0) > limits.QUICK_BYTES:  # until they are read, large files wait on disk
        take_turn(TAKING_IN)
    return take_in(file.read(), data.read() if data else None, wanted)
