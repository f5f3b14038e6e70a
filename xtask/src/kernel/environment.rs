//! The environment variables under which set-up and the kernel run cargo.

use std::process::Command;

use wrappers::{RUSTC_WRAPPER, variables};

use super::build_folder::variables_like;
use super::speed_ups;
use crate::project::Project;
use crate::toolchain::Toolchain;

/// The variables that choose the C compiler and its options, several of which conda sets. A build
/// script under polars reads them, so cargo compiles polars again when one of them changes.
pub const C_COMPILER_VARIABLES: [&str; 9] = [
    "AR",
    "ARFLAGS",
    "CC",
    "CFLAGS",
    "COMPILER_PATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "CPPFLAGS",
    "C_INCLUDE_PATH",
];

/// Removes the user's variables that would override our cargo profile.
pub fn ignore_profile_variables(command: &mut Command) {
    for (name, _) in variables_like("CARGO_PROFILE_") {
        command.env_remove(name);
    }
    command.env_remove("CARGO_INCREMENTAL");
}

/// Makes set-up's cargo and the kernel's agree, so that a cell finds everything compiled.
pub fn set_environment(command: &mut Command, project: &Project, toolchain: &Toolchain) {
    ignore_profile_variables(command);
    let mut flags = vec!["-Cprefer-dynamic"];
    if toolchain.host.ends_with("msvc") {
        // A panic's backtrace keeps the cell's debug file open, and the next cell cannot replace it.
        flags.push("-Clink-arg=/DEBUG:NONE");
    }
    command
        // The kernel asks rustup for its compiler, even inside a conda environment.
        .env("RUSTUP_TOOLCHAIN", &toolchain.sysroot)
        // Outranks the user's flags, and the kernel's, which vary with the linkers that it finds.
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env("CARGO_BUILD_INCREMENTAL", "true")
        .env("CARGO_TARGET_DIR", "target")
        .env("RUSTC_WRAPPER", speed_ups::wrapper(project, RUSTC_WRAPPER))
        // An empty one would keep cargo from remembering what it learns about rustc.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .envs(speed_ups::are_wanted().then_some((variables::UNSTABLE, "1")));
}
