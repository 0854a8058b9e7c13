"""The walk through a graph. What does not depend on the picture is worked out at once, and the rest becomes layers."""

import math
import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ... import limits
from ...nn import Array
from ...refusal import Refusal
from ..layers import Softmax
from ..model import Model
from .activations import LINES, PROBE, add_curve, add_line, add_ramp, add_slopes, has_slopes
from .cellwise import CELLWISE
from .chain import BLANK, Chain
from .entrance import Entrance, entrances
from .moves import MAKERS, MEASURES, MOVES, pad
from .node import Budget, Call, Node, blaming
from .operators import LAYERS
from .ordering import steps_in
from .parsing import graph_in
from .refusals import refusal

FOLDED = MOVES | MEASURES | MAKERS | CELLWISE
QUANTISED = re.compile("Quantize|Dequantize|QLinear|Integer|NBits")
ENLARGING = "ConvTranspose", "Resize", "Upsample"


def model_in(file: bytes, data: bytes | None) -> Model:
    graph = graph_in(file, data)
    steps = steps_in(graph)
    require_known(steps)
    used = {name for node in steps for name in node.inputs}
    inputs = [name for name in graph.inputs if name in used]
    if not steps:
        raise refusal("model_empty")
    if len(inputs) != 1:
        raise refusal("model_inputs", count=len(inputs))
    budget, refusals = Budget(), []
    for entrance in entrances(graph.inputs[inputs[0]]):
        try:
            return Walk(steps, graph.constants, inputs[0], entrance, budget).model()
        except Refusal as refused:
            refusals.append(refused)
    raise refusals[0]


def require_known(steps: list[Node]) -> None:
    unknown = [node.operator for node in steps if node.operator not in FOLDED and node.operator not in LAYERS]
    if quantised := next(filter(QUANTISED.search, unknown), None):
        raise refusal("model_quantised", operator=quantised)
    if unknown and unknown[0] in ENLARGING:
        raise refusal("model_enlarges", operator=unknown[0])
    if unknown:
        raise refusal("model_operator", operator=unknown[0])


def values_read(node: Node) -> list[str]:
    """The inputs whose numbers matter, not just their shape or type."""
    return [] if node.operator in MEASURES else node.inputs[:1] if node.operator == "CastLike" else node.inputs


def extent(array: Array) -> int:
    """Its size, except that an empty array can still have long axes to loop over."""
    return math.prod(size or 1 for size in array.shape)


class Flow(NamedTuple):
    """A tensor that depends on the picture: the chain's cells, moved about and put through a curve."""

    cells: Array
    curve: Array  # at each value of PROBE


