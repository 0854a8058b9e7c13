"""Each mistake is made again here, in plain loops that share nothing with the app, and the route must name it."""

import itertools
import json

import numpy as np
import pytest

from app.mistakes.search import REARRANGEMENTS, WORKINGS
from tests.serving import ROOT

RANDOM = np.random.default_rng(11)
X, W, B = RANDOM.normal(size=(3, 7, 7)), RANDOM.normal(size=(2, 3, 2, 2)), RANDOM.normal(size=2)
CONV = {"x": X, "w": W, "b": B, "stride": 2, "pad": 1, "dilation": 2, "activation": "tanh", "pad_mode": "circular"}
GRAD = RANDOM.normal(size=(2, 6, 6))
PLAIN = {"x": X, "w": W, "b": B, "activation": "tanh"}
A, V, C, G = (RANDOM.normal(size=shape) for shape in [(3, 3), (3, 3), 3, (3, 3)])
AFFINE = {"x": A, "w": V, "b": C, "activation": "tanh"}
STAMPS = RANDOM.normal(size=(3, 2, 3, 3))
TRANSPOSED = {"x": X, "w": STAMPS, "b": B, "stride": [2, 2], "pad": [1, 1], "dilation": [2, 2], "output_pad": [1, 1]}
TIED = RANDOM.integers(-4, 1, size=(2, 5, 5)) - 0.5
POOL = {"x": TIED, "size": 3, "stride": 2, "pad": 1}
POOL_GRAD = RANDOM.normal(size=(2, 3, 3))


def conv(w=W, b=B, f=np.tanh, stride=2, pad=(1, 1), gap=2, mode="wrap", channels=(0, 1, 2), slip=""):
    x = np.pad(X, [(0, 0), pad, pad], mode)
    side = (x.shape[1] - gap - 1) // stride + 1
    y = np.zeros((2, side, side))
    for m, i, j in np.ndindex(y.shape):
        total = 0
        for c in channels:
            for p, q in np.ndindex(2, 2):
                product = x[c, i * stride + p * gap, j * stride + q * gap] * w[m, c, p, q]
                total = product if slip == "=" else total + product + b[m] * (slip == "product")
            total += b[m] * (slip == "channel")
        y[m, i, j] = f(total + b[m] * (slip in ("", "="))) + b[m] * (slip == "after")
    return y


def conv_gradients(w=W, has_slope=True, adds=True):
    grad = GRAD * (1 - conv(stride=1, pad=(0, 0), gap=1) ** 2) if has_slope else GRAD
    grad_w, grad_x = np.zeros_like(W), np.zeros_like(X)
    for i, j in np.ndindex(6, 6):
        window = np.s_[:, i : i + 2, j : j + 2]
        grad_w = adds * grad_w + np.multiply.outer(grad[:, i, j], X[window])
        grad_x[window] = adds * grad_x[window] + np.tensordot(grad[:, i, j], w, 1)
    return grad_w.reshape(-1, 2, 2), grad_x


def restored(adds=True):
    x = np.zeros_like(X)
    for p, q in np.ndindex(2, 2):
        x[:, p : p + 6, q : q + 6] = adds * x[:, p : p + 6, q : q + 6] + X[:, p : p + 6, q : q + 6]
    return x


def stamped(w=STAMPS, b=B, stride=2, pad=1, gap=2, extra=1, channels=(0, 1, 2), adds=True, each=0):
    side = 6 * stride + 2 * gap + 1 + extra
    y = np.zeros((2, side, side))
    for i, j, p, q in np.ndindex(7, 7, 3, 3):
        cell = np.s_[:, i * stride + p * gap, j * stride + q * gap]
        y[cell] = adds * y[cell] + sum(X[c, i, j] * w[c, :, p, q] for c in channels) + each
    return y[:, pad : side - pad, pad : side - pad] + b[:, None, None]


def pooled(shrink, border, stride=2, pad=1):
    x = np.pad(TIED, [(0, 0), (pad, pad), (pad, pad)], constant_values=border)
    starts = range(0, x.shape[1] - 2, stride)
    return np.array([[[shrink(plane[i : i + 3, j : j + 3]) for j in starts] for i in starts] for plane in x])


def first_winner(window):
    return np.arange(9).reshape(3, 3) == window.argmax()


def unpooled(share, keeps=lambda _: 1):
    x = np.pad(TIED, [(0, 0), (1, 1), (1, 1)], constant_values=-np.inf)
    grad = np.zeros_like(x)
    for c, i, j in np.ndindex(POOL_GRAD.shape):
        window = np.s_[c, 2 * i : 2 * i + 3, 2 * j : 2 * j + 3]
        grad[window] = keeps(x[window]) * grad[window] + share(x[window]) * POOL_GRAD[c, i, j]
    return grad[:, 1:-1, 1:-1]


SLOPED = G * (1 - np.tanh(A @ V + C) ** 2)
MAX, AVERAGE = pooled(np.max, -np.inf), pooled(np.mean, 0)
TO_WINNER, SHARED = unpooled(first_winner), unpooled(lambda _: 1 / 9)

