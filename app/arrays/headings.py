"""Telling a table's titles, column headings and row labels from its numbers."""

import re
from dataclasses import dataclass

from .refusals import fault

WORD = re.compile(r"^\W*+[^\W\d]|[^\W\d]{2}|^\[\d*,\d*\]$")
FAILED_NUMBER = re.compile(r"[+-]?(nan|inf(inity)?|<?n/?a>?|null|none|true|false)$|#\S|err:|0x", re.I)
SCALING = re.compile(r"(^|\s)[*/÷] ?\d|(?<!\d )(?<!\S)× ?\d|(?<![\d/])\d++/\d++(?!/)")
INDEX_NAMES = {"", "unnamed: 0", "index", "id", "#", "no", "no.", "row"}


@dataclass
class Row:
    line: str
    cells: list[str]
    block: int = 0  # blank lines part the blocks


def is_word(cell: str) -> bool:
    """`nan` and `#DIV/0!` stand where numbers should, so they are never passed over."""
    return bool(WORD.search(cell)) and not FAILED_NUMBER.match(cell)


def counts(cells: list[str], *starts: int) -> bool:
    return any(cells == [str(start + step) for step in range(len(cells))] for start in starts)


def is_title(row: Row, last: Row) -> bool:
    """Words alone, or with a number as in `Filter 2`. One such as `times 1/9` changes the numbers, so it is none."""
    filled = [cell for cell in row.cells if cell]
    others = [cell for cell in filled if not is_word(cell) and re.search(r"[\w#]{2}|\d", cell)]
    if not any(map(is_word, filled)) or SCALING.search(row.line) or any(map(FAILED_NUMBER.match, others)):
        return False
    could_be_row = len(row.cells) == len(last.cells) and row.block == last.block
    return not others or (len(others) == 1 and not could_be_row and is_word(last.cells[0]) <= (row.block < last.block))


def with_whole_names(row: Row, last: Row) -> Row:
    """In a printout, names such as `col 1` have wider gaps between them than in them."""
    names = re.split("  +", row.line.strip())
    is_spaced = row.cells == row.line.split() and "  " in row.line
    are_names = is_spaced and len(names) == len(last.cells) - 1 and all(map(is_word, names))
    return Row(row.line, names, row.block) if are_names else row


def lines_up(heading: Row, body: list[Row]) -> bool:
    """pandas and R print the headings flush with their columns, and nothing over the index."""
    indent = len(heading.line) - len(heading.line.lstrip(" "))
    return all(
        0 < len(row.cells[0]) < indent and row.line[0] != " " and len(row.line.rstrip()) == len(heading.line.rstrip())
        for row in body
    )


def names_over_index(heading: Row, body: list[Row]) -> bool:
    """Whether a heading of words shows that the first column is an index."""
    index, spare = [row.cells[0] for row in body], len(body[0].cells) - len(heading.cells)
    if lines_up(heading, body):
        return True
    if spare == 0:
        corner = heading.cells[0].lower()
        return not corner or (corner in INDEX_NAMES and counts(index, 0, 1))
    if spare != 1 or not counts(index, 0, 1):
        return False
    if len(heading.cells) > 1 and heading.line.strip() != " ".join(heading.cells):
        return True
    if counts(index, 0):
        raise fault("maybe_index", heading.line)
    return False


def numbers_over_index(heading: Row, body: list[Row]) -> bool:
    """Whether the first row only numbers the columns, beside a corner that is left empty."""
    names = heading.cells[1:] if heading.cells[0].lower() in INDEX_NAMES else heading.cells
    index = [row.cells[0] for row in body]
    if not names or any(len(row.cells) != len(names) + 1 for row in body):
        return False
    could_be_short_row = len(body) == 1 and heading.line == " ".join(names)
    if counts(names, 0, 1) and not could_be_short_row and (counts(index, int(names[0])) or all(map(is_word, index))):
        return True
    is_sliced = all(cell.isdecimal() for cell in names + index) and (len(names) > 1 or counts(names, 0))
    is_spaced = lines_up(heading, body) and "  ".join(names) in re.sub("  +", "  ", heading.line)
    return is_sliced and (is_spaced or (counts(names, 0) and names != heading.cells))


def numbers_over_decimals(heading: Row, body: list[Row]) -> bool:
    """pandas without its index. Whoever writes 2.0 below would have written 0.0 and 1.0, if those were data."""
    if len(heading.cells) < 2 or not counts(heading.cells, 0):
        return False
    cells = [cell for row in body for cell in row.cells]
    return any(cell.endswith(".0") for cell in cells) or (len(heading.cells) > 2 and all("." in c for c in cells))


def may_be_column_numbers(body: list[Row]) -> bool:
    """Nothing else tells pandas's 0, 1, 2 from data. It parts them with more than one space, though."""
    first, last = body[0], body[-1]
    # A part of a frame starts at another number, but so does many a short row of data.
    is_part = len(first.cells) > 4 and re.fullmatch("[0-9]{1,9}", first.cells[0])
    start = int(first.cells[0]) if is_part else 0
    if first is last or first.block != last.block or not counts(first.cells, start):
        return False
    is_typed = first.line == " ".join(first.cells)
    counts_on = counts([cell for row in body for cell in row.cells], start)  # as in textbooks' examples
    return len(first.cells) == 1 or not (is_typed or counts_on)


def without_margin(rows: list[Row]) -> list[Row]:
    """Blank columns at the left come from selecting a little too much."""
    margin = min(next(place for place, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(row.line, row.cells[margin:], row.block) for row in rows]


def body_of(rows: list[Row], skipped: set[str]) -> list[Row]:
    """The rows of numbers, without what labels them."""
    rows = [with_whole_names(rows[0], rows[-1]), *rows[1:]]
    start = 0
    while start < len(rows) - 1 and is_title(rows[start], rows[-1]):
        start += 1
    titles, body = rows[:start], without_margin(rows[start:])
    margin = len(rows[-1].cells) - len(body[-1].cells)
    # A named index takes a line of its own, under the headings.
    named = [Row(row.line, row.cells[margin:] or [""]) for row in titles[-2:]]
    if len(body) > 2 and len(body[1].cells) == 1 and is_word(body[1].cells[0]) and lines_up(body[0], body[2:]):
        del body[1]
    if len(body) > 1 and numbers_over_index(body[0], body[1:]):
        titles, body, has_index = body[:1], body[1:], True
    elif len(body) > 1 and numbers_over_decimals(body[0], body[1:]):
        titles, body, has_index = body[:1], body[1:], False
    else:
        has_labels = len(titles + body) > 1 and all(is_word(row.cells[0]) for row in body)
        has_index = has_labels or any(lines_up(row, body) for row in named)
        has_index = has_index or (bool(named) and names_over_index(named[-1], body))
    if titles:
        skipped.add("heading")
    elif may_be_column_numbers(body):
        skipped.add("no_heading")
    if not has_index or any(len(row.cells) < 2 for row in body):
        return body
    skipped.add("index")
    return [Row(row.line, row.cells[1:], row.block) for row in body]
