"""Refuses a cell that reads `stdin()`, because in a notebook that read would never return."""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.messages import Message

STDIN = re.compile(r"(?<![.\w])stdin\s*\(\s*\)")
READS = re.compile(r"\b(read|read_line|read_to_\w+|read_exact|read_until|lines|bytes)\s*\(")
REFUSAL = "A notebook has no `stdin()` to read, so this cell was not run."
# The refusal waits this long for the rest of a Run All to arrive, so that those cells are aborted.
PAUSE_SECONDS = 0.1


class StandardInput(CellFilter):
    def begin(self, cell: Message) -> None:
        code = rust.read(cell.code).bare
        # A cell that prints EVCXR_INPUT_REQUEST is allowed, since evcxr does answer that on stdin.
        if STDIN.search(code) and READS.search(code) and "EVCXR_INPUT_REQUEST" not in cell.code:
            self.to_front(cell.error("Error", REFUSAL, REFUSAL))
            self.set_alarm(PAUSE_SECONDS, lambda: self.to_front(cell.reply(status="error")))
        else:
            self.to_kernel(cell)
