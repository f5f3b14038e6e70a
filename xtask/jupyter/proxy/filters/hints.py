"""Puts one piece of advice under an error, or under a cell that did not do what it seems to."""

from __future__ import annotations

import re

from proxy import rust
from proxy.advice import ADVICE
from proxy.chain import CellFilter
from proxy.messages import Message


def hint(source: str, error: str) -> str:
    """The first advice that fits, as plain text. A cell that ended well has no `error`."""
    code = rust.read(source).bare
    for row in ADVICE:
        fits = re.search(row.error, error) if row.error else not error
        if fits and re.search(row.code, code):
            return re.sub(r"\[(.*?)\]\((.*?)\)", r"\1 (docs/\2)", row.advice).replace("**", "")
    return ""


class Hints(CellFilter):
    def begin(self, cell: Message) -> None:
        self.errors: list[Message] = []
        self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        if message.kind == "error":
            self.errors.append(message)
        else:
            self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        # Later errors often follow from the first, so it has the first claim.
        for place, error in enumerate(self.errors):
            lines = error.content["traceback"]
            if advice := hint(cell.code, "\n".join(lines)):
                self.errors[place] = error.but(traceback=[*lines, "", *wrap(f"Hint: {advice}")])
                break
        if reply.content["status"] == "ok" and (advice := hint(cell.code, "")):
            self.to_front(cell.note("\n".join(wrap(f"Note: {advice}"))))
        self.let_go()
        self.to_front(reply)

    def let_go(self) -> None:
        while self.errors:
            self.to_front(self.errors.pop(0))


def wrap(text: str) -> list[str]:
    """JupyterLab would break a long line inside a word. Code in backticks stays together."""
    lines = [""]
    for word in re.findall(r"(?:`[^`]*`|\S)+", text):
        if len(lines[-1]) + len(word) >= 80:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
