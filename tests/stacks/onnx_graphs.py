"""Small ONNX graphs, written a node at a time."""

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from app.stacks.from_onnx import read_model
from app.stacks.running import network_of

onnxruntime.set_default_logger_severity(4)


class Graph:
    """`graph.Relu()` adds a node that reads the one before. `...` stands for that one among other inputs."""

    def __init__(self, *shape, opset=17, dtype=np.float32, seed=0):
        self.shape, self.opset, self.dtype, self.random = shape, opset, np.dtype(dtype), np.random.default_rng(seed)
        self.nodes, self.constants, self.last = [], [], "x"

    def weights(self, *shape):
        return (self.random.normal(size=shape) / np.prod(shape) ** 0.25).astype(self.dtype)

    def named(self, value):
        if value is ... or isinstance(value, str):
            return self.last if value is ... else value
        array = np.asarray(value, self.dtype if isinstance(value, float) else None)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator, *inputs, **attributes):
        """The name of a new node, which the chain does not yet go through."""
        domain = "ai.onnx.ml" if operator in ("Scaler", "ArrayFeatureExtractor") else ""
        output = f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, [*map(self.named, inputs)], [output], domain=domain, **attributes))
        return output

    def __getattr__(self, operator):
        def add(*inputs, **attributes):
            inputs = inputs if any(value is ... for value in inputs) else (..., *inputs)
            self.last = self.node(operator, *inputs, **attributes)
            return self

        return add

    def conv(self, *shape, **attributes):
        return self.Conv(self.weights(*shape), self.weights(shape[0]), **attributes)

    def dense(self, inputs, outputs):
        return self.MatMul(self.weights(inputs, outputs)).Add(self.weights(outputs))

    def proto(self, *other_outputs):
        source = helper.make_tensor_value_info("x", helper.np_dtype_to_tensor_dtype(self.dtype), self.shape)
        outputs = [helper.make_empty_tensor_value_info(name) for name in (*other_outputs, self.last)]
        graph = helper.make_graph(self.nodes, "graph", [source], outputs, self.constants)
        opsets = [helper.make_opsetid("", self.opset), helper.make_opsetid("ai.onnx.ml", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def file(self, *other_outputs):
        return self.proto(*other_outputs).SerializeToString()

    def apart(self, location="weights.data"):
        """The model without its weights, and the file that holds them."""
        model, data = self.proto(), b""
        for tensor in model.graph.initializer:
            for key, value in ("location", location), ("offset", len(data)), ("length", len(tensor.raw_data)):
                tensor.external_data.add(key=key, value=str(value))
            data += tensor.raw_data
            tensor.ClearField("raw_data")
            tensor.data_location = TensorProto.EXTERNAL
        return model, data


def agreed(graph, file=None, data=None, channels_last=False, tolerance=1e-5):
    """The model that Tanoji reads, once its output has been found to be onnxruntime's."""
    model = read_model(file or graph.file(), data)
    picture = graph.random.normal(size=model.stack.input).astype(graph.dtype)
    fed = picture.transpose(1, 2, 0) if channels_last else picture
    shape = [size if isinstance(size, int) else 1 for size in graph.shape]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    (wanted,) = onnxruntime.InferenceSession(graph.file(), options).run(None, {"x": np.resize(fed, shape)})
    y = network_of(model).forward(picture[None].astype(np.float32)).ravel()
    wanted = wanted.reshape(np.prod(shape) // picture.size, -1)[0]
    np.testing.assert_allclose(y, wanted, rtol=10 * tolerance, atol=tolerance * np.abs(wanted).max())
    return model


def kinds(model):
    return " ".join(layer.kind for layer in model.stack.layers)
