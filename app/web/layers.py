"""The JSON routes. Each checks its request and answers with a trace."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, request

from ..explain import conv
from ..explain.request import Request, Trace
from ..refusal import Refusal

EXPLAINERS: dict[str, tuple[type[Request], Callable[[Any], Trace]]] = {
    "conv": (conv.ConvRequest, conv.explain),
}

routes = Blueprint("layers", __name__, url_prefix="/api")


def answer(model: type[Request], explain: Callable[[Any], Trace]) -> Trace:
    if not request.is_json:
        raise Refusal("not_json", "Send JSON, with Content-Type: application/json.", 415)
    return explain(model.model_validate_json(request.get_data()))


for route, explainer in EXPLAINERS.items():
    routes.add_url_rule(f"/{route}", route, partial(answer, *explainer), methods=["POST"])
