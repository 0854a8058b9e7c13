"""ONNX files for the routes that run someone's own model."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from app.digits.reader import trained_model


def chain(shape, *steps):
    """Each step is an operator, its constant inputs and its attributes."""
    nodes, constants = [], []
    for place, (operator, arrays, attributes) in enumerate(steps):
        own = [numpy_helper.from_array(np.float32(array), f"c{place}_{n}") for n, array in enumerate(arrays)]
        nodes.append(helper.make_node(operator, [f"t{place}", *(c.name for c in own)], [f"t{place + 1}"], **attributes))
        constants += own
    x = helper.make_tensor_value_info("t0", TensorProto.FLOAT, [1, *shape])
    y = helper.make_tensor_value_info(f"t{len(steps)}", TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, "chain", [x], [y], constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 19)], ir_version=9).SerializeToString()


RELU, HALVE, FLATTEN = (
    ("Relu", [], {}),
    ("MaxPool", [], {"kernel_shape": [2, 2], "strides": [2, 2]}),
    ("Flatten", [], {}),
)


def reader_taking(times=1.0, plus=0.0, channels=1, border=0, ending=()):
    """The built-in reader, as if it had been trained on (ink from 0 to 1) × `times` + `plus`, within a `border`."""
    first, second, last = (weights for weights in trained_model().weights if weights)
    w = first["w"].repeat(channels, axis=1) / channels / np.reshape(times, (-1, 1, 1))
    b = first["b"] - (w * np.reshape(plus, (-1, 1, 1))).sum(axis=(1, 2, 3))
    w = np.pad(w, ((0, 0), (0, 0), (border, border), (border, border)))
    return chain(
        (channels, 28 + 2 * border, 28 + 2 * border),
        *(("Conv", [w, b], {}), RELU, HALVE, ("Conv", [second["w"], second["b"]], {}), RELU, HALVE, FLATTEN),
        ("Gemm", [last["w"], last["b"]], {}),
        *ending,
    )


def deep(random, widths, outputs=10):
    """A 3×3 convolution with ReLU for each width, and two poolings on the way."""
    steps, channels = [], 1
    for place, width in enumerate(widths):
        w = random.normal(0, (2 / 9 / channels) ** 0.5, (width, channels, 3, 3))
        steps += [("Conv", [w, random.normal(0, 0.1, width)], {"pads": [1] * 4}), RELU]
        steps += [HALVE] * (place in (len(widths) // 4, len(widths) // 2))
        channels = width
    last = [random.normal(0, 0.02, (channels * 49, outputs)), np.zeros(outputs)]
    return chain((1, 28, 28), *steps, FLATTEN, ("Gemm", last, {}))
