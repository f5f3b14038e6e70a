"""The files that a cell names in quotes, and digests of what they hold.

Paths are relative to the current directory, which is the notebook's folder.
"""

from __future__ import annotations

import glob
import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from proxy.record.run import digest

# Reading a larger file before and after each cell would be slow, so its size and date stand in.
MOST_BYTES_READ = 50_000_000
LONGEST_PATH = 1000
# The record has this in place of a digest for a file that the cell removed.
REMOVED = "removed"


class State(NamedTuple):
    contents: str
    modified: int


def is_pattern(literal: str) -> bool:
    """Whether it is like `data/{year}.csv`. Without an extension it is more likely a sentence."""
    return len(literal) < LONGEST_PATH and bool(re.search(r"\{[^}]*\}.*\.\w+\Z", literal))


def matching(literal: str) -> list[str]:
    """The existing files that a string literal may name. In a pattern, `{…}` matches anything."""
    if is_pattern(literal):
        paths = glob.glob(re.sub(r"(\{[^}]*\})+", "*", glob.escape(literal)))
    else:
        paths = [literal]
    return sorted(path for path in paths if os.path.isfile(path))


def key(path: str) -> str:
    """The record's name for a file. It is a digest, so that no private file's name is saved."""
    real, folder = Path(path).resolve(), Path.cwd().resolve()
    shortest = real.relative_to(folder) if real.is_relative_to(folder) else os.path.normpath(path)
    return digest(Path(shortest).as_posix())


def named(reached: set[str], kind: str) -> dict[str, str]:
    """The paths, by key, that match a cell's literals of one kind. See `lineage.py` for kinds."""
    literals = (name.partition(" ")[2] for name in reached if name.startswith(f"{kind} "))
    return {key(path): path for literal in literals for path in matching(literal)}


def state(path: str) -> State:
    """Line ends are ignored, since git changes them on Windows."""
    try:
        status = os.stat(path)
        if status.st_size > MOST_BYTES_READ:
            return State(digest([status.st_size, status.st_mtime_ns]), status.st_mtime_ns)
        contents = Path(path).read_bytes().replace(b"\r\n", b"\n")
    except OSError:
        return State("unreadable", 0)
    return State(hashlib.sha256(contents).hexdigest()[:8], status.st_mtime_ns)


def states(reached: set[str]) -> dict[str, State]:
    """The state of each file that a cell may read or write, by its key."""
    paths = named(reached, "file") | named(reached, "saved")
    return {file: state(path) for file, path in paths.items()}


def read_and_written(
    reached: set[str], before: dict[str, State]
) -> tuple[dict[str, str], dict[str, str]]:
    """For a cell that has just ended: digests of the files that it may have read, and wrote."""
    after = states(reached)
    written = {file: now.contents for file, now in after.items() if now != before.get(file)}
    written |= dict.fromkeys(before.keys() - after.keys(), REMOVED)
    # A file that the cell was to write but did not, as behind an `if`, may have been read instead.
    outright = {name for name in reached if not is_pattern(name)}
    inputs = named(reached, "file").keys() | (named(outright, "saved").keys() - written.keys())
    return {file: before[file].contents for file in inputs & before.keys()}, written
