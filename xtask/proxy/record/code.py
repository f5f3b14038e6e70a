"""Scans a cell's Rust code for its tokens, and for the names that it declares and uses.

Names are found with regular expressions, not a parser. A name counts as a local variable only if
one of them shows that it is. Any other name is assumed to come from another cell.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from proxy import rust

WORD = re.compile(r"\w+")
TOKEN = re.compile(r"\w+|\S")
ITEM_NAME = re.compile(
    r"""(?<![\w'])(?:fn|struct|enum|trait|mod|type|static|macro_rules\s*!|const(?!\s+fn\b))
    \s+(?:mut\s+)?(\w+)""",
    re.X,
)
# Matches an identifier that may name a variable or an item: one that does not follow `.`, `::` or
# `'`, and is not a field's name before a colon.
FREE_STANDING = re.compile(
    r"(?:(?<=crate::)|(?<=self::)|(?<=super::)|(?<![^.]\.)(?<!')(?<!::))\b\w+\b(?!\s*:(?!:))"
)
# Matches `::` or a macro's `!`. An identifier followed by either cannot be a variable.
AFTER_ITEM = re.compile(r"::|!(?!=)")
NAME_IN_FORMAT_STRING = re.compile(r"(?<=\{)\w+(?=[:}])|\w+(?=\$)")
# Matches the variable names that a Rust pattern, such as `Some(x)`, declares. A capitalized name is
# skipped, since it is a constant or a type.
DECLARED_NAME = re.compile(r"(?<!::)\b(?!mut\b|ref\b|_\b)[^\W\dA-Z]\w*\b(?!\s*(?:::|[({!]))")

# These regular expressions find the Rust constructs that declare variables. Group 1 of `LET`
# matches if the `let` is a condition, as in `if let`.
LET = re.compile(r"(\bif\s+|\bwhile\s+|&&\s*)?\blet\b")
LOOP_OR_FUNCTION = re.compile(r"\bfor\b([^;{}]*?)\bin\b|\bfn\s+\w+[^(;{]*(\([^{};]*\))")
CLOSURE = re.compile(r"(?:[(,={;]|\bmove)\s*\|([^|;{}]*)\|")
ARROW_AND_BLOCK = re.compile(r"=>\s*\{")


class Binding(NamedTuple):
    """A pattern that declares variables, and the part of the code in which they exist."""

    pattern: range
    scope: range
    # Whether it is a `let` outside all brackets, whose variables later cells can use.
    outlasts_cell: bool = False

    def names(self, code: rust.Code) -> list[str]:
        text = code.bare[self.pattern.start : self.pattern.stop]
        # In `Point { x: left }`, the name before the colon is a field, and not a new variable.
        return DECLARED_NAME.findall(re.sub(r"\w+\s*:(?!:)(?=[^{]*\})", "", text))


def tokens(source: str) -> list[str]:
    """The code without its comments and layout. A literal is one token."""
    source = source.removeprefix("\ufeff").replace("\r\n", "\n")
    result, at = [], 0
    while found := rust.COMMENT_OR_LITERAL.search(source, at):
        result += TOKEN.findall(source, at, found.start())
        at = found.end()
        if found[0] == "/*":
            at = rust.end_of_comment(source, found.start()) or len(source)
        elif not found[0].startswith("//"):
            result.append(found[0])
    return result + TOKEN.findall(source, at)


def words(source: str) -> set[str]:
    """Returns every identifier, number and word of a string in Rust code, ignoring comments."""
    return set(WORD.findall(" ".join(tokens(source))))


def literals(source: str) -> Iterator[tuple[int, str]]:
    """The position and the text of each string literal."""
    for quoted in re.finditer('"+', rust.read(source).bare):
        literal = source[quoted.start() : quoted.end()]
        if found := re.fullmatch(r'(r#*)?"(.*)"#*', literal, re.S):
            yield quoted.start(), found[2] if found[1] else found[2].replace("\\\\", "\\")


def find_outside_brackets(code: rust.Code, start: int, wanted: str = r"\Z") -> int:
    """The position of the next match of `wanted`, skipping whatever is inside brackets.

    The search also ends at the bracket that closes the block around `start`.
    """
    stop = re.compile(rf"(?P<wanted>{wanted})|[][(){{}}]|\Z")
    while (found := stop.search(code.bare, start)) and found["wanted"] is None:
        if found.start() not in code.pairs:
            break
        start = code.pairs[found.start()] + 1
    return found.start() if found else len(code.bare)


def next_block(code: rust.Code, start: int) -> range:
    opening = find_outside_brackets(code, start, "[{;]")
    return range(opening, code.pairs.get(opening, opening))


def bindings(code: rust.Code) -> Iterator[Binding]:
    for let in LET.finditer(code.bare):
        pattern = range(let.end(), find_outside_brackets(code, let.end(), "[=;]|(?<!:):(?!:)"))
        if let[1]:
            yield Binding(pattern, next_block(code, pattern.stop))
        else:
            end = find_outside_brackets(code, pattern.stop, ";")
            is_outermost = code.outline.startswith("let", let.start())
            block_end = len(code.bare) if is_outermost else find_outside_brackets(code, end)
            yield Binding(pattern, range(end, block_end), is_outermost)
    for head in LOOP_OR_FUNCTION.finditer(code.bare):
        yield Binding(range(*head.span(head.lastindex or 0)), next_block(code, head.end()))
    for head in CLOSURE.finditer(code.bare):
        end = find_outside_brackets(code, head.end(), "[,;]")
        yield Binding(range(*head.span(1)), range(head.end(), end))
    for keyword in re.finditer(r"\bmatch\b", code.bare):
        yield from match_arms(code, next_block(code, keyword.end()))


def match_arms(code: rust.Code, block: range) -> Iterator[Binding]:
    start = block.start + 1
    while (arrow := find_outside_brackets(code, start, "=>")) < block.stop:
        pattern = range(start, find_outside_brackets(code, start, r"\bif\b|=>"))
        body = ARROW_AND_BLOCK.match(code.bare, arrow)
        end = code.pairs[body.end() - 1] if body else find_outside_brackets(code, arrow, ",")
        yield Binding(pattern, range(pattern.stop, end))
        start = end + 1


def outside_names(source: str) -> Iterator[tuple[int, str]]:
    """Yields each name and its position, even in format strings, but skips local variables."""
    code = rust.read(source)
    local: dict[str, list[range]] = {}
    for binding in bindings(code):
        for name in binding.names(code):
            local.setdefault(name, []).extend([binding.pattern, binding.scope])
    found = [(word.start(), word[0]) for word in FREE_STANDING.finditer(code.bare)]
    for at, text in literals(source):
        found += [(at, name) for name in NAME_IN_FORMAT_STRING.findall(text)]
    for at, name in found:
        is_item = AFTER_ITEM.match(code.bare, at + len(name))
        if is_item or not any(at in part for part in local.get(name, [])):
            yield at, name


def variables_set(source: str) -> set[str]:
    """The variables that a cell leaves for later cells."""
    code = rust.read(source)
    return {name for each in bindings(code) if each.outlasts_cell for name in each.names(code)}


def names_set(source: str) -> set[str]:
    """The variables, functions and types that a cell leaves for later cells."""
    return variables_set(source).union(ITEM_NAME.findall(rust.read(source).outline))


def names_used(source: str) -> set[str]:
    """The names that a cell mentions and does not define itself."""
    return {name for _, name in outside_names(source)} - names_set(source)
