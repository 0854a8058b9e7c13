import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image, ImageSequence

from app import limits
from tests import oracles

quick = settings(max_examples=15)
picks = st.integers(0, 3)  # some lie past the last filter or channel
AFFINE = {"x": [[1, 2, 1 / 9], [3, 1, 2]], "w": [[1, 0], [-1, 2], [1, 1e-7]], "b": [1, -9]}


def run_script(client, route, request, **shown):
    """The script's variables, and under `printed` each array that it prints, by its label."""
    reply, printed = client.post("/api/script", json={"route": route, "request": request, **shown}), []
    assert reply.status_code == 200, reply.text
    variables = {"print": lambda *items, **_: printed.extend(items)}
    exec(reply.text, variables)
    return variables | {"printed": dict(zip(printed[::2], printed[1::2], strict=True))}


def with_second(problem):
    """An im2col request, with a second picture if the problem has one."""
    return oracles.as_request(*problem) | {"second": problem[0][1].tolist() if len(problem[0]) > 1 else None}


def sent_back(problem, overwrite):
    """What col2im makes of the first picture. A padded cell's copies are the slope of a sum over every window."""
    x, w, _, options = problem
    stride, dilation, ones = options["stride"], options["dilation"], np.ones((1, 1, *w.shape[2:]))
    sides = oracles.margins(x, w, stride, options["pad"], dilation)
    pixels = oracles.with_border(np.arange(1.0, x[0, 0].size + 1).reshape(x.shape[2:]), sides, options["pad_mode"])
    cells = np.zeros((1, 1, *pixels.shape))
    reads = oracles.slope_of(lambda: oracles.convolve(cells, ones, np.zeros(1), stride, dilation=dilation).sum(), cells)
    kept = reads.round().clip(0, 1 if overwrite else None)
    copies = np.bincount(pixels.astype(int).ravel(), kept.ravel())[1:]
    return x[0] * copies.reshape(x.shape[2:])


def assert_gradients_agree(variables, reply):
    for name in ("grad_x", "grad_w", "grad_b"):
        assert_allclose(variables[name], reply[name], atol=1e-9)


@pytest.mark.parametrize("flip", [False, True])
@quick
@given(oracles.convolutions())
def test_convolution_script(client, post, flip, problem):
    request = oracles.as_request(*problem) | {"flip": flip}
    assert_allclose(run_script(client, "conv", request)["printed"]["y ="], post("conv", request)["y"], atol=1e-12)


@quick
@given(oracles.convolutions())
def test_the_im2col_script_has_each_picture_and_the_rows_in_the_scene_order(client, post, problem):
    x, w, b, options = problem
    variables = run_script(client, "im2col", with_second(problem))
    assert_allclose(variables["printed"]["y ="], oracles.convolve(x, w, b, **options), atol=1e-12)
    assert variables["cols"].tolist() == post("im2col", with_second(problem))["cols"]


@pytest.mark.parametrize("overwrite", [False, True])
@quick
@given(oracles.convolutions())
def test_col2im_script(client, post, overwrite, problem):
    request = oracles.as_request(*problem) | {"overwrite": overwrite}
    printed = run_script(client, "im2col/col2im", request)["printed"]
    assert printed["cols ="].tolist() == post("im2col/col2im", request)["cols"]
    assert_allclose(printed["col2im(cols) ="], sent_back(problem, overwrite))


@pytest.mark.parametrize(
    ("route", "label"), [("conv", "y[1] ="), ("im2col", "y[:, 1] ="), ("conv-transpose", "y[1] =")]
)
def test_a_script_prints_the_picked_map_by_itself(client, post, route, label):
    x, w = np.random.default_rng(0).normal(size=(2, 3, 3, 2, 2))
    request = {"x": x[0].tolist(), "w": w.tolist()}
    picked = run_script(client, route, request, filter=1)["printed"][label]
    assert_allclose(picked.ravel(), np.ravel(post(route, request)["y"][1]))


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
    turned = run_script(client, "affine", request, columns=True)
    assert (turned["i"].T.tolist(), turned["W"].T.tolist()) == (AFFINE["x"], AFFINE["w"])
    assert_allclose(turned["printed"]["o ="].T, post("affine", request)["y"], atol=1e-12)
    request["grad_y"] = [[1, -2], [3, 4]]
    assert_gradients_agree(run_script(client, "affine/backward", request), post("affine/backward", request))


