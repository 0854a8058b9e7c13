import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.web.routes import ANSWERS
from tests.api.examples import AFFINE, CONV, GOOD, TRANSPOSED, W, X

numbers = st.sampled_from([0, 1, 2, 3, 8, 11, -1, 0.5, 1e-300, 1e6, -1e6, 1e7, 10**30, float("nan"), float("inf")])
arrays = st.builds(
    lambda shape, value: np.full(shape, value).tolist(), st.lists(st.sampled_from([0, 1, 2, 3, 8]), max_size=4), numbers
)
junk = st.recursive(
    st.none() | st.booleans() | numbers | st.sampled_from(["", "same", "<b>", "1", "affine", "conv-transpose"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["x", "w", "step"]), inner),
    max_leaves=6,
)


def test_every_json_route_is_covered(client):
    assert set(ANSWERS) <= set(GOOD)
    assert [
        route for route, request in GOOD.items() if client.post(f"/api/{route}", json=request).status_code > 200
    ] == []


def holes(reply):
    """JSON has no NaN, so one would show as a null among numbers."""
    if isinstance(reply, dict):
        return any(map(holes, reply.values()))
    return isinstance(reply, list) and (None in reply or any(map(holes, reply)))


@pytest.mark.parametrize("route", GOOD)
@settings(max_examples=50)
@given(st.data())
def test_a_damaged_request_is_answered_or_refused_but_never_fails(client, route, data):
    request = dict(GOOD[route])
    for key in data.draw(st.lists(st.sampled_from([*request, "extra"]), min_size=1, max_size=2)):
        request[key] = data.draw(junk | arrays | st.lists(numbers, min_size=2, max_size=2))
    reply = client.post(f"/api/{route}", data=json.dumps(request), content_type="application/json")
    if reply.status_code == 200:
        assert not holes(reply.json)
    else:
        assert reply.status_code in (400, 422)
        assert reply.json["error"]["code"]
        assert reply.json["error"]["message"]


def ones(*shape):
    return np.ones(shape, int).tolist()


LARGEST = {"x": ones(32, 64, 64), "w": ones(32, 32, 11, 11)}


@pytest.mark.parametrize(
    ("route", "body", "code", "named"),
    [
        ("conv", {"x": [[[1, 2], [3]]], "w": W}, "invalid", ["x", "differ in length"]),
        ("conv", CONV | {"strides": [2, 2]}, "invalid", ["strides"]),
        ("conv", CONV | {"pad": [11, 0]}, "invalid", ["pad[0]", "10"]),
        ("conv", {"x": [[[1]]], "w": W}, "window_too_large", ["2×2", "1×1"]),
        ("conv", {"x": X * 2, "w": W}, "channels_differ", ["2×3×3", "1×1×2×2"]),
        ("conv", CONV | {"b": [1, 2]}, "wrong_shape", ["b is 2", "needs 1"]),
        ("conv", {"x": ones(1, 65, 3), "w": W}, "too_large", ["1×65×3", "32×64×64"]),
        ("conv/backward", LARGEST | {"grad_y": ones(32, 54, 54)}, "too_much_work", ["700,000,000"]),
        ("im2col", {"x": ones(32, 64, 64), "w": ones(1, 32, 5, 5)}, "reply_too_long", ["1,500,000"]),
        ("affine", {"x": [[1, 2, 3]], "w": [[1], [2]]}, "inner_sizes_differ", ["1×3", "2×1"]),
        ("conv-transpose", TRANSPOSED | {"pad": [2, 2]}, "nothing_left", ["1×3×3", "1×1×2×2"]),
        ("conv-transpose", TRANSPOSED | {"output_pad": [1, 0]}, "output_pad_too_large", ["stride"]),
        ("train", {"layer": "loop", "steps": 101}, "too_many_steps", ["100"]),
    ],
)
def test_a_refusal_names_its_cause(client, route, body, code, named):
    error = client.post(f"/api/{route}", json=body).json["error"]
    assert error["code"] == code
    assert [part for part in named if part not in error["message"]] == []


@pytest.mark.parametrize("route", ["script", "worksheet"])
@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"route": "conv", "request": CONV | {"pad": [11, 0]}}, "pad[0]"),
        ({"route": "affine", "request": AFFINE | {"stride": [1, 1]}}, "stride"),
        ({"route": "conv/backward", "request": CONV | {"grad_y": X}}, "grad_y"),
        ({"route": "conv", "request": CONV, "filter": -1}, "filter"),
        ({"route": "conv", "request": CONV, "colums": True}, "colums"),
        ({"route": "conv"}, "request"),
        ({"route": "pool" * 1000, "request": CONV}, "route"),
        ({"request": CONV}, "route"),
    ],
)
def test_a_refused_script_or_worksheet_names_the_field(client, route, body, field):
    error = client.post(f"/api/{route}", json=body).json["error"]
    assert error["field"] == field
    assert len(error["message"]) < 200


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"data": "{", "content_type": "application/json"}, 400),
        ({"data": "[" * 100_000, "content_type": "application/json"}, 400),
        ({"data": "x=1"}, 415),
        ({"data": " " * (17 << 20), "content_type": "application/json"}, 413),
    ],
)
def test_a_body_that_is_not_small_json_is_refused(client, options, status):
    reply = client.post("/api/conv", **options)
    assert reply.status_code == status
    assert reply.json["error"]["message"]
