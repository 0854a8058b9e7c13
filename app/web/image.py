"""The upload route."""

from flask import Blueprint, request
from werkzeug.exceptions import RequestEntityTooLarge

from .. import limits
from ..digits.reader import reader
from ..pictures.decode import file_too_large
from ..pictures.upload import Upload, UploadRequest, read_upload
from ..refusal import Refusal
from ..turns import PICTURES, take_turn

routes = Blueprint("image", __name__, url_prefix="/api")


@routes.post("/image")
def image() -> Upload:
    request.max_content_length = limits.FILE_BYTES + limits.MEGABYTE  # room for the fields around the file
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        raise file_too_large() from None
    if file is None:
        raise Refusal("no_file", "Send a picture as the multipart field `file`.", 400)
    fields = {name: value for name, value in request.form.items() if value}
    wanted = UploadRequest.model_validate(fields)
    take_turn(PICTURES)
    return read_upload(file.stream, wanted, reader().forward)
