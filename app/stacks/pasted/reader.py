"""From a pasted text to a stack, and notes on what had to be assumed or left out."""

from functools import cache
from typing import Any

from ... import limits
from ...arrays.refusals import too_involved
from ..layers import InputShape, Stack
from ..shapes import measure
from .assembly import Rules, assembled
from .faults import Unread, no_network, quoted, too_many_layers
from .inputs import guessed_input, named_input
from .notes import StackNote
from .printed import printouts_in, read_printout
from .program import elisions, trace
from .steps import Remark, Step
from .text import lines_of, statements_of
from .values import Flow

SAID_ONCE = {"running_averages"}
SOURCE_MARKS = "Sequential(", "def forward"


def way_through(lines: list[str]) -> tuple[Flow, Rules, bool]:
    """Source tells more than a printout does. The last result says that only a network that fits can be trusted."""
    printouts, rest = printouts_in("\n".join(lines))
    if not printouts or any(mark in rest for mark in SOURCE_MARKS):
        statements = statements_of(rest.split("\n"))
        if traced := trace(statements):
            flow, is_keras = traced
            flow = Flow(flow.entry, (*flow.steps, *elisions(statements)))
            return flow, Rules(is_keras, any(step.item == Remark("order_assumed") for step in flow.steps)), False
        if not printouts:
            raise no_network()
    flow, is_module, is_loose = read_printout(printouts[-1])
    others = [Step(Remark("other_network"), each.line) for each in printouts[:-1]]
    return Flow(steps=(*flow.steps, *others)), Rules(may_flatten=is_module), is_loose


def notes_of(remarks: list[Step], lines: list[str]) -> list[StackNote]:
    notes: dict[object, StackNote] = {}
    for remark, line in remarks:
        assert isinstance(remark, Remark)
        key = remark.code if remark.code in SAID_ONCE else (remark.code, line)
        notes.setdefault(key, {"code": remark.code, "line": line, "text": quoted(lines, line)})
    return list(notes.values())


def read_lines(lines: list[str], asked: InputShape | None) -> tuple[Stack, list[StackNote]]:
    flow, rules, must_fit = way_through(lines)
    assembled_for = cache(lambda channels: assembled(flow.steps, channels, rules))

    def stack_for(shape: InputShape) -> Stack:
        layers: list[Any] = [step.item for step in assembled_for(shape[0])[0]]
        if not layers:
            raise no_network()
        if len(layers) > limits.STACK_LAYERS:
            raise too_many_layers(limits.STACK_LAYERS)
        return Stack(input=shape, layers=layers)

    named = named_input(flow.entry)
    stack = stack_for(named or asked or guessed_input(flow.steps, flow.entry, stack_for))
    layers, remarks = assembled_for(stack.input[0])
    if must_fit and (wrong := measure(stack)[1]) and wrong[0]:
        raise Unread("stack_hidden_forward", line=layers[wrong[0]].line)
    notes = notes_of(remarks, lines)
    line, shape = flow.entry.line if flow.entry else 0, " × ".join(map(str, stack.input))
    if named or not asked:
        notes.insert(0, {"code": "input_read" if named else "input_guessed", "line": line, "text": shape})
    elif flow.entry:
        notes.insert(0, {"code": "input_unread", "line": line, "text": shape})
    return stack, notes


def read(text: str, asked: InputShape | None = None) -> tuple[Stack, list[StackNote]]:
    """An input that the text names wins over the one `asked` for."""
    lines = lines_of(text)
    try:
        return read_lines(lines, asked)
    except Unread as fault:
        raise fault.refusal(lines) from None
    except (RecursionError, MemoryError):  # which is also how Python's parser refuses a very long chain
        raise too_involved() from None
