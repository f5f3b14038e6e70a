"""What a record needs to know of Rust code: its tokens, and the names that it sets and uses.

Names are found by pattern, not by a parser. Where that is unsure, a name counts as the cell's own.
"""

from __future__ import annotations

import re

from proxy import rust

WORD = re.compile(r"\w+")
TOKEN = re.compile(r"\w+|\S")

ITEM = re.compile(r"(?<![\w'])(?:fn|struct|enum|type|const|static)\s+(?=(?:mut\s+)?(\w+))")
# `let (a, b)` or `a =`.
BINDING = re.compile(r"let\b([^=:;{]*)|(\w+)\s*=(?!=)")
KEYWORDS = {"_", "fn", "mut", "ref"}

# Not a field, a method, a lifetime, the end of a path or a macro.
PLAIN_NAME = re.compile(r"(?<![^.]\.)(?<!')(?<!::)\b\w+\b(?!!(?!=))")
MODULE = re.compile(r"\b[a-z]\w*(?=::(?!<))")
NAME_IN_FORMAT_STRING = re.compile(r"\{(\w+)[:}]")
LOCAL_NAMES = re.compile(
    r"""\blet\b[^=;]*
    | \bfor\b.*?\bin\b
    | \|[^|\n]*\|           # a closure's parameters
    | ^.*=>                 # a match arm
    | \b\w+\s*:(?!:)        # a function's parameter, or a field
    | ,\s*\w+\s*=(?!=)      # a named argument of `format!`
    """,
    re.M | re.X,
)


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
    """Every word outside the comments."""
    return set(WORD.findall(" ".join(tokens(source))))


def names_set(source: str) -> set[str]:
    """The variables, functions and types that a cell leaves for later cells."""
    code = rust.read(source)
    names = set(ITEM.findall(code.outline))
    for statement in code.statements:
        if bound := BINDING.match(code.bare[statement.span]):
            words = WORD.findall(bound[1] or bound[2] or "")
            names.update(word for word in words if not word[0].isupper())
    return names - KEYWORDS


def names_used(source: str) -> set[str]:
    """The names that a cell mentions and does not define anywhere itself."""
    code = rust.read(source).bare
    mentioned = set(PLAIN_NAME.findall(MODULE.sub("", code)))
    for literal in (token for token in tokens(source) if '"' in token):
        mentioned.update(NAME_IN_FORMAT_STRING.findall(literal))
    local = WORD.findall(" ".join(LOCAL_NAMES.findall(code))) + ITEM.findall(code)
    return mentioned - set(local) - names_set(source)
