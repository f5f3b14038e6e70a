"""Turns what a panic or a `?` wrote to stderr into an error, with the message first.

Until the cell's reply comes, we cannot know whether a line of stderr is such a message or ordinary
output. So each line is held back for a moment.
"""

from __future__ import annotations

import re
import time
from collections import deque

from proxy.chain import CellFilter
from proxy.filters.ending import CUT_SHORT
from proxy.messages import Message

HOLD_SECONDS = 0.5
MOST_LINES_HELD = 200

PANIC = re.compile(r"^\n?thread '.*' (?:\(\d+\) )?panicked at (.*):\n", re.M)
# Backtraces are left out, because they list evcxr's own code and name no line of the cell.
BACKTRACE = re.compile(r"stack backtrace:$|note: run with `RUST_BACKTRACE")
FRAME = re.compile(r" *\d+: | {8,}at |note: Some details are omitted")
# Matches the panic locations that are not worth showing: the standard library, and the file that
# evcxr generates from a cell, whose line numbers are not the cell's.
NOT_USERS = re.compile(r"(cell-\d+/)?src/lib\.rs:|.*/library/(core|alloc|std)/")
# Matches the part of a panic's path before `src/`, which is hidden as it differs on each computer.
PROJECT_FOLDER = re.compile(r".*/(?=src/(rpsls|trapdoors)/)")


class Failures(CellFilter):
    def begin(self, cell: Message) -> None:
        self.held: deque[tuple[float, str]] = deque()
        self.last_line = ""
        self.in_backtrace = False
        # The lines written to stderr after the last panic's backtrace, or None if there was none.
        self.after_panic: list[str] | None = None
        self.has_panicked = False
        self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        if message.is_stream("stderr"):
            self.hold(cell, message.content["text"])
            return
        if message.kind in ("input_request", "error"):
            self.release(cell, len(self.held))
        self.to_front(message)

    def hold(self, cell: Message, line: str) -> None:
        if BACKTRACE.match(line) or (self.in_backtrace and FRAME.match(line)):
            self.in_backtrace, self.after_panic = True, []
            return
        self.in_backtrace, self.last_line = False, line
        if PANIC.match(line):
            self.has_panicked, self.after_panic = True, None
        elif self.after_panic is not None and len(self.after_panic) < MOST_LINES_HELD:
            self.after_panic.append(line)
        self.held.append((time.monotonic(), line))
        self.release(cell, len(self.held) - MOST_LINES_HELD)
        if not self.has_alarm():
            self.release_old(cell)

    def release_old(self, cell: Message) -> None:
        # After a panic, stderr is held back until the cell ends, so that it can be shown as one
        # error however long the backtrace takes to print.
        if self.held and not self.has_panicked:
            due = time.monotonic() - HOLD_SECONDS
            self.release(cell, sum(came <= due for came, _ in self.held))
            self.set_alarm(HOLD_SECONDS / 4, lambda: self.release_old(cell))

    def release(self, cell: Message, lines: int) -> None:
        if lines > 0:
            text = "".join(self.held.popleft()[1] for _ in range(lines))
            self.to_front(cell.output("stream", name="stderr", text=text))

    def end(self, cell: Message, reply: Message) -> None:
        if CUT_SHORT not in reply.content:
            self.release(cell, len(self.held))
            self.to_front(reply)
            return
        stderr = "".join(line for _, line in self.held) or self.last_line
        panics = list(PANIC.finditer(stderr))
        if not panics:
            self.to_front(cell.error("Error", last_line(stderr), stderr.strip("\n")))
        else:
            if before := stderr[: panics[0].start()]:
                self.to_front(cell.output("stream", name="stderr", text=before))
            last = panics[-1]
            self.to_front(self.explain(cell, last[1], stderr[last.end() :].strip()))
        self.to_front(reply)

    def explain(self, cell: Message, location: str, text: str) -> Message:
        location = location.replace("\\", "/")
        where = f"\nThe panic was at {PROJECT_FOLDER.sub('', location)}."
        if NOT_USERS.match(location):
            where = ""
        # If text follows the backtrace, the library caught a panic in a user's function and printed
        # an error that names it. That error is more useful than the panic, so it is shown first.
        if error := "".join(self.after_panic or []).strip():
            cause = text.removesuffix(error).strip()
            is_quoted = cause.partition("\n")[0] in error
            earlier = "" if is_quoted else f"\nBefore that, a panic: {cause}"
            return cell.error("Error", last_line(error), error + earlier + where)
        return cell.error("Panic", text, f"The cell panicked: {text}{where}")

    def flush(self) -> None:
        if self.cell:
            self.release(self.cell, len(self.held))


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]
