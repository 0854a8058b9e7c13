"""A network as plain data: from pasted text or an ONNX file, to its shapes, its code and layers that compute."""
