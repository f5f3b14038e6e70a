"""The data saved with each run of a cell: hashes, names and times, but no code, input or path."""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

# The key under which a `Run` is saved in a cell output's metadata. If the format of `Run` changes,
# so must this key. Data under the older key `parlor_run` is ignored when checking for stale output.
KEY = "parlor_record"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


class Run(NamedTuple):
    # The run's unique ID, which is the time at which the cell began to run, in nanoseconds.
    identity: str
    # The ID of the first cell run in this kernel. It shows whether two cells ran in the same
    # kernel.
    kernel: str
    # A hash of the cell's code, ignoring comments and layout.
    code: str
    # For each variable, function or type that the cell used, the ID of the cell run that set it.
    uses: dict[str, str]
    # For each variable, function or type that the cell set or may have changed, the ID of this run.
    sets: dict[str, str]
    # Hashes of the files that the cell may have read, taken before it ran. See `files.py`.
    read: dict[str, str]
    # Hashes of the files that the cell wrote, taken after it ran.
    wrote: dict[str, str]
    # Hashes of the library's source code at the time when the cell ran. See `sources.py`.
    sources: dict[str, str]
    # Whether the user answered an input prompt. VS Code saves neither prompt nor answer as output.
    answered: bool

    @classmethod
    def of(cls, cell: dict[str, Any]) -> Run | None:
        """Reads the details of a cell's last run from its outputs' metadata, or returns None."""
        for output in reversed(cell.get("outputs", [])):
            saved = output.get("metadata", {}).get(KEY)
            if isinstance(saved, dict) and saved.keys() == set(cls._fields):
                return cls(**saved)
        return None
