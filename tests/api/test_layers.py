import inspect
import itertools

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from app.nn import LoopConv
from tests import oracles

NINE = [[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]
ONES = [[[[1, 1], [1, 1]]]]


def last_totals(tally, size):
    grid = np.zeros(size)
    for cells, totals in zip(tally["cells"], tally["totals"], strict=True):
        grid[cells] = totals
    return grid


def with_padding(picture, layout):
    sides = [(axis["before"], axis["after"]) for axis in layout["axes"]]
    return oracles.with_border(picture, sides, layout["axes"][0]["mode"])


def slices(layout, name):
    """The rows and columns for each window or weight, in reading order."""
    down, across = ([slice(*map(int, text.split(":"))) for text in axis[name]] for axis in layout["axes"])
    return list(itertools.product(down, across))


@given(oracles.convolutions())
def test_conv_gives_every_window_and_the_cells_that_it_reads(post, problem):
    x, w, b, settings = problem
    reply = post("conv", oracles.as_request(*problem))
    y = oracles.convolve(x, w, b, **settings)[0]
    assert_allclose(reply["y"], y, atol=1e-12)
    layout = reply["layout"]
    padded = with_padding(x[0], layout).reshape(len(x[0]), -1)
    for (oh, ow), step, corner in zip(np.ndindex(y.shape[1:]), reply["steps"], layout["corners"], strict=True):
        assert [step[key] for key in ("oh", "ow", "ih", "iw")] == [oh, ow, *np.multiply((oh, ow), settings["stride"])]
        assert_allclose(padded[:, corner + np.array(layout["offsets"])].ravel() @ reply["matrix"] + b, step["u"])
        assert_allclose(step["y"], y[:, oh, ow], atol=1e-12)


def test_a_layout_worked_out_by_hand(post):
    layout = post("conv", {"x": NINE, "w": ONES, "stride": [2, 1], "pad": "same", "dilation": [1, 2]})["layout"]
    assert np.reshape(layout["sources"], layout["padded"]).tolist() == [
        [-1, 0, 1, 2, -1],
        [-1, 3, 4, 5, -1],
        [-1, 6, 7, 8, -1],
        [-1, -1, -1, -1, -1],
    ]
    assert [axis["at"] for axis in layout["axes"]] == [["0:2", "2:4"], ["0:3:2", "1:4:2", "2:5:2"]]
    assert [axis["under"] for axis in layout["axes"]] == [["0:4:2", "1:5:2"], ["0:3", "2:5"]]


@given(oracles.convolutions())
def test_sources_name_the_pixel_in_each_padded_cell(post, problem):
    x, w, _, settings = problem
    layout = post("conv", oracles.as_request(*problem))["layout"]
    margins = oracles.margins(x, w, settings["stride"], settings["pad"], settings["dilation"])
    pixels = np.arange(x[0, 0].size).reshape(x.shape[2:])
    assert layout["sources"] == oracles.with_border(pixels, margins, settings["pad_mode"], -1).ravel().tolist()


@given(oracles.convolutions(["identity"]))
def test_the_slices_give_the_convolution_by_window_and_by_weight(post, problem):
    x, w, b, settings = problem
    layout = post("conv", oracles.as_request(*problem))["layout"]
    padded, y = with_padding(x[0, : w.shape[1]], layout), oracles.convolve(x, w, 0 * b, **settings)[0, 0]
    by_window = [(padded[:, ys, xs] * w[0]).sum() for ys, xs in slices(layout, "at")]
    assert_allclose(by_window, y.ravel(), atol=1e-12)
    weights = zip(w[0].reshape(len(padded), -1).T, slices(layout, "under"), strict=True)
    assert_allclose(sum(np.tensordot(weight, padded[:, ys, xs], 1) for weight, (ys, xs) in weights), y, atol=1e-12)


@pytest.mark.parametrize(("flip", "result"), [(False, 62), (True, 28)])
def test_flip_gives_the_convolution_of_signal_processing(post, flip, result):
    assert post("conv", {"x": [[[0, 5], [0, 13]]], "w": [[[[1, 2], [3, 4]]]], "flip": flip})["y"] == [[[result]]]


@pytest.mark.parametrize("route", ["conv", "im2col", "conv/sparse", "conv-transpose"])
def test_one_number_stands_for_a_pair(post, route):
    layer, settings = {"x": NINE, "w": ONES}, {"stride": 2, "pad": 1, "dilation": 2}
    assert post(route, layer | settings) == post(route, layer | {name: [n, n] for name, n in settings.items()})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stride": [1, 2, 3]}, "stride: give one number or a pair"),
        ({"pad": None}, "pad: give one number or a pair"),
        ({"pad": "half"}, "'valid', 'same', 'full' or 'causal'"),
        ({"pad": [[0, 11], [0, 0]]}, "pad[0][1]: Input should be less than or equal to 10"),
        ({"pad": [[0, 1], [0]]}, "pad[1]: give one number or a pair"),
        ({"pad_mode": "mirror"}, "'reflect', 'replicate' or 'circular'"),
        ({"groups": 2}, "1 and 2 groups of 1, differ"),
        ({"x": NINE * 2, "groups": 2}, "cannot be shared among 2 groups"),
    ],
)
def test_a_refused_setting_is_named(client, change, cause):
    reply = client.post("/api/conv", json={"x": NINE, "w": ONES} | change)
    assert (reply.status_code, cause in reply.json["error"]["message"]) == (422, True), reply.json


