"""Follows calls: those that build a network, and those that send a tensor through it."""

import ast
from collections import ChainMap
from dataclasses import replace
from typing import Any

from . import python, torch_layers
from .faults import Unread
from .library import LAYER_NAMES, NETWORK_NAMES, Named, children_of, keras_entry, model_of, part_of
from .statements import Statements, name_of
from .steps import Remark
from .tensors import JOINS, has_flow, only_output, operated
from .values import Chain, Definition, Entry, Flow, Instance, Method, Module, Outside, Part, Scope, known, setting

BASES = {"Module", "LightningModule", *NETWORK_NAMES}
FORWARD = "forward", "call"
SAME_MODULE = {"to", "cuda", "cpu", "float", "double", "half", "eval", "train", "apply", "requires_grad_"}
WRAPPERS = {"DataParallel", "DistributedDataParallel", "compile", "spectral_norm"}
TENSORS = {"randn", "rand", "zeros", "ones", "empty"}


class Tracer(Statements):
    def __init__(self, is_keras: bool) -> None:
        super().__init__()
        self.is_keras = is_keras
        self.scope: Scope = ChainMap({"__name__": "__main__", "self": Instance(0, [], [])})
        self.networks: list[Chain | Unread] = []  # in the order in which they were finished or failed
        self.parts: list[Part] = []
        self.results: list[Flow | Unread] = []  # of statements outside any network
        self.depth = 0  # of methods

    def makes_layers(self, nodes: list[ast.AST], scope: Scope, names: set[str] = LAYER_NAMES | NETWORK_NAMES) -> bool:
        """Whether they call a layer's class, or a function that does."""
        for node in nodes:
            if isinstance(node, ast.Call):
                callee = self.value(node.func, scope) if isinstance(node.func, ast.Name | ast.Attribute) else None
                callee = self.method(callee) if isinstance(callee, Method) else callee
                inner = self.nodes_of(callee.node) if isinstance(callee, Definition) else [node]
                if any(isinstance(each, ast.Call) and name_of(each) in names for each in inner):
                    return True
        return False

    def saw(self, value: Any, statement: ast.stmt, scope: Scope) -> None:
        if self.depth:
            return
        if isinstance(value, Unread):
            called = {name_of(node) for node in self.nodes_of(statement) if isinstance(node, ast.Call)}
            if called & NETWORK_NAMES and not any(map(self.is_class, called)):
                self.networks.append(value)
            if called & LAYER_NAMES or value.code != "stack_needs_running":
                self.results.append(value)
        elif isinstance(value, Flow) and value.steps:
            self.results.append(value)
        elif isinstance(value, tuple):
            self.results += [each for each in value if isinstance(each, Unread)]

    def is_class(self, name: str) -> bool:
        return isinstance(found := self.scope.get(name), Definition) and isinstance(found.node, ast.ClassDef)

    def called(self, node: ast.Call, scope: Scope) -> Any:
        callee, values = self.value(node.func, scope), self.values(node.args, scope)
        named: Named = {}
        for keyword in node.keywords:
            value = self.value(keyword.value, scope)
            named |= {keyword.arg: value} if keyword.arg else {**known(value)}
        if isinstance(callee, Outside) and callee.name == "super":
            return Method(scope["__self__"], "super", scope["__class__"])
        return self.call(callee, values, named, node.lineno)

    def call(self, callee: Any, values: list[Any], named: Named, line: int) -> Any:
        match callee:
            case Outside(name):
                return self.call_library(name, values, named, line)
            case Definition(ast.ClassDef()):
                return self.instantiate(callee, values, named, line)
            case Definition():
                return self.call_function(callee, values, named)
            case Module():
                return self.apply(callee, [*values, *named.values()][0], line)
            case Method(Flow() as flow, name):
                return operated(name, flow, values, named, line)
            case Method():
                return self.call_method(callee, values, named, line)
        if isinstance(callee, Unread) and callee.name in JOINS:
            raise Unread("stack_branch")
        known(callee)
        raise TypeError

    def call_library(self, name: str, values: list[Any], named: Named, line: int) -> Any:
        first = values[0] if values else named.get("input")
        if name in LAYER_NAMES:
            self.parts.append(part := part_of(name, values, named, line, self.is_keras))
            return part
        if name in NETWORK_NAMES:
            chain = (
                Chain(line, children_of(values, named)) if name == "Sequential" else model_of(line, *values, **named)
            )
            self.networks.append(chain)
            return chain
        if name in ("Input", "InputLayer"):
            return Flow(keras_entry({"input_shape": named.get("shape", first)} | named, line))
        if name == "Lambda":
            return Chain(line, [named.pop("function", first)], entry=keras_entry(named, line))
        if name in python.FUNCTIONS:
            return python.bounded(python.FUNCTIONS[name](*values, **named))
        if isinstance(first, Flow):
            return operated(name, first, values[1:], {key: named[key] for key in named.keys() - {"input"}}, line)
        if isinstance(first, Module):
            return self.call_with_module(name, first, values[1:], named, line)
        if name in TENSORS:
            shape = setting(values if len(values) > 1 else named.get("size", first))
            trial = shape if self.depth and len(shape) == 4 else ()
            return Flow(Entry(shape if len(shape) == 3 else shape[1:], line), trial=trial)
        if has_flow(first):
            raise Unread("stack_branch")
        if isinstance(first, Unread) and (name in torch_layers.FUNCTIONS or name in JOINS):
            raise first
        raise Unread("stack_unknown_layer" if name[:1].isupper() else "stack_needs_running", name)

    def call_with_module(self, name: str, module: Module, values: list[Any], named: Named, line: int) -> Any:
        if name == "summary":
            shape = setting(named.get("input_size", values[0] if values else None))
            module.entry = Entry(shape[1:] if len(shape) in (2, 4) else shape, line)
        elif name == "setattr" and isinstance(module, Instance):
            module.attributes[setting(values[0])] = values[1]
        elif name == "getattr" and isinstance(module, Instance):
            return module.attributes[setting(values[0])]
        elif name not in WRAPPERS:
            raise Unread("stack_unknown_layer", name)
        return module

    def method(self, wanted: Method) -> Definition | None:
        classes = wanted.owner.classes if isinstance(wanted.owner, Instance) else []
        for each in classes[classes.index(wanted.after) + 1 :] if wanted.after in classes else classes:
            if isinstance(found := each.scope.maps[0].get(wanted.name), Definition):
                return found
        return None

    def call_method(self, wanted: Method, values: list[Any], named: Named, line: int) -> Any:
        owner, name = wanted.owner, wanted.name
        if found := self.method(wanted):
            home = next(each for each in owner.classes if each.scope is found.scope)
            is_static = "staticmethod" in map(name_of, found.node.decorator_list)
            self.depth += 1
            try:
                return self.call_function(found, values if is_static else [owner, *values], named, owner, home)
            finally:
                self.depth -= 1
        if name == "__init__":
            return owner.children.extend(children_of(values, {}) if owner.base == "Sequential" else [])
        if name == "children":
            return owner.layers()
        if name in FORWARD:
            return self.apply_children(owner, values[0], line)
        if name == "build" and isinstance(owner, Module):
            owner.entry = keras_entry({"batch_shape": [*values, *named.values()][0]}, line)
        if name in (*SAME_MODULE, "build") and isinstance(owner, Module):
            return owner
        if name == "numel":
            return python.FUNCTIONS["prod"](owner)
        if name == "add_module" and isinstance(owner, Instance) and isinstance(values[0], str):
            owner.attributes[values[0]] = values[1]
        if isinstance(owner, Instance) and name not in python.LIST_METHODS:
            raise Unread("stack_unknown_layer", name)
        return python.container_method(owner, name, values, named)

    def call_function(
        self, function: Definition, values: list[Any], named: Named, owner: Any = None, home: Any = None
    ) -> Any:
        """A parameter with no value is only a fault once it is needed."""
        node = function.node
        assert isinstance(node, ast.FunctionDef)
        function.is_called = True
        takes, named = node.args, dict(named)
        ordered = [*takes.posonlyargs, *takes.args]
        defaults = [*[None] * (len(ordered) - len(takes.defaults)), *takes.defaults, *takes.kw_defaults]
        local: Named = {"__self__": owner, "__class__": home}
        for place, (each, default) in enumerate(zip(ordered + takes.kwonlyargs, defaults, strict=True)):
            if place < min(len(values), len(ordered)):
                local[each.arg] = values[place]
            elif each.arg in named:
                local[each.arg] = named.pop(each.arg)
            elif default:
                local[each.arg] = self.value(default, function.scope)
            else:
                local[each.arg] = Unread("stack_missing_setting", each.arg, each.lineno)
        if takes.vararg:
            local[takes.vararg.arg] = tuple(values[len(ordered) :])
        if takes.kwarg:
            local[takes.kwarg.arg] = named
        end = self.follow(node.body, (function.scope.parents if home else function.scope).new_child(local))
        return end.value if end else None

    def instantiate(self, definition: Definition, values: list[Any], named: Named, line: int) -> Instance:
        definition.is_called = True
        instance = Instance(definition.node.lineno, [], [definition])
        for each in instance.classes:
            bases = self.values(getattr(each.node, "bases", []), each.scope.parents)
            instance.classes += [
                base for base in bases if isinstance(base, Definition) and base not in instance.classes
            ]
            instance.base = next((base.name for base in bases if isinstance(base, Outside)), instance.base)
        if self.method(Method(instance, "__init__")) or instance.base in BASES:
            self.call_method(Method(instance, "__init__"), values, named, line)
        else:  # such as a dataclass
            fields = [name_of(each.target) for each in definition.node.body if isinstance(each, ast.AnnAssign)]
            instance.attributes = dict(zip(fields, values, strict=False)) | named
        if instance.base in BASES or self.forward_of(instance):
            self.networks.append(instance)
        return instance

    def forward_of(self, instance: Instance) -> Method | None:
        return next(filter(self.method, (Method(instance, name) for name in FORWARD)), None)

    def apply(self, module: Any, flow: Any, line: int) -> Flow:
        """The tensor that comes out."""
        self.spend(1)
        if isinstance(module, Outside) and module.name in LAYER_NAMES:  # the class, with its brackets forgotten
            raise Unread("stack_missing_setting", f"{module.name}()", module.line)
        if isinstance(module, Outside):
            raise Unread("stack_unknown_layer", module.name, module.line)
        if not isinstance(known(flow), Flow):
            raise Unread("stack_branch", line=line)
        if isinstance(known(module), Flow) and flow.is_input and module.is_input:  # Keras's Input
            return replace(flow, entry=module.entry)
        if isinstance(module, Definition) and isinstance(module.node, ast.FunctionDef):
            return only_output(self.call_function(module, [flow], {}), module.node.lineno)
        if not isinstance(module, Module):
            raise Unread(
                "stack_unknown_layer", getattr(module, "name", type(module).__name__.removesuffix("Type")), line
            )
        if flow.is_input:
            module.entry = module.entry or flow.entry
            flow = replace(flow, entry=module.entry)
        if isinstance(module, Part):
            known(module.fault)
            return flow.through(module.items, module.line, module)
        if isinstance(module, Instance) and (forward := self.forward_of(module)):
            for fault in (child for child in module.children if isinstance(child, Unread)):
                raise fault
            return only_output(self.call_method(forward, [flow], {}, line), self.last_line(forward))
        return self.apply_children(module, flow, line)

    def last_line(self, method: Method) -> int:
        return found.node.body[-1].lineno if (found := self.method(method)) else 0

    def apply_children(self, chain: Any, flow: Flow, line: int) -> Flow:
        if isinstance(chain, Part):
            return self.apply(chain, flow, line)
        if isinstance(chain, Instance) and chain.base != "Sequential":
            if chain.base not in BASES or not chain.layers():
                raise Unread("stack_unknown_layer", chain.base or "self", chain.line)
            flow = flow.through([Remark("order_assumed")], chain.line)
        for child in chain.layers():
            flow = self.apply(child, flow, chain.line)
        return flow
