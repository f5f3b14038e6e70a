"""Batches the lines that a cell prints, and caps them so that the browser does not freeze."""

from __future__ import annotations

from itertools import groupby

from proxy.chain import CellFilter
from proxy.messages import Message

MOST_LINES = 10_000
MOST_CHARACTERS = 1_000_000
LIMIT = f"A cell shows {MOST_LINES:,} printed lines and {MOST_CHARACTERS:,} characters at most."
# How long lines are collected before they are sent. This must be shorter than the pause in the
# library's `ask`, so that printed lines appear before the question that follows them.
JOIN_SECONDS = 0.025


class Lines(CellFilter):
    is_full = False

    def from_kernel(self, message: Message) -> None:
        # A thread can keep printing after its cell has ended. Drop that output too, if the cell has
        # reached its limit on printed text.
        if not (self.cell is None and self.is_full and message.kind == "stream"):
            super().from_kernel(message)

    def begin(self, cell: Message) -> None:
        self.held: list[Message] = []
        self.lines_left, self.characters_left = MOST_LINES, MOST_CHARACTERS
        self.left_out, self.last_left_out = 0, "\n"
        self.is_full = False
        self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        if message.kind != "stream":
            self.flush()
            self.to_front(message)
            return
        text = message.content["text"]
        shown = "" if self.is_full else self.fit(text)
        if shown:
            self.held.append(message.but(text=shown))
            if not self.has_alarm():
                self.set_alarm(JOIN_SECONDS, self.flush)
        if shown != text:
            self.left_out += text.count("\n", len(shown))
            self.last_left_out = text[-1]
            if not self.is_full:
                self.is_full = True
                self.flush()
                self.to_front(cell.note(f"{LIMIT} The rest is left out.", name="flood"))

    def fit(self, text: str) -> str:
        """Returns the start of the text that still fits in the limits, and counts it as shown."""
        text = text[: self.characters_left]
        if text.count("\n") >= self.lines_left:
            text = "".join(line + "\n" for line in text.split("\n")[: self.lines_left])
        self.lines_left -= text.count("\n")
        self.characters_left -= len(text)
        return text

    def end(self, cell: Message, reply: Message) -> None:
        self.flush()
        if self.is_full:
            lines = self.left_out + (self.last_left_out != "\n")
            rest = "The rest of 1 line was" if lines == 1 else f"{lines:,} more lines were"
            self.to_front(cell.note(f"{LIMIT} {rest} left out.", "update_display_data", "flood"))
        self.to_front(reply)

    def flush(self) -> None:
        self.clear_alarm()
        held, self.held = self.held, []
        for _, group in groupby(held, lambda message: message.content["name"]):
            run = list(group)
            self.to_front(run[0].but(text="".join(each.content["text"] for each in run)))
