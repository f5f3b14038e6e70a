"""A project whose `parlor` compiles in a second, for tests that do not need polars."""

import re
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

MANIFEST = """
[package]
name = "parlor"
edition = "2024"

[dependencies]
evcxr_input = "1"
# As polars does, it has a dependency of its own.
rand = { version = "0.10", default-features = false }

[workspace]
"""

# The library has the names that set-up's trial uses, a rule for tests to edit, and a blank
# function.
LIBRARY = """
pub mod prelude {
    pub use crate::df;
    pub use evcxr_input::get_string;

    static THIS_COPY: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(0);

    /// As in polars, only the loaded copy of the library that made it finds its columns.
    pub struct Frame(usize, pub rand::rngs::SmallRng);

    impl Frame {
        /// Only the metadata has this sentence.
        pub fn new() -> Result<Self, String> {
            Ok(Self(THIS_COPY.as_ptr().addr(), rand::SeedableRng::seed_from_u64(1)))
        }

        pub fn schema(&self) {}

        pub fn column(&self, name: &str) -> Result<(), String> {
            if self.0 == THIS_COPY.as_ptr().addr() { Ok(()) } else { Err(name.into()) }
        }
    }

    pub fn histogram(_: &Frame, _: &str) -> Result<Chart, String> {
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

    pub fn step_back(space: u32) -> u32 {
        space - 1
    }

    pub fn blank() {
        todo!("write this part")
    }
}

#[macro_export]
macro_rules! df {
    ($($any:tt)*) => { $crate::prelude::Frame::new() };
}
"""


def write(project):
    for name in ["src", "notebooks"]:
        (project / name).mkdir(parents=True)
    real = (ROOT / "src/lib.rs").read_text(encoding="utf-8")
    reads_the_digest = "".join(re.findall(r"^const .*option_env!.*$", real, re.M))
    (project / "src/lib.rs").write_text(reads_the_digest + LIBRARY)
    (project / "Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "Cargo.lock", project)
    for name in ["xtask/proxy", "xtask/requirements", "xtask/src"]:
        shutil.copytree(ROOT / name, project / name)
