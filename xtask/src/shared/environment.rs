//! The environment variables of a shared installation. The administrator's set-up and every
//! student's kernel get the same values, since cargo would otherwise compile polars again.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::access;
use crate::kernel::environment::C_COMPILER_VARIABLES;
use crate::kernel::{PRIVATE_SOCKETS, spec};
use crate::project::{Project, SHARED};

/// The environment variables that are unset, since they could select a Rust or a Python other than
/// the shared installation's.
const REMOVED: [&str; 6] =
    ["CARGO", "LD_LIBRARY_PATH", "PYTHONHOME", "RUSTC", "RUSTC_WRAPPER", "RUSTUP_TOOLCHAIN"];

pub struct Environment {
    path: String,
    /// Each name with its value, or with `None` if the variable must not be set.
    variables: Vec<(String, Option<String>)>,
}

impl Environment {
    pub fn new(project: &Project, rust: &Path, host: &str) -> Result<Self> {
        let linker = format!("CARGO_TARGET_{}_LINKER", host.to_uppercase().replace('-', "_"));
        let mut variables = Vec::new();
        for name in C_COMPILER_VARIABLES.into_iter().chain([&linker, "CONDA_PREFIX"]) {
            variables.push((name.into(), env::var(name).ok()));
        }
        variables.extend(REMOVED.map(|name| (name.into(), None)));
        let crates = project.installation.join("cargo");
        variables.push(("CARGO_HOME".into(), Some(crates.display().to_string())));
        variables.push((wrappers::variables::PORTABLE.into(), Some("1".into())));
        variables.push((PRIVATE_SOCKETS.into(), Some("1".into())));
        let path = format!("{}/bin:{}", rust.display(), access::public_path()?.display());
        Ok(Self { path, variables })
    }

    /// A command that the administrator runs in this environment.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("PATH", &self.path);
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    /// A shell script that runs xtask for a student in this environment.
    pub fn script(&self, project: &Project) -> String {
        let mut lines = vec![
            "#!/bin/sh".into(),
            "# Written by `cargo lab --shared`. It starts the kernel and parlor-submit.".into(),
            format!("export PATH={}\"${{PATH:+:$PATH}}\"", quoted(&self.path)),
            format!("export {SHARED}={}", project.installation.display()),
            "export CARGO_NET_OFFLINE=true".into(),
        ];
        for (name, value) in &self.variables {
            lines.push(match value {
                Some(value) => format!("export {name}={}", quoted(value)),
                None => format!("unset {name}"),
            });
        }
        lines.push(format!("exec {} \"$@\"\n", spec::launcher(project).display()));
        lines.join("\n")
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
