"""What is recorded of one run of a cell. It holds digests and names, and no code or path."""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

# The key in an output's metadata. A record of another format needs another key.
KEY = "parlor_run"
# A kernel remembers this many different cells, so that the records stay small.
MOST_CELLS = 300


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


class Run(NamedTuple):
    # The digest of the cell's code.
    code: str
    # When the kernel started, in milliseconds.
    kernel: int
    # The digests of the cells that this kernel ran before, with spaces between.
    after: str
    # For each variable, function or type from another cell, the `version` of the run that set it.
    uses: dict[str, str]
    # The digests of the source code behind the output, by part. See `sources.py`.
    sources: dict[str, str]
    # Whether a question was answered. VS Code saves neither question nor answer.
    answered: bool = False

    @property
    def version(self) -> str:
        """Is the same for two runs if their code is, and the code behind all that they use."""
        return digest([self.code, self.uses])

    @classmethod
    def of(cls, cell: dict[str, Any]) -> Run | None:
        """The record in a saved cell, if it has a whole one."""
        for output in cell.get("outputs", []):
            saved = output.get("metadata", {}).get(KEY)
            if isinstance(saved, dict) and saved.keys() == set(cls._fields):
                return cls(**saved)
        return None