class Walk:
    """The way may fork only to spell out an activation or a padding. Those count once the forks have met again."""

    def __init__(self, steps: list[Node], constants: dict[str, Array], source: str, entrance: Entrance, budget: Budget):
        self.steps, self.constants, self.batch, self.budget = steps, dict(constants), entrance.batch, budget
        self.chain = Chain(entrance)
        self.flows = {source: Flow(entrance.cells, PROBE)}
        self.unread = Counter(name for node in steps for name in values_read(node))
        self.open = {source}  # the flows that are still to be read
        self.is_forked = False

    def model(self) -> Model:
        for node in self.steps:
            self.chain.name = node.name
            with blaming(node.name):
                self.read(node)
        if self.steps[-1].output not in self.flows:
            raise refusal("model_empty")
        return self.chain.finished()

    def read(self, node: Node) -> None:
        inputs = [self.flows[n].cells if n in self.flows else self.constants[n] if n else None for n in node.inputs]
        call = Call(node, inputs, self.budget)
        read = [name for name in values_read(node) if name in self.flows]
        if node.operator not in MEASURES:
            self.budget.spend(sum(extent(value) for value in inputs if value is not None))
        if not read:
            self.constants[node.output] = self.folded(call)
            return
        self.unread.subtract(read)
        self.open = {name for name in self.open if self.unread[name]}
        was_forked, self.is_forked = self.is_forked, bool(self.open)
        is_alone = not was_forked and not self.is_forked and len(read) == 1
        flow = self.straight(call) if is_alone else self.forked(call, [self.flows[name] for name in read])
        self.flows[node.output] = flow
        self.open.add(node.output)

    def folded(self, call: Call) -> Array:
        if call.node.operator not in FOLDED:
            raise refusal("model_setting", name=call.node.name, setting="input")
        if call.node.operator == "CastLike" and call.node.inputs[1] in self.flows:
            return call.x.astype(np.float32)
        if call.node.operator in CELLWISE:
            shapes = [value.shape for value in call.inputs if value is not None]
            self.budget.spend(len(shapes) * math.prod(np.broadcast_shapes(*shapes)))
        return np.asarray(FOLDED[call.node.operator](call))

    def straight(self, call: Call) -> Flow:
        chain, operator = self.chain, call.node.operator
        if operator in LAYERS:
            if not any(value is chain.cells for value in call.inputs[: 2 if operator in ("Gemm", "MatMul") else 1]):
                raise refusal("model_setting", name=chain.name, setting="input")
            LAYERS[operator](chain, call)
        elif operator in LINES:
            add_line(chain, call)
        elif has_slopes(call):
            add_slopes(chain, call)
        elif chain.last == Softmax(log=operator == "Exp") and operator in ("Log", "Exp"):
            chain.pop()
            chain.add(Softmax(log=operator == "Log"))
        elif operator not in CELLWISE:
            chain.cells = self.moved(call)
        elif not add_curve(chain, self.curve(probed := self.probed(call))):
            add_ramp(chain, probed)
        return Flow(chain.cells, PROBE)

    def forked(self, call: Call, flows: list[Flow]) -> Flow:
        cells, curve = flows[0]
        if call.node.operator in MOVES and all(flow.curve is PROBE for flow in flows):
            cells = self.moved(call)
        elif call.node.operator in CELLWISE and all(np.array_equal(flow.cells, cells) for flow in flows):
            curve = self.curve(self.probed(call))
        else:
            raise refusal("model_branches", name=self.chain.name)
        if self.is_forked:
            return Flow(cells, curve)
        self.chain.cells = cells
        if not add_curve(self.chain, curve):
            raise refusal("model_curve", name=self.chain.name)
        return Flow(self.chain.cells, PROBE)

    def moved(self, call: Call) -> Array:
        operator, names = call.node.operator, call.node.inputs
        to_move = len(names) if operator == "Concat" else 1
        if operator not in MOVES or any((name in self.flows) != (place < to_move) for place, name in enumerate(names)):
            raise refusal("model_setting", name=call.node.name, setting="input")
        if operator == "Reshape" and (shape := call.integers("shape", place=1))[:1] == (self.batch,):
            call = call._replace(inputs=[call.x, np.array([1, *shape[1:]])])
        cells = np.asarray(pad(call, BLANK) if operator == "Pad" else MOVES[operator](call))
        if not 0 < cells.size <= 2 * limits.MODEL_LAYER_CELLS:  # which leaves room for padding
            raise refusal("model_intricate") if cells.size else self.chain.disorder()
        return cells

    def probed(self, call: Call) -> Call:
        """The same call on curves. Its constants must then be alike for every cell."""
        inputs = []
        for name, value in zip(call.node.inputs, call.inputs, strict=True):
            if name not in self.flows and value is not None:
                if np.isnan(value).any():
                    raise refusal("model_not_finite", name=call.node.name)
                if (value != value.flat[0]).any():
                    code = "model_branches" if self.is_forked else "model_uneven_curve"
                    raise refusal(code, name=call.node.name)
            inputs.append(self.flows[name].curve if name in self.flows else value if value is None else value.flat[0])
        return call._replace(inputs=inputs)

    def curve(self, call: Call) -> Array:
        return np.asarray(CELLWISE[call.node.operator](call)).reshape(PROBE.shape)