# A route, its request, the right result, and that of each mistake.
CASES = [
    ("conv", CONV, conv(), [
        ("flipped", conv(w=np.rot90(W, 2, (2, 3)))),
        ("flipped", conv(w=np.flip(W, 3))),
        ("transposed_filter", conv(w=np.einsum("mcpq->mcqp", W))),
        ("no_bias", conv(b=[0, 0])),
        ("no_activation", conv(f=float)),
        ("bias_per_channel", conv(slip="channel")),
        ("bias_per_product", conv(slip="product")),
        ("bias_after_activation", conv(slip="after")),
        ("one_channel", conv(channels=[0])),
        ("one_channel", conv(channels=[2])),
        ("no_padding", conv(pad=(0, 0))),
        ("padding_on_one_side", conv(pad=(0, 2))),
        ("padding_on_one_side", conv(pad=(1, 0))),
        ("zero_padding", conv(mode="constant")),
        ("stride_ignored", conv(stride=1)),
        ("stride_ignored", conv(stride=1)[:, :4, :4]),
        ("dilation_ignored", conv(gap=1)),
        ("last_product", conv(slip="=")),
        ("no_transpose", np.reshape([conv()[:, i, j] for i, j in np.ndindex(4, 4)], (2, 4, 4))),
        ("transposed_output", [plane.T for plane in conv()]),
        ("channels_last", np.dstack(list(conv()))),
    ]),
    ("im2col", CONV | {"second": X}, [*conv(), *conv()], [("no_bias", [conv(b=[0, 0])] * 2)]),
    ("im2col", CONV | {"second": -X}, conv(), [("no_bias", conv(b=[0, 0]))]),
    ("im2col/col2im", PLAIN, restored(), [("overwritten", restored(adds=False))]),
    ("conv/backward", PLAIN | {"grad_y": GRAD}, conv_gradients()[0], [
        ("flipped", np.rot90(conv_gradients()[0], 2, (1, 2))),
        ("no_slope", conv_gradients(has_slope=False)[0]),
        ("overwritten", conv_gradients(adds=False)[0]),
        ("averaged", conv_gradients()[0] / 36),
        ("wrong_sign", -conv_gradients()[0]),
    ]),
    ("conv/backward", PLAIN | {"grad_y": GRAD}, conv_gradients()[1], [
        ("flipped", conv_gradients(w=np.rot90(W, 2, (2, 3)))[1]),
        ("no_slope", conv_gradients(has_slope=False)[1]),
        ("overwritten", conv_gradients(adds=False)[1]),
        ("wrong_sign", -conv_gradients()[1]),
    ]),
    ("affine", AFFINE, [np.tanh(A @ V + C)], [
        ("transposed_weights", np.tanh(A @ V.T + C)),
        ("no_bias", np.tanh(A @ V)),
        ("no_activation", A @ V + C),
        ("bias_per_product", np.tanh(sum(np.outer(A[:, k], V[k]) + C for k in range(3)))),
        ("bias_after_activation", np.tanh(A @ V) + C),
        ("bias_by_example", np.tanh([row + bias for row, bias in zip(A @ V, C, strict=True)])),
        ("last_product", np.tanh(np.outer(A[:, 2], V[2]) + C)),
        ("cell_by_cell", np.tanh(A * V + C)),
        ("other_order", np.tanh(V @ A + C)),
    ]),
    ("affine/backward", AFFINE | {"grad_y": G}, [A.T @ SLOPED], [
        ("no_slope", A.T @ G),
        ("overwritten", np.outer(A[2], SLOPED[2])),
        ("averaged", A.T @ SLOPED / 3),
        ("wrong_sign", -A.T @ SLOPED),
    ]),
    ("affine/backward", AFFINE | {"grad_y": G}, [SLOPED @ V.T], [("no_slope", G @ V.T), ("wrong_sign", -SLOPED @ V.T)]),
    ("conv-transpose", TRANSPOSED, stamped(), [
        ("flipped", stamped(w=np.rot90(STAMPS, 2, (2, 3)))),
        ("transposed_filter", stamped(w=np.einsum("cmpq->cmqp", STAMPS))),
        ("no_bias", stamped(b=0 * B)),
        ("bias_per_channel", sum(stamped(channels=[c]) for c in range(3))),
        ("bias_per_stamp", stamped(b=0 * B, each=B)),
        ("one_channel", stamped(channels=[1])),
        ("overwritten", stamped(adds=False)),
        ("stride_ignored", stamped(stride=1, extra=0)),
        ("dilation_ignored", stamped(gap=1)),
        ("not_cropped", stamped(pad=0)),
        ("no_output_padding", stamped(extra=0)),
    ]),
    ("pool", POOL, MAX, [
        ("average_for_max", AVERAGE),
        ("padding_counted", pooled(np.max, 0)),
        ("no_padding", pooled(np.max, 0, pad=0)),
        ("stride_ignored", pooled(np.max, -np.inf, stride=1)),
        ("side_by_side", pooled(np.max, -np.inf, stride=3)),
    ]),
    ("pool", POOL | {"mode": "average"}, AVERAGE, [
        ("max_for_average", MAX),
        ("not_divided", pooled(np.sum, 0)),
        ("padding_left_out", pooled(np.nanmean, np.nan)),
    ]),
    ("pool/backward", POOL | {"grad_y": POOL_GRAD}, TO_WINNER, [
        ("average_for_max", SHARED),
        ("every_tie", unpooled(lambda window: window == window.max())),
        ("overwritten", unpooled(first_winner, keeps=lambda _: 0)),
        ("overwritten", unpooled(first_winner, keeps=lambda window: ~first_winner(window))),
    ]),
    ("pool/backward", POOL | {"grad_y": POOL_GRAD, "mode": "average"}, SHARED, [
        ("max_for_average", TO_WINNER),
        ("whole_gradient", unpooled(lambda _: 1)),
        ("overwritten", unpooled(lambda _: 1 / 9, keeps=lambda _: 0)),
    ]),
]  # fmt: skip
SLIPS = [
    pytest.param(route, request, right, name, wrong, id=f"{route} {name}")
    for route, request, right, slips in CASES
    for name, wrong in slips
]


