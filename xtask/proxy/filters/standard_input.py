"""Refuses a cell that reads the keyboard as a terminal program does, which would hang for ever."""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.messages import Message

STDIN = re.compile(r"(?<![.\w])stdin\s*\(\s*\)")
READS = re.compile(r"\b(read|read_line|read_to_\w+|read_exact|read_until|lines|bytes)\s*\(")
REFUSAL = "A notebook has no `stdin()` to read, so this cell was not run."
# Time for the rest of a Run All to arrive, so that it is stopped too.
PAUSE_SECONDS = 0.1


class StandardInput(CellFilter):
    def begin(self, cell: Message) -> None:
        code = rust.read(cell.code).bare
        # Code that prints evcxr's own input request does get its answer on stdin.
        if STDIN.search(code) and READS.search(code) and "EVCXR_INPUT_REQUEST" not in cell.code:
            self.to_front(cell.error("Error", REFUSAL, REFUSAL))
            self.set_alarm(PAUSE_SECONDS, lambda: self.to_front(cell.reply(status="error")))
        else:
            self.to_kernel(cell)
