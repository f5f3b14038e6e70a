"""Finds formulas where JupyterLab does. It hides them from Markdown first, and then MathJax
searches the text that Markdown made. The two steps have slightly different rules."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

IN_MARKDOWN = re.compile(
    r"(?ms:^[ >]*(?P<fence>```+|~~~+)[^`\n]*\n.*?(?:^[ >]*(?P=fence)|\Z))"
    r"|(?P<ticks>`+)[^\n]*?[^`\n](?P=ticks)(?!`)"
    r"|(?P<open>\$\$?|\\\\[(\[]|\\begin\{[A-Za-z]*\*?\})"
    r"|\\[$`]"
)
IN_TEXT = re.compile(r"(?P<open>\$\$?|\\[(\[]|\\begin\{[^}]*\})|\\[\\$]")
STAND_IN = re.compile(r"@@(\d+)@@")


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


def pieces(text: str, rules: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """All of the text, as pairs of a piece and its opening delimiter, which plain text lacks."""
    done = at = 0
    while found := rules.search(text, at):
        at = found.end()
        end = found["open"] and end_of(found["open"], text, at)
        if end and not (rules is IN_MARKDOWN and re.search(r"\n\s*\n", text[at:end])):
            yield text[done : found.start()], ""
            yield text[found.start() : end], found["open"]
            done = at = end
    yield text[done:], ""


def render_around(source: str, render: Callable[[str], str]) -> str:
    """Renders Markdown, but leaves its formulas as they were typed."""
    hidden: list[str] = []

    def hide(text: str) -> str:
        hidden.append(html.escape(text))
        return f"@@{len(hidden) - 1}@@"

    shown = ""
    for piece, opener in pieces(source, IN_MARKDOWN):
        if opener.startswith("\\\\"):
            shown += hide(piece[1:-3] + piece[-2:])
        else:
            shown += hide(piece) if opener else STAND_IN.sub(lambda own: hide(own[0]), piece)
    return STAND_IN.sub(lambda found: hidden[int(found[1])], render(shown))


def split(text: str) -> Iterator[str | Formula]:
    """The words and the formulas in a run of text on the page."""
    for piece, opener in pieces(text, IN_TEXT):
        if not opener:
            yield re.sub(r"\\([\\$])", r"\1", piece)
        elif opener.startswith(r"\begin"):
            yield Formula(piece, is_display=True)
        else:
            yield Formula(piece[len(opener) : -len(opener)], opener in ("$$", r"\["))
