"""Other kinds of model file, told by their first bytes. Unpickling one could run its code, so none is opened."""

import math
import re

from ... import limits
from .refusals import refusal

HEAD_BYTES = 1024
PYTORCH = {"line": 'torch.onnx.export(model.eval(), (torch.zeros(1, 1, 28, 28),), "model.onnx")'}
KERAS = {"line": 'model.export("model.onnx", format="onnx")'}
SIGNATURES: list[tuple[bytes, str, dict[str, str]]] = [
    (rb"\x89HDF", "model_is_keras", KERAS),
    (rb"PK\x03\x04.{26}(metadata\.json|config\.json|model\.weights)", "model_is_keras", KERAS),
    (rb".{4}TFL3", "model_is_keras", KERAS),
    (rb"PK\x03\x04", "model_is_pytorch", PYTORCH),
    (rb"\x80[\x02-\x05]", "model_is_pytorch", PYTORCH),  # a pickle
    (rb'.{4}\0{4}\{"', "model_is_pytorch", PYTORCH),  # safetensors
    (rb"version https://git-lfs", "model_is_pointer", {}),
]


def require_onnx(graph: bytes, data: bytes | None) -> None:
    for signature, code, details in SIGNATURES:
        if re.match(signature, graph[:HEAD_BYTES], re.DOTALL):
            raise refusal(code, **details)
    if (size := len(graph) + len(data or b"")) > limits.MODEL_BYTES:
        raise refusal("model_bytes", size=math.ceil(size / limits.MEGABYTE), most=limits.MODEL_BYTES // limits.MEGABYTE)
