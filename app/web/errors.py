"""Every failure leaves as {"error": {"code", "message", ...}}."""

from flask import Flask, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from .. import limits
from ..refusal import Refusal
from ..take_home.layer import LayerRequest

Failure = tuple[dict[str, object], int, dict[str, str]]


def refused(refusal: Refusal) -> Failure:
    error = {"code": refusal.code, "message": refusal.message, **refusal.details}
    return {"error": error}, refusal.status, {"Retry-After": "1"} if refusal.status == 429 else {}


def invalid(error: ValidationError) -> Failure:
    first = error.errors(include_url=False, include_input=False)[0]
    reason = first["msg"].removeprefix("Value error, ")
    if first["type"] == "json_invalid":
        return refused(Refusal("not_json", reason, 400))
    place = first["loc"]
    if first["type"] == "union_tag_invalid":  # pydantic's own message repeats the input, however long
        place, reason = ("route",), f"choose from {first['ctx']['expected_tags']}"
    elif first["type"] == "union_tag_not_found":
        place, reason = ("route",), "Field required"
    elif error.title == LayerRequest.__name__:
        # The path starts with the route's name, and a fault in `request` reads as it would on that route.
        place = place[2:] or place[1:]
    name, *path = place or ["The request"]
    # Whole numbers in the path are list positions. The rest name branches of a union, which users never see.
    field = str(name)[:40] + "".join(f"[{part}]" for part in path if isinstance(part, int))
    rules = first.get("ctx", {})
    limit = rules.get("ge", rules.get("le"))
    bound = {} if limit is None else {"limit": limit}
    return refused(Refusal("invalid", f"{field}: {reason}.", field=field, reason=reason, **bound))


def too_large(_: RequestEntityTooLarge) -> Failure:
    megabytes = (request.max_content_length or 0) // limits.MEGABYTE
    return refused(Refusal("body_too_large", f"The request is over {megabytes} MB.", 413, megabytes=megabytes))


def failed(error: HTTPException) -> Failure:
    return refused(Refusal(error.name.lower().replace(" ", "_"), error.description or error.name, error.code or 500))


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(ValidationError, invalid)
    app.register_error_handler(RequestEntityTooLarge, too_large)
    app.register_error_handler(HTTPException, failed)
