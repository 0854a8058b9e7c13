"""One number, as people write it. `parseNumber` in the page follows the same rules for a typed cell."""

import math
import re
import unicodedata

from .refusals import fault

LONGEST_CELL = 400
PLAIN = re.compile(r"[+-]?(\d++\.?\d*+|\.\d++)(e[+-]?\d++)?", re.I | re.A)
COMMA_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
OTHER_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}((['’ ]\d{3})+([.,]\d+)?|(\.\d{3})+,\d+|(\.\d{3}){2,})")
ONE_COMMA = re.compile(r"[+-]?\d++,\d++")
LEFT_OUT = re.compile(r"\.\.\.|^\.\.$|[⋮⋯⋱]|\\[cvdl]?dots")
MARKS = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-") | {"⁄": "/", "、": ",", "。": ".", "\r": "\n"})


def plain(text: str) -> str:
    """Full-width characters, the many dashes and invisible marks become their plain forms."""
    if text.isascii():
        return text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.translate({ord(mark): None for mark in set(text) if unicodedata.category(mark) == "Cf"})
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞²³¹⁰-₉①-⑳])", "?", text)  # or 1½ would turn into 11/2, and 2² into 22
    text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))", "'", text)  # a thin space never parts two cells
    text = unicodedata.normalize("NFKC", text).replace("\r\n", "\n").translate(MARKS)
    return re.sub(r"(?<![ぁ-ヿ])ー", "-", re.sub(r"(?<=\d)・", "/", text))


def decimal(text: str) -> float:
    """NaN if it is no number."""
    if COMMA_THOUSANDS.fullmatch(text):
        if ONE_COMMA.fullmatch(text):
            raise fault("comma_thousands", text)
        return float(text.replace(",", ""))
    if OTHER_THOUSANDS.fullmatch(text):
        text = re.sub(r"['’ ]", "", text)
        text = text.replace(".", "") if "," in text or text.count(".") > 1 else text
    text = text.replace(",", ".")
    return float(text) if PLAIN.fullmatch(text) else math.nan


def quotient(cell: str) -> float:
    text = re.sub(r"^[\"'=]+|\"$", "", cell.strip())
    text = re.sub(r"^([+-]) ", r"\1", text)
    text = re.sub(r"^\(([\d.,]+)\)$", r"-\1", text)  # accountants' negatives
    above, slash, below = re.sub("%$", "/100", text).partition("/")
    divisor = decimal(below.strip()) if slash else 1
    return decimal(above.strip()) / divisor if divisor else math.nan


def number(cell: str) -> float:
    """Takes `-3`, `.5`, `0,5`, `1e-3`, `50%` and `1/9`."""
    value = float(cell) if PLAIN.fullmatch(cell) else quotient(cell) if len(cell) <= LONGEST_CELL else math.nan
    if not math.isfinite(value):
        raise fault("shortened" if LEFT_OUT.search(cell) else "not_a_number", cell)
    return value


def thousands_mark(cells: list[str]) -> str:
    """A block's other cells can settle whether 1,200 or 1.200 is twelve hundred."""
    marks = set(re.findall(r"\d([.,])(?:\d\d?|\d{4,}+)$", "\n".join(cells), re.M))
    return {".": ",", ",": "."}[marks.pop()] if len(marks) == 1 else ""


def ungrouped(cell: str, mark: str) -> str:
    return cell.replace(mark, "") if mark and re.fullmatch(r"[-+(]?[1-9]\d{0,2}[.,]\d{3}[)%]?", cell) else cell
