"""Models in the styles of many exporters give onnxruntime's outputs."""

import subprocess
import sys

import numpy as np
import pytest
from onnx import TensorProto, helper

from app.stacks.from_onnx import read_model
from app.stacks.running import network_of
from tests.stacks.onnx_graphs import Graph, agreed, kinds

TO_FIRST, TO_LAST = [0, 3, 1, 2], [0, 2, 3, 1]


def lenet(batch="N", **settings):
    graph = Graph(batch, 1, 12, 12, **settings).conv(4, 1, 3, 3).Relu().MaxPool(kernel_shape=[2, 2], strides=[2, 2])
    return graph.Flatten().Gemm(graph.weights(10, 100), graph.weights(10), transB=1).Softmax()


@pytest.mark.parametrize("opset", [7, 9, 11, 13, 20])
def test_a_plain_network_in_any_opset(opset):
    model = agreed(lenet(opset=opset))
    assert kinds(model) == "conv pool flatten affine softmax"
    assert model.stack.layers[0].activation == "relu"
    assert [sorted(weights) for weights in model.weights] == [["b", "w"], [], [], ["b", "w"], []]


def test_half_and_double_precision_become_single():
    half = agreed(lenet(dtype=np.float16), tolerance=5e-3)
    double = agreed(Graph(1, 16, dtype=np.float64).dense(16, 3).Cast(to=TensorProto.FLOAT))
    assert {array.dtype.name for weights in half.weights + double.weights for array in weights.values()} == {"float32"}


def test_prelu_has_a_slope_for_each_channel_or_cell():
    graph = Graph(1, 1, 8, 8).conv(3, 1, 3, 3)
    graph.PRelu(graph.weights(3, 1, 1)).MaxPool(kernel_shape=[2, 2]).PRelu(graph.weights(3, 1, 1))
    graph.PRelu(graph.weights(3, 5, 5)).Flatten().dense(75, 4).PRelu(graph.weights(4))
    model = agreed(graph)
    assert kinds(model) == "conv pool activation flatten activation affine"
    assert [len(weights.get("slopes", ())) for weights in model.weights] == [3, 0, 3, 0, 75, 4]


