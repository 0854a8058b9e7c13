"""What never changes about a model: its layers, their windows and their code."""

import math

from .. import limits
from ..nn import Array, AveragePool, Layer, Windows, softmax
from ..nn.filter_layer import as_matrix
from ..reply import Matrix, Reply, Vector
from ..stacks.layers import Convolution, Stack
from ..stacks.model import Weights
from ..stacks.running import Ending, ending_of, network_of
from ..stacks.shapes import Measured
from .kept_models import ModelRequest
from .layout import Layout, layout
from .network import page_size
from .request import require_affordable
from .source import Source, listing
from .stack import StackRow, row_of

SLIGHT_WEIGHTS = 10_000


class Constants(Reply):
    """For each channel, u = (x - `mean`) / √`variance` × `scale` + `shift`. Rescaling has no mean or variance."""

    scale: Vector
    shift: Vector
    mean: Vector | None
    variance: Vector | None


class LayerStructure(Reply):
    """`kind` is that of the layer's row, so whole-map pooling is a `pool` with one large window.

    `matrix` is W, with one column for each filter or output, and zeros outside a filter's group. A large model has it
    only for its slightest layers: otherwise a reading's `unit` has a column.
    `divisors` says what an average divides each window's sum by, and `slopes` are a PReLU's, one for each channel.
    """

    kind: str
    source: Source
    layout: Layout | None
    matrix: Matrix | None
    b: Vector | None
    constants: Constants | None
    divisors: Vector | None
    slopes: Vector | None


class Structure(Reply):
    """`layers` and `rows` have an entry for each layer of `network`.

    A `small` model comes whole: every W is here, and a reading has every map and `u`. A larger one's reading has
    `page` maps of each layer. `ending` says whether its softmax is its `own`, its own `log`-softmax, or `added`.
    """

    network: Stack
    rows: list[StackRow]
    parameters: int
    layers: list[LayerStructure]
    small: bool
    page: int
    ending: Ending
    softmax: Source


def matrix_of(row: Measured, w: Array) -> Array:
    return as_matrix(w, row.layer.groups) if isinstance(row.layer, Convolution) else w


def constants_of(weights: Weights) -> Constants:
    scale, shift = weights["scale"], weights["shift"]
    return {"scale": scale, "shift": shift, "mean": weights.get("mean"), "variance": weights.get("variance")}


def is_slight(row: Measured) -> bool:
    """Whether a large model's layer could open whole in another view, for few numbers."""
    return row.shape[0] <= limits.FILTERS and row.weights <= SLIGHT_WEIGHTS


def structure_of(row: Measured, layer: Layer, weights: Weights, is_small: bool) -> LayerStructure:
    if is_small:  # its sums are in float64, so the page gets each weight to as many digits
        weights = {name: array.astype(float) for name, array in weights.items()}
    windows = row.windows
    if windows and isinstance(row.layer, Convolution):
        windows = Windows(*(axis._replace(mode=row.layer.pad_mode) for axis in windows))
    return {
        "kind": row_of(row)["kind"],
        "source": listing(type(layer).forward),
        "layout": layout(windows) if windows else None,
        "matrix": matrix_of(row, weights["w"]) if "w" in weights and (is_small or is_slight(row)) else None,
        "b": weights.get("b"),
        "constants": constants_of(weights) if "scale" in weights else None,
        "divisors": layer.divisors(windows).ravel() if windows and isinstance(layer, AveragePool) else None,
        "slopes": weights.get("slopes"),
    }


def explain(request: ModelRequest) -> Structure:
    runnable = request.runnable()
    model, rows, is_small = runnable.model, runnable.rows, runnable.is_small
    require_affordable(0, sum(3 * math.prod(row.windows.padded) for row in rows if row.windows))
    parts = zip(rows, network_of(model).layers, model.weights, strict=True)
    table = runnable.table()
    return {
        "network": model.stack,
        "rows": table,
        "parameters": sum(row["parameters"] for row in table),
        "layers": [structure_of(*part, is_small) for part in parts],
        "small": is_small,
        "page": page_size(runnable),
        "ending": ending_of(rows)[0],
        "softmax": listing(softmax),
    }
