"""Finds the files that a cell names in string literals, and hashes them to detect changes.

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

# Files are hashed before and after each cell to detect changes. For a file larger than this, that
# would be slow, so only its size and modification time are hashed.
MOST_BYTES_READ = 50_000_000
LONGEST_PATH = 1000
# This is recorded in place of a file's hash if the cell deleted the file.
REMOVED = "removed"


class State(NamedTuple):
    contents: str
    modified: int


def is_pattern(literal: str) -> bool:
    """Whether a string is a file name with a placeholder and an extension, like `{year}.csv`."""
    return len(literal) < LONGEST_PATH and bool(re.search(r"\{[^}]*\}.*\.\w+\Z", literal))


def matching(literal: str) -> list[str]:
    """The existing files that a string literal may name. In a pattern, `{…}` matches anything."""
    if is_pattern(literal):
        paths = glob.glob(re.sub(r"(\{[^}]*\})+", "*", glob.escape(literal)))
    else:
        paths = [literal]
    return sorted(path for path in paths if os.path.isfile(path))


def key(path: str) -> str:
    """Returns a hash of a file's path, which the notebook saves so as not to reveal the path."""
    real, folder = Path(path).resolve(), Path.cwd().resolve()
    shortest = real.relative_to(folder) if real.is_relative_to(folder) else os.path.normpath(path)
    return digest(Path(shortest).as_posix())


def named(reached: set[str], kind: str) -> dict[str, str]:
    """Returns the existing files that a cell's string literals name, each under its `key`.

    `kind` is "saved" for the literals passed to a call that writes a file, and "file" for the rest.
    """
    literals = (name.partition(" ")[2] for name in reached if name.startswith(f"{kind} "))
    return {key(path): path for literal in literals for path in matching(literal)}


def state(path: str) -> State:
    """Returns a file's hash and modification time. CRLF counts as LF, since git may convert it."""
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
    """Returns hashes of the files that a finished cell may have read, and of those it wrote."""
    after = states(reached)
    written = {file: now.contents for file, now in after.items() if now != before.get(file)}
    written |= dict.fromkeys(before.keys() - after.keys(), REMOVED)
    # If a cell names a file in a call such as `save` but did not write it, as when an `if` skipped
    # the call, count the file as an input: the cell may have read it instead.
    outright = {name for name in reached if not is_pattern(name)}
    inputs = named(reached, "file").keys() | (named(outright, "saved").keys() - written.keys())
    return {file: before[file].contents for file in inputs & before.keys()}, written
