"""Works out who handed in what, and prints a JSON list with an entry for each row of the marks.

The arguments are a class's submissions, as a zip or a folder, and a folder for the notebooks to be
copied to. Every project gets a row of its own, and so does a student who handed in no project.
"""

from __future__ import annotations

import io
import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile, is_zipfile

import canvas_names
from projects import (
    GAME_FILE,
    SYSTEM_FILE,
    File,
    Project,
    Tree,
    inside,
    notebooks_in,
    projects_in,
    tree_of,
    with_ending,
)

MAX_NOTEBOOK_MB = 20
MAX_NOTEBOOKS = 8
FILES_OF_MARKING = ["marks.csv", "details.csv", "gradebook.csv"]

# Matches the file and folder names in a normal hand-in, such as `parlor.zip`. A folder that
# contains one belongs to a single student, and not to a whole class.
USUAL_NAME = re.compile(r"(parlor|hand-in|rpsls|trapdoors|src)[-\d ()]*(\.\w+)?", re.IGNORECASE)


class Owner(NamedTuple):
    name: str
    id: str = ""
    is_late: bool = False


def main() -> None:
    submissions, out = map(Path, sys.argv[1:])
    try:
        rows: list[dict[str, Any]] = []
        for owner, files in sorted(by_owner(list_files(submissions), submissions.stem).items()):
            for row in rows_of(owner, files):
                row["notebooks"] = copy_notebooks(row["notebooks"], out / str(len(rows)))
                rows.append(row)
    except OSError as error:
        sys.exit(f"The submissions could not be unpacked: {error}")
    sys.stdout.buffer.write(json.dumps(rows, ensure_ascii=False).encode(errors="replace"))


def list_files(submissions: Path) -> Tree:
    if not submissions.is_dir() and not is_zipfile(submissions):
        sys.exit(f"{submissions} is neither a folder nor a whole zip.")
    tree = read_folder(submissions) if submissions.is_dir() else tree_of(ZipFile(submissions))
    folders = project_folders(tree)
    if "" in folders or ("parlor/" in folders and entries(tree) == ["parlor"]):
        sys.exit(f"{submissions} is one project. Name a folder that has it inside, as a zip.")
    return tree


def read_folder(folder: Path) -> Tree:
    names, tree = os.listdir(folder), {}
    for name in names:
        path = folder / name
        is_build = name == "target" and "Cargo.toml" in names
        is_earlier_marking = all(os.path.exists(path / file) for file in FILES_OF_MARKING)
        if SYSTEM_FILE.search(name) or is_build or is_earlier_marking:
            continue
        if path.is_file():
            tree[name] = File(path.stat().st_size, partial(io.FileIO, path))
        # Skip a symbolic link to a parent folder, which would make this recursion endless.
        elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            tree |= {f"{name}/{inner}": file for inner, file in read_folder(path).items()}
    return tree


def by_owner(tree: Tree, class_name: str) -> dict[Owner, Tree]:
    """Groups the files by student, ignoring any folder that wraps the whole class's work."""
    names = entries(tree)
    # The folder may be one student's hand-in, with `parlor.zip` and the notebooks beside it.
    if names and all(map(USUAL_NAME.fullmatch, names)) and len(with_ending(".zip", tree)) <= 1:
        return {Owner(class_name): tree}
    if len(names) == 1 and (inner := inside(f"{names[0]}/", tree)) and not has_usual_name(inner):
        return by_owner(inner, names[0])
    owners: dict[Owner, Tree] = defaultdict(dict)
    for owner, files in share_out(tree, ""):
        owners[owner] |= files
    return owners


def share_out(tree: Tree, folder: str) -> Iterator[tuple[Owner, Tree]]:
    """Yields each student with their files. A subfolder with several students is searched too."""
    canvas = canvas_names.read_all(entries(tree))
    by_entry: dict[str, Tree] = defaultdict(dict)
    for path, file in tree.items():
        by_entry[path.partition("/")[0]][path] = file
    for name, files in by_entry.items():
        inner = inside(f"{name}/", files)
        if inner and holds_several_students(inner):
            yield from share_out(inner, f"{folder}{name}/")
            continue
        if name in canvas:
            owner = Owner(*canvas[name][:3])
        else:
            # Moodle puts `_assignsubmission_file_` after each student's name.
            stem = name if inner else os.path.splitext(name)[0]
            owner = Owner(folder + stem.partition("_assignsubmission_")[0])
        yield owner, {folder + path: file for path, file in files.items()}


