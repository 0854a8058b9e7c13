"""From a request's body to a checked model."""

from typing import TypeVar

from flask import request
from pydantic import BaseModel

from ..refusal import Refusal

Model = TypeVar("Model", bound=BaseModel)


def checked(model: type[Model]) -> Model:
    if not request.is_json:
        raise Refusal("not_json", "Send JSON, with Content-Type: application/json.", 415)
    return model.model_validate_json(request.get_data())
