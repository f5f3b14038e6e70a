//! The Rust that compiles the cells.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{read, run, step};

pub struct Toolchain {
    pub sysroot: PathBuf,
    /// All that `rustc -vV` says.
    pub version: String,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        Ok(Self {
            sysroot: read(Command::new("rustc").args(["--print", "sysroot"]))?.into(),
            version: read(Command::new("rustc").arg("-vV"))?,
        })
    }

    pub fn host(&self) -> Result<&str> {
        (self.version.lines().find_map(|line| line.strip_prefix("host: ")))
            .context("`rustc -vV` names no host.")
    }

    /// Where the standard library's shared library is.
    pub fn libraries(&self) -> Result<PathBuf> {
        Ok(self.sysroot.join("lib/rustlib").join(self.host()?).join("lib"))
    }

    /// The path of `cargo` or `rustc`, found as the kernel finds it.
    pub fn tool(&self, name: &str) -> Result<PathBuf> {
        let mut rustup = Command::new("rustup");
        rustup.args(["which", name]).env("RUSTUP_TOOLCHAIN", &self.sysroot);
        Ok(read(&mut rustup).map(PathBuf::from).or_else(|_| which::which(name))?)
    }

    /// Where the standard library's source is.
    pub fn sources(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib/src/rust/library")
    }

    fn has_sources(&self) -> bool {
        self.sources().is_dir()
    }

    /// Checks for what set-up cannot install.
    pub fn check(&self) -> Result<()> {
        let compiler = std::env::var("CC").unwrap_or("cc".into());
        // On Windows, the tools that linked this program include the C compiler.
        ensure!(
            cfg!(windows) || which::which(compiler.split(' ').next().unwrap_or_default()).is_ok(),
            "Rust needs a C compiler and linker, and `{compiler}` was not found. Install them with\n  \
             sudo apt install build-essential   (Debian, Ubuntu)\n  \
             sudo dnf install gcc               (Fedora)\n  \
             xcode-select --install             (macOS)"
        );
        ensure!(
            self.has_sources() || which::which("rustup").is_ok(),
            "The kernel needs the source of Rust's standard library. Install the `rust-src` \
             package from wherever your Rust came from."
        );
        Ok(())
    }

    /// The kernel reads the standard library's source to learn the types of variables.
    pub fn add_sources(&self) -> Result<()> {
        if self.has_sources() {
            return Ok(());
        }
        step("Adding the rust-src component to your Rust (a few seconds)");
        run(Command::new("rustup").args(["component", "add", "rust-src"]))
    }
}
