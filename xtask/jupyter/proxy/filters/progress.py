"""Shows the library's lines of progress in one place, and takes that away at the cell's end."""

from __future__ import annotations

from proxy.chain import CellFilter
from proxy.messages import Message

# Ends each such line; see src/simulation/progress.rs. Alone on its line, it ends the run.
MARK = "\u2063\n"


class Progress(CellFilter):
    def begin(self, cell: Message) -> None:
        self.is_shown = False
        self.is_alone = True
        self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        if message.is_stream("stdout") and message.content["text"].endswith(MARK):
            self.show(cell, message.content["text"].removesuffix(MARK))
            return
        if message.kind in ("stream", "input_request", "execute_result", "error"):
            if self.is_alone:
                self.show(cell, "")
            self.is_alone = False
        self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        self.show(cell, "")
        self.to_front(reply)

    def show(self, cell: Message, text: str) -> None:
        if self.is_shown and self.is_alone and not text:
            self.to_front(cell.output("clear_output", wait=False))
            self.is_shown = False
        elif self.is_shown:
            # Jupyter cannot remove one output of several, but shows nothing for an empty one.
            self.to_front(cell.note(text, "update_display_data", "progress"))
        elif text:
            self.to_front(cell.note(text, "display_data", "progress"))
            self.is_shown = True
