"""What `show` makes of its arguments: the page's result must be the layer's, or there must be an error."""

import re

import numpy as np
import pytest
from hypothesis import given
from PIL import Image

from app import nn
from app.notebook.answer import answer_for
from app.notebook.arguments import scene_for
from app.notebook.words import TEXTS, speaking
from tests import oracles
from tests.notebook.stand_ins import Tensor, module, pool, weighted
from tests.serving import ROOT

RANDOM = np.random.default_rng(0)
NINE = np.arange(9).reshape(3, 3)


def digits(*shape):
    return RANDOM.integers(-9, 10, shape)


def scene(x, w, index=None, filter=None, channel=None, **settings):
    return scene_for(x, w, settings, index, filter=filter, channel=channel)


@pytest.fixture(scope="module")
def result(post):
    """What the scene's own route gives for its values."""

    def of(*arguments, **settings):
        made = scene(*arguments, **settings)
        state = made.values
        if made.view == "conv":
            request = {key: value for key, value in state.items() if key not in ("numbers", "filter")}
            y = post("conv", {"x": state["numbers"], **request})["y"]
        elif made.view == "pooling":
            keys = {"x": "numbers", "size": "window", "stride": "hop", "pad": "border", "mode": "keep"}
            y = post("pool", {field: state[key] for field, key in keys.items()})["y"]
        elif made.view == "affine":
            y = post("affine", {"x": state["ax"], "w": state["aw"], "b": state["ab"], "activation": state["act"]})["y"]
        else:
            keys = {"stride": "tstride", "pad": "tpad", "dilation": "tdilation", "output_pad": "extra"}
            arrays = {"x": state["tx"], "w": state["tw"], "b": [state["tb"]]}
            ends = {"pad": [0, state["tpad"]]} if made.output[1] == 1 else {}
            y = post("conv-transpose", arrays | {field: state[key] for field, key in keys.items()} | ends)["y"]
        assert np.shape(y)[-2:] == made.output[-2:]
        return y

    return of


@given(oracles.convolutions())
def test_filters_and_layers_give_the_convolution(result, case):
    x, w, b, settings = case
    wanted = oracles.convolve(x, w, b, **settings)[-1]
    assert np.allclose(result(x, w, b=b, index=-1, **settings), wanted)
    assert np.allclose(result(x, nn.LoopConv(w, b, **settings), index=-1), wanted)


@pytest.mark.parametrize(
    ("x", "w", "output"),
    [
        ((7,), (3,), (1, 1, 7)),
        ((7,), (4, 3), (4, 1, 7)),
        ((1, 1, 7), (4, 1, 3), (4, 1, 7)),
        ((5, 7), (3,), (1, 7, 7)),
        ((5, 7), (3, 3), (1, 5, 7)),
        ((5, 7), (4, 3, 3), (4, 5, 7)),
        ((2, 5, 7), (2, 3, 3), (1, 5, 7)),
        ((6, 2, 5, 7), (4, 2, 3, 3), (4, 5, 7)),
        ((1, 1, 1, 7), (1, 1, 3, 3), (1, 1, 7)),
    ],
)
def test_missing_axes_and_a_padding_of_one(result, x, w, output):
    assert np.shape(result(digits(*x).tolist(), digits(*w), padding=1)) == output


def test_a_batch_says_which_picture_is_shown():
    x = digits(3, 1, 2, 2)
    made = scene(x, [[1]], index=-1)
    assert made.values["numbers"] == x[2].tolist()
    assert made.source.notes == ["This is x[2] of a batch of 3. Choose another with index=."]
    assert scene(x[:1], [[1]]).source.notes == []


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
def test_numbers_keep_their_short_decimals(dtype):
    numbers = [0.1, 0, -0.33, 1.125, 4096, 0.001]
    assert scene(Tensor(numbers, dtype), [Tensor(True, "bool")]).values["numbers"] == [[numbers]]


def test_a_pillow_image_has_its_channels_first_and_its_palette_looked_up():
    image = Image.new("P", (2, 1))
    image.putpalette([10, 20, 30])
    made = scene(image, np.ones((3, 1, 1)), index=np.array(0))
    assert (made.values["numbers"], "up to 30" in made.notes[0]) == ([[[10, 10]], [[20, 20]], [[30, 30]]], True)


def test_every_text_is_used_and_has_the_same_gaps_in_both_languages():
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("app/notebook/*.py"))
    for key, text in TEXTS.items():
        assert f'"{key}"' in source or key.startswith("title_")
        assert set(re.findall("{.*?}", text["en"])) == set(re.findall("{.*?}", text["ja"])), key


