//! Kernelspecs: the `kernel.json` files that tell Jupyter how to start Parlor's kernel. One is for
//! `cargo lab`. `--register` adds one to the user's own Jupyter, and `--shared` writes one for a
//! hub.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use serde_json::{Value, json};

use super::environment::C_COMPILER_VARIABLES;
use super::proxy;
use crate::cache;
use crate::project::Project;

/// The name under which the user's own Jupyter or VS Code lists the kernel.
pub const REGISTERED_NAME: &str = "Rust (Parlor)";

const PATH_SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

/// The program that Jupyter runs. It is a copy of xtask, kept where `cargo clean` cannot remove it.
pub fn launcher(project: &Project) -> PathBuf {
    project.installation.join("launcher").with_extension(env::consts::EXE_EXTENSION)
}

fn spec(project: &Project, name: &str) -> Value {
    let [launcher, checkout, cache] =
        [&launcher(project), &project.checkout, project.cache.parent()]
            .map(|path: &Path| path.to_string_lossy().into_owned());
    json!({
        "argv": [launcher, "kernel", "{connection_file}", checkout, cache],
        "display_name": name,
        "language": "rust",
        "interrupt_mode": "message",
    })
}

/// Returns a `kernel.json` that tells Jupyter to start the kernel by running the shell `script`.
pub fn started_by(project: &Project, script: &Path) -> String {
    let mut spec = spec(project, "Rust");
    spec["argv"][0] = script.to_string_lossy().into();
    // `shared/jupyter_server_config.py` recognizes Parlor's kernel by this metadata.
    spec["metadata"] = json!({"parlor": true});
    format!("{spec:#}")
}

pub fn install(project: &Project) -> Result<()> {
    proxy::install(project)?;
    let file = project.cache.join("jupyter/kernels/rust/kernel.json");
    cache::write(&file, format!("{:#}", spec(project, "Rust")))
}

/// Adds a kernelspec to the user's Jupyter data folder, and returns the kernelspec's folder.
pub fn register(project: &Project, data_folder: &Path) -> Result<PathBuf> {
    unregister(project)?;
    let mut spec = spec(project, REGISTERED_NAME);
    spec["env"] = carried_over(env::vars_os());
    let folder = data_folder.join("kernels/parlor");
    cache::write(&note(project), folder.to_string_lossy().as_bytes())?;
    cache::write(&folder.join("kernel.json"), format!("{spec:#}"))?;
    Ok(folder)
}

/// Picks the environment variables to store in `kernel.json`, since an editor started from the
/// desktop lacks the terminal's. Without them it might find no Rust, or a different C compiler or
/// linker than set-up used, which would make cargo compile polars again.
fn carried_over(variables: impl Iterator<Item = (OsString, OsString)>) -> Value {
    let is_needed = |name: &str| {
        ["PATH", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"].contains(&name)
            || C_COMPILER_VARIABLES.contains(&name)
            || (name.starts_with("CARGO_TARGET_") && name.ends_with("_LINKER"))
    };
    // On Windows the names ignore case, and PATH is usually spelled `Path`.
    let as_known = |name: String| if cfg!(windows) { name.to_uppercase() } else { name };
    variables
        .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()))
        .map(|(name, value)| (as_known(name), value))
        .filter(|(name, _)| is_needed(name))
        .map(|(name, value)| match name.as_str() {
            // VS Code ignores a kernelspec's PATH unless it includes `${PATH}`.
            "PATH" => (name, format!("{value}{PATH_SEPARATOR}${{PATH}}")),
            _ => (name, value),
        })
        .collect()
}

pub fn unregister(project: &Project) -> Result<()> {
    if let Ok(folder) = fs::read_to_string(note(project)).map(PathBuf::from) {
        cache::remove(&folder.join("kernel.json"))?;
        // Ignore a failure: if the folder is not empty, the other files in it are the user's.
        let _ = fs::remove_dir(folder);
    }
    cache::remove(&note(project))
}

/// The file that records where the kernel was registered, so that `--remove` can find it.
fn note(project: &Project) -> PathBuf {
    project.cache.join("registered-in")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_registered_kernel_keeps_condas_path_and_c_tools_and_no_secret() {
        let linker = "CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER";
        let names = [
            "PATH",
            linker,
            "CC",
            "CFLAGS",
            "CPPFLAGS",
            "AR",
            "CARGO_TARGET_DIR",
            "CARGO_REGISTRY_TOKEN",
        ];
        let carried = carried_over(names.map(|name| (name.into(), "conda".into())).into_iter());
        let path = if cfg!(windows) { "conda;${PATH}" } else { "conda:${PATH}" };
        let mut expected = json!({"PATH": path});
        for name in [linker, "CC", "CFLAGS", "CPPFLAGS", "AR"] {
            expected[name] = "conda".into();
        }
        assert_eq!(carried, expected);
    }
}
