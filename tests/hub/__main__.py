"""The program that `.ci/hub` runs, with a folder to work in and then its own arguments."""

import shutil
import sys
from pathlib import Path

from tests.first_hour import step
from tests.hub import binder, classroom, timing
from tests.hub.steps import install

folder, arguments = Path(sys.argv[1]).absolute(), sys.argv[2:]
# Installations may be kept between runs, but every run has new users.
scratch = folder / "scratch"
shutil.rmtree(scratch, ignore_errors=True)
scratch.mkdir()

match arguments:
    case []:
        classroom.test(folder, scratch)
        binder.test(folder, scratch)
    case ["class"]:
        classroom.test(folder, scratch)
    case ["binder"]:
        binder.test(folder, scratch)
    case ["time", *count]:
        install(folder / "dir")
        timing.measure(folder / "dir", scratch, int(count[0]) if count else 5)
    case _:
        sys.exit("The first lines of .ci/hub list its arguments.")
step("All of it worked.")
