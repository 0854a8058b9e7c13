"""Follows statements without running them.

One that cannot be followed, such as a training loop, spoils whatever it might have changed. That is a refusal only if
the network depends on it.
"""

import ast
from abc import abstractmethod
from typing import Any, NamedTuple

from .expressions import MISUSES, Expressions, is_true
from .faults import Unread
from .python import bounded, key_of
from .values import Chain, Definition, Flow, Instance, Method, Module, Outside, Part, Scope, items_of

CHANGES = {"add", "append", "add_module", "register_module", "extend", "insert", "pop", "update", "remove", "reverse"}
LEARNING = {"weight", "trainable", "requires_grad", "training", "momentum"}  # these change no shape
TRAINING = {"backward", "zero_grad", "fit", "GradientTape"}


class Exit(NamedTuple):
    """How a block ended early."""

    by: ast.Return | ast.Break | ast.Continue
    value: Any = None


def name_of(node: ast.AST) -> str:
    """The last word of a name, or of what is called."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


class Statements(Expressions):
    @abstractmethod
    def makes_layers(self, nodes: list[ast.AST], scope: Scope) -> bool: ...

    @abstractmethod
    def saw(self, value: Any, statement: ast.stmt, scope: Scope) -> None: ...

    def follow(self, statements: list[ast.stmt], scope: Scope) -> Exit | None:
        for statement in statements:
            self.spend(1)
            try:
                end = self.carry_out(statement, scope)
            except Unread as fault:
                end = self.spoil(statement, fault.at(statement.lineno), scope)
            except MISUSES:
                text = ast.unparse(statement).split("\n")[0]
                end = self.spoil(statement, Unread("stack_needs_running", text, statement.lineno), scope)
            if end:
                return end
        return None

    def carry_out(self, statement: ast.stmt, scope: Scope) -> Exit | None:
        match statement:
            case ast.Expr(node):
                self.show(node, statement, scope)
            case ast.Assign(targets, node):
                self.saw(value := self.value(node, scope), statement, scope)
                for target in targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(target, _, ast.expr() as node):
                self.carry_out(ast.copy_location(ast.Assign([target], node), statement), scope)
            case ast.AugAssign(target, operation, node):
                if isinstance(items := self.value(target, scope), list) and isinstance(operation, ast.Add):
                    items += items_of(self.value(node, scope))
                    bounded(items)
                else:
                    total = ast.copy_location(ast.BinOp(target, operation, node), statement)
                    self.assign(target, self.value(total, scope), scope)
            case ast.Import(names) | ast.ImportFrom(_, names):
                scope |= {each.asname: Outside(each.name.split(".")[-1], 0) for each in names if each.asname}
            case ast.FunctionDef(name):
                scope[name] = Definition(statement, scope)
            case ast.ClassDef(name):
                scope[name] = definition = Definition(statement, scope.new_child())
                self.follow(statement.body, definition.scope)
            case ast.Return(node):
                return Exit(statement, node and self.value(node, scope))
            case ast.Break() | ast.Continue():
                return Exit(statement)
            case ast.If(test, body, otherwise):
                return self.follow(body if is_true(self.value(test, scope)) else otherwise, scope)
            case ast.With(_, body):
                return self.follow(body, scope)
            case ast.For(orelse=[]):
                return self.loop(statement, scope)
            case ast.Pass() | ast.Assert() | ast.AnnAssign():
                pass
            case _:
                raise TypeError
        return None

    def show(self, node: ast.expr, statement: ast.stmt, scope: Scope) -> None:
        """An expression on its own matters if it changes something in place."""
        value = self.value(node, scope)
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method.endswith("_") and isinstance(
                scope.get(name), Flow
            ):
                scope[name] = value
            case ast.Call(args=[ast.Name(name)], keywords=[ast.keyword("inplace")]) if isinstance(value, Flow):
                scope[name] = value
            case ast.Call() if name_of(node) in {*CHANGES, "setattr", "__init__"} and isinstance(value, Unread):
                raise value
        self.saw(value, statement, scope)

    def loop(self, loop: ast.For, scope: Scope) -> Exit | None:
        if TRAINING & set(map(name_of, self.nodes_of(loop))):
            raise TypeError
        for each in items_of(self.value(loop.iter, scope)):
            self.assign(loop.target, each, scope)
            if (end := self.follow(loop.body, scope)) and not isinstance(end.by, ast.Continue):
                return end if isinstance(end.by, ast.Return) else None
        return None

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        self.spend(1)
        match target:
            case ast.Name(name):
                scope[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                for each, item in zip(targets, items_of(value), strict=True):
                    self.assign(each, item, scope)
            case ast.Attribute(node, name):
                if isinstance(owner := self.sure(node, scope), Instance):
                    owner.attributes[name] = value
                elif isinstance(owner, Chain) and isinstance(value, Module | Unread):
                    owner.children.append(Unread("stack_setting", name, target.lineno))
                elif isinstance(owner, Part) and name not in LEARNING:
                    owner.fault = Unread("stack_setting", name, target.lineno)
            case ast.Subscript(node, index):
                owner = self.sure(node, scope)
                (owner.children if isinstance(owner, Chain) else owner)[key_of(self.value(index, scope))] = value
            case _:
                raise TypeError

    def spoil(self, statement: ast.stmt, fault: Unread, scope: Scope) -> Exit | None:
        nodes = self.nodes_of(statement)
        for node in nodes:
            match node:
                case ast.Name(name, ast.Store()) if not isinstance(scope.get(name), Module):
                    scope[name] = fault
                case ast.Attribute(owner, name, ast.Store()):
                    if isinstance(instance := self.value(owner, scope), Instance):
                        instance.attributes[name] = fault
                case ast.Subscript(owner, _, ast.Store() | ast.Del()):
                    spoil_container(self.value(owner, scope), fault)
                case ast.Call(ast.Attribute(owner, name)) if name in CHANGES or name == "__init__":
                    spoil_container(self.value(owner, scope), fault)
                case ast.Call(function, values) if self.makes_layers([node], scope):
                    for each in function, *values:
                        spoil_container(self.value(each, scope), fault)
        if self.makes_layers(nodes, scope):
            scope |= {node.id: fault for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
        self.saw(fault, statement, scope)
        exits = ast.Return if isinstance(statement, ast.For | ast.While) else (ast.Return, ast.Break, ast.Continue)
        for node in nodes:
            if isinstance(node, exits):
                return Exit(ast.Return(), fault)
        return None


def spoil_container(container: Any, fault: Unread) -> None:
    if isinstance(container, Method):
        container = container.owner
    if isinstance(container, dict):
        container[fault] = fault
    elif isinstance(container, Chain | list):
        (container.children if isinstance(container, Chain) else container).append(fault)
