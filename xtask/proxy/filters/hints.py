"""Shows a hint under a cell's error, or under a silent mistake such as an uncalled `main`."""

from __future__ import annotations

import re
from collections.abc import Collection

from proxy import rust
from proxy.advice import ADVICE, ADVICE_IN_SRC
from proxy.chain import CellFilter
from proxy.messages import Message
from proxy.record.code import names_set, names_used

# Matches rustc's line with a file name, which only an error in `src/` has.
IN_A_FILE = re.compile(r"^ *--> .*\.rs:\d+", re.M)
MISSING_VARIABLE = re.compile(r"(?:cannot find value|expected value, found macro) `([a-z_]\w*)`")


def hint(source: str, error: str, variables: Collection[str] = ()) -> str:
    """Returns the first advice that applies, if any. `error` is empty if the cell succeeded."""
    used_in = use_of_missing_variable(source, error, variables)
    for row in ADVICE_IN_SRC if IN_A_FILE.search(error) else ADVICE:
        applies = re.search(row.error, error) if row.error else not error
        if applies and re.search(row.code, rust.read(source).bare) and row.used_in in ("", used_in):
            return row.advice
    return ""


def use_of_missing_variable(source: str, error: str, variables: Collection[str]) -> str:
    """Says where the cell uses the variable that the compiler could not find.

    Returns "function" if only functions use it, and it is one of the notebook's `variables`.
    Returns "statement" if only plain statements use it, and the cell does not declare it.
    """
    missing = MISSING_VARIABLE.search(error)
    if not missing:
        return ""
    name, code = missing[1], rust.read(source)
    places = set()
    for statement in code.statements:
        if name in names_used(source[statement.span]):
            item = re.search(r"(?<!')\b(fn|const|static)\b", code.bare[statement.span])
            places.add(item[1] if item else "statement")
    if places == {"fn"} and name in variables:
        return "function"
    is_declared = re.search(rf"\blet\s+(mut\s+)?{name}\b", code.bare)
    if places == {"statement"} and not is_declared:
        return "statement"
    return ""


class Hints(CellFilter):
    def __init__(self) -> None:
        self.variables: set[str] = set()

    def begin(self, cell: Message) -> None:
        self.errors: list[Message] = []
        self.variables |= names_set(cell.code)
        self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        if message.kind == "error":
            self.errors.append(message)
        else:
            self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        # Later errors are often caused by the first, so add a hint only to the earliest that has
        # one.
        for index, error in enumerate(self.errors):
            lines = error.content["traceback"]
            if advice := hint(cell.code, "\n".join(lines), self.variables):
                self.errors[index] = error.but(traceback=[*lines, "", *wrap(f"Hint: {advice}")])
                break
        if reply.content["status"] == "ok" and (advice := hint(cell.code, "")):
            self.to_front(cell.note("\n".join(wrap(f"Note: {advice}"))))
        self.flush()
        self.to_front(reply)

    def flush(self) -> None:
        while self.errors:
            self.to_front(self.errors.pop(0))


def wrap(text: str) -> list[str]:
    """Wraps a hint at spaces, since JupyterLab would split words. Keeps `code` on one line."""
    lines = [""]
    for word in re.findall(r"(?:`[^`]*`|\S)+", text):
        if len(lines[-1]) + len(word) >= 80:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
