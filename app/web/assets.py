"""Static files, as small as they can be sent."""

from functools import lru_cache

import brotli
from flask import Response, request

TEXT = ("text/css", "text/html", "text/javascript", "application/json", "image/svg+xml")


@lru_cache(maxsize=512)
def squeezed(contents: bytes) -> bytes:
    """Brotli's best level is a sixth smaller than a quick one. It is slow, but each file needs it only once."""
    return brotli.compress(contents)


def squeeze(response: Response) -> Response:
    """Browsers offer Brotli only on HTTPS and loopback. Flask-Compress serves the others, and all POST replies."""
    is_whole_text = request.method == "GET" and response.status_code == 200 and response.mimetype in TEXT
    if is_whole_text and request.accept_encodings["br"]:
        response.direct_passthrough = False
        response.set_data(squeezed(response.get_data()))
        response.content_encoding = "br"
    return response