def assert_working_is_right(sheet, task, *results):
    assert sheet["task"] == task
    assert sum(len(result["exercises"]) for result in sheet["results"]) <= 6
    for result, values in zip(sheet["results"], results, strict=True):
        assert_allclose(result["values"], values, atol=1e-9)
        assert result["exercises"]
        for exercise in result["exercises"]:
            left, right, products = np.reshape(exercise["terms"], (-1, 3)).T
            assert_allclose(left * right, products)
            total = products.sum() + exercise["subtotal"] + (exercise["bias"] or 0)
            assert total == pytest.approx(exercise["sum"])
            assert oracles.ACTIVATIONS[sheet["activation"]](total) == pytest.approx(exercise["answer"])
            assert exercise["answer"] == result["values"][exercise["row"]][exercise["column"]]


@quick
@given(oracles.convolutions(), picks)
def test_convolution_worksheets(post, problem, pick):
    x, w, b, options = problem
    request, m = oracles.as_request(*problem), min(pick, len(w) - 1)
    y = oracles.convolve(x, w, b, **options)[0]
    sheet = post("worksheet", {"route": "conv", "request": request, "filter": pick})
    assert_working_is_right(sheet, "conv", y[m])
    assert [grid for name, grid in sheet["givens"].items() if name[0] == "w"] == w[m].tolist()
    request["grad_y"] = np.cos(y).tolist()
    sheet = post("worksheet", {"route": "conv/backward", "request": request, "filter": pick})
    assert_working_is_right(sheet, "conv/backward", post("conv/backward", request)["grad_w"][m][0])


@quick
@given(oracles.convolutions())
def test_the_im2col_worksheet_has_each_picture(post, problem):
    x, w, b, options = problem
    sheet = post("worksheet", {"route": "im2col", "request": with_second(problem)})
    assert_working_is_right(sheet, "conv", *oracles.convolve(x, w, b, **options)[:, 0])
    sides = [(axis["before"], axis["after"]) for axis in sheet["axes"]]
    padded = oracles.with_border(x[:, : w.shape[1]], sides, options["pad_mode"])  # the first filter's group
    assert [grid for name, grid in sheet["givens"].items() if name[0] == "x"] == np.concatenate(padded).tolist()


@pytest.mark.parametrize(("overwrite", "task"), [(False, "col2im"), (True, "overwrite")])
@quick
@given(oracles.convolutions(), picks)
def test_col2im_worksheets(post, overwrite, task, problem, pick):
    request, restored = oracles.as_request(*problem) | {"overwrite": overwrite}, sent_back(problem, overwrite)
    sheet = post("worksheet", {"route": "im2col/col2im", "request": request, "filter": pick})
    assert_working_is_right(sheet, task, restored[min(pick, len(restored) - 1)])


@quick
@given(oracles.transposed_convolutions(), picks)
def test_transposed_worksheet(post, problem, pick):
    x, w, b, options = problem
    sheet = post("worksheet", {"route": "conv-transpose", "request": oracles.as_request(*problem), "filter": pick})
    assert_working_is_right(sheet, "conv-transpose", oracles.stamp(x, w, b, **options)[0, min(pick, len(b) - 1)])


def test_affine_worksheets(post):
    x, w = np.array([[1, 2, 0], [3, 1, 2]]), np.arange(12).reshape(3, 4) - 5
    request = {"x": x.tolist(), "w": w.tolist(), "b": [1, -9, 4, 2], "activation": "relu"}
    y = np.maximum(x @ w + request["b"], 0)
    assert_working_is_right(post("worksheet", {"route": "affine", "request": request}), "affine", y)
    sheet = post("worksheet", {"route": "affine", "request": request, "columns": True})
    assert_working_is_right(sheet, "columns", y.T)
    assert sheet["givens"] == {"W": w.T.tolist(), "i": x.T.tolist()}
    request["grad_y"] = [[1, -2, 5, 6], [3, 4, 7, 8]]
    sheet = post("worksheet", {"route": "affine/backward", "request": request})
    assert_working_is_right(sheet, "affine/backward", x.T @ (request["grad_y"] * (y > 0)))


def stored(sheet):
    return sheet["sizes"]["weights"] + sheet["sizes"]["biases"]


def of_any_kind(seed):
    """A request with groups, a pad mode and padding of every form. Some are signals."""
    random = np.random.default_rng(seed)
    groups, depth, each = random.integers(1, 3, 3).tolist()
    height, size = (1, 1) if seed % 3 == 0 else (4, 2)
    return {
        "x": random.normal(size=(groups * depth, height, 4)).tolist(),
        "w": random.normal(size=(groups * each, depth, size, 3)).tolist(),
        "b": random.normal(size=groups * each).tolist(),
        "stride": [1, 1 + seed % 2],
        "pad": ["same", "full", "causal", [[0, 1], [5, 0]], [0, 1]][seed % 5],
        "pad_mode": ["zeros", "reflect", "replicate", "circular"][seed % 4],
        "groups": groups,
    }


