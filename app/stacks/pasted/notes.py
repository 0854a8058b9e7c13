"""What the reader had to assume or leave out."""

from typing import Literal

from ...reply import Reply

NoteCode = Literal[
    "input_read", "input_unread", "input_guessed", "flatten_assumed", "order_assumed", "other_network", "unused",
    "elided", "no_effect", "running_averages", "dense_on_maps", "ceil_assumed", "squeezed", "last_output",
    "settings_guessed", "step_assumed", "total_differs",
]  # fmt: skip


class StackNote(Reply):
    """`line` counts from 1, and is 0 for the whole text. `text` is that line, or the shape in a note on the input."""

    code: NoteCode
    line: int
    text: str