@pytest.mark.parametrize("seed", range(60))
def test_random_windows(seed):
    random = np.random.default_rng(seed)

    def window():
        size, strides = random.integers(2, 4, 2).tolist(), random.integers(1, 3, 2).tolist()
        if random.random() < 0.4:
            return size, {"strides": strides, "auto_pad": str(random.choice(["SAME_UPPER", "SAME_LOWER", "VALID"]))}
        return size, {"strides": strides, "pads": random.integers(0, size * 2).tolist()}

    graph = Graph(1, 3, 17, 20, seed=seed, opset=19)
    size, settings = window()
    dilations = random.integers(1, 3, 2).tolist() if "pads" in settings else [1, 1]
    groups = int(random.choice([1, 3]))
    graph.conv(6, 3 // groups, *size, group=groups, dilations=dilations, **settings)
    size, settings = window()
    settings |= {"kernel_shape": size, "ceil_mode": int(random.integers(2)) if "pads" in settings else 0}
    agreed(graph.MaxPool(**settings) if seed % 3 == 0 else graph.AveragePool(count_include_pad=seed % 2, **settings))


@pytest.mark.parametrize("mode", ["constant", "reflect", "edge", "wrap"])
def test_a_pad_node_joins_its_convolution_through_a_transpose(mode):
    graph = Graph(1, 6, 7, 3, opset=19).Pad([0, 1, 2, 0, 0, 3, 0, 0], mode=mode).Transpose(perm=TO_FIRST)
    model = agreed(graph.conv(2, 3, 3, 3), channels_last=True)
    assert [layer.pad for layer in model.stack.layers] == [((1, 3), (2, 0))]


@pytest.mark.parametrize(
    ("before", "after", "layers"),
    [("Relu", "MaxPool", "conv pool"), ("Tanh", "MaxPool", "conv conv pool"), ("Tanh", "AveragePool", "conv pool")],
)
def test_zeros_before_pooling_stay_zeros(before, after, layers):
    graph = getattr(Graph(1, 1, 8, 8).conv(2, 1, 3, 3), before)().Pad([0, 0, 1, 1, 0, 0, 1, 1])
    assert kinds(agreed(getattr(graph, after)(kernel_shape=[2, 2]))) == layers


def test_padding_before_a_shift_is_shifted_too():
    agreed(Graph(1, 1, 8, 8).Pad([0, 0, 2, 2, 0, 0, 2, 2]).Sub(0.5).conv(2, 1, 3, 3, pads=[1] * 4))


def test_keras_keeps_its_channels_last():
    graph = Graph("N", 8, 9, 3).Mul(1 / 255).Sub(np.float32([0.1, 0.2, 0.3])).Transpose(perm=TO_FIRST)
    graph.Conv(graph.weights(4, 3, 3, 3)).Transpose(perm=TO_LAST).Add(graph.weights(4)).Relu()
    graph.Mul(graph.weights(4)).Add(graph.weights(4)).Transpose(perm=TO_FIRST).MaxPool(kernel_shape=[2, 2])
    graph.Transpose(perm=TO_LAST).Reshape([-1, 120]).Mul(graph.weights(120)).dense(120, 5).Softmax().Identity()
    model = agreed(graph, channels_last=True)
    assert model.stack.input == (3, 8, 9)
    assert kinds(model) == "rescale conv rescale pool flatten rescale affine softmax"


@pytest.mark.parametrize("operator", ["ReduceMean", "ReduceMax"])
def test_whole_maps_are_pooled_on_any_axes(operator):
    last = Graph(1, 1, 6, 7).conv(4, 1, 3, 3).Transpose(perm=TO_LAST)
    assert (
        kinds(agreed(getattr(last, operator)(axes=[1, 2], keepdims=0).dense(4, 3))) == "conv whole_pool flatten affine"
    )
    twice = Graph(1, 1, 6, 7, opset=18).conv(4, 1, 3, 3)
    agreed(getattr(getattr(twice, operator)([-1], keepdims=0), operator)([2]))


def test_global_pooling_then_squeezing():
    graph = Graph(1, 1, 6, 7).conv(4, 1, 3, 3).GlobalAveragePool().Squeeze([2, 3]).Softmax().Log()
    assert agreed(graph).stack.layers[-1].log


def test_batch_normalisation_of_maps_and_of_rows():
    graph = Graph(1, 1, 5, 5).conv(2, 1, 3, 3)
    for count in 2, 18:
        graph.BatchNormalization(*graph.weights(3, count), graph.weights(count) ** 2, epsilon=0.01).Tanh().Flatten()
    assert kinds(agreed(graph)) == "conv norm flatten norm"


def test_one_dimension():
    graph = Graph(1, 6, 9).conv(4, 6, 3, pads=[2, 1], strides=[2]).AveragePool(kernel_shape=[2]).GlobalMaxPool()
    agreed(graph.Flatten().dense(4, 2))


def gelu(g):
    return g.Mul(g.node("Add", g.node("Erf", g.node("Div", ..., 2**0.5)), 1.0)).Mul(0.5)


SPELLINGS = [
    ("relu", None, lambda g: g.Clip(0.0)),
    ("relu", None, lambda g: g.Max(0.0)),
    ("relu6", None, lambda g: g.Clip(0.0, 6.0)),
    ("relu6", None, lambda g: g.Relu().Min(6.0)),
    ("leaky_relu", None, lambda g: g.LeakyRelu()),
    ("leaky_relu", 0.3, lambda g: g.PRelu(np.float32([0.3]))),
    ("leaky_relu", 0.2, lambda g: g.Max(g.node("Mul", ..., 0.2))),
    ("elu", 0.7, lambda g: g.Elu(alpha=0.7)),
    ("elu", None, lambda g: g.Where(g.node("Greater", ..., 0.0), ..., g.node("Sub", g.node("Exp", ...), 1.0))),
    ("selu", None, lambda g: g.Selu()),
    ("gelu", None, gelu),
    ("gelu", None, lambda g: g.Gelu()),
    ("gelu_tanh", None, lambda g: g.Gelu(approximate="tanh")),
    ("silu", None, lambda g: g.Mul(g.node("Sigmoid", ...))),
    ("mish", None, lambda g: g.Mul(g.node("Tanh", g.node("Softplus", ...)))),
    ("sigmoid", None, lambda g: g.Sigmoid()),
    ("softplus", None, lambda g: g.Softplus()),
    ("hard_sigmoid", 0.2, lambda g: g.HardSigmoid()),
    ("hard_sigmoid", None, lambda g: g.HardSigmoid(alpha=1 / 6)),
    ("hard_swish", None, lambda g: g.HardSwish()),
    ("hard_swish", None, lambda g: g.Mul(g.node("Clip", g.node("Add", ..., 3.0), 0.0, 6.0)).Div(6.0)),
]


@pytest.mark.parametrize(("name", "alpha", "spell"), SPELLINGS)
def test_an_activation_is_known_however_it_is_spelt(name, alpha, spell):
    graph = Graph(1, 16, opset=20)
    _, dense = agreed(spell(graph.MatMul(graph.weights(16, 50) * 8))).stack.layers
    assert (dense.activation, dense.alpha) == (name, alpha)


@pytest.mark.parametrize("bounds", [(-1.0, 1.0), (0.5,), ("", 0.3), (0.0, 1.0)])
def test_any_clipping(bounds):
    agreed(Graph(1, 16).dense(16, 50).Clip(*bounds))


def test_constants_on_either_side_make_one_rescaling():
    assert kinds(agreed(Graph(1, 1, 4, 4).Div(255.0).Sub(0.5, ...).Neg().Mul(3.0, ...).Tanh())) == "rescale activation"


def test_gemm_with_every_flag():
    graph = Graph(1, 16).Transpose()
    graph.Gemm(graph.weights(16, 5), graph.weights(1, 5), transA=1, alpha=0.5, beta=-2.0)
    graph.Gemm(graph.weights(5, 4), ..., graph.weights(4, 1), transA=1, transB=1)
    assert kinds(agreed(graph.MatMul(graph.weights(3, 4), ...))) == "flatten affine affine affine"


@pytest.mark.parametrize(
    ("shape", "picture"),
    [
        ((784,), (1, 28, 28)), (("N", 784), (1, 28, 28)), ((64, 784), (1, 28, 28)), ((1, 3072), (3, 32, 32)),
        ((28, 28), (1, 28, 28)), (("N", 8, 8), (1, 8, 8)), ((5, 8, 8), (1, 8, 8)), ((3, 8, 6), (3, 8, 6)),
        ((8, 6, 1), (1, 8, 6)), ((16, 1, 64, 64), (1, 64, 64)), ((1, 1, 20), (1, 4, 5)),
    ],
)  # fmt: skip
def test_inputs_with_and_without_a_batch(shape, picture):
    count = int(np.prod(picture))
    batch = 1 if "N" in shape else int(np.prod(shape)) // count
    assert agreed(Graph(*shape).Reshape([batch, -1]).dense(count, 3)).stack.input == picture


def test_a_flat_input_takes_the_shape_that_the_model_gives_it():
    graph = Graph("N", 90).Div(2.0).Reshape([-1, 3, 10, 3]).conv(2, 3, 3, 3)
    assert agreed(graph).stack.input == (3, 10, 3)
    graph = Graph("N", 192).Reshape([-1, 8, 8, 3]).Transpose(perm=TO_FIRST).conv(2, 3, 3, 3)
    assert kinds(agreed(graph, channels_last=True)) == "conv"


def test_open_sides_are_found_by_what_fits():
    assert read_model(Graph("N", 1, "H", "W").Flatten().dense(1024, 2).file()).stack.input == (1, 32, 32)


def test_shape_arithmetic_is_folded_away():
    graph = Graph("N", 1, 6, 6).conv(2, 1, 3, 3)
    shape = graph.node("Shape", ...)
    batch = graph.node("Unsqueeze", graph.node("Gather", shape, 0), [0])
    rest = graph.node("ReduceProd", graph.node("Slice", shape, [1], [2**62]))
    ones = graph.node("ConstantOfShape", [1], value=helper.make_tensor("", TensorProto.INT64, [1], [1]))
    graph.Relu().Dropout().Reshape(graph.node("Concat", batch, graph.node("Div", rest, ones), axis=0))
    graph.MatMul(graph.node("Reshape", graph.weights(2, 4, 4, 3), [32, 3]))
    assert kinds(agreed(graph)) == "conv flatten affine"


def test_scikit_learn_gives_a_label_too():
    graph = Graph("N", 64).Cast(to=TensorProto.FLOAT)
    graph.Scaler(offset=graph.weights(64).tolist(), scale=graph.weights(64).tolist()).dense(64, 10).Softmax()
    label = graph.node("Reshape", graph.node("ArrayFeatureExtractor", np.arange(10), graph.node("ArgMax", ...)), [-1])
    assert kinds(agreed(graph, graph.Identity().file(label))) == "flatten rescale affine softmax"


def test_old_files_are_unsorted_and_list_their_weights_as_inputs():
    graph = lenet()
    model = graph.proto("t1")
    nodes = list(model.graph.node)[::-1]
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    model.graph.input.extend(helper.make_tensor_value_info(c.name, c.data_type, c.dims) for c in graph.constants)
    agreed(graph, model.SerializeToString())


def test_broadcasting_before_opset_7_names_its_axis():
    graph = Graph(1, 3, 3, 3, opset=6).Add(np.float32([1, 2, 3]), broadcast=1, axis=1)
    y = network_of(read_model(graph.file())).forward(np.zeros((1, 3, 3, 3)))
    assert y[0, :, 0, 0].tolist() == [1, 2, 3]


def test_core_ml_scales_its_own_input():
    graph = Graph(1, 3, 2, 2, opset=7).ImageScaler(scale=0.5, bias=[1.0, 2.0, 3.0])
    y = network_of(read_model(graph.file())).forward(np.ones((1, 3, 2, 2)))
    assert y[0, :, 0, 0].tolist() == [1.5, 2.5, 3.5]


def test_weights_may_come_apart():
    graph = lenet()
    model, data = graph.apart()
    agreed(graph, model.SerializeToString(), data)


def test_the_usual_large_and_deep_models_are_within_the_limits():
    tutorial = Graph(1, 1, 28, 28)
    for filters in (32, 1), (64, 32):
        tutorial.conv(*filters, 5, 5, pads=[2] * 4).Relu().MaxPool(kernel_shape=[2, 2], strides=[2, 2])
    assert len(tutorial.Flatten().dense(3136, 1024).Relu().dense(1024, 10).file()) > 13e6
    agreed(tutorial)
    deep = Graph(1, 3, 64, 64).conv(128, 3, 3, 3, pads=[1] * 4)
    for side in [3] * 2 + [1] * 17:
        deep.Tanh().conv(128, 128, side, side, pads=[side // 2] * 4)
    assert len(deep.file()) > 2e6
    assert len(read_model(deep.file()).stack.layers) == 20


def test_onnx_is_imported_only_to_read_a_model():
    code = "import sys, app.stacks.from_onnx; sys.exit('onnx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
