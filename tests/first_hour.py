"""A student's first hour, on any system, with the stand-in crate in the place of parlor.

    python -m tests.first_hour --xtask PROGRAM --kernel EVCXR_JUPYTER

The Python needs jupyter_client and psutil. Everything is made in a temporary folder.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil

from tests.notebooks.driver import LOAD, ROOT, Kernel
from tests.notebooks.stand_in import StandIn

ENDLESS_LOOP = 'println!("looping"); loop { std::thread::sleep(std::time::Duration::from_secs(1)) }'
ENDLESS_COMPILE = '#[allow(long_running_const_eval)] const N: u8 = loop {}; println!("{N}");'
QUESTION = 'println!("Hello, {}", get_string("Név?"));'
STARTED = time.monotonic()


def step(what):
    print(f"{time.monotonic() - STARTED:4.0f} s  {what}", flush=True)


def expect(text, found):
    assert text in found, f"{text!r} is not in {found!r}"


def wait_until(what, is_so):
    deadline = time.monotonic() + 300
    while not is_so():
        assert time.monotonic() < deadline, f"It never came about that {what}."
        time.sleep(0.2)


def wait_for_message(kernel, request, kind):
    started = time.monotonic()
    while kernel.connection.receive(request, ["iopub", "stdin"], started, 300)[0] != kind:
        pass


def process_tree(pid):
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def are_gone(processes):
    def is_gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


def try_a_panic_and_edits(project, kernel):
    step("a panic, and a cell after it")
    expect("write this part", kernel.attempt("blank()").error)
    expect("vaporizes", kernel.run("rule()").text)
    expect("subtract with overflow", kernel.attempt("step_back(0)").error)

    step("an edit and a compile error in src/")
    original = project.library.read_text()
    project.library.write_text(original.replace("vaporizes", "zaps"))
    expect("zaps", kernel.run("rule()").text)
    project.library.write_text(original.replace("space - 1", "let unused = 0; space - 1;"))
    error = kernel.attempt("rule()").error
    for part in ["mismatched types", "lib.rs:", "remove this semicolon"]:
        expect(part, error)
    project.library.write_text(original.replace("space - 1", "let unused = 0; space - 1"))
    error = kernel.attempt("no_such_function()").error
    assert "no_such_function" in error and "unused" not in error, error
    project.library.write_text(original)


def try_interrupts(kernel):
    def interrupt(request):
        kernel.manager.interrupt_kernel()
        expect("Interrupted", kernel.outcome(request).error)
        expect("vaporizes", kernel.run("rule()").text)

    for name, cell, sign in [
        ("loop that prints", 'loop { println!("again") }', "stream"),
        ("loop", ENDLESS_LOOP, "stream"),
        ("prompt", QUESTION, "input_request"),
    ]:
        step(f"Interrupt of a {name}")
        wait_for_message(kernel, request := kernel.client.execute(cell, allow_stdin=True), sign)
        interrupt(request)

    step("Interrupt of a compile")
    pid = kernel.manager.provisioner.pid
    before = set(process_tree(pid))
    request = kernel.client.execute(ENDLESS_COMPILE)
    wait_until("the compiler starts", lambda: set(process_tree(pid)) - before)
    time.sleep(1)
    interrupt(request)


def try_a_restart(kernel):
    step("Restart")
    wait_for_message(kernel, kernel.client.execute(ENDLESS_LOOP), "stream")
    processes = process_tree(kernel.manager.provisioner.pid)
    kernel.manager.restart_kernel()
    wait_until("the old kernel ends", lambda: are_gone(processes))
    kernel.client.wait_for_ready(timeout=600)
    expect("42", kernel.run("6 * 7").text)


def try_a_crash(project):
    step("a front end that crashes")
    command = [sys.executable, "-m", "tests.first_hour", "--front-end", project.cache]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as client:
        processes = process_tree(int(client.stdout.readline()))
        client.kill()
    wait_until("its kernel ends", lambda: are_gone(processes))


def be_a_front_end(cache):
    kernel = Kernel(folder=cache.parent, specs=cache / "jupyter/kernels")
    print(kernel.manager.provisioner.pid, flush=True)
    sys.stdin.read()


def try_the_starter(project):
    step("the starter")
    folder = project.project.with_name("mon départ")
    status, said = project.run("starter", folder, CARGO_MANIFEST_DIR=ROOT / "xtask")
    assert status == 0, said
    expect("todo!", (folder / "src/rpsls/game/rules.rs").read_text(encoding="utf-8"))


def try_handing_in(project):
    def submit(*options):
        return project.run("submit", notebook, "--out", out, *options, PARLOR_BROWSER="none")

    def save(*cells):
        content = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}
        notebook.write_text(json.dumps(content))

    def cell(code, run=None):
        saved = {"execution_count": run.execution_count, "outputs": run.outputs} if run else {}
        empty = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
        return empty | {"id": str(len(code)), "source": code} | saved

    step("cargo submit, of fresh and of stale output")
    notebook, out = project.project / "notebooks/mine.ipynb", project.project / "hand-in"
    with project.kernel() as kernel:
        load, rule = (kernel.connection.run(code, 600) for code in [LOAD, "rule()"])
    save(cell(LOAD, load), cell("rule()", rule))
    status, said = submit()
    assert status == 0 and "could not be checked" not in said, said
    expect("Spock vaporizes rock", (out / "mine.html").read_text(encoding="utf-8"))
    save(cell(LOAD, load), cell("rule().to_uppercase()", rule))
    status, said = submit()
    assert status == 1 and "to_uppercase" in said, said

    step("cargo submit --rerun")
    status, said = submit("--rerun")
    assert status == 0, said
    expect("SPOCK VAPORIZES ROCK", (out / "mine.html").read_text(encoding="utf-8"))
    with zipfile.ZipFile(out / "parlor.zip") as archive:
        expect("parlor/src/lib.rs", archive.namelist())


def first_hour(project, **set_up_variables):
    step("set-up")
    said = project.set_up(**set_up_variables)
    causes = [file.read_text(encoding="utf-8") for file in project.cache.glob("builds/*/why-*")]
    assert "not work" not in said and not causes, causes

    with project.kernel() as kernel:
        step("cells, with the speed-ups")
        kernel.run(LOAD)
        kernel.run('let rolls = df!("roll" => [1])?;')
        kernel.run('rolls.column("roll")?;')
        assert kernel.compiled() == [], kernel.compiled()
        if sys.platform == "win32":
            assert kernel.build_folder().parents[2].samefile(project.cache), "It is not private."
        step("a prompt")
        expect("Hello, Zoë 李", kernel.run(QUESTION, lambda _: "Zoë 李").text)
        try_a_panic_and_edits(project, kernel)
        try_interrupts(kernel)
        try_a_restart(kernel)
    with project.kernel(PARLOR_PLAIN="1") as kernel:
        step("the plain kernel")
        kernel.run(LOAD)
        try_a_panic_and_edits(project, kernel)
    try_a_crash(project)
    try_the_starter(project)
    try_handing_in(project)

    step("cargo lab --remove")
    status, said = project.run("lab", "--remove")
    assert status == 0 and not project.cache.exists(), said
    step("All of it worked.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ["--xtask", "--kernel", "--front-end"]:
        parser.add_argument(option, type=lambda path: Path(path).absolute())
    arguments = parser.parse_args()
    if arguments.front_end:
        be_a_front_end(arguments.front_end)
    else:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            StandIn(Path(folder), arguments.xtask) as project,
        ):
            first_hour(project, PARLOR_KERNEL=arguments.kernel)
