"""Refuses a cell that reads `stdin()`, because in a notebook that read would never return."""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.messages import Message

STDIN = re.compile(r"(?<![.\w])stdin\s*\(\s*\)")
READS = re.compile(r"\b(read|read_line|read_to_\w+|read_exact|read_until|lines|bytes)\s*\(")
REFUSAL = "A notebook has no `stdin()` to read, so this cell was not run."


class StandardInput(CellFilter):
    def begin(self, cell: Message) -> None:
        code = rust.read(cell.code).bare
        # A cell may read stdin if it prints EVCXR_INPUT_REQUEST, which makes evcxr show an input
        # box and send what is typed to stdin.
        if STDIN.search(code) and READS.search(code) and "EVCXR_INPUT_REQUEST" not in cell.code:
            self.refuse(cell, REFUSAL)
        else:
            self.to_kernel(cell)