@pytest.mark.parametrize("seed", range(20))
def test_every_kind_of_convolution_can_be_taken_home(client, post, seed):
    request = of_any_kind(seed)
    y, last = np.array(post("conv", request)["y"]), len(request["w"]) - 1
    assert_allclose(run_script(client, "conv", request)["y"], y, atol=1e-12)
    sheet = post("worksheet", {"route": "conv", "request": request, "filter": last})
    assert_working_is_right(sheet, "conv", y[last])
    assert (sheet["sizes"]["y"], stored(sheet)) == ([*y.shape], np.size(request["w"]) + len(request["b"]))

    backward = request | {"grad_y": np.cos(y).tolist()}
    gradients = post("conv/backward", backward)
    assert_gradients_agree(run_script(client, "conv/backward", backward), gradients)
    sheet = post("worksheet", {"route": "conv/backward", "request": backward, "filter": last})
    assert_working_is_right(sheet, "conv/backward", gradients["grad_w"][last][0])

    for by_picture in (False, True):
        batch = request | {"second": np.negative(request["x"]).tolist(), "by_picture": by_picture}
        variables, trace = run_script(client, "im2col", batch), post("im2col", batch)
        assert variables["cols"].tolist() == trace["cols"]
        assert_allclose(variables["y"][0], y, atol=1e-12)
        assert_working_is_right(post("worksheet", {"route": "im2col", "request": batch}), "conv", *variables["y"][:, 0])

    for task in ("col2im", "overwrite"):
        back = request | {"overwrite": task == "overwrite"}
        restored = run_script(client, "im2col/col2im", back)["restored"]
        assert_allclose(post("im2col/col2im", back)["restored"], restored)
        assert_working_is_right(post("worksheet", {"route": "im2col/col2im", "request": back}), task, restored[0])


@pytest.mark.parametrize("mode", ["max", "average"])
@pytest.mark.parametrize("settings", [{}, {"size": [4, 3], "stride": [1, 2], "pad": [2, 1]}, {"size": [5, 6]}])
def test_pooling_can_be_taken_home(client, post, mode, settings):
    request = {"x": np.random.default_rng(0).integers(-9, 3, (2, 5, 6)).tolist(), "mode": mode} | settings
    y = np.array(post("pool", request)["y"])
    assert_allclose(run_script(client, "pool", request)["y"], y)
    sheet = post("worksheet", {"route": "pool", "request": request, "filter": 1})
    assert (sheet["task"], sheet["sizes"]["y"], stored(sheet)) == (mode, [*y.shape], 0)
    for exercise in sheet["results"][0]["exercises"]:
        pixels = [pixel for pixel, _, _ in exercise["terms"]]
        mean = (sum(pixels) + exercise["subtotal"]) / (len(pixels) + exercise["others"])
        wanted = y[1, exercise["row"], exercise["column"]]
        assert exercise["answer"] == wanted == pytest.approx(max(pixels) if mode == "max" else mean)
    request["grad_y"] = np.cos(y).tolist()
    grad_x = post("pool/backward", request)["grad_x"]
    assert_allclose(run_script(client, "pool/backward", request)["grad_x"], grad_x, atol=1e-12)
    sheet = post("worksheet", {"route": "pool/backward", "request": request, "filter": 1})
    assert_working_is_right(sheet, f"{mode}/backward", grad_x[1])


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


@pytest.mark.parametrize("sizes", [[(20, 10), (9, 16)], [(20, 16), (9, 9), (20, 16), (20, 16), (20, 16)]])
def test_smaller_frames_get_a_white_margin(client, sizes):
    colours = [(255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 0, 0), (0, 255, 0)][: len(sizes)]
    gif = Image.open(io.BytesIO(make_gif(client, map(frame, colours, sizes)).data))
    for shown, colour, (width, height) in zip(ImageSequence.Iterator(gif), colours, sizes, strict=True):
        wanted = np.full((16, 20, 3), 255)
        wanted[:height, :width] = colour
        assert_allclose(shown.convert("RGB"), wanted)


@pytest.mark.parametrize(
    "frames",
    [
        [],
        [b"seven"],
        [frame()[:45]],
        [frame(size=(2000, 5))],
        [frame()] * (limits.GIF_FRAMES + 1),
    ],
    ids=["none", "text", "cut short", "too wide", "too many"],
)
def test_bad_frames_are_refused(client, frames):
    assert make_gif(client, frames).json["error"]["code"] == "bad_frames"
