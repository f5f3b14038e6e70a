"""Writes `parlor.zip`: the project, plus each notebook in the hand-in folder and the files it uses.

The script runs in a temporary folder inside the hand-in folder. It reads JSON from `write.rs` on
stdin, and writes JSON: the new list of `notebooks`, the files that were `added` to the project's
own, and `warnings`.
"""

import json
import os
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from contents import Contents

if __name__ == "__main__":
    request, project, drafts = json.load(sys.stdin), Contents(), Path.cwd()
    project.add_project()
    notebooks, warnings = request["notebooks"], project.warnings
    for new in request["new"]:
        needed = Contents()
        home = needed.add_notebook(Path(new["folder"]).resolve(), new["json"], new["pictures"])
        notebooks[str(home / new["name"])] = [new["copy"], needed.files]
        warnings += needed.warnings

    added: dict[str, str] = {}
    copies = {}
    for place, (copy, files) in notebooks.items():
        copy = drafts / copy if (drafts / copy).exists() else drafts.parent / copy
        # If the student deleted a notebook from the hand-in folder, leave it out of the zip too.
        if copy.is_file():
            copies[place] = str(copy)
            added |= {name: file for name, file in files.items() if os.path.isfile(file)}
    added |= copies

    # A zip cannot hold a date before 1980. `strict_timestamps=False` turns one into 1980.
    with ZipFile(drafts / request["zip"], "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for place, file in sorted((project.files | added).items()):
            archive.write(file, f"parlor/{place}")
    beyond = sorted(added.keys() - project.files.keys())
    json.dump({"notebooks": notebooks, "added": beyond, "warnings": warnings}, sys.stdout)
