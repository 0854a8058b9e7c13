"""Small ONNX files that between them have every kind of layer, for the Network view's tests."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper


class Chain:
    """A straight model with seeded weights, built one operator at a time."""

    def __init__(self, *shape):
        self.shape, self.nodes, self.weights, self.last = shape, [], [], "x"
        self.random = np.random.default_rng(0)

    def add(self, operator, *constants, **settings):
        names = [f"w{len(self.weights) + n}" for n in range(len(constants))]
        self.weights += map(numpy_helper.from_array, constants, names)
        given, self.last = self.last, f"y{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, [given, *names], [self.last], **settings))
        return self

    def normal(self, *shape, spread=0.2):
        return self.random.normal(0, spread, shape).astype(np.float32)

    def conv(self, channels, filters, size=3, **settings):
        each = channels // settings.get("group", 1)
        w = self.normal(filters, each, size, size, spread=(2 / each) ** 0.5 / size)
        return self.add("Conv", w, self.normal(filters), **settings)

    def affine(self, inputs, outputs):
        return self.add("Gemm", self.normal(inputs, outputs, spread=inputs**-0.5), self.normal(outputs))

    def norm(self, channels):
        scale, shift, mean, root = self.normal(4, channels)
        return self.add("BatchNormalization", 1 + scale, shift, mean, (1 + root) ** 2)

    def file(self):
        x = helper.make_tensor_value_info("x", TensorProto.FLOAT, (1, *self.shape))
        y = helper.make_tensor_value_info(self.last, TensorProto.FLOAT, None)
        graph = helper.make_graph(self.nodes, "chain", [x], [y], self.weights)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]).SerializeToString()


def varied():
    chain = Chain(3, 32, 32).add("Mul", np.float32([2, 3, -4]).reshape(1, 3, 1, 1))
    chain.add("AveragePool", kernel_shape=[3, 3], strides=[2, 2], pads=[1, 1, 1, 1])
    chain.conv(3, 6, group=3, dilations=[2, 2], pads=[1, 2, 2, 1]).add("LeakyRelu", alpha=0.25)
    chain.add("MaxPool", kernel_shape=[2, 2], strides=[2, 2], ceil_mode=1).add("Elu")
    chain.conv(6, 4, group=2).add("Tanh").norm(4).add("Softplus")
    return chain.add("GlobalMaxPool").add("Flatten").add("Softmax").affine(4, 3).add("LogSoftmax", axis=1)


def flat():
    chain = Chain(784).affine(784, 72).add("Relu").norm(72).add("Reshape", np.array([1, 2, 6, 6]))
    chain.conv(2, 1).conv(1, 20, 2).add("PRelu", chain.normal(20, 1, 1)).conv(20, 3, 1).add(
        "MaxPool", kernel_shape=[2, 2]
    )
    return chain.add("Flatten").affine(12, 26).add("Softmax", axis=1)


def deep(blocks=8, width=128):
    """About 2 MB."""
    chain = Chain(1, 64, 64).conv(1, 32, strides=[2, 2], pads=[1] * 4).add("Relu")
    chain.add("MaxPool", kernel_shape=[2, 2], strides=[2, 2]).conv(32, width, pads=[1] * 4).add("Relu")
    for block in range(blocks):
        size = 3 if block < 3 else 1
        chain.conv(width, width, size, strides=[2 if block == 1 else 1] * 2, pads=[size // 2] * 4)
        chain.add("Relu").norm(width)
    return chain.add("GlobalAveragePool").add("Flatten").affine(width, 10)
