"""The code in the folder is the code that runs, whatever its files' dates say."""

import os
import re

import pytest

from tests.notebooks.driver import LOAD
from tests.notebooks.stand_in import StandIn

IN_1980 = 315_620_000


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with StandIn(tmp_path_factory.mktemp("freshness")) as stand_in:
        stand_in.set_up()
        stand_in.original = stand_in.library.read_text()
        yield stand_in


def edit(project, verb, date=None):
    # A new file, as unpacking a zip makes.
    project.library.unlink()
    project.library.write_text(project.original.replace("vaporizes", verb))
    if date:
        os.utime(project.library, (date, date))


def test_a_plain_kernel_sees_an_edit_at_once_and_an_older_file_when_it_starts(project):
    edit(project, "zaps", IN_1980)
    with project.kernel(PARLOR_PLAIN="1") as kernel:
        kernel.run(LOAD)
        assert "zaps" in kernel.run("rule()").text
        edit(project, "pinches")
        assert "pinches" in kernel.run("rule()").text
    # The edit is undone from a backup.
    edit(project, "zaps", IN_1980)
    with project.kernel(PARLOR_PLAIN="1") as kernel:
        kernel.run(LOAD)
        assert "zaps" in kernel.run("rule()").text


def test_plain_kernels_started_before_and_after_an_edit_compile_it_once(project):
    edit(project, "bites")
    with project.kernel(PARLOR_PLAIN="1") as earlier:
        earlier.run(LOAD)
        edit(project, "stings")
        with project.kernel(PARLOR_PLAIN="1") as later:
            later.run(LOAD)
            compiled = earlier.compiled() + later.compiled()
            for kernel in [earlier, later, earlier]:
                assert "stings" in kernel.run("rule()").text
            assert earlier.compiled() + later.compiled() == compiled


def test_with_the_wrappers_every_cell_sees_both(project):
    edit(project, "melts", IN_1980)
    with project.kernel() as kernel:
        kernel.run(LOAD)
        assert "melts" in kernel.run("rule()").text
        for verb, date in [("pinches", None), ("outwits", IN_1980)]:
            edit(project, verb, date)
            assert verb in kernel.run("rule()").text
        edit(project, '" fn broken(')
        assert "src/lib.rs" in kernel.attempt("rule()").error


def test_jupyterlab_opens_though_the_library_does_not_compile(project):
    edit(project, '" fn broken(')
    # JupyterLab is the student's editor. Here it only prints its version.
    status, said = project.run("lab", "--version")
    assert "src/lib.rs" in said and "could not compile `parlor`" in said
    assert status == 0 and re.search(r"Opening JupyterLab.*\n4\.\d", said)


def test_a_variable_from_before_a_type_inside_it_changed_is_refused(project):
    def declare(fields, more=""):
        types = [f"Inner {{ {fields} }}", "Outer(pub Inner);"]
        code = "".join(f"#[derive(Debug, Default)] pub struct {each}" for each in types)
        project.library.write_text(project.original + code + more)

    show = 'println!("{old:?}");'
    declare("pub a: u8")
    with project.kernel() as kernel:
        kernel.run(f"{LOAD}\nlet old = parlor::Outer::default();")
        declare("pub a: u8", more="pub struct Helper;")
        assert "a: 0" in kernel.run(show).stdout
        declare("pub a: u8, pub b: u8")
        assert "`Inner` has changed since `old`" in kernel.attempt(show).error
        kernel.run("let old = parlor::Outer::default();")
        assert "b: 0" in kernel.run(show).stdout