@pytest.fixture
def ask(post):
    def send(route, request, right, answer, columns=False, **more):
        values = np.round(answer, 4)
        layer = {"route": route, "request": request, "columns": columns}
        body = {"layer": layer, "right": right, "shape": values.shape, "values": values.ravel(), **more}
        body["margins"] = [0.00005001] * values.size
        return post("mistakes", json.loads(json.dumps(body, default=np.ndarray.tolist)))

    return send


@pytest.mark.parametrize(("route", "layer", "right", "name", "wrong"), SLIPS)
def test_a_mistake_is_named_only_if_it_explains_every_number(ask, route, layer, right, name, wrong):
    # With this stride, no window reaches padding that is only at the end.
    alike = ["padding_on_one_side"] if (route, name) == ("conv", "no_padding") else []
    assert ask(route, layer, right, wrong) == {"numbers": [name, *alike], "shape": []}
    nearly = np.array(wrong, float)
    nearly.flat[-1] += 0.001
    assert ask(route, layer, right, nearly)["numbers"] == []


def test_every_mistake_is_tested_and_has_a_text():
    tested = {(route, name) for route, _, _, slips in CASES for name, _ in slips}
    tabled = {(route, name) for route, workings in WORKINGS.items() for each in workings for name in each.mistakes}
    assert {pair for pair in tabled - tested if pair[0] != "im2col"} == set()
    texts = json.loads((ROOT / "static/i18n/en/check.json").read_text("utf-8"))
    names = {f"mistake.{name}" for name in itertools.chain((name for _, name in tabled), REARRANGEMENTS, ["or"])}
    assert names == {key for key in texts if key.startswith("mistake.")}


def test_a_right_answer_has_no_mistake_even_if_one_would_do_no_harm(ask):
    right = conv(b=[0, 0])
    assert ask("conv", CONV | {"b": [0, 0]}, right, right) == {"numbers": [], "shape": []}


def test_one_map_one_cell_a_flat_list_and_stacked_maps(ask):
    wrong = conv(b=[0, 0])
    for answer, where in [
        (wrong[1], {"map": 1}),
        (wrong[1, 2, 3], {"map": 1, "cell": 11}),
        (wrong.ravel(), {}),
        (wrong.reshape(8, 4), {}),
    ]:
        assert ask("conv", CONV, conv(), answer, **where)["numbers"] == ["no_bias"]
    assert ask("conv", CONV, conv(), wrong[1], map=0)["numbers"] == []


def test_several_mistakes_are_all_named(ask):
    layer = {"x": [[[1, 2], [3, 4]]], "w": [[[[0, 1], [0, 0]]]]}
    assert ask("conv", layer, [[[2]]], [[3]])["numbers"] == ["flipped", "transposed_filter"]


def test_a_wrong_shape_is_traced_even_if_the_numbers_are_not(ask):
    assert ask("conv", CONV, conv(), np.ones((7, 7))) == {"numbers": [], "shape": ["stride_ignored"]}
    assert ask("conv", CONV, conv(), np.ones((6, 5))) == {"numbers": [], "shape": []}


def test_columns_turn_the_answer_too(ask):
    right, wrong = np.tanh(V.T @ A.T + C[:, None]), np.tanh(V.T @ A.T)
    assert ask("affine", AFFINE, [right], wrong, columns=True)["numbers"] == ["no_bias"]


def test_nothing_is_claimed_of_a_result_that_the_layer_does_not_give(ask):
    assert ask("conv", CONV, conv() + 1, conv(b=[0, 0])) == {"numbers": [], "shape": []}


def test_a_board_with_more_digits_than_its_request_is_still_helped_but_not_blamed(ask):
    board = conv(b=[0, 0]) + 0.0002
    assert ask("conv", CONV | {"b": [0, 0]}, board, conv(b=[0, 0], f=float))["numbers"] == ["no_activation"]
    assert ask("conv", CONV | {"b": [0, 0]}, board, conv(b=[0, 0]))["numbers"] == []