def test_pytorch_convolutions(result):
    x, w, b = digits(1, 4, 5, 6), digits(2, 2, 2, 3), digits(2)
    layer = weighted("Conv2d", w, b, padding="same", padding_mode="circular", dilation=(1, 2), groups=2)
    wanted = oracles.convolve(x, w, b, pad="same", pad_mode="circular", dilation=(1, 2), groups=2, activation="relu")
    assert result(Tensor(x), layer, groups=2, bias=b, activation="relu") == wanted[0].tolist()
    signal = weighted("Conv1d", [[[1, 10], [100, 0]]], stride=(2,), padding=(1,))
    assert result([[1, 2, 3], [4, 5, 6]], signal, stride=2) == [[[10, 532]]]


@pytest.mark.parametrize("shape", [(784,), (28, 28), (1, 28, 28), (3, 784), (3, 1, 28, 28)])
def test_a_first_layer_takes_rows_or_pictures(result, shape):
    x, w, b = digits(*shape), digits(10, 784), digits(10)
    layer = weighted("Linear", w, b)
    assert result(x, layer) == (x.reshape(-1, 784) @ w.T + b).tolist()
    assert ["x.reshape(-1, 784)" in note for note in scene(x, layer).notes] == [True] * (shape[-1] != 784)


def test_a_large_linear_layer_shows_a_page_and_says_which():
    x, w, b = digits(70, 400), digits(125, 400), digits(125)
    y, made = x @ w.T + b, scene(x, weighted("Linear", w, b), filter=123)
    state, page = made.values, y[:4, 120:].tolist()
    assert (np.array(state["ax"]) @ state["aw"] + state["ab"]).tolist() == page
    assert (state["step"], made.steps) == (4, 20)
    assert "first 4 of 70 rows" in made.notes[0]
    assert "y[:, 120:125] of 125" in made.notes[1]
    assert [answer_for(answer, made)[0] for answer in (y, y.ravel(), page)] == [page] * 3
    one = scene(x, weighted("Linear", w, b), index=9)
    assert [answer_for(answer, one)[0] for answer in (y, y[9])] == [y[9:10, :10].tolist()] * 2


def test_linear_layers_hold_their_weights_transposed(result):
    x, w, b = digits(2, 4, 3), digits(5, 3), digits(5)
    assert result(x[0], weighted("Linear", w, b)) == (x[0] @ w.T + b).tolist()
    assert result(x, weighted("Linear", w), index=1) == (x[1] @ w.T).tolist()
    assert result(x[0, 0], nn.Affine(w.T, b, "relu")) == [np.maximum(w @ x[0, 0] + b, 0).tolist()]


@pytest.mark.parametrize(
    ("x", "layer", "wanted"),
    [
        (NINE, nn.MaxPool(2, 1), [[4, 5], [7, 8]]),
        (NINE, nn.LoopPool(2, pad=1, mode="average"), [[0, 0.75], [2.25, 6]]),
        (NINE, nn.AveragePool(2, pad=((0, 1), (0, 1))), [[2, 1.75], [3.25, 2]]),
        (-NINE, pool("MaxPool2d", 2, ceil_mode=True), [[0, -2], [-6, -8]]),
        (NINE, pool("MaxPool2d", 2, padding=1, ceil_mode=True), [[0, 2], [6, 8]]),
        (NINE, pool("AvgPool2d", 3, count_include_pad=False, ceil_mode=True), [[4]]),
        (NINE, module("AdaptiveAvgPool2d", output_size=(1, None)), [[3, 4, 5]]),
        ([1, 5, 2, 0, 3], module("AdaptiveMaxPool1d", output_size=2), [[5, 3]]),
        ([1, 5, 2], pool("AvgPool1d", (2,), padding=(1,)), [[0.5, 3.5]]),
    ],
)
def test_pooling(result, x, layer, wanted):
    assert result(x, layer) == [wanted]


def test_a_decoder_may_end_on_32_by_32(result):
    x, w = digits(1, 32, 32), digits(1, 1, 2, 2)
    assert result(x, weighted("ConvTranspose2d", w, stride=(2, 2))) == np.kron(x, w[0]).tolist()


def test_transposed_layers_say_what_is_left_out(result):
    x, w, b = digits(1, 2, 3, 2), digits(2, 3, 3, 3), digits(3)
    layer = weighted("ConvTranspose2d", w, b, stride=(2, 2), padding=(1, 1), output_padding=(1, 0))
    assert result(x, layer, filter=1) == oracles.stamp(x, w, b, (2, 2), (1, 1), (1, 1), (1, 0))[0, 1:2].tolist()
    share = oracles.stamp(x[:, 1:], w[1:], b, (2, 2), (1, 1), (1, 1), (1, 0))
    assert result(x, layer, channel=1, filter=2) == share[0, 2:].tolist()
    assert re.search("map 2 of 3.*Only channel 1", " ".join(scene(x, layer, channel=1, filter=2).notes))
    assert result([1, 10], weighted("ConvTranspose1d", [[[1, 2, 3]]], stride=(2,), padding=(1,))) == [[[2, 13, 20]]]


