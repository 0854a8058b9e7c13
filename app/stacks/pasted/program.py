"""Finds the network in a program, and traces a tensor through it."""

import ast
from typing import Any

from . import keras_layers, torch_layers
from .faults import Unread
from .library import LAYER_NAMES, NETWORK_NAMES
from .statements import name_of
from .steps import Remark, Step
from .tracer import FORWARD, Tracer
from .values import Chain, Definition, Entry, Flow, Instance, Module, Part, known

KERAS_ONLY = keras_layers.LAYERS.keys() - torch_layers.LAYERS.keys()
INPUT_NAMES = {"x", "input", "inputs", "image", "images", "img"}


def with_methods_in_a_class(statements: list[ast.stmt]) -> list[ast.stmt]:
    """People paste `__init__` and `forward` without the line above them."""
    methods = [each for each in statements if isinstance(each, ast.FunctionDef)]
    methods = [each for each in methods if each.args.args and each.args.args[0].arg == "self"]
    if not any(each.name in (*FORWARD, "__init__") for each in methods):
        return statements
    holder = ast.parse("class Network(Module): pass").body[0]
    holder.body, holder.lineno = methods, methods[0].lineno  # type: ignore[attr-defined]
    return [*(each for each in statements if each not in methods), holder]


def try_definitions(tracer: Tracer, calls: list[ast.Call], ranks: dict[Any, int]) -> None:
    """Calls each function and class that makes layers and was never called, as the text would, or else bare."""
    definitions = [each for each in tracer.scope.values() if isinstance(each, Definition)]
    uses = {each: set(map(name_of, ast.walk(each.node))) for each in definitions}
    makers = {*LAYER_NAMES, *NETWORK_NAMES}
    for _ in range(3):  # helpers of helpers
        makers |= {each.node.name for each in definitions if uses[each] & makers}
    for definition in reversed(definitions):
        name = definition.node.name
        tracer.spend(len(definitions) // 8)
        users = [each for each in definitions if each is not definition and name in uses[each]]
        if definition.is_called or name not in makers or any(tracer.is_class(each.node.name) for each in users):
            continue
        if written := [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == name]:
            tracer.value(written[-1], tracer.scope)
        else:
            tracer.call(definition, [], {}, definition.node.lineno)
        rank(tracer, ranks, definition.node.lineno)


def rank(tracer: Tracer, ranks: dict[Any, int], line: int) -> None:
    tracer.spend(len(tracer.networks) // 16)
    for network in tracer.networks:
        ranks.setdefault(network, line)


def inside(roots: list[Any], tracer: Tracer) -> list[Any]:
    """Every module and fault that they hold, however deeply."""
    found: dict[int, Any] = {}
    waiting = [member for root in roots if isinstance(root, Module) for member in root.members()]
    while waiting:
        tracer.spend(1)
        if id(each := waiting.pop()) not in found:
            found[id(each)] = each
            holds = each.values() if isinstance(each, dict) else each if isinstance(each, list | tuple) else []
            waiting += each.members() if isinstance(each, Module) else holds
    return [each for each in found.values() if isinstance(each, Module | Unread)]


def loose_layers(tracer: Tracer) -> Flow | None:
    """With no network, layers go in the order in which they are used, or else written."""
    for result in tracer.results:
        known(result)
    if tracer.results:
        return known(tracer.results[-1])
    if not tracer.parts:
        return None
    flow = Flow(steps=(Step(Remark("order_assumed"), tracer.parts[0].line),) if tracer.parts[1:] else ())
    for part in tracer.parts:
        flow = Flow(flow.entry or part.entry, flow.through(part.items, part.line).steps, (*flow.parts, part))
    return flow


def unsent_input(tracer: Tracer) -> Entry | None:
    """A picture that the text makes, under an input's usual name, but does not send through the network."""
    tensors = [value for name, value in tracer.scope.items() if name.lower() in INPUT_NAMES and isinstance(value, Flow)]
    return next((each.entry for each in tensors if each.entry and len(each.entry.shape) == 3), None)


def trace(statements: list[ast.stmt]) -> tuple[Flow, bool] | None:
    """The way through the text's last network, and whether it is written in Keras."""
    calls = [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Call)]
    tracer, ranks = Tracer(is_keras=not KERAS_ONLY.isdisjoint(map(name_of, calls))), dict[Any, int]()
    for statement in with_methods_in_a_class(statements):
        tracer.follow([statement], tracer.scope)
        rank(tracer, ranks, statement.lineno)
    try_definitions(tracer, calls, ranks)
    held = set(inside(tracer.networks, tracer))
    roots = [each for each in sorted(ranks, key=ranks.__getitem__) if each not in held]
    holders = [each for each in roots if isinstance(each, Unread) or has_layers(each, tracer)] or roots
    if not holders:
        flow = loose_layers(tracer)
        return None if flow is None else (flow, tracer.is_keras)
    network = known(holders[-1])
    flow = tracer.apply(network, Flow(), network.line)
    own = inside([network], tracer)
    others = {each.line for each in holders if each.line != network.line}
    unused = {each.line for each in own if is_layer(each) and each not in flow.parts} - {
        step.line for step in flow.steps
    }
    remarks = [Step(Remark("other_network"), line) for line in sorted(others)]
    remarks += [Step(Remark("unused"), line) for line in sorted(unused)]
    return Flow(flow.entry or unsent_input(tracer), (*flow.steps, *remarks)), tracer.is_keras


def elisions(statements: list[ast.stmt]) -> list[Step]:
    """A line of three dots may stand for layers."""
    bare = [node.value for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Expr)]
    return [Step(Remark("elided"), node.lineno) for node in bare if getattr(node, "value", None) is Ellipsis]


def is_layer(value: Any) -> bool:
    return isinstance(value, Part) or (
        isinstance(value, Unread) and value.code != "stack_needs_running" and not value.name.endswith("Loss")
    )


def has_layers(network: Chain, tracer: Tracer) -> bool:
    """A loss or a transform is a module too, but no network."""
    return not isinstance(network, Instance) or any(map(is_layer, inside([network], tracer)))
