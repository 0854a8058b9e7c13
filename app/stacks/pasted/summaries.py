"""The table that Keras's `summary`, torchinfo or torchsummary prints: each layer's class, output and parameters."""

import re
from typing import NamedTuple

from ..fitting import Shape
from . import keras_layers
from .faults import Unread
from .printed import BRANCHING
from .tensors import JOINS

HEADING = re.compile(r"Layer \(type")
RULE = re.compile(r"[\s_=\-─━┏┳┓┡╇┩├┼┤└┴┘]*+$")
TITLE = re.compile(r'\s*+Model: "')
TOTAL = re.compile(r"\s*+(?:(?:Total|Trainable|Non-trainable|Optimizer) (?:params|mult-adds)|[\w/ ]{1,40} \(MB\):)")
STATED = re.compile(r"\s*+(Total|Optimizer) params: *+(\d[\d,]{0,18})")
ROW_START = re.compile(r"[(\[](?:None|-?\d{1,9})[,\]]|\s\?\s|\s--\s|\smultiple\s")
SHAPE = re.compile(r"[(\[](None|-?\d{1,9})((?:,\s*+\d{1,9}){1,3})[)\]]")
COUNT = re.compile(r"[\s\]]*+\(?(recursive|\d[\d,]{0,18})")


class Row(NamedTuple):
    line: int
    name: str  # of its class
    shape: Shape  # channels first
    parameters: int | None  # none for weights that were counted above

    @property
    def face(self) -> tuple[int, int]:
        return self.shape[1], self.shape[2]


class Summary(NamedTuple):
    line: int
    lines: list[str]  # from its heading to its last row
    stated: dict[str, tuple[int, int]]  # the line and the count of each total below it


def summaries_in(lines: list[str]) -> tuple[list[Summary], list[str]]:
    """Each table, and the text without them."""
    summaries: list[Summary] = []
    rest, is_open = [], False
    has_table = any(map(HEADING.search, lines))
    for number, line in enumerate(lines, start=1):
        if HEADING.search(line):
            summaries.append(Summary(number, [], {}))
        is_open = bool(HEADING.search(line)) or (is_open and not TOTAL.match(line) and "```" not in line)
        if is_open:
            summaries[-1].lines.append(line)
        elif summaries and (stated := STATED.match(line)):
            summaries[-1].stated.setdefault(stated[1], (number, int(stated[2].replace(",", ""))))
        is_trimming = has_table and any(pattern.match(line) for pattern in (RULE, TITLE, TOTAL))
        rest.append("" if is_open or is_trimming else line)
    return summaries, rest


def records_of(summary: Summary) -> list[tuple[int, str, str]]:
    """Each row's line, its name and the rest. Keras wraps long cells onto further lines."""
    records: list[tuple[int, list[str]]] = []
    for number, line in enumerate(summary.lines[1:], start=summary.line + 1):
        start = ROW_START.search(line + " ")
        if line.lstrip().startswith("│") and line.rstrip().endswith("│"):
            cells = line.strip().split("│")[1:-1]
        else:
            cells = [line[: start.start()], line[start.start() :]] if start else line.split()[:1]
        if start:
            records.append((number, cells))
        elif records and not RULE.match(line):
            above = records[-1][1]
            above[: len(cells)] = [first.rstrip() + more.strip() for first, more in zip(above, cells, strict=False)]
    return [(number, cells[0], " ".join(cells[1:])) for number, cells in records if cells]


def keras_class(label: str) -> str:
    """A long `name (Class)` is cut short, and then the name tells which class is meant."""
    name, _, written = label.partition("(")
    start = "".join(re.findall(r"\w", written.partition(")")[0]))
    fitting = [each for each in ("InputLayer", *keras_layers.LAYERS) if ")" not in written and each.startswith(start)]
    named = [each for each in fitting if re.sub(r"_\d++$|_", "", name.strip()) == each.lower()]
    return (named or (fitting if start else []) or [start])[0]


def rows_of(summary: Summary) -> tuple[list[Row], bool]:
    """The rows of layers, without those of what only holds them, and whether the table is Keras's."""
    records = records_of(summary)
    is_keras = any("(None" in rest or "?" in rest for _, _, rest in records)
    skipped = int("Input Shape" in summary.lines[0].partition("Output Shape")[0])
    depths = [len(label) - len(label.lstrip(" │|├└─")) for _, label, _ in records]
    is_tree = any("─" in label for _, label, _ in records)
    rows = []
    for place, (line, label, rest) in enumerate(records):
        name = keras_class(label) if is_keras else "".join(re.findall(r"[A-Za-z]\w*+", label)[:1])
        if name in JOINS or BRANCHING.search(name):
            raise Unread("stack_branch", line=line)
        if is_tree and depths[place + 1 :] and depths[place + 1] > depths[place]:
            continue
        shapes = list(SHAPE.finditer(rest))
        if len(shapes) <= skipped:
            raise Unread("stack_summary", line=line)
        lengths = tuple(map(int, re.findall(r"\d++", shapes[skipped][2])))
        has_kernel = "Kernel Shape" in summary.lines[0].partition("Param #")[0].partition("Output Shape")[2]
        after = rest[shapes[skipped].end() :]
        count = COUNT.match(re.sub(r"^\s*+(?:\[[\d, ]*+\]|--)", "", after) if has_kernel else after)
        parameters = 0 if not count else None if count[1] == "recursive" else int(count[1].replace(",", ""))
        is_turned = is_keras or len(lengths) == 2
        rows.append(Row(line, name, keras_layers.channels_first(lengths) if is_turned else lengths, parameters))
    return rows, is_keras


def unmet_total(summary: Summary, rows: list[Row]) -> int | None:
    """The line of a total that the rows do not add up to. Once a model is trained, Keras's includes its optimizer."""
    line, total = summary.stated.get("Total", (None, 0))
    _, optimizer = summary.stated.get("Optimizer", (None, 0))
    return line if sum(row.parameters or 0 for row in rows) != total - optimizer else None