@pytest.mark.parametrize("shape", [(3, 3, 2, 2), (36,), (3, 12)])
def test_an_answer_for_a_batch_is_cut_to_its_picture(shape):
    made, y = scene(digits(3, 1, 3, 3), digits(3, 1, 2, 2), index=1), digits(3, 3, 2, 2)
    assert np.ravel(answer_for(Tensor(y.reshape(shape)), made)[0]).tolist() == y[1].ravel().tolist()
    assert answer_for(y[1], made) == (y[1].tolist(), [])


CONV = weighted("Conv2d", digits(2, 3, 2, 2), stride=(2, 2))
OWN_FORWARD = type("Causal", (type(CONV),), {"forward": None})(**vars(CONV))


@pytest.mark.parametrize(
    ("x", "w", "settings", "said"),
    [
        (digits(3, 4, 4), CONV, {"stride": 1}, "stride is 1, but the layer's is (2, 2)"),
        (digits(3, 4, 4), CONV, {"padding": "same"}, "but the layer's is (0, 0)"),
        (digits(3, 4, 4), CONV, {"b": [1, 2]}, "not this layer's bias"),
        (digits(8, 8, 3), CONV, {}, "x.transpose(2, 0, 1)"),
        (digits(2, 8, 8, 3), nn.MaxPool(), {}, "x.permute(0, 3, 1, 2)"),
        (digits(3, 99, 99), CONV, {}, "x[:, :64, :64]"),
        (digits(99), [1], {}, "x[:64]"),
        (digits(5, 8, 8), NINE, {}, "x[:, None]"),
        (digits(4, 2, 9), digits(5, 2, 3), {}, "conv1d"),
        (digits(2, 8, 8), digits(3, 3, 2, 5), {}, "w.transpose(3, 2, 0, 1)"),
        (digits(3, 4, 4), OWN_FORWARD, {}, "cannot show a Causal"),
        (NINE, module("Sequential"), {}, "model[0]"),
        (CONV, NINE, {}, "input comes first"),
        ([1, np.nan], [1], {}, "x holds NaN or infinity in 1 of its 2 cells"),
        ([1], [2e6], {}, "w reaches 2e+06"),
        ([[1], [1, 2]], [1], {}, "differ in length"),
        (["1"], [1], {}, "real numbers"),
        (digits(1, 1, 1, 2, 2), [1], {}, "1 to 4 axes"),
        (NINE, digits(4, 4), {}, "does not fit"),
        (NINE, NINE, {"pad": 1, "padding": 1}, "the same setting"),
        (NINE, NINE, {"stride": 1.5}, "whole number"),
        (NINE, NINE, {"pad": 11}, "from 0 to 10"),
        (NINE, NINE, {"b": [1, 2]}, "one bias for each output"),
        (NINE, NINE, {"index": 1}, "index is 1"),
        (NINE, NINE, {"channel": 0}, "no channel to choose"),
        ([[1, 2]], [[1]], {"pad": 1}, "only at its ends"),
        ([1, 2], [1], {"pad": (1, 2)}, "one direction"),
        (NINE, nn.MaxPool(), {"activation": "relu"}, "has no activation"),
        (NINE, pool("MaxPool2d", 2, dilation=2), {}, "no dilation"),
        (NINE, pool("AvgPool2d", 2, ceil_mode=True), {}, "ceil_mode=False"),
        (NINE, pool("AvgPool2d", 2, padding=1, count_include_pad=False), {}, "count_include_pad=True"),
        (NINE, pool("AvgPool2d", 2, divisor_override=1), {}, "divisor_override"),
        (digits(5, 5), module("AdaptiveAvgPool2d", output_size=3), {}, "multiple of 3"),
        (NINE, weighted("Linear", digits(2, 8)), {}, "must be 8 long"),
        (digits(4097), weighted("Linear", digits(1, 4097)), {}, "holds 4096"),
        (digits(5, 2, 2), nn.ConvTranspose(digits(5, 1, 2, 2), [0]), {}, "channel=0"),
        (NINE, nn.ConvTranspose(digits(1, 1, 2, 2), [0], pad=2), {}, "crop its whole output"),
        (digits(3, 8, 8), NINE, {}, "x[0]"),
        (digits(8, 8, 3), NINE, {}, "channels last"),
        (Image.new("L", (99, 9)), NINE, {}, "x.resize"),
        ("digit.png", NINE, {}, "not str."),
        (NINE, nn.ConvTranspose(digits(1, 1, 2, 2), [0], (1, 2)), {}, "the same down and across"),
    ],
)
def test_errors_name_the_cause(x, w, settings, said):
    with pytest.raises((ValueError, TypeError), match=re.escape(said)):
        scene(x, w, **settings)
    with speaking("ja"), pytest.raises((ValueError, TypeError), match=r"[ぁ-ん]"):
        scene(x, w, **settings)
