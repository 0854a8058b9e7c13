"""Prints the JSON Schema of every route. `npm run types` turns it into the page's types."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from ..explain.own_model import OwnModel
from ..live.messages import Look, Projected, Started, Steering
from ..reply import Reply
from .image import ImageReply
from .live import ACTIONS
from .routes import ANSWERS, signature


class PlainSchema(GenerateJsonSchema):
    """Pairs are plain lists, as they are in the page, and fields get no type names of their own."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        return {"type": "array", "items": self.generate_inner(schema["items_schema"][0])}


def record(name: str, fields: dict[str, Any]) -> Any:
    make: Any = Reply  # mypy wants a TypedDict's fields written out
    return make(name, fields)


def schema() -> JsonSchemaValue:
    answers: dict[str, Any] = {**ANSWERS, **{f"class/{name}": action for name, action in ACTIONS.items()}}
    requests, replies = ({route: signature(answer)[side] for route, answer in answers.items()} for side in (0, 1))
    wire = {
        "requests": record("Requests", requests),
        "replies": record("Replies", replies),
        "upload": ImageReply,
        "model": OwnModel,
        "class": record("LiveClass", {"started": Started, "steering": Steering, "look": Look, "projected": Projected}),
    }
    return TypeAdapter(record("Wire", wire)).json_schema(schema_generator=PlainSchema)


if __name__ == "__main__":
    print(json.dumps(schema()))
