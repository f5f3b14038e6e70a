"""`cargo lab --shared` on the stand-in crate, as other users. `.ci/hub` tests a real hub."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from tests.notebooks import stand_in_crate
from tests.notebooks.driver import CACHE, LOAD, ROOT
from tests.notebooks.stand_in import StandIn

if sys.platform != "linux":
    pytest.skip("a shared installation works only on Linux", allow_module_level=True)

from tests.hub.users import without_account

ANSWER = "an answer that students must not see"
NO_UNIX_SOCKETS = b"IPC transport is not available"


def add_answers(project):
    """Gives the stand-in crate the graded functions that `cargo starter` looks for."""

    def append(file, code):
        (project / file).parent.mkdir(parents=True, exist_ok=True)
        with open(project / file, "a+") as out:
            out.seek(0)
            out.write("" if code in out.read() else code)

    exercises = tomllib.loads((ROOT / "xtask/src/starter/exercises.toml").read_text("utf-8"))
    for exercise in exercises["exercise"]:
        _, game, _, file = exercise["file"].split("/")
        append("src/lib.rs", f"pub mod {game};\n")
        append(f"src/{game}/mod.rs", "pub mod game;\n")
        append(f"src/{game}/game/mod.rs", f"pub mod {file.removesuffix('.rs')};\n")
        append(exercise["file"], f'pub fn {exercise["function"]}() {{ panic!("{ANSWER}") }}\n')
    append("src/bin/parlor/main.rs", "fn main() {}\n")


@pytest.fixture(scope="module")
def public():
    """A folder that every user can reach, which pytest's own temporary folders are not."""
    with tempfile.TemporaryDirectory(prefix="parlor-shared-", dir="/var/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    with StandIn(tmp_path_factory.mktemp("teacher")) as project:
        add_answers(project.project)
        yield project


@pytest.fixture(scope="module")
def evcxr(lasting_cache):
    """An evcxr with Unix sockets. If set-up was given one without, another is built once."""
    kernel = max(CACHE.glob("evcxr-*/*/evcxr_jupyter"), key=os.path.getmtime)
    if NO_UNIX_SOCKETS not in kernel.read_bytes():
        return kernel
    name = kernel.parents[1].name
    root = lasting_cache / "parlor/tests" / name
    if not (root / "bin/evcxr_jupyter").exists():
        crate = name.replace("evcxr-", "evcxr_jupyter@")
        options = ["--config", ROOT / "xtask/src/setup/kernel.toml", "--root", root]
        command = ["cargo", "install", "--locked", crate, "--features=zeromq/ipc-transport"]
        subprocess.run([*command, *options], check=True)
    return root / "bin/evcxr_jupyter"


def install(teacher, shared, **env):
    # An administrator's umask may keep all new files private.
    umask = os.umask(0o077)
    try:
        status, said = teacher.run("lab", "--shared", shared, **env)
    finally:
        os.umask(umask)
    assert status == 0 and "not work" not in said, said
    return said


@pytest.fixture(scope="module")
def shared(teacher, public, request):
    if os.geteuid() != 0:
        assert not os.environ.get("CI"), "CI must run as root, to act as other users."
        pytest.skip("acting as another user needs root")
    # The path is relative, and leads through a folder that students cannot enter.
    folder = os.path.relpath(public / "opt/parlor", teacher.project)
    said = install(teacher, folder, PARLOR_KERNEL=request.getfixturevalue("evcxr"))
    # The last line is the command that gives the kernel to the hub.
    (public / "local").mkdir()
    command = said.splitlines()[-1].replace("/usr/local", str(public / "local"))
    subprocess.run(command, shell=True, check=True)
    return public / "opt/parlor"


@pytest.fixture
def new_student(shared, public, request):
    def make(name):
        student = without_account(public / re.sub(r"\W", "", request.node.name) / name)
        stand_in_crate.write(student.project)
        student.give(student.project)
        return student

    return make


def write_notebook(student):
    cell = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    cells = [cell | {"id": str(len(code)), "source": code} for code in [LOAD, "rule()"]]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}
    (student.project / "notebooks/mine.ipynb").write_text(json.dumps(notebook))


