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

/// Removes those of the user's environment variables that would override Parlor's cargo profile.
pub fn ignore_profile_variables(command: &mut Command) {
    for (name, _) in variables_like("CARGO_PROFILE_") {
        command.env_remove(name);
    }
    command.env_remove("CARGO_INCREMENTAL");
}

/// Gives cargo the same settings in set-up and in a kernel. If they differed, the first cell would
/// compile polars again.
pub fn set_environment(command: &mut Command, project: &Project, toolchain: &Toolchain) {
    ignore_profile_variables(command);
    let mut flags = vec!["-Cprefer-dynamic"];
    if toolchain.host.ends_with("msvc") {
        // Write no .pdb file: a panic's backtrace keeps it open, so the next cell could not link.
        flags.push("-Clink-arg=/DEBUG:NONE");
    }
    command
        // evcxr asks rustup for a compiler even if Rust came from conda, so point rustup at ours.
        .env("RUSTUP_TOOLCHAIN", &toolchain.sysroot)
        // This variable overrides the user's RUSTFLAGS, and also evcxr's, which depend on the
        // linkers that are installed.
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env("CARGO_BUILD_INCREMENTAL", "true")
        .env("CARGO_TARGET_DIR", "target")
        .env("RUSTC_WRAPPER", speed_ups::wrapper(project, RUSTC_WRAPPER))
        // Unset this variable. Setting it to "" would stop cargo from caching rustc's version and
        // target information.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .envs(speed_ups::are_wanted().then_some((variables::UNSTABLE, "1")));
}
