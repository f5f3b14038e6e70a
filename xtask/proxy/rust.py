"""A rough scanner of a cell's Rust code, which finds its brackets, literals and statements."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

# evcxr takes lines that start with `:` or `!` as commands, up to the first line of Rust.
COMMANDS = re.compile(r"(?:(?: *:|!|//).*(?:\n|\Z)|[^\S\n]*\n)*")
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*
    | \b[bc]?r(\#*)".*?(?:"\1|(?P<open_raw>\Z))
    | "(?:\\.|[^"\\])*(?:"|(?P<open>\\?\Z))
    | '(?:\\.[^'\n]*|[^'\\])'""",
    re.S | re.X,
)
COMMENT_EDGE = re.compile(r"/\*|\*/")
ITEM = re.compile(
    r"""\s*(\#!?\[\s*\]\s*)* (pub\b\s*(\(\s*\))?\s*)? ((unsafe|async|const)\s+)*
    (?P<keyword>
        fn|struct|enum|impl|trait|mod|use|type|static|extern|macro_rules|const(?=\s+\w)
    )\b""",
    re.X,
)
# These kinds of item end at a semicolon, even if they contain braces.
ENDS_AT_SEMICOLON = ("use", "type", "static", "const")
CLOSER = {"(": ")", "[": "]", "{": "}"}


def start_of_rust(source: str) -> int:
    commands = COMMANDS.match(source)
    return commands.end() if commands else 0


class Statement(NamedTuple):
    """One of a cell's outermost statements."""

    span: slice
    # For an item, its keyword, such as `fn`. Otherwise empty.
    keyword: str


class Code:
    def __init__(self, source: str) -> None:
        # `bare` is the source with its commands and comments overwritten by spaces, and its
        # literals by quotes. `is_whole` is whether all comments, literals and brackets are closed.
        self.bare, self.is_whole = blank_out(source)
        # Maps the position of each opening bracket to the position of its closing bracket.
        self.pairs: dict[int, int] = {}
        # The position of a bracket that is never closed or closes nothing. It stays None if the
        # code also has mismatched brackets, or an unclosed string may be the cause.
        self.unpaired: int | None = None
        self.pair_brackets()
        # `bare`, with everything inside brackets overwritten by spaces.
        self.outline = self.blank_brackets()
        self.statements = self.split()

    def pair_brackets(self) -> None:
        opened: list[int] = []
        for bracket in re.finditer(r"[][(){}]", self.bare):
            if bracket[0] in CLOSER:
                opened.append(bracket.start())
            elif not opened:
                self.unpaired, self.is_whole = bracket.start(), False
                return
            elif CLOSER[self.bare[opened[-1]]] == bracket[0]:
                self.pairs[opened.pop()] = bracket.start()
            else:
                self.is_whole = False
                return
        if opened and self.is_whole:
            self.unpaired, self.is_whole = opened[-1], False

    def blank_brackets(self) -> str:
        pieces, at = [], 0
        for opening, closing in sorted(self.pairs.items()):
            if opening >= at:
                pieces.append(self.bare[at : opening + 1].ljust(closing - at))
                at = closing
        return "".join(pieces) + self.bare[at:]

    def split(self) -> list[Statement]:
        statements, at = [], 0
        while first := re.compile(r"[^\s;]").search(self.outline, at):
            item = ITEM.match(self.outline, first.start())
            keyword = item["keyword"] if item else ""
            ending = re.compile(";" if keyword in ENDS_AT_SEMICOLON else "[;}]")
            last = ending.search(self.outline, first.start())
            at = last.end() if last else len(self.outline)
            statements.append(Statement(slice(first.start(), at), keyword))
        return statements

    def runs_anything(self) -> bool:
        return not all(statement.keyword for statement in self.statements)

    def has_value(self) -> bool:
        if not self.statements or self.bare.rstrip().endswith(";"):
            return False
        return not self.statements[-1].keyword


@lru_cache(maxsize=4)
def read(source: str) -> Code:
    return Code(source)


def blank_out(source: str) -> tuple[str, bool]:
    """Blanks out a cell's comments and literals, and also returns whether all of them are closed.

    If one is not closed, the returned code stops where it begins.
    """
    at = start_of_rust(source)
    pieces = [" " * at]
    while found := COMMENT_OR_LITERAL.search(source, at):
        pieces.append(source[at : found.start()])
        end = end_of_comment(source, found.start()) if found[0] == "/*" else found.end()
        if end is None or found["open"] is not None or found["open_raw"] is not None:
            return "".join(pieces), False
        pieces.append((" " if found[0].startswith("/") else '"') * (end - found.start()))
        at = end
    return "".join(pieces) + source[at:], True


def end_of_comment(source: str, start: int) -> int | None:
    depth = 0
    for edge in COMMENT_EDGE.finditer(source, start):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    return None
