"""From a pasted text to a stack, and notes on what had to be assumed or left out."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ... import limits
from ...arrays.refusals import too_involved
from ..layers import InputShape, Normalising, Pooling, Stack
from ..shapes import Measured, measure
from .assembly import Rules, assembled
from .faults import Unread, no_network, quoted, too_many_layers
from .guessing import guessed
from .inputs import guessed_input, named_input
from .notes import NoteCode, StackNote
from .printed import Printout, printouts_in, read_printout
from .program import elisions, trace
from .steps import Remark, Step
from .summaries import Summary, rows_of, summaries_in, unmet_total
from .text import lines_of, statements_of
from .values import Entry, Flow

SAID_ONCE = {"running_averages"}
SOURCE_MARKS = "Sequential(", "def forward", "Model("


class Way(NamedTuple):
    flow: Flow
    rules: Rules
    is_loose: bool = False  # anything may come unseen between its layers, so it can be trusted only if it fits
    input: InputShape | None = None  # the one that a summary's first row suggests


def with_others(flow: Flow, others: Sequence[Printout | Summary]) -> Flow:
    return Flow(steps=(*flow.steps, *(Step(Remark("other_network"), each.line) for each in others)))


def way_through(lines: list[str], asked: InputShape | None) -> Way:
    """Source tells more than a printout does, and a printout more than a summary."""
    summaries, lines = summaries_in(lines)
    printouts, rest = printouts_in("\n".join(lines))
    if not (printouts or summaries) or any(mark in rest for mark in SOURCE_MARKS):
        statements = statements_of(rest.split("\n"))
        if traced := trace(statements):
            flow, is_keras = traced
            flow = Flow(flow.entry, (*flow.steps, *elisions(statements)))
            return Way(flow, Rules(is_keras, any(step.item == Remark("order_assumed") for step in flow.steps)))
    if printouts:
        flow, is_module, is_loose = read_printout(printouts[-1])
        return Way(with_others(flow, printouts[:-1]), Rules(may_flatten=is_module), is_loose)
    if not summaries:
        raise no_network()
    rows, is_keras = rows_of(summaries[-1])
    start, steps = guessed(rows, is_keras, asked)
    has_averages = is_keras and any(isinstance(step.item, Normalising) for step in steps)
    codes: list[NoteCode] = ["settings_guessed", "running_averages"] if has_averages else ["settings_guessed"]
    if line := unmet_total(summaries[-1], rows):
        steps.append(Step(Remark("total_differs"), line))
    flow = with_others(Flow(steps=(*steps, *(Step(Remark(code), 0) for code in codes))), summaries[:-1])
    if rows[0].name == "InputLayer":
        flow = Flow(Entry(start, rows[0].line), flow.steps)
    return Way(flow, Rules(), input=named_input(Entry(start, rows[0].line)))


def require_seen(way: Way, stack: Stack, layers: list[Step]) -> list[Measured]:
    """Where `forward` is not shown, a layer that does not fit may only be missing what that does."""
    rows, wrong = measure(stack)
    if wrong and (place := wrong[0]):
        is_reshaped = way.rules.may_flatten and len(rows[place - 1].shape) == 1 and wrong[1].cause != "inputs"
        if way.is_loose or is_reshaped:
            raise Unread("stack_hidden_forward", line=layers[place].line)
    return rows


def rounds(row: Measured) -> bool:
    """Whether rounding up would change a pooling's output."""
    return isinstance(row.layer, Pooling) and row.layer.but(ceil=True).shape(row.given) != row.shape


def notes_of(remarks: list[Step], lines: list[str]) -> list[StackNote]:
    notes: dict[object, StackNote] = {}
    for remark, line in remarks:
        assert isinstance(remark, Remark)
        key = remark.code if remark.code in SAID_ONCE else (remark.code, line)
        notes.setdefault(key, {"code": remark.code, "line": line, "text": quoted(lines, line)})
    return list(notes.values())


def read_lines(lines: list[str], asked: InputShape | None) -> tuple[Stack, list[StackNote]]:
    flow, rules, _, suggested = way = way_through(lines, asked)
    assembled_for = cache(lambda channels: assembled(flow.steps, channels, rules))

    def stack_for(shape: InputShape) -> Stack:
        layers: list[Any] = [step.item for step in assembled_for(shape[0])[0]]
        if not layers:
            raise no_network()
        if len(layers) > limits.STACK_LAYERS:
            raise too_many_layers(limits.STACK_LAYERS)
        return Stack(input=shape, layers=layers)

    named = named_input(flow.entry)
    stack = stack_for(named or suggested or asked or guessed_input(flow.steps, flow.entry, stack_for))
    layers, remarks = assembled_for(stack.input[0])
    rounding = {step.line for step, row in zip(layers, require_seen(way, stack, layers), strict=False) if rounds(row)}
    notes = notes_of([step for step in remarks if step.item != Remark("ceil_assumed") or step.line in rounding], lines)
    line, shape = flow.entry.line if flow.entry else 0, " × ".join(map(str, stack.input))
    if named or stack.input != asked:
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
