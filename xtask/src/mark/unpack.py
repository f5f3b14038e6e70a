"""Takes each student's `src/*/game/` files out of a class's submissions.

The arguments are Canvas's download or a folder of zips, and a folder to unpack into. It prints a
JSON list of students. The files of the student at index N go to `N/rpsls` and `N/trapdoors` there.
"""

from __future__ import annotations

import io
import json
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo, is_zipfile

MAX_ZIP_MB = 100
MAX_GAME_MB = 2
MAX_GAME_FILES = 200
MAX_INNER_ZIPS = 5

# As in `lovelaceada_LATE_1815_90210_parlor-1.zip`, `LATE_anon_k3Fx9_90210_parlor.zip` and, for
# something typed into Canvas, `lovelaceada_1815_text.html`.
CANVAS_FILE = r"_(?:(?P<upload>\d+)_.+|text\.html|link\.html)"
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)" + CANVAS_FILE)
NAMED = re.compile(r"(?:(?P<name>.*?)_)??(?P<late>LATE_)?(?P<id>\d+)" + CANVAS_FILE)
# No name below `game/` begins with a dot, so none leads out of the folder.
GAME_FILE = re.compile(r"(.*/|)src/(rpsls|trapdoors)/game/((?:\w[\w-]*/)*\w[\w.-]*)")
SYSTEM_FILE = re.compile(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db$|desktop\.ini$)")

# Contents by path, such as `rpsls/rules.rs`.
Project = dict[str, bytes]
# Opens a file on disk or in the download. Python 3.9's `zipfile.Path` would close the download.
Opener = Callable[[], IO[bytes]]


class Refusal(Exception):
    """Why a zip cannot be marked."""


class Upload(NamedTuple):
    # Canvas's number for the file. A later upload has a higher one.
    number: int
    name: str
    is_late: bool
    open: Opener


def main() -> None:
    submissions, out = map(Path, sys.argv[1:])
    students = []
    for index, ((name, id_), uploads) in enumerate(sorted(by_student(submissions).items())):
        note = unpack_latest(uploads, out / str(index))
        is_late = any(upload.is_late for upload in uploads)
        students.append({"name": name, "id": id_, "late": is_late, "note": note})
    sys.stdout.buffer.write(json.dumps(students, ensure_ascii=False).encode(errors="replace"))


def by_student(submissions: Path) -> dict[tuple[str, str], list[Upload]]:
    """The uploads, by the student's name and ID. A file not named by Canvas has no ID."""
    students = defaultdict(list)
    for path, file in list_files(submissions).items():
        name = path.rpartition("/")[2]
        if canvas := ANONYMOUS.fullmatch(name) or NAMED.fullmatch(name):
            upload = Upload(int(canvas["upload"] or 0), name, bool(canvas["late"]), file)
            students[canvas["name"] or "", canvas["id"]].append(upload)
        else:
            students[re.sub(r"\.\w+$", "", path), ""].append(Upload(0, name, False, file))
    return students


def list_files(submissions: Path) -> dict[str, Opener]:
    files: dict[str, Opener]
    if submissions.is_dir():
        files = {file.name: partial(io.FileIO, file) for file in submissions.iterdir()}
    elif is_zipfile(submissions):
        download = ZipFile(submissions)
        entries = [entry for entry in download.infolist() if not entry.is_dir()]
        files = {path_of(entry): partial(download.open, entry) for entry in entries}
    else:
        sys.exit(f"{submissions} is neither a folder nor a whole zip.")
    if any(GAME_FILE.fullmatch(path) for path in files) or "Cargo.toml" in files:
        sys.exit(f"{submissions} is one project. Zip it if need be, and name a folder that has it.")
    return {path: file for path, file in files.items() if not SYSTEM_FILE.search(path)}


def path_of(entry: ZipInfo) -> str:
    """Some Windows programs write backslashes, and many programs UTF-8 without its flag."""
    path = entry.filename.replace("\\", "/")
    return path if entry.flag_bits & 0x800 else path.encode("cp437").decode(errors="replace")


def unpack_latest(uploads: list[Upload], folder: Path) -> str:
    """Unpacks the latest zip that has a project, and returns a note for the marker."""
    zips = [upload for upload in uploads if upload.name.lower().endswith(".zip")]
    if not zips:
        return f"No zip was handed in, only {', '.join(sorted(each.name for each in uploads))}."
    notes = []
    for upload in sorted(zips, key=lambda upload: (upload.number, upload.name), reverse=True):
        try:
            unpack(upload, folder)
        # zipfile raises errors of many types for a damaged or encrypted zip.
        except Exception as error:
            shutil.rmtree(folder, ignore_errors=True)
            why = error if isinstance(error, Refusal) else f"cannot be unpacked: {error}"
            notes.append(f"{upload.name} {why}.")
            continue
        if len(zips) > 1:
            notes.append(f"Of {len(zips)} zips, {upload.name} was marked.")
        break
    return " ".join(notes)


def unpack(upload: Upload, folder: Path) -> None:
    with upload.open() as file:
        project = find_project(open_zip(file))
    if not project:
        raise Refusal("has no src/rpsls/game or src/trapdoors/game")
    for path, contents in project.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(contents)


def open_zip(file: IO[bytes]) -> ZipFile:
    contents = file.read(MAX_ZIP_MB * 10**6 + 1)
    if len(contents) > MAX_ZIP_MB * 10**6:
        raise Refusal(f"is larger than {MAX_ZIP_MB} MB")
    archive = ZipFile(io.BytesIO(contents))
    # Python puts no limit on what the other methods expand to.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in archive.infolist()):
        raise Refusal("is compressed by an unusual method")
    return archive


def find_project(archive: ZipFile) -> Project:
    """Looks one zip deeper too, since students may zip the whole hand-in folder."""
    if project := read_project(archive):
        return project
    inner_zips = [entry for entry in entries_of(archive) if entry.filename.endswith(".zip")]
    projects = [read_project(open_zip(archive.open(zip_))) for zip_ in inner_zips[:MAX_INNER_ZIPS]]
    return the_only([project for project in projects if project])


def read_project(archive: ZipFile) -> Project:
    """The project nearest to the top of the zip. Any that lie deeper are copies within it."""
    found = [(GAME_FILE.fullmatch(path_of(entry)), entry) for entry in entries_of(archive)]
    files = [(match, entry) for match, entry in found if match]
    if len(files) > MAX_GAME_FILES or sum(e.file_size for _, e in files) > MAX_GAME_MB * 10**6:
        raise Refusal(f"has more than {MAX_GAME_FILES} files or {MAX_GAME_MB} MB in game/")
    top = min((match[1].count("/") for match, _ in files), default=0)
    projects: dict[str, Project] = defaultdict(dict)
    for match, entry in files:
        root, game, path = match.groups()
        if root.count("/") == top:
            projects[root][f"src/{game}/game/{path}"] = archive.open(entry).read(entry.file_size)
    return the_only(list(projects.values()))


def entries_of(archive: ZipFile) -> list[ZipInfo]:
    return [entry for entry in archive.infolist() if not SYSTEM_FILE.search(path_of(entry))]


def the_only(projects: list[Project]) -> Project:
    if any(project != projects[0] for project in projects):
        raise Refusal(f"has {len(projects)} projects that differ, so choose one and mark it apart")
    return projects[0] if projects else {}


if __name__ == "__main__":
    main()