def holds_several_students(tree: Tree) -> bool:
    if has_usual_name(tree):
        return False
    work = [*uploads(tree), *notebooks_in(tree)]
    subfolders_with_work = {path.partition("/")[0] for path in work if "/" in path}
    has_canvas_names = any(map(canvas_names.readings_of, entries(tree)))
    return len(uploads(tree)) > 1 or len(subfolders_with_work) > 1 or has_canvas_names


def uploads(tree: Tree) -> dict[str, File | Tree]:
    """The zips and the unzipped projects among a student's files, by their paths."""
    found: dict[str, File | Tree] = dict(with_ending(".zip", tree))
    # Inner folders are visited first, so an enclosing project replaces any found inside it.
    for folder in sorted(project_folders(tree), reverse=True):
        found = {path: upload for path, upload in found.items() if not path.startswith(folder)}
        # If the student's whole project folder was collected, mark the zip in its `hand-in/`.
        zips = with_ending(".zip", tree).items()
        handed_in = {path: file for path, file in zips if path.startswith(f"{folder}hand-in/")}
        found.update(handed_in)
        if not handed_in:
            found[folder.rstrip("/")] = inside(folder, tree)
    return found


def rows_of(owner: Owner, files: Tree) -> Iterator[dict[str, Any]]:
    projects = [each for item in sorted(uploads(files).items()) for each in projects_in(*item)]
    if not projects:
        listing = ", ".join(sorted(files)[:10])
        what = "project with src/rpsls/game or src/trapdoors/game" if uploads(files) else "zip"
        projects = [Project(listing, {}, {}, f"No {what} was handed in, only {listing}.")]
    for project in projects:
        name, notes = owner.name, [project.fault] if project.fault else []
        loose = notebooks_in(files)
        # Prefer the notebooks uploaded beside the zip, if the student has only one project. A
        # notebook in a project's `notebooks/` folder is a working copy, so it comes last.
        uploaded = {path: file for path, file in loose.items() if "notebooks/" not in path}
        notebooks = uploaded | project.notebooks | loose
        if len(projects) > 1:
            name += f" ({project.source.removeprefix(f'{owner.name}/')})"
            notes.append(f"This is one of {len(projects)} projects under one name.")
            notebooks = project.notebooks
        elif project.code and not owner.id:
            for path in (path for path in uploaded if is_foreign(path, project)):
                notes.append(f"{path} lay beside this project, but may be another student's.")
        row = {"name": name, "id": owner.id, "late": owner.is_late, "source": project.source}
        yield row | {"notes": notes, "code": project.code, "notebooks": notebooks}


def is_foreign(notebook: str, project: Project) -> bool:
    """Whether a notebook is named neither after a game nor like the project's zip or folder."""
    stem = Path(notebook).stem.lower()
    return stem != Path(project.source).stem.lower() and not re.search("rpsls|trapdoors", stem)


def copy_notebooks(notebooks: Tree, folder: Path) -> list[dict[str, str]]:
    """Copies notebooks to `folder`. Returns each one's name, with its new path or an error."""
    copies = []
    for index, (path, file) in enumerate(list(notebooks.items())[:MAX_NOTEBOOKS]):
        name, copy = path.rpartition("/")[2], folder / f"{index}.ipynb"
        try:
            if file.size > MAX_NOTEBOOK_MB * 10**6:
                raise ValueError(f"it is larger than {MAX_NOTEBOOK_MB} MB")
            contents = file.read()
        # Catch every exception, since zipfile raises many types for a damaged zip.
        except Exception as error:
            copies.append({"name": name, "fault": str(error)})
            continue
        folder.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(contents)
        copies.append({"name": name, "copy": str(copy)})
    return copies


def entries(tree: Tree) -> list[str]:
    """The names of the files and folders at the top of a tree."""
    return sorted({path.partition("/")[0] for path in tree})


def has_usual_name(tree: Tree) -> bool:
    return any(map(USUAL_NAME.fullmatch, entries(tree)))


def project_folders(tree: Tree) -> set[str]:
    return {match[1] for match in map(GAME_FILE.fullmatch, tree) if match}


if __name__ == "__main__":
    main()
