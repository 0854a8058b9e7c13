"""What cannot be read is refused by name, and nothing else ever goes wrong."""

import hashlib
import io
import json
import pickle
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from onnx import AttributeProto, TensorProto, helper

from app import limits
from app.refusal import Refusal
from app.stacks.from_onnx import data_name, read_model
from app.stacks.from_onnx.refusals import MESSAGES
from app.stacks.running import network_of
from tests.serving import ROOT
from tests.stacks.onnx_graphs import Graph

TEXTS = json.loads((ROOT / "static/i18n/en/model-errors.json").read_text("utf-8"))


def refused(file, data=None):
    with pytest.raises(Refusal) as caught:
        read_model(file, data)
    assert caught.value.status == 422
    assert set(re.findall(r"\{(\w+)\}", TEXTS[f"error.{caught.value.code}"])) == set(caught.value.details)
    return caught.value


def small():
    return Graph(1, 1, 8, 8).conv(2, 1, 3, 3, pads=[1] * 4)


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "")
    return file.getvalue()


def repeated(graph, times, step):
    for _ in range(times):
        step(graph)
    return graph


def test_each_refusal_has_a_text():
    assert set(TEXTS) == {f"error.{code}" for code in MESSAGES}


@pytest.mark.parametrize(
    ("file", "code", "words"),
    [
        (zipped("archive/data.pkl"), "model_is_pytorch", "torch.onnx.export("),
        (pickle.dumps({}, 2), "model_is_pytorch", '"model.onnx")'),
        (b'\x20\0\0\0\0\0\0\0{"weight":', "model_is_pytorch", "torch.onnx.export("),
        (zipped("metadata.json"), "model_is_keras", 'format="onnx"'),
        (b"\x89HDF\r\n\x1a\n", "model_is_keras", "model.export("),
        (b"version https://git-lfs.github.com/spec/v1", "model_is_pointer", "LFS"),
        (b"", "model_not_onnx", "ONNX"),
        (b"<!DOCTYPE html>", "model_not_onnx", "ONNX"),
        (small().file()[:100], "model_not_onnx", "cut short"),
    ],
    ids=range(9),
)
def test_other_files(file, code, words):
    refusal = refused(file)
    assert refusal.code == code
    assert words in refusal.message


GRAPHS = [
    ("branches", "Conv “t1”", lambda g: g.conv(2, 2, 1, 1).Add("t0")),
    ("branches", "Concat", lambda g: g.Concat(g.node("Relu", ...), axis=1)),
    ("operator", "LRN", lambda g: g.LRN(size=3)),
    ("quantised", "QuantizeLinear", lambda g: g.QuantizeLinear(0.1).DequantizeLinear(0.1)),
    ("curve", "Floor", lambda g: g.Floor()),
    ("curve", "Mul", lambda g: g.Mul(g.node("Tanh", ...))),
    ("curve", "Div", lambda g: g.Div(1.0, ...)),
    ("uneven_curve", "Max", lambda g: g.Max(np.float32([[[0.1]], [[0.2]]]))),
    ("enlarges", "ConvTranspose", lambda g: g.ConvTranspose(g.weights(2, 1, 2, 2))),
    ("setting", "dilation", lambda g: g.MaxPool(kernel_shape=[2, 2], dilations=[2, 2])),
    ("setting", "axis", lambda g: g.Softmax(axis=1)),
    ("setting", "padding", lambda g: g.Pad([0, 0, 1, 1] * 2, 1.0)),
    ("order", "Conv", lambda g: g.Transpose(perm=[0, 1, 3, 2]).conv(2, 2, 1, 1)),
    ("order", "MatMul", lambda g: g.dense(8, 3)),
    ("order", "ReduceMean", lambda g: g.ReduceMean(axes=[1])),
    ("not_finite", "Conv", lambda g: g.Conv(np.full((1, 2, 1, 1), np.nan, np.float32))),
    ("not_finite", "Div", lambda g: g.Div(0.0)),
    ("damaged", "MatMul", lambda g: g.Flatten().dense(127, 3)),
    ("damaged", "Add", lambda g: g.Add("nowhere")),
    ("damaged", "graph", lambda g: g.Add("t2").Relu()),
    ("layers", "64", lambda g: repeated(g, limits.MODEL_LAYERS + 1, lambda g: g.Tanh())),
    ("maps", "2000 × 8 × 8", lambda g: g.conv(2000, 2, 1, 1)),
    ("maps", "2 × 408 × 408", lambda g: g.conv(2, 2, 1, 1, pads=[200] * 4)),
    ("cells", "Conv", lambda g: g.conv(2, 2, 1, 1, pads=[4000] * 4, strides=[4000] * 2)),
    ("work", "Conv", lambda g: g.conv(256, 2, 1, 1, pads=[28] * 4).conv(256, 256, 3, 3).conv(256, 256, 3, 3)),
    ("intricate", "graph", lambda g: repeated(g, limits.MODEL_NODES, lambda g: g.Identity())),
    ("intricate", "graph", lambda g: g.Add(g.node("ConstantOfShape", [10**6] * 3))),
    ("intricate", "graph", lambda g: g.Add(g.node("Range", 0, 10**12, 1))),
    ("intricate", "graph", lambda g: g.Add(g.node("Add", g.weights(10**5, 1), g.weights(10**5)))),
    ("intricate", "graph", lambda g: g.Add(g.node("ReduceProd", g.node("ConstantOfShape", [0, 2**40]), axes=[0]))),
    ("intricate", "graph", lambda g: g.Pad([10**4] * 8)),
    ("intricate", "graph", lambda g: repeated(g, 60, lambda g: g.Concat(..., ..., axis=1))),
]


