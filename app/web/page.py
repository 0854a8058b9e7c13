"""The one page, and how long browsers may keep its files."""

import secrets
from functools import partial
from pathlib import Path

from flask import Flask, Response, abort, make_response, render_template, request

from .. import limits
from ..refusal import Refusal
from . import saved
from .assets import LANGUAGES, Release
from .lessons import Shelf

# Any site may frame the page: it has no accounts, and no press in it can act for the user elsewhere.
POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'"
)
FOR_GOOD = "public, max-age=31536000, immutable"


def index(release: Release, shelf: Shelf) -> Response:
    nonce = secrets.token_urlsafe(16)
    page = render_template(
        "index.html",
        # A linked icon would be fetched again at each change of the address.
        icon=release.assets["logo.svg"].data.decode(),
        limits=limits.by_name(),
        release=release.name,
        lang=request.accept_languages.best_match(LANGUAGES, LANGUAGES[0]),
        nonce=nonce,
    ).replace("</head>", f"{shelf.script()}\n</head>", 1)
    return make_response(page, {"Content-Security-Policy": POLICY.format(nonce=nonce), "Cache-Control": "no-cache"})


def send(release: Release, path: str) -> Response:
    """An address that names a release only ever gives that release's file, so it may be kept for good."""
    wanted = request.args.get("release")
    if wanted not in (None, release.name):
        raise Refusal("upgraded", "Tanoji has been updated. Reload the page.", 409)
    asset = release.assets.get(path) or abort(404)
    response = Response(asset.data, mimetype=asset.mimetype)
    response.headers["Cache-Control"] = FOR_GOOD if wanted else "no-cache"
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = asset.gzipped, "gzip"
    return response


def stamp(release: Release, response: Response) -> Response:
    """A page that was opened before an upgrade learns of it from any reply."""
    response.headers["Tanoji-Release"] = release.name
    return response


def register(app: Flask, shelf: Shelf) -> None:
    release = app.extensions["release"] = Release(Path(app.root_path))
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)  # Jinja keeps what it has read
    app.add_url_rule("/", "index", partial(index, release, shelf))
    app.add_url_rule("/static/<path:path>", "static", partial(send, release))
    app.add_url_rule("/api/saved-page", "saved-page", partial(saved.respond, release), methods=["POST"])
    app.after_request(partial(stamp, release))
