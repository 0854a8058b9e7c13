"""Someone's own model, from its upload to each cell's arithmetic."""

import io
import json
import random

import numpy as np
import onnxruntime
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax

from app.digits.reader import trained_model
from app.digits.strokes import draw_digits
from app.digits.trials import try_scalings
from app.explain import kept_models
from app.explain.kept_models import Kept, KeptModels, built_in
from tests import oracles
from tests.page import photo

from .own_models import FLATTEN, RELU, chain, deep, reader_taking

RANDOM = np.random.default_rng(0)
DIGITS = (draw_digits(10, np.random.default_rng(5))[0][:, None] * 255).round().astype(int)
DIGIT = DIGITS[3].tolist()
LARGE = deep(RANDOM, [40, 40, 128])
MEAN, DEVIATION = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
OVERHANGING = {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1, 0, 1, 1], "ceil_mode": 1}
MIXED = chain(
    (3, 40, 40),
    ("Conv", [RANDOM.normal(size=(48, 1, 3, 3)), RANDOM.normal(size=48)], {"group": 3}),
    ("BatchNormalization", RANDOM.uniform(0.5, 2, (4, 48)), {}),
    ("LeakyRelu", [], {"alpha": 0.3}),
    ("AveragePool", [], OVERHANGING | {"count_include_pad": 1}),
    ("AveragePool", [], OVERHANGING),
    ("MaxPool", [], OVERHANGING),
    ("Elu", [], {}),
    ("GlobalAveragePool", [], {}),
    FLATTEN,
    ("Gemm", [RANDOM.normal(0, 0.1, (48, 3)), RANDOM.normal(size=3)], {}),
)


@pytest.fixture
def upload(client):
    return lambda graph, **fields: (
        client.post("/api/model", data={"file": (io.BytesIO(graph), "m.onnx"), **fields}).json
    )


def runtime(graph, x):
    return onnxruntime.InferenceSession(graph).run(None, {"t0": np.float32([x])})[0][0]


def test_an_unscaled_input_gives_what_onnxruntime_does(upload):
    x = np.random.default_rng(1).normal(size=(3, 40, 40))
    reply = upload(MIXED, x=json.dumps(x.tolist()))
    assert_allclose(reply["y"], runtime(MIXED, x), atol=1e-4)
    assert reply["layers"][0]["shape"] == [48, 38, 38]
    assert not reply["reads_digits"]
    assert {each["accuracy"] for each in reply["scalings"]} == {None}


@pytest.mark.parametrize(
    ("name", "trained_on"),
    [
        ("unit", {}),
        ("bytes", {"times": 255}),
        ("signed", {"times": 2, "plus": -1}),
        ("mnist", {"times": 1 / 0.3081, "plus": -0.1307 / 0.3081}),
        ("unit-inverted", {"times": -1, "plus": 1}),
        ("bytes-inverted", {"times": -255, "plus": 255, "channels": 3}),
        ("imagenet", {"times": 1 / DEVIATION, "plus": -MEAN / DEVIATION, "channels": 3}),
        ("signed-padded", {"times": 2, "plus": -1, "border": 4}),
    ],
)
def test_the_scaling_that_a_model_was_trained_with_is_found_and_used(upload, post, name, trained_on):
    reply = upload(reader_taking(**trained_on))
    assert (reply["scaling"], reply["reads_digits"]) == (name, True)
    reading = post("network", {"model": reply["id"], "x": DIGIT})
    assert_allclose(reading["scores"], post("network", {"x": DIGIT})["scores"], atol=1e-3)
    assert post("network/digits", {"model": reply["id"], "x": DIGITS.tolist()})["digits"] == list(range(10))


def test_each_scaling_does_what_it_says(upload, post):
    reply = upload(reader_taking(channels=3, border=2))
    for each in reply["scalings"]:
        reading = post("network", {"model": reply["id"], "scaling": each["name"], "x": DIGIT, "layers": True})
        pixels = np.array(reading["pixels"])
        assert (pixels[:, 2:-2, 2:-2] == DIGIT).all() == each["padded"]
        divided = (255 - pixels if each["inverted"] else pixels).T / each["top"]
        assert_allclose(reading["layers"][0]["maps"], ((divided - each["mean"]) / each["deviation"]).T, atol=1e-5)


