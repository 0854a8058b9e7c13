"""A network with its trained numbers."""

from typing import NamedTuple

from ..nn import Array
from .layers import Stack

# By kind of layer, with its outputs M and its inputs N or channels C:
#   conv     w (M, C/groups, Fh, Fw) and b (M,), which is zeros if the layer has no bias
#   affine   w (N, M) and b (M,), likewise. Its rows follow a flattening with channels first
#   norm     scale, shift, mean and variance, each (C,). The variance includes epsilon
#   rescale  scale and shift, each (C,)
# Other layers have none.
Weights = dict[str, Array]


class Model(NamedTuple):
    stack: Stack
    weights: list[Weights]  # for each layer, as float32
