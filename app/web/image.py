"""The upload route."""

from contextlib import suppress
from typing import NotRequired, cast

import numpy as np
from flask import Blueprint, request
from pydantic import Json
from werkzeug.exceptions import RequestEntityTooLarge

from .. import limits
from ..explain.network import Reading, Wanted, reading_of
from ..pictures.decode import file_too_large
from ..pictures.upload import Upload, UploadRequest, read_upload
from ..refusal import Refusal
from ..turns import PICTURES, take_turn

routes = Blueprint("image", __name__, url_prefix="/api")


class ImageRequest(UploadRequest):
    """With `copy`, `network` also passes the `digit` through a network, which saves a pen a round trip.

    `asking` is the rest of a request to /api/network. If that would be refused, the reply has no `reading`.
    """

    network: bool = False
    asking: Json[Wanted] = Wanted(layers=True)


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
    reply = cast(ImageReply, read_upload(file.stream, wanted))
    if wanted.network and (digit := reply.get("digit")) is not None:
        with suppress(Refusal):
            reply["reading"] = reading_of(np.asarray(digit), wanted.asking)
    return reply
