"""The one page, and how long browsers may keep its files."""

import secrets
from functools import partial
from pathlib import Path

from flask import Flask, Response, current_app, make_response, render_template, request

from .. import limits
from .assets import LANGUAGES, Asset, Release

POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
FOR_GOOD = "public, max-age=31536000, immutable"


def index(release: Release) -> Response:
    nonce = secrets.token_urlsafe(16)
    page = render_template(
        "index.html",
        # A linked icon would be fetched again at each change of the address.
        icon=Path(current_app.root_path, "static/logo.svg").read_text("utf-8"),
        limits=limits.by_name(),
        release=release.name,
        lang=request.accept_languages.best_match(LANGUAGES, LANGUAGES[0]),
        nonce=nonce,
    )
    return make_response(page, {"Content-Security-Policy": POLICY.format(nonce=nonce), "Cache-Control": "no-cache"})


def send(asset: Asset) -> Response:
    response = Response(asset.data, mimetype=asset.mimetype, headers={"Cache-Control": "no-cache"})
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = asset.gzipped, "gzip"
    return response


def stamp(release: Release, response: Response) -> Response:
    """A page that was opened before an upgrade learns of it from any reply."""
    response.headers["Tanoji-Release"] = release.name
    is_named = request.args.get("release") == release.name or request.path.startswith("/static/fonts/")
    if is_named and request.path.startswith("/static/") and response.status_code == 200:
        response.headers["Cache-Control"] = FOR_GOOD
    return response


def register(app: Flask) -> None:
    release = Release(Path(app.root_path, "static"))
    app.add_url_rule("/", "index", partial(index, release))
    for path, asset in release.assets.items():
        app.add_url_rule(f"/static/{path}", path, partial(send, asset))
    app.after_request(partial(stamp, release))
