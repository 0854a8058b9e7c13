"""Rows of cells: spreadsheets, CSV, Markdown, pandas, and numbers with spaces between them."""

import csv
import re
from collections.abc import Callable
from itertools import groupby

import numpy as np

from ..nn import Array
from ..refusal import Refusal
from .cells import ONE_COMMA, number, thousands_mark, ungrouped
from .headings import Row, body_of
from .refusals import fault, no_numbers, require_alike, require_room

Splitter = Callable[[str], list[str]]

COMMENT = re.compile(r" *+(#( |[a-z]|$)|% |// )")
RULE = re.compile(r"(?=.*(--|==|:-|-:|\|-\|))[-=+|: ]++$|\"?sep=.\"?$")
SPLIT_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},0\d\d(?!\d)")


def by_spaces(line: str) -> list[str]:
    return [cell.removesuffix(",") or cell for cell in line.strip().removesuffix(";").split()]


def by_mark(mark: str) -> Splitter:
    def split(line: str) -> list[str]:
        try:
            return next(csv.reader([line.rstrip()], delimiter=mark, skipinitialspace=True, strict=True), [])
        except csv.Error:
            raise fault("not_understood", line) from None

    return split


def by_commas(lines: list[str], width: int) -> Splitter:
    """`1,2` is one number or two. The width of the grid being filled settles it, and without one it is CSV."""
    if all(ONE_COMMA.fullmatch(line) for line in lines):
        if width > 2:
            raise fault("comma_columns", lines[0])
        if width == 1 or any(re.search(r",0\d", line) for line in lines):
            return lambda line: [line]
    for line in lines:
        if '"' not in line and SPLIT_THOUSANDS.search(line):
            raise fault("comma_thousands", line)
    return lambda line: by_mark(",")(line.rstrip().removesuffix(";"))


def splitter(lines: list[str], width: int) -> Splitter:
    """The lines of numbers choose the separator, because a title may hold any mark."""
    filled = [line.strip() for line in lines if re.search(r"\d", line)]
    telling = [line for line in filled if not re.search(r"[^\W\deE]", line)] or filled[-1:]
    text = re.sub(r'"[^"\n]*+"', "0", "\n".join(telling))
    if "\t" in text:
        return by_mark("\t")
    if "|" in text:
        return lambda line: line.strip().removeprefix("|").split("|")
    if re.search(r"; *+\S", text):
        return by_mark(";")
    if "," in text and not re.search(r"[\d.] ++[-+\d.]", text):
        return by_commas(telling, width)
    return by_spaces


def rows_of(lines: list[str], split: Splitter, skipped: set[str]) -> list[Row]:
    rows, block = [], 0
    for line in lines:
        if RULE.match(line):
            continue
        if is_comment := COMMENT.match(line):
            skipped.add("comment")
        cells = [] if is_comment else [cell.strip() for cell in split(line)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells, block))
        else:
            block += 1
    if not rows:
        raise no_numbers()
    return rows


def matrix(rows: list[list[str]], read: Callable[[str], float] = number) -> Array:
    require_room(sum(map(len, rows)))
    mark = thousands_mark([cell for row in rows for cell in row])
    values = []
    for place, row in enumerate(rows, 1):
        if not all(row):
            raise Refusal("empty_cell", f"Row {place} has an empty cell.", row=place)
        values.append([read(ungrouped(cell, mark)) for cell in row])
    require_alike([(len(row),) for row in rows])
    return np.array(values)


def stacked(rows: list[Row]) -> Array:
    """Blocks with blank lines between them are channels, unless each is only a row."""
    array = matrix([row.cells for row in rows])
    heights = [len(list(block)) for _, block in groupby(rows, lambda row: row.block)]
    if len(heights) in (1, len(rows)):
        return array
    require_alike([(height, array.shape[1]) for height in heights])
    return array.reshape(len(heights), heights[0], -1)


def read_table(text: str, width: int, skipped: set[str], split: Splitter | None = None) -> Array:
    lines = text.strip("\n").split("\n")
    if len(lines) == 1 and "\t" not in text and re.search(r"[\d.],? ++[-+.\d]", text):
        lines = re.split(r";| / ", lines[0])  # rows written on one line
    elif len(lines) == 1 and re.fullmatch(r" *+([+-] )?[^\s,;]++( / [^\s,;]++)? *+", text) and "|" not in text:
        return np.array(number(text.strip()))
    rows = rows_of(lines, split or splitter(lines, width), skipped)
    array = stacked(body_of(rows, skipped))
    return array.squeeze() if len(rows) == 1 else array
