"""A small request that each JSON route accepts."""

import numpy as np

X, W = [[[1, 2, 3], [4, 5, 6], [7, 8, 9]]], [[[[1, 0], [0, 1]]]]
CONV = {"x": X, "w": W, "b": [1], "stride": [1, 1], "pad": [0, 0], "dilation": [1, 1], "activation": "relu"}
AFFINE = {"x": [[1, 2]], "w": [[1], [2]], "b": [0], "activation": "tanh"}
TRANSPOSED = {key: value for key, value in CONV.items() if key != "activation"} | {"output_pad": [0, 0]}
GOOD = {
    "conv": CONV,
    "conv/backward": CONV | {"grad_y": [[[1, 1], [1, 1]]]},
    "conv/backprop": CONV | {"target": None, "descents": 1},
    "conv/sparse": CONV,
    "affine": AFFINE,
    "affine/backward": AFFINE | {"grad_y": [[1]]},
    "affine/backprop": AFFINE | {"target": [[1]], "descents": 1},
    "affine/classifier": {},
    "im2col": CONV | {"second": X},
    "im2col/col2im": CONV | {"overwrite": True},
    "im2col/race": CONV,
    "conv-transpose": TRANSPOSED,
    "conv-transpose/stamps": TRANSPOSED,
    "pool": {"x": X, "size": [2, 2], "stride": [1, 1], "mode": "max"},
    "pool/backward": {"x": X, "size": [2, 2], "stride": [1, 1], "pad": [0, 0], "grad_y": [[[1, 2], [3, 4]]]},
    "train": {"steps": 2, "seed": 1, "rate": 0.1, "filters": 2, "optimiser": "sgd", "state": None},
    "train/digits": {},
    "network": {"x": np.ones((1, 28, 28)).tolist(), "layers": True, "unit": {"layer": 2, "map": 3}},
    "network/digits": {"x": np.ones((2, 1, 28, 28)).tolist()},
    "network/structure": {},
    "stack": {"input": [1, 8, 8], "layers": [{"kind": "conv", "filters": 2, "size": [3, 3]}, {"kind": "pool"}]},
    "shift": {"x": np.ones((1, 8, 8)).tolist(), "w": W[0][0], "b": [0], "stride": 2},
    "shift/accuracy": {},
    "worksheet": {"route": "conv", "request": CONV, "filter": 0},
    "script": {"route": "conv", "request": CONV},
    "numbers": {"text": "1 2\n3 4", "width": 2},
    "mistakes": {
        "layer": {"route": "conv", "request": CONV},
        "right": [[[7, 9], [13, 15]]],
        "shape": [2, 2],
        "values": [6, 8, 12, 14],
        "margins": [0, 0, 0, 0],
        "map": 0,
        "cell": None,
    },
    "addresses": {},
    "qr": {"link": "http://example.invalid/#v=1"},
}
# The routes whose requests a script or a worksheet can be made from.
LAYERS = ["conv", "conv/backward", "im2col", "im2col/col2im", "conv-transpose", "affine", "affine/backward"]
