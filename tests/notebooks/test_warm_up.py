"""The warm-up and the spare kernel: used when ready, never waited for, and never out of date."""

import shutil
import time
from pathlib import Path

import psutil
import pytest

from tests.notebooks.driver import LOAD, Kernel, Result
from tests.notebooks.stand_in import StandIn
from tests.notebooks.waiting import PATIENCE, evcxrs, family, is_alive, wait_until, wait_until_warm


@pytest.fixture(scope="module")
def set_up_once(tmp_path_factory):
    with StandIn(tmp_path_factory.mktemp("warm-up")) as stand_in:
        stand_in.set_up()
        stand_in.original = stand_in.library.read_text()
        yield stand_in


@pytest.fixture
def project(set_up_once):
    return_type_is(set_up_once, "u8")
    return set_up_once


def return_type_is(project, name):
    project.library.write_text(f"{project.original}\npub fn number() -> {name} {{ 7 }}")


def start(project, folder=None, **options):
    specs = project.cache / "jupyter/kernels"
    return Kernel(folder=folder or project.project / "notebooks", specs=specs, **options)


def inferred_type(kernel):
    kernel.run(f"{LOAD}\nlet number = parlor::number();")
    return kernel.run(":vars").text.strip().removeprefix("number: ")


def test_the_first_cell_gets_the_warm_evcxr_and_nothing_of_the_warm_up(project):
    with start(project) as kernel:
        proxy = family(kernel)[0]
        warm = wait_until_warm(proxy)
        assert len(evcxrs(proxy)) == 2
        assert "cannot find" in kernel.attempt("rule()").error
        assert inferred_type(kernel) == "u8"
        assert evcxrs(proxy) == [warm]


def test_an_edit_after_the_warm_up_is_seen(project):
    with start(project) as kernel:
        wait_until_warm(family(kernel)[0])
        return_type_is(project, "i64")
        assert inferred_type(kernel) == "i64"


def test_a_cell_does_not_wait_for_a_warm_up_that_never_ends(project):
    endless = "#[allow(long_running_const_eval)] pub const N: u8 = loop {};"
    project.library.write_text(project.original + endless)
    with start(project) as kernel:

        def compilers():
            return [each for each in family(kernel) if compiles_parlor(each)]

        wait_until(compilers)
        assert Result.of(kernel.connection.run("6 * 7", PATIENCE)).text == "42"
        wait_until(lambda: not compilers())


def compiles_parlor(process):
    try:
        return "--crate-name parlor " in " ".join(process.cmdline())
    except psutil.Error:
        return False


def test_opening_a_notebook_in_another_project_compiles_nothing(project, tmp_path):
    theirs = shutil.copytree(project.project, tmp_path / "a student's")
    with start(project, theirs / "notebooks", with_spare=True) as kernel:
        kernel.manager.spare().wait(PATIENCE)
        # The warm-up would begin after one second.
        time.sleep(3)
        assert len(evcxrs(family(kernel)[0])) == 1 and kernel.compiled() == []


def test_a_restart_gets_the_spare_and_nothing_of_its_past(project):
    def restart():
        """Returns the spare's warm evcxr, after making the spare the kernel."""
        spare, before = psutil.Process(kernel.manager.spare().pid), family(kernel)
        warm = wait_until_warm(spare)
        kernel.restart()
        assert family(kernel)[0] == spare
        wait_until(lambda: not any(map(is_alive, before)))
        return warm

    with start(project, with_spare=True) as kernel:
        kernel.run(':env LEFT=behind\nlet old = 1;\nstd::env::set_current_dir("..").unwrap();')
        # This edit comes after the spare's first warm-up, so the spare has to start over.
        outdated = wait_until_warm(psutil.Process(kernel.manager.spare().pid))
        return_type_is(project, "i64")
        wait_until(lambda: not is_alive(outdated))
        warm = restart()
        assert inferred_type(kernel) == "i64" and evcxrs(family(kernel)[0]) == [warm]
        variables = kernel.run('std::env::vars().map(|it| it.0 + " ").collect::<String>()').text
        assert "PATH " in variables and "LEFT" not in variables and "SPARE" not in variables
        folder = kernel.run('println!("{}", std::env::current_dir().unwrap().display());').text
        assert Path(folder.strip()).name == "notebooks"

        # This edit comes between the restart and the first cell.
        restart()
        return_type_is(project, "u16")
        assert inferred_type(kernel) == "u16"
