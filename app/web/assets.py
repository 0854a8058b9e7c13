"""Static text, as small as it can be sent. Flask-Compress does a quicker, looser job on the routes' replies."""

import gzip
from collections.abc import Callable
from functools import lru_cache

import brotli
from flask import Response, request

TEXT = ("text/css", "text/html", "text/javascript", "application/json", "image/svg+xml")
# Browsers offer Brotli only on HTTPS and loopback, so phones in a classroom get gzip.
ENCODERS: dict[str, Callable[[bytes], bytes]] = {"br": brotli.compress, "gzip": gzip.compress}


@lru_cache(maxsize=512)
def squeezed(contents: bytes, encoding: str) -> bytes:
    """The best levels are slow, but each file needs them only once."""
    return ENCODERS[encoding](contents)


def squeeze(response: Response) -> Response:
    encoding = request.accept_encodings.best_match(ENCODERS)
    if encoding and request.method == "GET" and response.status_code == 200 and response.mimetype in TEXT:
        response.direct_passthrough = False
        response.set_data(squeezed(response.get_data(), encoding))
        response.content_encoding = encoding
    return response
