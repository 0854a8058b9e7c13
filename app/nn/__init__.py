"""Neural network layers in plain NumPy, written to be read.

Start with `affine`, then `loop_conv`, `im2col` and `conv`. The axes have the same names everywhere:

    B        pictures in the batch      M        filters
    C        channels of a picture      Fh, Fw   height and width of a filter
    Ih, Iw   size of a picture          Oh, Ow   size of a feature map

`forward` remembers what `backward` needs. `grad_x` means "how the loss changes with x", and has x's shape.
"""

from .activation import ACTIVATIONS, Activation
from .affine import Affine
from .conv import Conv
from .conv_transpose import ConvTranspose
from .grouped_conv import GroupedConv
from .im2col import col2im, im2col, im2col_by_window
from .layer import Array, Layer, ShapeError, Weighted
from .loop_conv import LoopConv
from .loop_pool import LoopPool
from .loss import SoftmaxCrossEntropy, SquaredError, softmax
from .network import Flatten, Network, Reshape
from .normalising import BatchNorm, Rescale
from .optimiser import SGD, Adam
from .pooling import AveragePool, MaxPool
from .softmax_layer import Softmax
from .windows import Windows

__all__ = [
    "ACTIVATIONS",
    "SGD",
    "Activation",
    "Adam",
    "Affine",
    "Array",
    "AveragePool",
    "BatchNorm",
    "Conv",
    "ConvTranspose",
    "Flatten",
    "GroupedConv",
    "Layer",
    "LoopConv",
    "LoopPool",
    "MaxPool",
    "Network",
    "Rescale",
    "Reshape",
    "ShapeError",
    "Softmax",
    "SoftmaxCrossEntropy",
    "SquaredError",
    "Weighted",
    "Windows",
    "col2im",
    "im2col",
    "im2col_by_window",
    "softmax",
]
