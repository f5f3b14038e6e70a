"""Finds the projects in a student's zip or folder, and reads their `game/` files."""

from __future__ import annotations

import io
import re
from collections.abc import Callable
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

MAX_ZIP_MB = 100
MAX_GAME_MB = 2
MAX_GAME_FILES = 200
MAX_INNER_ZIPS = 5

# Matches the path of a file in `game/`, and captures the project's folder in group 1. No name below
# `game/` may begin with a dot, so that `..` cannot escape the folder where it is compiled.
GAME_FILE = re.compile(r"(.*/|)(src/(?:rpsls|trapdoors)/game/(?:\w[\w-]*/)*\w[\w.-]*)")
SYSTEM_FILE = re.compile(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db$|desktop\.ini$)")


class File(NamedTuple):
    """A file on disk or in a zip. Replaces `zipfile.Path`, which in Python 3.9 closes the zip."""

    size: int
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        with self.open() as file:
            return file.read(self.size)


# Files by their paths, with `/` between folders.
Tree = dict[str, File]


class Project(NamedTuple):
    # The zip or folder in which the project was found, as shown to the teacher.
    source: str
    # The text of each file in `game/`, by paths such as `src/rpsls/game/rules.rs`.
    code: dict[str, str]
    notebooks: Tree
    # Why the code could not be read, if it could not.
    fault: str = ""


class Refusal(Exception):
    """Says why a zip cannot be marked."""


def projects_in(source: str, upload: File | Tree) -> list[Project]:
    """Returns the projects in a zip or folder. An unreadable one has the reason in `fault`."""
    try:
        tree = open_zip(upload) if isinstance(upload, File) else upload
        return unzipped_projects(source, tree) or inner_projects(source, tree)
    # zipfile raises errors of many types for a damaged or encrypted zip.
    except Exception as error:
        why = error if isinstance(error, Refusal) else f"cannot be unpacked: {error}"
        return [Project(source, {}, {}, f"{source} {why}.")]


def unzipped_projects(source: str, tree: Tree) -> list[Project]:
    """Finds the projects at any depth in `tree`, skipping any that repeats another's code."""
    found = [match for match in map(GAME_FILE.fullmatch, tree) if match]
    size = sum(tree[match[0]].size for match in found)
    if len(found) > MAX_GAME_FILES or size > MAX_GAME_MB * 10**6:
        raise Refusal(f"has more than {MAX_GAME_FILES} files or {MAX_GAME_MB} MB in game/")
    projects: list[Project] = []
    for folder in sorted({match[1] for match in found}):
        files = {match[2]: tree[match[0]] for match in found if match[1] == folder}
        code = {path: file.read().decode(errors="replace") for path, file in files.items()}
        if all(code != earlier.code for earlier in projects):
            place = f"{source}/{folder}".rstrip("/")
            projects.append(Project(place, code, notebooks_in(inside(folder, tree))))
    # A single project also gets any notebooks that lie outside its own folder.
    if len(projects) == 1:
        return [Project(source, projects[0].code, notebooks_in(tree))]
    return projects


def inner_projects(source: str, tree: Tree) -> list[Project]:
    """Finds the projects in nested zips, since students may zip their whole hand-in folder."""
    zips = with_ending(".zip", tree)
    if len(zips) > MAX_INNER_ZIPS:
        raise Refusal(f"holds {len(zips)} zips. If they are a class's, mark it by itself")
    return [
        project
        for path, file in sorted(zips.items())
        for project in unzipped_projects(f"{source}/{path}", open_zip(file))
    ]


def open_zip(file: File) -> Tree:
    if file.size > MAX_ZIP_MB * 10**6:
        raise Refusal(f"is larger than {MAX_ZIP_MB} MB")
    archive = ZipFile(io.BytesIO(file.read()))
    # Accept only the usual zip compression. With other methods, Python cannot limit how much data
    # is unpacked, so a small zip could fill the memory.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in archive.infolist()):
        raise Refusal("is compressed by an unusual method")
    return tree_of(archive)


def tree_of(archive: ZipFile) -> Tree:
    entries = {path_of(entry): entry for entry in archive.infolist()}
    return {
        path: File(entry.file_size, partial(archive.open, entry))
        for path, entry in entries.items()
        if not path.endswith("/") and not SYSTEM_FILE.search(path)
    }


def path_of(entry: ZipInfo) -> str:
    """Returns a zip entry's path, with `/` between folders and its characters decoded correctly.

    Some Windows programs write backslashes, and many write UTF-8 without setting the zip's flag.
    """
    path = entry.filename.replace("\\", "/").removeprefix("./").lstrip("/")
    if entry.flag_bits & 0x800:
        return path
    try:
        return path.encode("cp437").decode()
    except UnicodeError:
        return path


def inside(folder: str, tree: Tree) -> Tree:
    """Returns the files under `folder`, by their paths relative to it. `folder` must end in `/`."""
    return {path[len(folder) :]: file for path, file in tree.items() if path.startswith(folder)}


def notebooks_in(tree: Tree) -> Tree:
    """Returns the notebooks in `tree`, except the samples that the project's tests use."""
    notebooks = with_ending(".ipynb", tree).items()
    return {path: file for path, file in notebooks if "tests/notebooks/" not in path}


def with_ending(ending: str, tree: Tree) -> Tree:
    return {path: file for path, file in tree.items() if path.lower().endswith(ending)}
