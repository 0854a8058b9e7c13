import io

import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose
from PIL import Image

from app import limits
from tests import oracles

quick = settings(max_examples=15)
AFFINE = {"x": [[1, 2, 1 / 9], [3, 1, 2]], "w": [[1, 0], [-1, 2], [1, 1e-7]], "b": [1, -9]}


def run_script(client, route, request):
    variables = {"print": lambda *_, **__: None}
    exec(client.post("/api/script", json={"route": route, "request": request}).text, variables)
    return variables


def assert_gradients_agree(variables, reply):
    for name in ("grad_x", "grad_w", "grad_b"):
        assert_allclose(variables[name], reply[name], atol=1e-9)


@pytest.mark.parametrize("route", ["conv", "im2col"])
@quick
@given(oracles.convolutions())
def test_convolution_scripts_give_the_scene_numbers(client, route, problem):
    x, w, b, options = problem
    y = run_script(client, route, oracles.as_request(*problem))["y"]
    assert_allclose(y, oracles.convolve(x, w, b, **options)[0], atol=1e-12)


@quick
@given(oracles.convolutions())
def test_the_im2col_script_also_runs_col2im(client, post, problem):
    request = oracles.as_request(*problem)
    assert_allclose(run_script(client, "im2col", request)["restored"], post("im2col", request)["restored"])


@quick
@given(oracles.convolutions())
def test_backward_script(client, post, problem):
    request = oracles.as_request(*problem)
    request["grad_y"] = np.cos(post("conv", request)["y"]).tolist()
    assert_gradients_agree(run_script(client, "conv/backward", request), post("conv/backward", request))


@quick
@given(oracles.transposed_convolutions())
def test_transposed_script(client, problem):
    x, w, b, options = problem
    y = run_script(client, "conv-transpose", oracles.as_request(*problem))["y"]
    assert_allclose(y, oracles.stamp(x, w, b, **options)[0], atol=1e-12)


@pytest.mark.parametrize("activation", oracles.ACTIVATIONS)
def test_affine_scripts(client, post, activation):
    request = AFFINE | {"activation": activation}
    assert_allclose(run_script(client, "affine", request)["y"], post("affine", request)["y"], atol=1e-12)
    request["grad_y"] = [[1, -2], [3, 4]]
    assert_gradients_agree(run_script(client, "affine/backward", request), post("affine/backward", request))


def assert_working_is_right(sheet, result):
    assert_allclose(sheet["result"], result, atol=1e-9)
    assert 1 <= len(sheet["exercises"]) <= 6
    for exercise in sheet["exercises"]:
        total = sum(a * b for a, b, _ in exercise["terms"]) + exercise["subtotal"] + (exercise["bias"] or 0)
        assert total == pytest.approx(exercise["sum"])
        assert oracles.ACTIVATIONS[sheet["activation"]](total) == pytest.approx(exercise["answer"])
        assert exercise["answer"] == sheet["result"][exercise["row"]][exercise["column"]]


@quick
@given(oracles.convolutions())
def test_convolution_worksheets(post, problem):
    request = oracles.as_request(*problem)
    y = post("conv", request)["y"]
    assert_working_is_right(post("worksheet", {"route": "conv", "request": request, "filter": len(y) - 1}), y[-1])
    request["grad_y"] = np.cos(y).tolist()
    sheet = post("worksheet", {"route": "conv/backward", "request": request})
    assert_working_is_right(sheet, post("conv/backward", request)["grad_w"][0][0])


@quick
@given(oracles.transposed_convolutions())
def test_transposed_worksheet(post, problem):
    request = oracles.as_request(*problem)
    sheet = post("worksheet", {"route": "conv-transpose", "request": request})
    assert_working_is_right(sheet, post("conv-transpose", request)["y"][0])


def test_affine_worksheets(post):
    assert_working_is_right(post("worksheet", {"route": "affine", "request": AFFINE}), post("affine", AFFINE)["y"])
    request = AFFINE | {"grad_y": [[1, -2], [3, 4]]}
    sheet = post("worksheet", {"route": "affine/backward", "request": request})
    assert_working_is_right(sheet, post("affine/backward", request)["grad_w"])


def frame(colour="red", size=(20, 10)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def make_gif(client, frames):
    return client.post("/api/gif", data={"frame": [(io.BytesIO(data), "frame.png") for data in frames]})


def test_frames_become_a_looping_gif(client):
    gif = Image.open(io.BytesIO(make_gif(client, [frame("red"), frame("white"), frame("blue")]).data))
    assert (gif.n_frames, gif.info["loop"]) == (3, 0)
    gif.seek(2)
    assert gif.convert("RGB").getpixel((5, 5)) == (0, 0, 255)


@pytest.mark.parametrize(
    "frames",
    [
        [],
        [b"seven"],
        [frame()[:45]],
        [frame(), frame(size=(9, 9))],
        [frame(size=(2000, 5))],
        [frame()] * (limits.GIF_FRAMES + 1),
    ],
    ids=["none", "text", "cut short", "two sizes", "too wide", "too many"],
)
def test_bad_frames_are_refused(client, frames):
    assert make_gif(client, frames).json["error"]["code"] == "bad_frames"
