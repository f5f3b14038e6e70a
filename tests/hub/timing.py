"""Measures what students' first Run All costs a hub: time, memory and disk."""

import contextlib
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.hub import steps
from tests.hub.users import without_account
from tests.notebooks.driver import code_cells

MEGABYTE = 1e6


def memory(user):
    """The user's proportional set size: a shared page is divided among its processes."""
    total = 0
    for process in user.processes():
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / MEGABYTE


def disk(user):
    usage = subprocess.check_output(["du", "--summarize", "--block-size=1", user.home], text=True)
    return int(usage.split()[0]) / MEGABYTE


def run_all_at_once(what, shared, students, ends_with=None):
    """`ends_with` is the error at which the run should stop, if it should."""

    def run_all(student):
        report = student.run_cells(shared, code_cells("rpsls.ipynb"), PARLOR_SCRIPTED=1)
        assert set(report["compiled"]) <= {"parlor"}, report["compiled"]
        last = report["outputs"][-1]
        assert ends_with in last if ends_with else report["statuses"][-1] == "ok", last
        return report["seconds"]

    started, most_memory = time.monotonic(), 0
    with ThreadPoolExecutor(len(students)) as threads:
        runs = [threads.submit(run_all, student) for student in students]
        while not all(run.done() for run in runs):
            most_memory = max(most_memory, sum(map(memory, students)))
            time.sleep(0.5)
    count = len(students)
    print(
        f"{what}, {count} at once: {time.monotonic() - started:.0f} s in all. For each student:",
        f"{sum(run.result() for run in runs) / count:.1f} s of processor time,",
        f"{most_memory / count:.0f} MB of memory at the peak,",
        f"{sum(map(disk, students)) / count:.0f} MB of disk.",
        flush=True,
    )


def measure(shared, homes, count):
    def students_with(project):
        students = [without_account(homes / f"{project.name}-{number}") for number in range(count)]
        for student in students:
            student.copy_in(project, student.project)
        return students

    steps.run("cargo", "starter", homes / "starter")
    students = students_with(homes / "starter")
    run_all_at_once("The first Run All of a starter", shared, students, ends_with="write `")
    students = students_with(steps.copy_project(homes / "finished"))
    run_all_at_once("The first Run All of the finished project", shared, students)
    run_all_at_once("Its next Restart & Run All", shared, students)