def test_an_untrained_model_is_said_not_to_read_digits(upload):
    reply = upload(LARGE)
    assert (reply["reads_digits"], reply["scaling"]) == (False, "unit")


@pytest.mark.parametrize(("ending", "operators"), [("added", []), ("own", ["Softmax"]), ("log", ["LogSoftmax"])])
def test_softmax_is_taken_once(upload, post, ending, operators):
    model = {"model": upload(reader_taking(ending=[(name, [], {}) for name in operators]))["id"]}
    assert post("network/structure", model)["ending"] == ending
    wanted = softmax(runtime(reader_taking(), np.divide(DIGIT, 255)))
    assert_allclose(post("network", model | {"x": DIGIT})["probabilities"], wanted, rtol=1e-3)


def test_a_large_model_comes_a_page_at_a_time_and_its_units_add_up(upload, post):
    request = {"model": upload(LARGE)["id"], "x": DIGIT}
    structure = post("network/structure", {"model": request["model"]})
    assert not structure["small"]
    assert all(layer["matrix"] is None for layer in structure["layers"])
    last = post("network", request | {"layers": True, "pages": [0, 0, 0, 0, 0, 999]})["layers"][5]
    assert (last["first"], len(last["maps"])) == (128 - structure["page"], structure["page"])
    unit = post("network", request | {"unit": {"layer": 4, "map": 127}})["unit"]
    u = oracles.convolve(np.array([unit["inputs"]]), np.reshape(unit["column"], (1, 40, 3, 3)), np.zeros(1), pad=(1, 1))
    assert_allclose(unit["u"], u[0, 0] + unit["bias"], atol=1e-4)
    assert unit["y"] == last["maps"][-1] == np.maximum(unit["u"], 0).tolist()
    score = post("network", request | {"unit": {"layer": 6, "map": 7}})["unit"]
    wanted = runtime(LARGE, np.divide(DIGIT, 255))[7]
    assert np.dot(score["inputs"][0][0], score["column"]) + score["bias"] == pytest.approx(wanted, abs=1e-4)
    flat = post("network", request | {"unit": {"layer": 5, "map": 49 * 127 + 3}})["unit"]
    assert (flat["first"], flat["inputs"]) == (127, [unit["y"]])


def test_without_a_map_the_unit_is_the_strongest_on_its_page(upload, post):
    request = {"model": upload(LARGE)["id"], "x": DIGIT, "layers": True, "pages": [0, 2], "sizes": [1, 16]}
    reading = post("network", request | {"unit": {"layer": 0}})
    assert reading["unit"]["y"] == max(reading["layers"][1]["maps"], key=np.max)


def test_a_prelus_slopes_are_sent_and_counted(upload, post):
    slopes = [0.5, -0.25]
    reply = upload(
        chain((1, 4, 4), ("Conv", [np.ones((2, 1, 3, 3))], {}), ("PRelu", [np.reshape(slopes, (2, 1, 1))], {}))
    )
    structure = post("network/structure", {"model": reply["id"]})
    assert (reply["parameters"], structure["parameters"], structure["layers"][0]["slopes"]) == (20, 20, slopes)


def test_a_drawing_comes_with_its_reading_by_any_model_that_the_server_holds(client, upload, post):
    def drawn(asking):
        fields = {"file": (io.BytesIO(photo()), "7.png"), "copy": 1, "network": 1, "asking": json.dumps(asking)}
        return client.post("/api/image", data=fields).json

    asking = {"model": upload(LARGE)["id"], "scaling": "signed", "layers": True, "unit": {"layer": 1}}
    reply = drawn(asking)
    assert reply.pop("reading") == post("network", asking | {"x": reply["digit"]})
    assert drawn({"model": "forgotten"}) == reply


