"""What is recorded of one run of a cell: digests, names and times, but no code, answer or path."""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

# The key in an output's metadata. A record of another format needs another key. The first format's
# was `parlor_run`, and a notebook with only those is treated as having no record.
KEY = "parlor_record"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


class Run(NamedTuple):
    # The time at which the run began, in nanoseconds. No two runs have the same.
    identity: str
    # The identity of the kernel's first run, which shows whether two runs shared a kernel.
    kernel: str
    # The digest of the cell's code.
    code: str
    # For each variable, function or type from another run, that run's identity. See `lineage.py`.
    uses: dict[str, str]
    # The same for each name that this run set or may have changed.
    sets: dict[str, str]
    # Digests of the files that it may have read, before the run. See `files.py`.
    read: dict[str, str]
    # Digests of the files that it wrote, after the run.
    wrote: dict[str, str]
    # Digests of the source code behind the output. See `sources.py`.
    sources: dict[str, str]
    # Whether a question was answered. VS Code saves neither the question nor the answer.
    answered: bool

    @classmethod
    def of(cls, cell: dict[str, Any]) -> Run | None:
        """The record in a saved cell, if it has a complete one."""
        for output in reversed(cell.get("outputs", [])):
            saved = output.get("metadata", {}).get(KEY)
            if isinstance(saved, dict) and saved.keys() == set(cls._fields):
                return cls(**saved)
        return None