def test_the_code_shown_is_the_code_that_runs(post):
    lines = post("conv", {"x": NINE, "w": ONES})["source"]["lines"]
    assert all(line["code"].strip() in inspect.getsource(LoopConv.forward) for line in lines)
    assert "cut out,flatten,multiply,add the bias,place" in ",".join(line["tag"] for line in lines)


def test_affine(post):
    reply = post("affine", {"x": [[1, 2], [3, 4]], "w": [[5, 6], [7, -8]], "b": [1, 0], "activation": "relu"})
    assert reply["y"] == [[20, 0], [44, 0]]
    assert reply["steps"][3] == {"row": 1, "col": 1, "u": -14}


@given(oracles.convolutions())
def test_the_sparse_matrix_equals_the_convolution(post, problem):
    x, w, b, settings = problem
    x, w, settings = x[:, :1], w[:, :1], settings | {"groups": 1}
    reply = post("conv/sparse", oracles.as_request(x, w, b, settings))
    assert_allclose(reply["y"], oracles.convolve(x, w, b, **settings)[0].ravel(), atol=1e-12)
    if settings["pad_mode"] == "zeros":  # with copies, several weights may meet one pixel
        assert_allclose(reply["matrix"], np.append(0, w)[reply["weight_numbers"]])


def test_im2col_with_a_batch_takes_turns_between_pictures(post):
    reply = post("im2col", {"x": NINE, "second": (10 * np.array(NINE)).tolist(), "w": ONES})
    assert reply["cols"][:3] == [[1, 2, 4, 5], [10, 20, 40, 50], [2, 3, 5, 6]]
    assert reply["cover"] == [[1, 2, 1], [2, 4, 2], [1, 2, 1]]
    assert_allclose(reply["restored"], np.multiply(NINE, reply["cover"]))


@pytest.mark.parametrize(("overwrite", "middle"), [(False, 20), (True, 5)])
def test_col2im_step_by_step(post, overwrite, middle):
    tally = post("im2col/col2im", {"x": NINE, "w": ONES, "overwrite": overwrite})["channels"][0]
    assert last_totals(tally, 9)[4] == middle


def test_the_race_runs_both_layers(post):
    reply = post("im2col/race", {"x": NINE, "w": ONES})
    assert reply["loop"]["maps"] == reply["im2col"]["maps"] == [[[[12, 16], [24, 28]]]]
    assert reply["difference"] == 0
    assert min(reply["loop"]["seconds"], reply["im2col"]["seconds"]) > 0


@given(oracles.transposed_convolutions())
def test_stamps_add_up_to_the_transposed_convolution(post, problem):
    x, w, b, settings = problem
    y = oracles.stamp(x, w, b, **settings)[0]
    assert_allclose(post("conv-transpose", oracles.as_request(*problem))["y"], y, atol=1e-12)
    reply = post("conv-transpose/stamps", oracles.as_request(*problem))
    (height, width), (top, left) = reply["layout"]["padded"], settings["pad"]
    for stamped, bias, wanted in zip(reply["maps"], b, y, strict=True):
        sums = last_totals(stamped["tally"], height * width).reshape(height, width)
        assert_allclose(sums[top : height - top, left : width - left] + bias, wanted, atol=1e-12)


@pytest.mark.parametrize(("mode", "y"), [("max", [[5, 6], [8, 9]]), ("average", [[3, 4], [6, 7]])])
def test_pool(post, mode, y):
    assert post("pool", {"x": NINE, "size": [2, 2], "stride": [1, 1], "mode": mode})["y"] == [y]