def change_the_rule(student, verb):
    library = student.project / "src/lib.rs"
    library.write_text(library.read_text().replace("vaporizes", verb))


def test_each_student_compiles_only_their_own_code_and_keeps_it_private(shared, new_student):
    ada, ben = new_student("ada"), new_student("ben")
    # A hub's own environment may name another C compiler, and another place for crates.
    for student, verb in [(ada, "zaps"), (ben, "hugs")]:
        change_the_rule(student, verb)
        report = student.run_cells(shared, [LOAD, "rule()"], CC="none", CARGO_HOME="/none")
        assert f"Spock {verb} rock" in report["outputs"][1], report
        assert report["compiled"] == ["parlor"] and report["tcp_listeners"] == []

    (linked,) = ada.home.glob(".cache/parlor-shared/builds/*/shared/libdependencies*.so")
    assert linked.resolve().is_relative_to(shared)
    search = ["grep", "--recursive", "--files-with-matches", "--no-messages", "Spock zaps"]
    assert ada.run(*search, ada.home / ".cache")[1]
    assert not ben.run(*search, ada.home / ".cache", shared / "parlor/builds")[1]


@pytest.mark.parametrize("plain", ["", "1"])
def test_edits_take_effect_and_reuse_the_administrators_compile(shared, new_student, plain):
    def edit(old, new):
        changed = f'std::fs::read_to_string("../src/lib.rs")?.replace("{old}", "{new}")'
        return f'std::fs::write("../src/lib.rs", {changed})?;'

    ada = new_student("ada")
    shutil.copytree(shared / "parlor/project/src", ada.project / "src", dirs_exist_ok=True)
    ada.give(ada.project)
    ada.run_cells(shared, [LOAD], PARLOR_PLAIN=plain)
    (session,) = ada.home.glob(".cache/parlor-shared/builds/**/incremental/parlor-*/s-*/")
    objects = list(session.glob("*.o"))
    assert objects and all(file.is_symlink() for file in objects), objects

    cells = [LOAD, edit("vaporizes", "zaps"), "rule()", edit("space - 1", "space;"), "rule()"]
    outputs = ada.run_cells(shared, cells, PARLOR_PLAIN=plain)["outputs"]
    assert "Spock zaps rock" in outputs[2]
    assert "mismatched types" in outputs[4] and "parlor/src/lib.rs:" in outputs[4], outputs[4]
    assert "space;" in outputs[4] and "/proc" not in outputs[4], outputs[4]


def test_students_can_read_all_of_it_and_change_none_of_it(shared, public, new_student):
    wrong = ["(", "-writable", "-o", "!", "-readable", ")"]
    assert new_student("ada").run("find", shared, public / "local", *wrong) == (0, "")


def files_with_an_answer(folder):
    return subprocess.run(["grep", "-rl", ANSWER, folder], capture_output=True).stdout


def test_it_holds_no_answer(shared, teacher):
    assert files_with_an_answer(teacher.project) and not files_with_an_answer(shared)


def test_parlor_submit_hands_in_the_students_own_project(public, new_student):
    ada, submit = new_student("ada"), public / "local/bin/parlor-submit"
    change_the_rule(ada, "zaps")
    write_notebook(ada)
    # The installation's scripts run, and not the student's copies, which may be older.
    shutil.rmtree(ada.project / "xtask/src")

    inside = {"folder": ada.project / "notebooks", "PARLOR_BROWSER": "none"}
    status, said = ada.run(submit, "mine", "--rerun", **inside)
    assert status == 0, said
    assert "Spock zaps rock" in (ada.project / "hand-in/mine.html").read_text(encoding="utf-8")
    with zipfile.ZipFile(ada.project / "hand-in/parlor.zip") as archive:
        assert b"zaps" in archive.read("parlor/src/lib.rs")

    for option in ["--help", "--wrong"]:
        said = ada.run(submit, option, **inside)[1]
        assert "parlor-submit" in said and "cargo" not in said, said
    status, said = ada.run(submit)
    assert status == 1 and "not in a Parlor project" in said, said


