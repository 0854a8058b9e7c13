"""Works out an expression's syntax tree. Only what is listed here has a meaning."""

import ast
from abc import ABC, abstractmethod
from typing import Any

from ...arrays.refusals import too_involved
from .faults import Unread
from .python import SIGNS, arithmetic, bounded, compared, definite, dictionary
from .tensors import combined, sizes_of
from .values import (
    Chain,
    Definition,
    Extent,
    Flow,
    Instance,
    Method,
    Module,
    Outside,
    Part,
    Scope,
    items_of,
    known,
    setting,
)

MOST_WORK = 150_000  # in nodes visited
MEASURING = 8  # the work for each layer that a made-up tensor has been through, since its size may be asked
MISUSES = TypeError, ValueError, LookupError, ArithmeticError, AttributeError


class Expressions(ABC):
    def __init__(self) -> None:
        self.work = 0

    @abstractmethod
    def called(self, node: ast.Call, scope: Scope) -> Any: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None: ...

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise too_involved()

    def nodes_of(self, node: ast.AST) -> list[ast.AST]:
        nodes = list(ast.walk(node))
        self.spend(len(nodes) // 2)
        return nodes

    def value(self, node: ast.expr, scope: Scope) -> Any:
        """It is an `Unread` if the text does not tell."""
        self.spend(1)
        try:
            result = self.worked_out(node, scope)
        except Unread as fault:
            return fault.at(node.lineno)
        except MISUSES:
            self.nodes_of(node)
            return Unread("stack_needs_running", ast.unparse(node), node.lineno)
        held = result.steps if isinstance(result, Flow) else result.members() if isinstance(result, Chain) else result
        self.spend(MEASURING * len(result.steps) if isinstance(result, Flow) and result.trial else 0)
        self.spend(len(held) // 32 if isinstance(held, list | tuple | dict) else 0)
        return result

    def sure(self, node: ast.expr, scope: Scope) -> Any:
        return known(self.value(node, scope))

    def values(self, nodes: list[ast.expr], scope: Scope) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            is_spread = isinstance(node, ast.Starred)
            value = self.value(node.value if isinstance(node, ast.Starred) else node, scope)
            values += items_of(value) if is_spread else [value]
        return bounded(values)

    def worked_out(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.Constant(constant):
                return bounded(constant)
            case ast.Name(name):
                return scope.get(name, Outside(name, node.lineno))
            case ast.Attribute(owner, name):
                return attribute(self.value(owner, scope), name, node.lineno)
            case ast.Call():
                return self.called(node, scope)
            case ast.Lambda(takes, body):
                function: Any = ast.parse("def unnamed(): return").body[0]
                function.args, function.body = takes, [ast.copy_location(ast.Return(body), node)]
                return Definition(ast.copy_location(function, node), scope)
            case ast.NamedExpr(target, named):
                self.assign(target, value := self.value(named, scope), scope)
                return value
            case ast.List(items) | ast.Set(items):
                return self.values(items, scope)
            case ast.Tuple(items):
                return tuple(self.values(items, scope))
            case ast.Dict(keys, items) if all(keys):
                return dictionary(
                    list(zip(self.values([*filter(None, keys)], scope), self.values(items, scope), strict=True))
                )
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self.comprehended(item, loops, scope.new_child())
            case ast.Subscript(owner, index):
                return item_of(self.sure(owner, scope), self.sure(index, scope), node.lineno)
            case ast.Slice(lower, upper, step):
                return slice(*(end and self.sure(end, scope) for end in (lower, upper, step)))
            case ast.JoinedStr(pieces):
                return bounded("".join(str(self.sure(piece, scope)) for piece in pieces))
            case ast.FormattedValue(shown, -1, None):
                return setting(self.value(shown, scope))
        return self.operated(node, scope)

    def operated(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.BinOp(left, operation, right):
                sides = self.value(left, scope), self.value(right, scope)
                if any(isinstance(side, Flow) for side in sides):
                    return combined(sides[0], operation, sides[1], node.lineno)
                return arithmetic(sides[0], operation, sides[1])
            case ast.UnaryOp(sign, operand):
                return SIGNS[type(sign)](self.sure(operand, scope))
            case ast.Compare(left, comparisons, rights):
                terms = self.values([left, *rights], scope)
                return all(map(compared, terms, comparisons, terms[1:]))
            case ast.BoolOp(joiner, [*firsts, last]):
                for first in firsts:
                    if is_true(value := self.value(first, scope)) == isinstance(joiner, ast.Or):
                        return value
                return self.value(last, scope)
            case ast.IfExp(test, chosen, otherwise):
                return self.value(chosen if is_true(self.value(test, scope)) else otherwise, scope)
        raise TypeError

    def comprehended(self, item: ast.expr, loops: list[ast.comprehension], scope: Scope) -> list[Any]:
        if not loops:
            return [self.value(item, scope)]
        items = []
        for each in items_of(self.value(loops[0].iter, scope)):
            self.assign(loops[0].target, each, scope)
            if all(is_true(self.value(test, scope)) for test in loops[0].ifs):
                items += self.comprehended(item, loops[1:], scope)
        return bounded(items)


def is_true(value: Any) -> bool:
    return bool(definite(value))


def attribute(owner: Any, name: str, line: int) -> Any:
    match owner:
        case Outside():
            return Outside(name, line)
        case Method(Instance() as instance, "super", after):
            return Method(instance, name, after)
        case Instance() if name in owner.attributes:
            return owner.attributes[name]
        case Instance() if constants := [each.scope[name] for each in owner.classes if name in each.scope.maps[0]]:
            return Method(owner, name) if hasattr(constants[0], "node") else constants[0]
        case Part() if name in owner.settings:
            return owner.settings[name]
        case Module() if name == "training":
            return False
        case Flow() if name == "shape":
            return sizes_of(owner)
        case Flow() if name == "is_cuda":
            return False
        case Definition(ast.ClassDef()) if name in owner.scope.maps[0]:
            return owner.scope[name]
        case Flow() | Module() | list() | dict():
            return Method(owner, name)
        case tuple() if name == "numel":
            return Method(owner, name)
    known(owner)
    raise TypeError


def item_of(owner: Any, index: Any, line: int) -> Any:
    if isinstance(owner, Chain):
        return Chain(line, owner.children[index]) if isinstance(index, slice) else owner.children[index]
    if isinstance(index, Extent) or not isinstance(owner, list | tuple | dict | str):
        raise TypeError
    return owner[index if isinstance(index, slice) else setting(index)]
