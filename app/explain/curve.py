"""An activation's graph, for the side panel."""

import numpy as np

from ..nn import Activation, Array
from ..reply import Reply, Vector

SATURATING = {"sigmoid": 8.0, "tanh": 4.0}  # beyond this u, their graphs are flat
POINTS = 25


class Graph(Reply):
    name: str
    u: Vector
    y: Vector


def curve(name: str, u: Array, alpha: float | None = None) -> Graph | None:
    """Points that cover the values in `u`, or None where there is no activation."""
    if name == "identity":
        return None
    reach = SATURATING.get(name, float(np.abs(u).max()) or 1.0)
    just_past_zero = reach / 1000  # keeps a step's rise upright
    inputs = np.sort(np.append(np.linspace(-1, 1, POINTS) * reach, just_past_zero))
    return {"name": name, "u": inputs, "y": Activation(name, alpha).forward(inputs)}
