"""The one page, with its styles and its words. Each is kept as many files, and sent as one."""

from pathlib import Path

from flask import Blueprint, Response, current_app, json, render_template, request

from .. import limits

# Later sheets refine earlier ones, and the views' own come last.
STYLES = (
    "base",
    "controls",
    "dialog",
    "numbers",
    "grid",
    "board",
    "figures",
    "panel",
    "code",
    "share",
    "shell",
    "views/*",
)

routes = Blueprint("page", __name__)


def files(pattern: str) -> list[Path]:
    return sorted(Path(current_app.root_path, "static").glob(pattern))


def revalidated(response: Response) -> Response:
    response.add_etag()
    response.cache_control.no_cache = True
    response.make_conditional(request)
    return response


@routes.get("/")
def index() -> str:
    # A linked icon would be fetched again at each change of the address.
    icon = files("logo.svg")[0].read_text("utf-8")
    return render_template("index.html", icon=icon, limits=limits.by_name())


@routes.get("/static/css/page.css")
def styles() -> Response:
    sheets = [file.read_bytes() for name in STYLES for file in files(f"css/{name}.css")]
    return revalidated(Response(b"\n".join(sheets), mimetype="text/css"))


@routes.get("/static/i18n/<any(en, ja):lang>.json")
def catalogue(lang: str) -> Response:
    parts = [json.loads(file.read_bytes()) for file in files(f"i18n/{lang}/*.json")]
    return revalidated(json.jsonify({key: text for part in parts for key, text in part.items()}))
