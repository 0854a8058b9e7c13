"""Why a network is not read. Each refusal names the line at fault, and quotes it."""

from ...refusal import Refusal

LONGEST_QUOTE = 70
REASONS = {
    "stack_syntax": "is not valid Python",
    "stack_branch": "joins or splits branches, but a stack is one straight line of layers",
    "stack_unknown_layer": "uses {name}, which is no layer that Tanoji knows",
    "stack_setting": "has a setting that Tanoji cannot take: {name}",
    "stack_missing_setting": "does not give {name}",
    "stack_needs_running": "depends on {name}, which only running the code would tell",
    "stack_lone_padding": "pads the maps, but no convolution or pooling that can take that padding follows",
    "stack_hidden_block": "is a block whose forward is not printed, and may branch. Paste its source",
    "stack_summary": "does not follow from the row above by any layer that Tanoji knows. Paste the source",
    "stack_hidden_forward": "does not fit in the printed order, and the forward is not printed. Paste the source",
}


class Unread(Exception):
    """What could not be worked out. It is also a value, so that it only matters once the network depends on it."""

    def __init__(self, code: str, name: str = "", line: int = 0) -> None:
        self.code, self.name, self.line = code, name, line

    def at(self, line: int) -> "Unread":
        self.line = self.line or line
        return self

    def refusal(self, lines: list[str]) -> Refusal:
        text, name = quoted(lines, self.line), shortened(self.name)
        message = f"Line {self.line}, “{text}”, {REASONS[self.code].format(name=name)}."
        return Refusal(self.code, message, line=self.line, text=text, name=name)


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def quoted(lines: list[str], line: int) -> str:
    return shortened("".join(lines[line - 1 : line]))


def require_usual(**settings: tuple[object, ...]) -> None:
    """Each is a setting's value, followed by the values that can be shown."""
    for name, (value, *usual) in settings.items():
        if value not in usual:
            raise Unread("stack_setting", name)


def no_network() -> Refusal:
    return Refusal("stack_no_network", "There is no network in this text.")


def too_many_layers(most: int) -> Refusal:
    return Refusal("stack_too_many_layers", f"The network has more than {most} layers.", most=most)
