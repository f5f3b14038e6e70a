"""The real set-up, kernel and wrappers, on the project of `stand_in_crate.py`."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.notebooks import stand_in_crate
from tests.notebooks.driver import CACHE, Kernel


class StandIn:
    """Unless it is given an `xtask` program, it uses the real cache's xtask, Python and evcxr."""

    def __init__(self, folder, xtask=None):
        self.project = folder / "my downloads/parlor"
        self.library = self.project / "src/lib.rs"
        self.home = folder / "my home"
        self.cache = self.home / "parlor"
        self.xtask = xtask or CACHE / "launcher"
        stand_in_crate.write(self.project)
        if not xtask:
            self.borrow_from_the_real_cache()

    def borrow_from_the_real_cache(self):
        self.cache.mkdir(parents=True)
        (self.cache / "setup.lock").touch()
        for made in [CACHE / "python", *CACHE.glob("evcxr-*/*/evcxr_jupyter*")]:
            borrowed = self.cache / made.relative_to(CACHE)
            borrowed.parent.mkdir(parents=True, exist_ok=True)
            borrowed.symlink_to(made.resolve())

    def start(self, *arguments, **env):
        """Starts a task as cargo would, such as `lab --setup-only`."""
        env = {"CARGO_MANIFEST_DIR": self.project / "xtask", "PARLOR_CACHE": self.home} | env
        return subprocess.Popen(
            [self.xtask, *arguments],
            cwd=self.project,
            env=os.environ | {name: str(value) for name, value in env.items()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, *arguments, **env):
        """Runs a task, and returns its exit status and all that it said."""
        with self.start(*arguments, **env) as task:
            said = task.communicate()[0]
        return task.returncode, said

    def set_up(self, **env):
        status, said = self.run("lab", "--setup-only", **env)
        assert status == 0 and "complete" in said, said
        return said

    def kernel(self, **env):
        specs = self.cache / "jupyter/kernels"
        return Kernel(folder=self.project / "notebooks", specs=specs, env=env)

    def kernels_folder(self):
        """The cache has a space in its path, so the kernels work elsewhere."""
        return Path((self.cache / "kernels-are-in").read_text())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if (self.cache / "kernels-are-in").exists():
            shutil.rmtree(self.kernels_folder(), ignore_errors=True)
