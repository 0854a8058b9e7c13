"""The only Flask code: thin routes, errors and headers. Any copy of the server gives the same answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from flask_compress import Compress
from threadpoolctl import threadpool_limits

from .. import limits
from ..turns import visiting
from . import errors, image, lessons, live, model, page, routes, share
from .replies import NumpyJSON

PACKAGE = Path(__file__).resolve().parents[1]
# The page lies inside the package once it is installed, and beside it in a checkout.
ROOT = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",  # the page has its own
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class TurnTakingApp(Flask):
    def full_dispatch_request(self, *arguments: Any) -> Response:
        with visiting(has_left=request.environ.get("waitress.client_disconnected", lambda: False)):
            return super().full_dispatch_request(*arguments)


def create_app(addresses: Sequence[str] = (), lesson_folder: Path | None = None) -> Flask:
    """`addresses` are the URLs that Share offers to phones, besides the one that the page was opened at."""
    # These products are small: extra BLAS threads only get in the way of the server's own.
    threadpool_limits(1)

    app = TurnTakingApp(__name__, root_path=str(ROOT), static_folder=None)
    app.json = NumpyJSON(app)
    app.config.update(
        ADDRESSES=list(addresses),
        MAX_CONTENT_LENGTH=limits.JSON_BYTES,
        COMPRESS_ALGORITHM=["zstd", "gzip"],
        COMPRESS_LEVEL=1,
    )
    routes.register(app, Compress(app))
    errors.register(app)
    live.register(app)
    page.register(app, lessons.register(app, lesson_folder))
    for module in (image, model, share):
        app.register_blueprint(module.routes)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return app
