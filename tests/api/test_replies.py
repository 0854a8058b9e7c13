"""The page's types are generated from the declared replies, so the real ones must match them exactly."""

import io

import pytest
from PIL import Image
from pydantic import TypeAdapter, ValidationError

from app.explain.conv import ConvTrace
from app.pictures.upload import Upload
from app.web.live import ACTIONS
from app.web.routes import ANSWERS, signature
from app.web.schema import schema
from tests.api.examples import AFFINE, CONV, GOOD, LAYERS

# These reach the fields that are null, empty or absent in the replies to GOOD, and the reverse.
OTHERS = [
    *((route, CONV | {"activation": "identity"}) for route in ("conv", "conv/backprop", "conv/sparse", "im2col")),
    *((route, AFFINE | {"activation": "identity"}) for route in ("affine", "affine/backprop")),
    ("affine/backprop", AFFINE | {"activation": "step", "descents": 1}),
    ("train", {"steps": 22, "filters": 2, "watch": True}),
    ("train", {"steps": 50, "optimiser": "sgd", "rate": 1e5}),
    ("network", GOOD["network"] | {"layers": False}),
    ("shift", GOOD["shift"] | {"activation": "relu"}),
    *(("worksheet", {"route": route, "request": GOOD[route]}) for route in LAYERS),
]


def validated(declared, text):
    return TypeAdapter(declared).validate_json(text, strict=True, extra="forbid")


@pytest.mark.parametrize(("route", "body"), [*((route, GOOD[route]) for route in ANSWERS), *OTHERS])
def test_a_reply_is_of_its_declared_type(client, route, body):
    reply = client.post(f"/api/{route}", json=body)
    assert validated(signature(ANSWERS[route])[1], reply.text).keys() == reply.json.keys()


@pytest.mark.parametrize("fields", [{}, {"copy": 1, "stages": 1}])
@pytest.mark.parametrize("ink", ["black", "white"])
def test_an_upload_is_of_its_declared_type(client, ink, fields):
    picture = Image.new("RGB", (40, 40), "white")
    picture.paste(ink, (18, 5, 22, 35))
    picture.save(file := io.BytesIO(), "PNG")
    reply = client.post("/api/image", data={"file": (io.BytesIO(file.getvalue()), "1.png"), "mode": "grey", **fields})
    assert validated(Upload, reply.text) == reply.json


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"oh":0', '"oh":0,"extra":0'), ('"oh":0,', ""), ('"oh":0', '"oh":"0"'), ('"corners":[', '"corners":[[0],')],
)
def test_the_check_notices_a_fault_deep_in_a_reply(client, right, wrong):
    with pytest.raises(ValidationError):
        validated(ConvTrace, client.post("/api/conv", json=CONV).text.replace(right, wrong))


def test_the_schema_has_every_route():
    types = schema()["$defs"]
    assert (
        types["Requests"]["required"]
        == types["Replies"]["required"]
        == [*ANSWERS, *(f"class/{name}" for name in ACTIONS)]
    )
