"""A project whose `parlor` compiles in a second, for what does not depend on polars.

Set-up, the kernel and the wrappers are the real ones.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.notebooks.driver import CACHE, ROOT, Kernel

MANIFEST = """
[package]
name = "parlor"
edition = "2024"

# As polars does, it has a dependency of its own.
[dependencies]
rand = { version = "0.10", default-features = false }

[workspace]
members = ["xtask", "wrappers"]
"""

# What set-up's trial uses, and a rule to edit.
LIBRARY = """
pub mod prelude {
    pub use crate::df;

    pub struct Frame(pub rand::rngs::SmallRng);

    /// Only the metadata has this sentence.
    pub fn copy_of(_: &()) -> Frame {
        Frame(rand::SeedableRng::seed_from_u64(1))
    }

    pub fn histogram(_: &Frame, _: &str) -> Result<Chart, std::fmt::Error> {
        Ok(Chart)
    }

    pub struct Chart;

    impl Chart {
        pub fn evcxr_display(&self) {
            println!("EVCXR_BEGIN_CONTENT image/png\\nAAAA\\nEVCXR_END_CONTENT");
        }
    }

    pub fn rule() -> String {
        "Spock vaporizes rock".into()
    }
}

#[macro_export]
macro_rules! df {
    ($($any:tt)*) => { Ok::<(), std::fmt::Error>(()) };
}
"""


class StandIn:
    def __init__(self, folder):
        self.project = folder / "my downloads/parlor"
        self.library = self.project / "src/lib.rs"
        self.home = folder / "my home"
        self.cache = self.home / "parlor"
        self.write_project()
        self.borrow_from_the_real_cache()

    def write_project(self):
        real = (ROOT / "src/lib.rs").read_text(encoding="utf-8")
        reads_the_digest = "".join(re.findall(r"^const .*option_env!.*$", real, re.M))
        files = {"Cargo.toml": MANIFEST, "src/lib.rs": reads_the_digest + LIBRARY}
        # Set-up compiles the wrappers from these. They have no program, so the borrowed ones stay.
        for name in ["xtask", "wrappers"]:
            files[f"{name}/Cargo.toml"] = f'package = {{ name = "{name}", edition = "2024" }}'
            files[f"{name}/src/lib.rs"] = ""
        for name, text in files.items():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            (self.project / name).write_text(text)
        (self.project / "notebooks").mkdir()
        shutil.copy(ROOT / "Cargo.lock", self.project)
        for name in ["xtask/jupyter", "xtask/requirements"]:
            shutil.copytree(ROOT / name, self.project / name)

    def borrow_from_the_real_cache(self):
        self.cache.mkdir(parents=True)
        (self.cache / "setup.lock").touch()
        for made in [CACHE / "python", *CACHE.glob("evcxr-*/*/evcxr_jupyter*")]:
            borrowed = self.cache / made.relative_to(CACHE)
            borrowed.parent.mkdir(parents=True, exist_ok=True)
            borrowed.symlink_to(made.resolve())
        for wrapper in CACHE.glob("*-for-cells"):
            shutil.copy(wrapper, self.cache)

    def start(self, *arguments, **env):
        """Starts a task as cargo would, such as `lab --setup-only`."""
        env = {"CARGO_MANIFEST_DIR": self.project / "xtask", "PARLOR_CACHE": self.home} | env
        return subprocess.Popen(
            [CACHE / "launcher", *arguments],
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
