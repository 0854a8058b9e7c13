"""The one page."""

from pathlib import Path

from flask import Blueprint, Response, current_app, render_template, request

from .. import limits

STYLES = ("base", "controls", "grid", "board", "panel", "shell")

routes = Blueprint("page", __name__)


@routes.get("/")
def index() -> str:
    # A linked icon would be fetched again at each change of the address.
    icon = Path(current_app.root_path, "static", "logo.svg").read_text("utf-8")
    return render_template(
        "index.html", icon=icon, limits={name: value for name, value in vars(limits).items() if name.isupper()}
    )


@routes.get("/static/css/page.css")
def styles() -> Response:
    """The styles that every view needs. They compress far better together than apart."""
    folder = Path(current_app.root_path, "static", "css")
    response = Response(b"\n".join((folder / f"{name}.css").read_bytes() for name in STYLES), mimetype="text/css")
    response.add_etag()
    response.cache_control.no_cache = True
    response.make_conditional(request)
    return response