def test_a_damaged_unit_is_explained_or_refused_alike_for_a_drawing(client, upload):
    chance, model, outcomes = random.Random(0), upload(MIXED)["id"], set()
    values = [0, 1, 2, 3, 5, 7, 8, 9, 47, 48, -1, 10**30, 1.5, None, "1", [], {}]
    for _ in range(25):
        asking = {"model": model, "unit": {key: chance.choice(values) for key in ("layer", "map")}}
        text = json.dumps(asking | {"x": DIGIT})
        direct = client.post("/api/network", data=text, content_type="application/json")
        fields = {"file": (io.BytesIO(photo(size=(30, 40))), "7.png"), "copy": 1, "network": 1}
        drawn = client.post("/api/image", data=fields | {"asking": json.dumps(asking)})
        outcomes.add((direct.status_code, drawn.status_code, "digit" in drawn.json, "reading" in drawn.json))
    assert outcomes == {(200, 200, True, True), (422, 200, True, False), (422, 422, False, False)}


def test_groups_constants_and_divisors_explain_their_layers(upload, post):
    request = {"model": upload(MIXED)["id"], "x": DIGIT}
    layers = post("network/structure", {"model": request["model"]})["layers"]
    conv, norm, pool = (post("network", request | {"unit": {"layer": n, "map": 40}})["unit"] for n in range(3))
    assert (conv["first"], len(conv["inputs"]), len(conv["column"])) == (2, 1, 9)
    scale, shift, mean, variance = (layers[1]["constants"][name][40] for name in ("scale", "shift", "mean", "variance"))
    assert_allclose(norm["u"], (np.array(conv["y"]) - mean) / variance**0.5 * scale + shift, atol=1e-4)
    layout = layers[2]["layout"]
    padded = np.append(norm["y"], 0)[layout["sources"]]
    sums = padded[np.add.outer(layout["corners"], layout["offsets"])].sum(axis=1)
    assert_allclose(np.ravel(pool["y"]), sums / layers[2]["divisors"], atol=1e-4)


def test_a_forgotten_model_works_again_once_it_is_sent_again(client, upload):
    graph = deep(np.random.default_rng(2), [2, 2, 2])
    request = {"model": upload(graph)["id"], "x": DIGIT}
    kept_models.KEPT.kept.clear()
    assert client.post("/api/network", json=request).json["error"]["code"] == "model_forgotten"
    assert upload(graph)["id"] == request["model"]
    assert len(client.post("/api/network", json=request).json["probabilities"]) == 10


def test_the_model_unused_for_longest_is_let_go_first():
    kept = Kept(built_in(), try_scalings(trained_model()))
    models = KeptModels(2 * kept.size())
    for name in "ab":
        models.keep(name, kept)
    models.recall("a")
    models.keep("c", kept)
    assert [name for name in "abc" if models.find(name)] == ["a", "c"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"scaling": "imagenet"}, "scaling"),
        ({"x": [[[1]]]}, "x"),
        ({"unit": {"layer": 6}}, "unit.layer"),
        ({"unit": {"layer": 0, "map": 8}}, "unit.map"),
    ],
)
def test_a_bad_request_names_its_field(client, change, field):
    assert client.post("/api/network", json={"x": DIGIT} | change).json["error"]["field"] == field


def test_bad_uploads_are_refused(client, upload):
    assert client.post("/api/model").json["error"]["code"] == "no_file"
    assert upload(LARGE, x="[[[1]]]")["error"]["code"] == "wrong_shape"
    assert upload(LARGE, x="[[[1")["error"]["code"] == "not_json"


def test_numbers_that_overflow_are_refused(client, upload):
    growing = [("Conv", [np.full((64, size, 1, 1), 1e15)], {}) for size in (1, 64, 64)]
    model = upload(chain((1, 28, 28), growing[0], RELU, growing[1], RELU, growing[2], FLATTEN))["id"]
    assert client.post("/api/network", json={"model": model, "x": DIGIT}).json["error"]["code"] == "model_overflows"
