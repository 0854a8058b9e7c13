"""From bytes to nodes and arrays. Only this module knows the `onnx` library."""

import hashlib
import math
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
from google.protobuf.descriptor import Descriptor  # type: ignore[import-untyped]
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from onnx import AttributeProto, GraphProto, ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from ... import limits
from ...nn import Array
from .node import Node, blaming
from .refusals import refusal

DOMAINS = "", "ai.onnx", "ai.onnx.ml"
LONGEST_NAME = 255
VARINT, SIZED, FIXED_BYTES = 0, 2, {1: 8, 5: 4}  # Protobuf's kinds of field


class Graph(NamedTuple):
    nodes: list[Node]
    constants: dict[str, Array]
    inputs: dict[str, tuple[int, ...]]  # their shapes, with 0 for a size that is left open
    outputs: list[str]


def graph_in(file: bytes, data: bytes | None) -> Graph:
    model = parsed(file)
    graph = model.graph
    if len(graph.node) > limits.MODEL_NODES:
        raise refusal("model_intricate")
    bring_in(data, graph)
    opset = max((entry.version for entry in model.opset_import if entry.domain in DOMAINS[:2]), default=1)
    constants = {tensor.name: array_of(tensor) for tensor in graph.initializer}
    inputs = {value.name: shape_of(value) for value in graph.input if value.name not in constants}
    return Graph([node_of(node, opset) for node in graph.node], constants, inputs, [out.name for out in graph.output])


def parsed(file: bytes) -> ModelProto:
    try:
        require_few_fields(file)
        model = ModelProto.FromString(file)
    except (DecodeError, LookupError, ValueError) as error:
        raise refusal("model_not_onnx") from error
    if not model.graph.output:
        raise refusal("model_not_onnx")
    return model


def require_few_fields(file: bytes) -> None:
    """Two bytes of a file can swell to hundreds when they are parsed, so its fields are counted first."""
    messages: list[tuple[Descriptor, memoryview]] = [(ModelProto.DESCRIPTOR, memoryview(file))]
    count = 0
    while messages:
        kind, message = messages.pop()
        for number, content in fields_in(message):
            if (count := count + 1) > limits.MODEL_FIELDS:
                raise refusal("model_intricate")
            if (field := kind.fields_by_number.get(number)) and field.message_type:
                messages.append((field.message_type, content))


def fields_in(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    while message:
        tag, message = varint_in(message)
        number, kind = divmod(tag, 8)
        if not 0 < number < 1 << 29:
            raise ValueError("There is no such field.")
        if kind in (VARINT, SIZED):
            value, message = varint_in(message)
        size = value if kind == SIZED else 0 if kind == VARINT else FIXED_BYTES[kind]
        yield number, message[:size]
        message = message[size:]


def varint_in(message: memoryview) -> tuple[int, memoryview]:
    value = 0
    for place, byte in enumerate(message[:10]):
        value |= (byte & 127) << 7 * place
        if byte < 128:
            return value, message[place + 1 :]
    raise ValueError("A number does not end.")


def kept_apart(graph: GraphProto) -> list[TensorProto]:
    tensors = [*graph.initializer, *(attribute.t for node in graph.node for attribute in node.attribute)]
    return [tensor for tensor in tensors if tensor.data_location == TensorProto.EXTERNAL]


def place_of(tensor: TensorProto) -> dict[str, str]:
    return {"location": ".data"} | {entry.key: str(entry.value) for entry in tensor.external_data}


def data_name_in(file: bytes) -> str | None:
    """What the model calls its file of weights, without any folder."""
    apart = kept_apart(parsed(file).graph)
    return PureWindowsPath(place_of(apart[0])["location"]).name[-LONGEST_NAME:] if apart else None


def bring_in(data: bytes | None, graph: GraphProto) -> None:
    """Weights that are kept apart come from `data`. The path that the model gives is only ever quoted."""
    apart = kept_apart(graph)
    if not apart:
        return
    places = list(map(place_of, apart))
    name, *others = {place["location"] for place in places}
    if others:
        raise refusal("model_scattered", count=1 + len(others))
    if data is None:
        raise refusal("model_needs_data", name=name)
    with blaming(name):
        starts = [int(place.get("offset", 0)) for place in places]
        sizes = [size_in_bytes(tensor) for tensor in apart]
        if min(starts + sizes) < 0 or sizes != [int(p.get("length", n)) for p, n in zip(places, sizes, strict=True)]:
            raise ValueError("The offsets and lengths are not those of the tensors.")
    checksums = {place["checksum"].lower() for place in places if place.get("checksum")}  # few exporters write one
    is_other = checksums and checksums != {hashlib.sha1(data, usedforsecurity=False).hexdigest()}
    if is_other or max(map(sum, zip(starts, sizes, strict=True))) != len(data):
        raise refusal("model_wrong_data", name=name)
    if sum(sizes) > limits.MODEL_BYTES:
        raise refusal("model_intricate")
    for tensor, start, size in zip(apart, starts, sizes, strict=True):
        tensor.raw_data, tensor.data_location = data[start : start + size], TensorProto.DEFAULT


def size_in_bytes(tensor: TensorProto) -> int:
    return count_in(tensor) * helper.tensor_dtype_to_np_dtype(tensor.data_type).itemsize


def count_in(tensor: TensorProto) -> int:
    if len(tensor.dims) > limits.MODEL_AXES:
        raise ValueError("A tensor has too many axes.")
    return math.prod(tensor.dims)


def array_of(tensor: TensorProto) -> Array:
    with blaming(str(tensor.name)):
        if tensor.data_type == TensorProto.STRING:  # the names of classes
            return np.empty(0)
        if not 0 <= count_in(tensor) <= limits.MODEL_BYTES // 2:
            raise ValueError("No file holds so many numbers.")
        if tensor.data_type > TensorProto.DOUBLE and tensor.data_type not in (TensorProto.UINT32, TensorProto.UINT64):
            raise refusal("model_quantised", operator=TensorProto.DataType.Name(tensor.data_type))
        return numpy_helper.to_array(tensor)


def shape_of(value: ValueInfoProto) -> tuple[int, ...]:
    return tuple(max(size.dim_value, 0) for size in value.type.tensor_type.shape.dim[: limits.MODEL_AXES])


def node_of(node: NodeProto, opset: int) -> Node:
    operator = str(node.op_type) if node.domain in DOMAINS else f"{node.domain}.{node.op_type}"
    output = node.output[0] if node.output else ""
    name = f"{operator} “{str(node.name or output)[-50:]}”"
    with blaming(name):
        attributes = {attribute.name: value_of(attribute) for attribute in node.attribute}
        if operator == "Cast":
            attributes["to"] = helper.tensor_dtype_to_np_dtype(attributes["to"])
    return Node(operator, name, list(node.input), output, attributes, opset)


def value_of(attribute: AttributeProto) -> Any:
    match attribute.type:
        case AttributeProto.TENSOR:
            return array_of(attribute.t)
        case AttributeProto.STRING:
            return attribute.s.decode(errors="replace")
        case AttributeProto.INT | AttributeProto.FLOAT:
            return helper.get_attribute_value(attribute)
        case AttributeProto.INTS:
            return np.array(attribute.ints, np.int64)
        case AttributeProto.FLOATS:
            return np.array(attribute.floats, np.float32)
    return None
