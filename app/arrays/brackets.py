"""Makes Python of bracketed printouts, by writing the commas and rows that NumPy and MATLAB leave to spaces."""

import ast
import io
import tokenize
from dataclasses import dataclass, field
from tokenize import TokenInfo

from .refusals import fault, too_involved

DEEPEST = 16
MOST_TOKENS = 300_000
CLOSERS = {"[": "]", "(": ")", "{": "}"}
LAYOUT = {tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT}


@dataclass
class Bracket:
    """An open bracket. Its gaps and breaks are places among the tokens."""

    start: int
    is_list: bool
    is_nested: bool
    has_lists: bool = False
    has_commas: bool = False
    gaps: list[int] = field(default_factory=list)
    line_breaks: list[int] = field(default_factory=list)
    semicolons: list[int] = field(default_factory=list)


def ends_value(token: TokenInfo) -> bool:
    return token.type in (tokenize.NUMBER, tokenize.NAME) or token.string in (")", "]", "}", "...")


def starts_value(token: TokenInfo, after: TokenInfo) -> bool:
    """In `1 -2` the sign starts a number, and in `1 - 2` it subtracts."""
    if token.string in ("-", "+"):
        return token.end == after.start
    return token.type in (tokenize.NUMBER, tokenize.NAME) or token.string in ("(", "[", "{", "...")


def tokens_of(text: str) -> list[TokenInfo]:
    tokens = []
    try:
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type not in LAYOUT and token.string != " ":
                tokens.append(token)
            if len(tokens) > MOST_TOKENS:
                raise too_involved()
    except (tokenize.TokenError, SyntaxError) as error:
        code = "unbalanced" if "EOF" in str(error) or "match" in str(error) else "not_understood"
        raise fault(code, tokens[-1].line if tokens else text) from None
    return tokens


class Rewriter:
    """`words` starts as the tokens' own text, and ends as Python."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.tokens = tokens_of("\n".join(line.strip() for line in self.lines))
        self.words = [token.string for token in self.tokens]
        self.open: list[Bracket] = []
        self.list_end: int | None = None
        for place in range(len(self.tokens) - 1):
            self.take(place)
        self.is_python = self.words == [token.string for token in self.tokens]

    def take(self, place: int) -> None:
        before, token, after = (self.tokens[place + step] for step in (-1, 0, 1))
        inside = self.open[-1] if self.open and self.open[-1].is_list else None
        is_apart = before.end != token.start or (self.list_end == place - 1 and token.string == "[")
        is_next = bool(inside and is_apart and ends_value(before) and starts_value(token, after))
        if inside and is_next and not {"for", "in", "if", "else"} & {before.string, token.string}:
            (inside.line_breaks if token.start[0] > before.end[0] else inside.gaps).append(place)
        if token.string == "000" and before.string == ",":  # Python would take it for a 0
            raise fault("comma_thousands", token.line)
        if token.string in CLOSERS:
            is_factor = not self.open and before.type == tokenize.NUMBER and token.string == "["
            self.words[place - 1] += "*" * is_factor
            self.begin(place, token.string != "(" and (is_next or is_factor or not ends_value(before)))
        elif token.string in CLOSERS.values():
            self.end(place)
        elif inside and token.string == ",":
            inside.has_commas = True
        elif inside and token.string == ";":
            inside.semicolons.append(place)

    def begin(self, place: int, is_list: bool) -> None:
        if len(self.open) == DEEPEST:
            raise too_involved()
        lists = [bracket for bracket in self.open if bracket.is_list]
        if lists and is_list:
            lists[-1].has_lists = True
        self.open.append(Bracket(place, is_list, bool(lists)))

    def end(self, place: int) -> None:
        token = self.tokens[place]
        if not self.open or CLOSERS[self.tokens[self.open[-1].start].string] != token.string:
            raise fault("unbalanced", token.line)
        bracket = self.open.pop()
        if not bracket.is_list:
            return
        self.list_end = place
        if bracket.has_commas and bracket.gaps:
            raise fault("mixed_separators", self.tokens[bracket.gaps[0]].line)
        lines_are_rows = bool(bracket.line_breaks) and not bracket.is_nested
        has_rows = not bracket.has_lists and (lines_are_rows or bool(bracket.semicolons))
        self.words[bracket.start], self.words[place] = ("[[", "]]") if has_rows else ("[", "]")
        between = "],[" if has_rows else ","
        for gap in bracket.gaps:
            self.words[gap - 1] += ","
        for gap in bracket.line_breaks:
            self.words[gap - 1] += between
        for semicolon in bracket.semicolons:
            self.words[semicolon] = between if semicolon < place - 1 else ""

    def tree(self) -> ast.Module:
        lines: list[list[str]] = [[] for _ in range(len(self.lines) + 1)]
        for token, word in zip(self.tokens[:-1], self.words, strict=False):
            lines[token.start[0] - 1].append(word.rstrip("\n"))
        try:
            return ast.parse("\n".join(" ".join(line) for line in lines))
        except SyntaxError as error:
            raise fault("not_understood", self.part_at(lines, error)) from None

    def part_at(self, lines: list[list[str]], error: SyntaxError) -> str:
        """The user's own text, from a little before the word that Python stopped at."""
        row = min(error.lineno or 1, len(self.lines))
        reached, column = 0, 0
        for token, word in zip((t for t in self.tokens if t.start[0] == row), lines[row - 1], strict=False):
            if reached < (error.offset or 0):
                reached, column = reached + len(word) + 1, token.start[1]
        return self.lines[row - 1].strip()[max(column - 20, 0) :]
