"""The input of a pasted network: the one that its text names, or a usual one that fits."""

from collections.abc import Callable

from pydantic import TypeAdapter

from ...refusal import Refusal
from ..layers import Channelled, Dense, Filtering, Flattening, InputShape, Reshaping, Stack, Transposed, WholePooling
from ..shapes import measure
from .faults import Unread
from .steps import Step
from .values import Entry

GREY_SIDES = 28, 32, 48, 64, 96, 128, 224, 227, 256, 8, 16
COLOUR_SIDES = 32, 64, 224, 227, 28, 96, 128, 150, 180, 256, 299, 84, 48, 512
IMAGENET_SIDES, IMAGENET_CLASSES = (224, 227), 1000
SHAPE: TypeAdapter[InputShape] = TypeAdapter(InputShape)


def named_input(entry: Entry | None) -> InputShape | None:
    """A flat input is so many channels of one cell."""
    if not entry or not entry.shape or None in entry.shape:
        return None
    try:
        return SHAPE.validate_python((*entry.shape, 1, 1) if len(entry.shape) == 1 else entry.shape)
    except ValueError:
        raise Unread("stack_setting", f"input = {entry.shape}", entry.line) from None


def candidates(steps: tuple[Step, ...], entry: Entry | None) -> list[InputShape]:
    items = [step.item for step in steps]
    first = next((item for item in items if isinstance(item, Reshaping) or getattr(item, "takes", None)), None)
    if isinstance(first, Reshaping) and not any(
        isinstance(item, Filtering | Dense) for item in items[: items.index(first)]
    ):
        return [first.to]
    if isinstance(first, Dense | Flattening) and first.takes:
        pictures = [(channels, side, side) for channels in (1, 3) for side in GREY_SIDES]
        is_spatial = any(getattr(item, "size", None) for item in items[: items.index(first)])
        return pictures if is_spatial else [*pictures, (first.takes, 1, 1)]
    channels = first.takes if isinstance(first, Channelled) and first.takes else 1
    if entry and len(entry.shape) == 3 and entry.shape[0]:
        channels = (named_input(Entry(entry.shape[:1], entry.line)) or (1,))[0]
    sides: tuple[int, ...] = GREY_SIDES if channels == 1 else COLOUR_SIDES
    if [item.outputs for item in items if isinstance(item, Dense)][-1:] == [IMAGENET_CLASSES]:
        sides = *IMAGENET_SIDES, *sides
    if isinstance(first, Transposed) and first.stride == (1, 1) and channels > 3:  # a generator starts from noise
        sides = 1, *sides
    return [(channels, side, side) for side in sides]


def fitness(stack: Stack) -> tuple[int, bool]:
    """How many layers fit, and whether they do so without pooling to a larger map."""
    try:
        rows, wrong = measure(stack)
    except Refusal:
        return -1, False
    enlarges = any(isinstance(row.layer, WholePooling) and row.shape[1] > row.given[1] for row in rows)
    return wrong[0] if wrong else len(rows), not enlarges


def guessed_input(steps: tuple[Step, ...], entry: Entry | None, stack_for: Callable[[InputShape], Stack]) -> InputShape:
    return max(candidates(steps, entry), key=lambda shape: fitness(stack_for(shape)))
