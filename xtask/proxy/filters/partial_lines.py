"""Makes `print!` show at once, under its own cell.

evcxr reads only whole lines. An unfinished line appears under a later cell or, if it is flushed,
is joined to evcxr's own "cell finished" line, so that the cell never ends.
So `print!` is rewritten to print a whole line that ends in an invisible mark. The mark and the
newline are then removed from the output.
"""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.filters.interrupts import has_died
from proxy.messages import Message

# An invisible character that marks a line from `print!`, whose newline must be removed again. The
# library's own `print!`, in src/base/, uses it too.
MARK = "\u2064"
CALL = re.compile(r"\b(e?print)\s*!\s*(?=[(\[{])")


def with_whole_lines(source: str) -> str:
    code = rust.read(source)
    if not code.is_whole:
        return source
    edits = []
    for call in CALL.finditer(code.bare):
        opening, closing = call.end(), code.pairs[call.end()]
        edits.append((call.end(1), "ln"))
        edits.append((opening + 1, r'"{}\u{2064}", ::std::format_args!('))
        edits.append((closing, ")"))
    for at, text in reversed(sorted(edits, key=lambda edit: edit[0])):
        source = source[:at] + text + source[at:]
    return source


class PartialLines(CellFilter):
    def begin(self, cell: Message) -> None:
        code = with_whole_lines(cell.code)
        self.is_changed, self.failed_to_compile = code != cell.code, False
        self.to_kernel(cell.but(code=code))

    def output(self, cell: Message, message: Message) -> None:
        if message.kind == "stream" and MARK in message.content["text"]:
            if text := message.content["text"].replace(f"{MARK}\n", ""):
                self.to_front(message.but(text=text))
        elif message.kind == "execute_result":
            forms = message.content["data"].items()
            self.to_front(message.but(data={kind: unmarked(form) for kind, form in forms}))
        elif message.kind == "error" and self.is_changed and not has_died(message):
            self.failed_to_compile = True
        else:
            self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        if self.failed_to_compile:
            # Send the cell again with its `print!` calls unchanged, so that the compile errors
            # quote the user's own code. That is safe, because a cell that does not compile has not
            # run.
            self.cell = cell
            self.is_changed = self.failed_to_compile = False
            self.to_kernel(cell)
        else:
            self.to_front(reply)


def unmarked(form: object) -> object:
    return re.sub(f"{MARK}\n?", "", form) if isinstance(form, str) else form