@pytest.mark.parametrize("flip", [False, True])
def test_conv_backward_matches_differences(post, flip):
    random = np.random.default_rng(0)
    x, w, b = random.normal(size=(1, 2, 5, 4)), random.normal(size=(2, 1, 2, 3)), random.normal(size=2)
    settings = {"stride": (2, 1), "pad": "same", "activation": "tanh", "pad_mode": "reflect", "groups": 2}
    grad_y = random.normal(size=(2, 3, 4))
    reply = post("conv/backward", oracles.as_request(x, w, b, settings) | {"grad_y": grad_y.tolist(), "flip": flip})

    def loss():
        return np.vdot(oracles.convolve(x, w[:, :, ::-1, ::-1] if flip else w, b, **settings), grad_y)

    for name, array in (("grad_x", x[0]), ("grad_w", w), ("grad_b", b)):
        assert_allclose(reply[name], oracles.slope_of(loss, array), atol=1e-6)


@pytest.mark.parametrize(
    ("route", "layer"),
    [
        ("conv", {"x": NINE, "w": [[[[0.1, -0.2], [0.05, 0.1]]]], "activation": "sigmoid"}),
        ("affine", {"x": [[1, 2, 0], [3, 1, 2]], "w": [[1, 0], [-1, 2], [1, 1]], "b": [1, -1]}),
    ],
)
def test_backprop_builds_the_real_gradients_and_each_step_lowers_the_loss(post, route, layer):
    trace = post(f"{route}/backprop", layer)
    whole = post(f"{route}/backward", layer | {"grad_y": [trace["grad_y"]] if route == "conv" else trace["grad_y"]})
    for name, gradient in whole.items():
        assert_allclose(last_totals(trace[name], np.size(gradient)), np.ravel(gradient), atol=1e-12)
    assert_allclose(trace["nudges"]["slopes"], np.ravel(whole["grad_w"]), rtol=1e-3)
    losses = [post(f"{route}/backprop", layer | {"descents": count})["loss"] for count in range(4)]
    assert losses[0] == trace["loss"]
    assert (np.diff(losses) < 0).all()


@pytest.mark.parametrize(
    ("activation", "slope"), [("tanh", lambda y: 1 - y**2), ("sigmoid", lambda y: y * (1 - y))], ids=["tanh", "sigmoid"]
)
@pytest.mark.parametrize("top", [1, 16, 255])
def test_a_nudge_measures_the_gradient_through_a_curve_however_bright_the_picture(post, activation, slope, top):
    random = np.random.default_rng(top)
    x, w, b = random.integers(0, top + 1, (1, 1, 6, 6)), random.normal(size=(1, 1, 2, 2)) / top, np.zeros(1)
    target = random.uniform(-1, 1, (1, 5, 5))
    request = oracles.as_request(x, w, b, {"activation": activation, "target": target.tolist()})
    nudges, y = post("conv/backprop", request)["nudges"], oracles.convolve(x, w, b, activation=activation)
    gradient = oracles.convolve(x, (y - target) * slope(y), b)
    assert_allclose(nudges["slopes"], gradient.ravel(), rtol=1e-4)
    assert nudges["crosses"] == [False] * 4


@pytest.mark.parametrize(
    ("activation", "u", "crosses"),
    [
        ("relu", 0, [True, True, False]),
        ("relu", 0.1, [True, False, False]),
        ("leaky_relu", -0.1, [True, False, False]),
        ("step", 0.1, [True, False, False]),
        ("relu", 0.3, [False] * 3),
        ("relu", 0.25, [False] * 3),  # lowered, the sum only reaches the bend
        ("step", 0.25, [True, False, False]),
        ("tanh", 0, [False] * 3),
        ("identity", 0, [False] * 3),
    ],
)
def test_a_nudge_says_when_it_carries_a_sum_across_a_bend(post, activation, u, crosses):
    """A nudge moves the one sum by 0.25, 0.001 and 0 for the three weights."""
    request = {"x": [[250, 1, 0]], "w": [[0]] * 3, "b": [u], "activation": activation, "target": [[2]]}
    trace = post("affine/backprop", request)
    assert trace["nudges"]["crosses"] == crosses
    agrees = np.isclose(trace["nudges"]["slopes"], last_totals(trace["grad_w"], 3), rtol=1e-4)
    assert (~agrees).tolist() == crosses