@pytest.mark.parametrize(("code", "words", "build"), GRAPHS)
def test_graphs_that_cannot_be_read(code, words, build):
    refusal = refused(build(small()).file())
    assert refusal.code == f"model_{code}"
    assert words in refusal.message


@pytest.mark.parametrize("shape", [(1, 3, 224, 224), (1, 4, 8, 8), (1, 10**12), (1, 2, 3, 8, 8), ()])
def test_inputs_that_are_no_small_picture(shape):
    assert refused(Graph(*shape).Relu().file()).code == "model_input"


def test_two_inputs_or_two_heads():
    model = small().Add("other").proto()
    model.graph.input.append(helper.make_tensor_value_info("other", TensorProto.FLOAT, [1]))
    assert refused(model.SerializeToString()).details == {"count": 2}
    graph = small()
    head = graph.node("Tanh", ...)
    assert refused(graph.Relu().file(head)).code == "model_branches"


def test_files_that_are_too_large_or_would_swell():
    assert refused(small().file(), bytes(limits.MODEL_BYTES)).code == "model_bytes"
    assert refused(small().file() + b"\x42\0" * limits.MODEL_FIELDS).code == "model_intricate"


def test_one_array_used_many_times_counts_each_time():
    graph = Graph(1, 1024)
    w = graph.named(graph.weights(1024, 1024))
    assert refused(repeated(graph, 20, lambda g: g.MatMul(w)).file()).code == "model_cells"


def test_a_path_in_a_model_is_never_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model, data = small().apart("mine.data")
    Path("mine.data").write_bytes(data)
    refusal = refused(model.SerializeToString())
    assert (refusal.code, refusal.details) == ("model_needs_data", {"name": "mine.data"})
    graph = small()
    graph.Add(graph.node("Constant", value=model.graph.initializer[0]))
    assert refused(graph.file()).code == "model_needs_data"


def test_data_must_fit_its_model():
    model, data = small().apart()
    for wrong in b"", data[:-1], data * 2:
        assert refused(model.SerializeToString(), wrong).code == "model_wrong_data"
    location, offset, _ = model.graph.initializer[0].external_data
    offset.value = "-4"
    assert refused(model.SerializeToString(), data).code == "model_damaged"
    location.value = "another.data"
    assert refused(model.SerializeToString(), data).code == "model_scattered"


def test_a_checksum_tells_apart_data_of_the_right_length():
    model, data = small().apart("C:\\runs/3\\net.data")
    model.graph.initializer[0].external_data.add(key="checksum", value=hashlib.sha1(data).hexdigest().upper())
    assert read_model(file := model.SerializeToString(), data).weights
    assert refused(file, bytes(len(data))).code == "model_wrong_data"
    assert (data_name(file), data_name(small().file())) == ("net.data", None)


def varied():
    graph = Graph("N", 6, 6, 3).Div(255.0).Pad([0, 1, 1, 0] * 2).Transpose(perm=[0, 3, 1, 2])
    graph.conv(3, 1, 2, 2, group=3, strides=[1, 1]).BatchNormalization(*graph.weights(4, 3) ** 2).Clip(-1.0, 1.0)
    graph.Mul(graph.node("Sigmoid", ...)).AveragePool(kernel_shape=[2, 2], pads=[1] * 4, ceil_mode=1)
    batch = graph.node("Slice", graph.node("Shape", ...), [0], [1])
    graph.ReduceMean(axes=[2, 3]).Reshape(graph.node("Concat", batch, [-1], axis=0))
    return graph.Gemm(graph.weights(2, 3), graph.weights(2), transB=1).Softmax(axis=1)


def with_bytes_changed(model, random):
    file = bytearray(model.SerializeToString())
    for place in random.integers(len(file), size=random.integers(1, 3)):
        file[place] = random.integers(256)
    return bytes(file)


def with_meaning_changed(model, random):
    nodes = model.graph.node
    node, other = (nodes[place] for place in random.integers(len(nodes), size=2).tolist())
    odd = int(random.choice([0, -1, 1, 2, 5, 4000, 2**31, 2**62, -(2**63)]))
    tensor = model.graph.initializer[int(random.integers(len(model.graph.initializer)))]
    match random.integers(6):
        case 0:
            node.op_type = other.op_type
        case 1:
            node.input[int(random.integers(len(node.input)))] = str(random.choice([*other.input, ""]))
        case 2:
            node.input.pop()
        case 3 if tensor.data_type == TensorProto.INT64:
            tensor.raw_data = tensor.raw_data[:-8] + np.int64(odd).tobytes()
        case 4:
            tensor.dims.insert(0, odd)
        case _:
            for attribute in node.attribute[:1]:
                attribute.i = odd
                attribute.ints[-1:] = [odd]
                attribute.type = random.choice([attribute.type, AttributeProto.INT, AttributeProto.STRING])
    return model.SerializeToString()


@pytest.mark.parametrize("damaged", [with_bytes_changed, with_meaning_changed])
def test_a_damaged_file_is_refused_or_runs(damaged):
    random, graph, read = np.random.default_rng(0), varied(), 0
    for _ in range(600):
        with suppress(Refusal), np.errstate(all="ignore"):
            model = read_model(damaged(graph.proto(), random))
            network_of(model).forward(np.ones((1, *model.stack.input), np.float32))
            read += 1
    assert 0 < read < 400
