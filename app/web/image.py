"""The upload route."""

from typing import NotRequired, cast

import numpy as np
from flask import Blueprint, request
from werkzeug.exceptions import RequestEntityTooLarge

from .. import limits
from ..digits.reader import reader
from ..explain.network import NetworkRequest, Reading, explain
from ..pictures.decode import file_too_large
from ..pictures.upload import Upload, UploadRequest, read_upload
from ..refusal import Refusal
from ..turns import PICTURES, take_turn

routes = Blueprint("image", __name__, url_prefix="/api")


class ImageRequest(UploadRequest):
    """With `copy`, `network` also passes the `digit` through the built-in reader, which saves a pen a round trip."""

    network: bool = False


class ImageReply(Upload):
    reading: NotRequired[Reading]


@routes.post("/image")
def image() -> ImageReply:
    request.max_content_length = limits.FILE_BYTES + limits.MEGABYTE  # room for the fields around the file
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        raise file_too_large() from None
    if file is None:
        raise Refusal("no_file", "Send a picture as the multipart field `file`.", 400)
    fields = {name: value for name, value in request.form.items() if value}
    wanted = ImageRequest.model_validate(fields)
    take_turn(PICTURES)
    reply = cast(ImageReply, read_upload(file.stream, wanted, reader().forward))
    if wanted.network and (digit := reply.get("digit")) is not None:
        reply["reading"] = explain(NetworkRequest(x=np.asarray(digit).tolist(), layers=True))
    return reply