def test_a_full_disk_is_named_in_the_cell_and_by_parlor_submit(shared, new_student):
    ada = new_student("ada")
    write_notebook(ada)
    submit = [shared / "bin/parlor-submit", "mine", "--anyway"]
    disk = ada.home / "small"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64k", "tmpfs", disk]).returncode:
        pytest.skip("no small file system can be mounted here")
    try:
        report = ada.run_cells(shared, [LOAD], PARLOR_CACHE=disk)
        assert report["statuses"] == ["error"] and "quota is full" in report["outputs"][0], report
        status, said = ada.run(*submit, "--out", disk, folder=ada.project, PARLOR_BROWSER="none")
        assert status == 1 and "quota is full" in said, said
        subprocess.run(["mount", "-o", "remount,size=200m", disk], check=True)
        assert ada.run_cells(shared, [LOAD, "rule()"], PARLOR_CACHE=disk)["statuses"] == ["ok"] * 2
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_installing_again_keeps_students_work_and_replaces_their_builds(
    shared, teacher, new_student
):
    ada = new_student("ada")
    change_the_rule(ada, "zaps")
    ada.run_cells(shared, [LOAD])
    (before,) = ada.home.glob(".cache/parlor-shared/builds/*")

    # The upgrade compiles a dependency in another way.
    for project in [teacher.project, ada.project]:
        manifest = (project / "Cargo.toml").read_text()
        upgraded = manifest.replace("features = false", 'features = false, features = ["alloc"]')
        (project / "Cargo.toml").write_text(upgraded)
    # This time it is made from a starter, which the teacher has solved with a helper function.
    starter = teacher.project.with_name("starter")
    assert teacher.run("starter", starter)[0] == 0
    with open(starter / "src/rpsls/game/rules.rs", "a") as rules:
        rules.write(f'pub fn helper() {{ panic!("{ANSWER}") }}')
    install(teacher, shared, CARGO_MANIFEST_DIR=starter / "xtask")
    assert not files_with_an_answer(shared)

    report = ada.run_cells(shared, [LOAD, "rule()"])
    assert "Spock zaps rock" in report["outputs"][1] and report["compiled"] == ["parlor"], report
    (after,) = ada.home.glob(".cache/parlor-shared/builds/*")
    assert after != before


def test_what_students_could_not_use_is_named_before_anything_is_made(teacher, public):
    def refusal(folder, **env):
        # Should the refusal be missing, this kernel stops set-up before it compiles for minutes.
        status, said = teacher.run("lab", "--shared", folder, PARLOR_KERNEL="/none", **env)
        assert status == 1 and not (folder / "parlor").exists(), said
        return said

    home, tools, writable = public / "private-home", public / "tools", public / "writable"
    for folder, mode in [(home, 0o700), (tools, 0o755), (writable, 0o777)]:
        folder.mkdir()
        folder.chmod(mode)
    assert f"{home} is closed" in refusal(home / "shared")
    assert "replace the programs" in refusal(writable / "shared")
    assert "only letters" in refusal(public / "my course")

    # As with pyenv, a script that all can run starts a Python in the administrator's home.
    (tools / "python3").write_text(f"#!/bin/sh\necho {home}/python")
    (tools / "python3").chmod(0o755)
    said = refusal(public / "new", PATH=f"{tools}:{os.environ['PATH']}", CONDA_PREFIX=tools)
    assert f"could not use {home}/python" in said, said

    theirs = public / "taken/share/jupyter/kernels/rust/kernel.json"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("{}")
    assert "is not Parlor's" in refusal(public / "taken") and theirs.read_text() == "{}"


def test_a_ready_made_kernel_without_unix_sockets_is_refused(teacher, public):
    kernel = public / "evcxr_jupyter"
    kernel.write_bytes(b"#!/bin/sh\n# " + NO_UNIX_SOCKETS)
    kernel.chmod(0o755)
    status, said = teacher.run(
        "lab", "--setup-only", PARLOR_KERNEL=kernel, PARLOR_PRIVATE_SOCKETS=1
    )
    assert status == 1 and "without Unix sockets" in said, said
