"""The one page."""

from flask import Blueprint, render_template

from .. import limits

routes = Blueprint("page", __name__)


@routes.get("/")
def index() -> str:
    return render_template("index.html", limits={name: value for name, value in vars(limits).items() if name.isupper()})
