"""Builds copies of the crate with edits in `src/`, such as those in the manual."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.notebooks.driver import ROOT

PAGE = ROOT / "docs/how-to.md"
# The copy always has this path, so each build is incremental and reuses the compiled dependencies.
COPY = ROOT / "target/edited"
SWITCH = """
static EDIT: std::sync::LazyLock<i32> =
    std::sync::LazyLock::new(|| std::env::var("EDIT").unwrap().parse().unwrap());
"""
# These are built as examples with names of their own, so that they do not overwrite `parlor`.
PROGRAMS = {"edit_probe": "edit_probe.rs", "edited_parlor": "src/bin/parlor/main.rs"}


@dataclass
class Hunk:
    """A few lines of a diff. `…` in a line that is looked for stands for any text."""

    file: str
    lines: list[str]

    def apply(self, text):
        sought = [line[1:].strip() for line in self.lines if not line.startswith("+")]
        patterns = [re.escape(line).replace("…", "[^;]*?") for line in sought]
        pattern = "^" + "".join(rf"( *{line}(?: *//.*)?\n)" for line in patterns)
        found = list(re.finditer(pattern, text, re.M))
        assert len(found) == 1, f"{self.file} has {sought} {len(found)} times"
        old, new = iter(found[0].groups()), ""
        for line in self.lines:
            if line.startswith("+"):
                new += line[1:] + "\n"
            elif line.startswith("-"):
                next(old)
            else:
                new += next(old)
        return text[: found[0].start()] + new + text[found[0].end() :]


def edits_in_the_manual():
    """The hunks under each heading of the section."""
    section = PAGE.read_text(encoding="utf-8").split("## Change the rules\n")[1].split("\n## ")[0]
    edits = {}
    for part in section.split("\n### ")[1:]:
        diff = "".join(re.findall(r"^```diff\n(.*?)^```", part, re.S | re.M))
        hunks = [hunk.splitlines() for hunk in diff.split("@@ ")[1:]]
        edits[part.splitlines()[0]] = [Hunk(place.split(",")[0], lines) for place, *lines in hunks]
    return edits


class Sources:
    """The text of the files in `src/`."""

    def __init__(self):
        files = (path for path in (ROOT / "src").rglob("*") if path.is_file())
        self.original = {
            path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in files
        }
        self.files = self.original | {"src/lib.rs": self.original["src/lib.rs"] + SWITCH}

    def apply(self, hunks):
        for hunk in hunks:
            self.files[hunk.file] = hunk.apply(self.files[hunk.file])

    def change_layout(self):
        """Adds comments and blank lines, indents by tabs, and ends the lines as Windows does."""
        for file, text in self.files.items():
            if "/game/" in file or "/random/" in file:
                text = text.replace(" {\n", " { // mine\n\n").replace("\n    ", "\n\t")
                self.files[file] = text.replace("\n", "\r\n")

    def find(self, function):
        """The file of a function such as `rpsls::winner`, and its unedited text."""
        game, name = function.split("::")
        pattern = re.compile(rf"^(?:pub\S* )?fn {name}\(.*?^}}\n", re.S | re.M)
        [found] = [
            (file, text)
            for file, code in self.original.items()
            if file.startswith(f"src/{game}/game/")
            for text in pattern.findall(code)
        ]
        return found

    def add_switch(self, number, function, code):
        """Runs `code` at the top of the function when the variable EDIT is `number`."""
        file, text = self.find(function)
        signature = text[: text.index("{") + 1]
        imports = "use rand::RngExt;" if ".random_" in code else ""
        switched = f"{signature} if *crate::EDIT == {number} {{ {imports} {code} }}"
        # Only the first: an earlier switch may hold a copy of the function.
        self.files[file] = self.files[file].replace(signature, switched, 1)

    def as_code(self, function, hunks):
        """Code for `add_switch` that runs an edited copy of the function in its place."""
        _, text = self.find(function)
        parameters = re.findall(r"(\w+): ", text[: text.index("{")])
        for hunk in hunks:
            text = hunk.apply(text)
        return f"{text} return {function.split('::')[1]}({', '.join(parameters)});"


def build(cargo, sources, folder, programs=PROGRAMS, features=()):
    """Builds the programs against the edited sources, and leaves them in `folder`."""
    shutil.rmtree(COPY, ignore_errors=True)
    for needed in ["boards", "benches", "xtask"]:
        shutil.copytree(ROOT / needed, COPY / needed)
    shutil.copy(ROOT / "Cargo.lock", COPY)
    shutil.copy(Path(__file__).with_name("edit_probe.rs"), COPY)
    # With the same version, cargo would put the copy's files in place of the real crate's.
    manifest = (ROOT / "Cargo.toml").read_text(encoding="utf-8")
    manifest = re.sub(r'(?m)^version = ".*"', 'version = "0.0.0"', manifest, count=1)
    for name, path in programs.items():
        manifest += f'\n[[example]]\nname = "{name}"\npath = "{path}"\n'
    for file, text in (sources.files | {"Cargo.toml": manifest}).items():
        (COPY / file).parent.mkdir(parents=True, exist_ok=True)
        (COPY / file).write_bytes(text.encode())

    unoptimized = ["--config", "profile.dev.package.parlor.opt-level=0"]
    options = ["--offline", "--examples", "--target-dir", ROOT / "target", *unoptimized]
    status, said = cargo("build", *options, *features, folder=COPY)
    assert status == 0, said
    for name in programs:
        shutil.move(shutil.which(name, path=ROOT / "target/debug/examples"), folder)


def run(program, *arguments, edit=-1, typed="", **env):
    return subprocess.run(
        [program, *arguments],
        env=os.environ | {"EDIT": str(edit)} | env,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
