"""Finds formulas in the text of a page, where JupyterLab's MathJax does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

OPENER_OR_ESCAPE = re.compile(r"(?P<opener>\$\$?|\\[(\[]|\\begin\{[^}]*\})|\\[\\$]")


class Formula(NamedTuple):
    tex: str
    is_display: bool


def end_of(opener: str, text: str, start: int) -> int | None:
    """Where the formula ends: at the matching delimiter, outside any braces."""
    closer = opener.replace("(", ")").replace("[", "]").replace(r"\begin", r"\end")
    depth = 0
    for token in re.compile(rf"{re.escape(closer)}|\\.|[{{}}]").finditer(text, start):
        if token[0] == closer and depth == 0:
            return token.end()
        depth = max(0, depth + (token[0] == "{") - (token[0] == "}"))
    return None


def unescaped(words: str) -> str:
    return re.sub(r"\\([\\$])", r"\1", words)


def split(text: str) -> Iterator[str | Formula]:
    """The words and the formulas in a run of text."""
    done = at = 0
    while found := OPENER_OR_ESCAPE.search(text, at):
        opener, at = found["opener"], found.end()
        end = opener and end_of(opener, text, at)
        if not end:
            continue
        yield unescaped(text[done : found.start()])
        if opener.startswith(r"\begin"):
            yield Formula(text[found.start() : end], is_display=True)
        else:
            yield Formula(text[at : end - len(opener)], opener in ("$$", r"\["))
        done = at = end
    yield unescaped(text[done:])
