"""Updates a simulation's progress line in place, and removes the line when the cell ends.

If the cell's process dies, the error quotes that line, since it may say which function was running.
"""

from __future__ import annotations

from proxy.chain import CellFilter
from proxy.filters.interrupts import has_died
from proxy.messages import Message

# The library ends each line of progress with this mark (see src/base/console/output.rs).
# A line with only the mark means that the simulation has finished.
MARK = "\u2063\n"


class Progress(CellFilter):
    def begin(self, cell: Message) -> None:
        self.is_shown = False
        self.is_only_output = True
        self.line = ""
        self.death: Message | None = None
        self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        if message.is_stream("stdout") and message.content["text"].endswith(MARK):
            self.line = message.content["text"].removesuffix(MARK)
            self.show(cell, self.line)
            return
        if message.kind == "error" and has_died(message):
            # Hold back the error about the cell's process dying until the cell ends, because a last
            # progress line, which the error will quote, may still arrive.
            self.death = message
            return
        if message.kind in ("stream", "input_request", "execute_result", "error"):
            if self.is_only_output:
                self.show(cell, "")
            self.is_only_output = False
        self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        self.show(cell, "")
        if self.death:
            where = [f"The cell stopped at: {self.line}"] if self.line else []
            self.to_front(self.death.but(traceback=where + self.death.content["traceback"]))
        self.to_front(reply)

    def show(self, cell: Message, text: str) -> None:
        if self.is_shown and self.is_only_output and not text:
            self.to_front(cell.output("clear_output", wait=False))
            self.is_shown = False
        elif self.is_shown:
            # Update the progress line in place. Jupyter cannot remove just one of a cell's outputs,
            # so the line is hidden by giving it empty text.
            self.to_front(cell.note(text, "update_display_data", "progress"))
        elif text:
            self.to_front(cell.note(text, "display_data", "progress"))
            self.is_shown = True
