//! The Rust toolchain that compiles the notebooks' cells: where it is, and whether it is complete.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::process::read;

pub struct Toolchain {
    pub sysroot: PathBuf,
    /// The folder that holds Rust's standard library as a shared library, which cells load.
    pub libraries: PathBuf,
    pub host: String,
    /// The full output of `rustc -vV`.
    pub version: String,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let questions = ["--print=sysroot", "--print=target-libdir", "--print=host-tuple"];
        let answers = read(Command::new("rustc").args(questions))?;
        let [sysroot, libraries, host] = answers.lines().collect::<Vec<_>>()[..] else {
            bail!("rustc did not say where it is installed, but:\n{answers}");
        };
        let version = read(Command::new("rustc").arg("-vV"))?;
        Ok(Self {
            sysroot: sysroot.into(),
            libraries: libraries.into(),
            host: host.into(),
            version,
        })
    }

    /// The path of `cargo` or `rustc`: the toolchain's own program if rustup is installed, and
    /// otherwise the one in PATH. evcxr, the Rust kernel, makes the same choice.
    pub fn tool(&self, name: &str) -> Result<PathBuf> {
        let in_sysroot = || which::which(self.sysroot.join("bin").join(name));
        let of_rustup = which::which("rustup").and_then(|_| in_sysroot());
        Ok(of_rustup.or_else(|_| which::which(name))?)
    }

    /// The folder with the standard library's source code, which the `rust-src` component provides.
    pub fn sources(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib/src/rust/library")
    }

    fn has_sources(&self) -> bool {
        self.sources().is_dir()
    }

    /// Whether rustup installed this Rust, as opposed to conda or the system's package manager.
    pub fn is_from_rustup(&self) -> bool {
        self.sysroot.parent().is_some_and(|folder| folder.ends_with("toolchains"))
    }

    /// The name or path of the C compiler, without any options that follow it in `CC`.
    pub fn c_compiler() -> String {
        let command = std::env::var("CC").unwrap_or_default();
        command.split_whitespace().next().unwrap_or("cc").into()
    }

    /// Fails, with instructions, if something is missing that set-up cannot install by itself.
    pub fn check(&self) -> Result<()> {
        let compiler = Self::c_compiler();
        // Windows needs no check: its linker, which built this program, comes with a C compiler.
        ensure!(
            cfg!(windows) || which::which(&compiler).is_ok(),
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

    /// Installs `rust-src` if it is missing. evcxr reads it to work out the types of variables.
    pub fn add_sources(&self) -> Result<()> {
        if self.has_sources() {
            return Ok(());
        }
        println!("Adding the rust-src component to your Rust.");
        read(Command::new("rustup").args(["component", "add", "rust-src"])).map(drop)
    }
}
