"""What `forward` does to a tensor between its layers: functions, reshaping and arithmetic."""

import ast
import math
import operator
from functools import partial
from typing import Any

from ..layers import (
    Dense,
    Flattening,
    PoolMode,
    Rescaling,
    Stack,
    WholePooling,
)
from ..shapes import measure
from .assembly import Rules, assembled
from .faults import Unread, require_usual
from .steps import RESHAPERS, Builder, Item, OpenShape, Remark, built, pair, reshaped, whole_pool
from .torch_layers import FUNCTIONS, IGNORED
from .values import SIZES, Extent, Flow, Outside, known, setting

UNCHANGED = {"contiguous", "float", "double", "half", "to", "cuda", "cpu", "clone", "detach", "type", "requires_grad"}
JOINS = {"cat", "concat", "concatenate", "stack", "add", "mul", "chunk", "split", "Add", "Concatenate", "Multiply"}
POOLS: dict[str, PoolMode] = {"avg_pool2d": "average", "max_pool2d": "max"}
PICTURE = Extent(frozenset({1, 2, 3}))


def is_one_cell(flow: Flow) -> bool:
    """Whether each channel is known to be a single number."""
    last = next((item for item, _ in reversed(flow.steps) if isinstance(item, RESHAPERS)), None)
    return isinstance(last, Flattening | Dense) or (isinstance(last, WholePooling) and last.to == (1, 1))


def sizes_of(flow: Flow) -> tuple[Any, ...]:
    """They are numbers only for a made-up tensor, such as a module sends through its layers to learn their output."""
    if not flow.trial:
        return SIZES
    batch, *given = flow.trial
    layers: list[Any] = [step.item for step in assembled(flow.steps, given[0], Rules())[0]]
    rows, wrong = measure(Stack.model_validate({"input": given, "layers": layers}))
    return SIZES if wrong else (batch, *(rows[-1].shape if rows else given))


def view(flow: Flow, *sizes: Any) -> list[Item]:
    batch, *rest = sizes[0] if isinstance(sizes[0], tuple) else sizes
    if not (batch == SIZES[0] or isinstance(batch, int)) or (batch == -1 and rest == [-1]):
        raise ValueError
    if rest == [PICTURE] or (rest == [SIZES[1]] and is_one_cell(flow)):
        return [Flattening()]
    if rest == [SIZES[1], 1, 1]:
        return reshaped([-1, 1, 1])
    for size in rest:
        if isinstance(size, Extent):
            raise Unread("stack_needs_running", repr(size))
    return reshaped(rest or [1])  # with no other length, each picture is one number


def squeeze(flow: Flow, dim: Any = None) -> list[Item]:
    if not is_one_cell(flow):
        return [Remark("squeezed")]
    return [] if isinstance(flow.steps[-1].item, Flattening | Dense) else [Flattening()]


def unsqueeze(flow: Flow, dim: Any) -> list[Item]:
    """It may give the input its batch or its channel, or make a flat row into channels of one cell."""
    if dim in (-1, 2, 3):
        return [] if flow.steps and flow.steps[-1].item == OpenShape((-1, 1, 1)) else reshaped([-1, 1, 1])
    require_usual(dim=(dim if flow.is_input else None, 0, 1))
    return [Remark("no_effect")]


def over_maps(mode: PoolMode, _: Flow, dim: Any, keepdim: Any = False) -> list[Item]:
    require_usual(dim=(sorted(axis % 4 for axis in pair(dim)), [2, 3]))
    return whole_pool(mode, keepdim)


RESHAPINGS: dict[str, Builder] = {
    "view": view,
    "reshape": view,
    "squeeze": squeeze,
    "unsqueeze": unsqueeze,
    "mean": partial(over_maps, "average"),
    "amax": partial(over_maps, "max"),
}


def has_flow(value: Any) -> bool:
    return any(isinstance(each, Flow) for each in (value if isinstance(value, list | tuple) else [value]))


def operated(name: str, flow: Flow, values: list[Any], named: dict[str, Any], line: int) -> Any:
    """The result of the function or method `name`."""
    name = name.removesuffix("_")
    if name in UNCHANGED:
        return flow
    if name in JOINS or any(map(has_flow, [*values, *named.values()])):
        raise Unread("stack_branch")
    if name == "size":
        axis = [*values, *named.values()]
        return sizes_of(flow)[known(axis[0])] if axis else sizes_of(flow)
    if name in ("numel", "nelement"):
        return math.prod(sizes_of(flow))
    if name not in RESHAPINGS and name not in FUNCTIONS:
        raise Unread("stack_unknown_layer", name)
    if name in ("view", "reshape") and values[1:] and isinstance(values[0], Outside):  # the batch's size
        values = [SIZES[0], *values[1:]]
    values = [setting(value) for value in values]
    named = {key: setting(value) for key, value in named.items() if key not in IGNORED}
    if name in POOLS and [*values, *named.values()] == [SIZES[2:]]:
        return flow.through(whole_pool(POOLS[name], keepdims=True), line)
    builder = partial(RESHAPINGS[name], flow) if name in RESHAPINGS else FUNCTIONS[name]
    return flow.through(built(builder, values, named), line)


def only_output(result: Any, line: int) -> Flow:
    """Several outputs are no branch if all lie on the way to one, as an autoencoder's code does."""
    if isinstance(known(result), Flow):
        return result
    if not isinstance(result, list | tuple | dict):
        raise Unread("stack_missing_setting", "return", line)
    flows = [known(each) for each in (result.values() if isinstance(result, dict) else result)]
    if flows and all(isinstance(each, Flow) for each in flows):
        last: Flow = max(flows, key=lambda each: len(each.steps))
        if all(all(map(operator.is_, each.steps, last.steps)) for each in flows):
            return last.through([Remark("last_output")], line)
    raise Unread("stack_branch", line=line)


def combined(left: Any, operation: ast.operator, right: Any, line: int) -> Flow:
    """A fixed scale or shift keeps to one line. Two tensors are two branches."""
    flow, other = (left, right) if isinstance(left, Flow) else (right, left)
    if isinstance(known(other), Flow):
        raise Unread("stack_branch")
    is_linear = isinstance(operation, ast.Add | ast.Sub | ast.Mult) or (isinstance(operation, ast.Div) and flow is left)
    if not is_linear or not isinstance(other, int | float):
        raise TypeError
    is_rescaled = bool(flow.steps) and isinstance(flow.steps[-1].item, Rescaling)
    return flow if is_rescaled else flow.through([Rescaling()], line)
