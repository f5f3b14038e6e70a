//! File permissions: every user may read and run a shared installation, and only its owner may
//! change it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::process::read;
use crate::toolchain::Toolchain;
use crate::{cache, python};

const OTHERS_MAY_ENTER: u32 = 0o001;
const OTHERS_MAY_WRITE: u32 = 0o002;
/// In a folder with this bit, such as `/var/tmp`, users can replace only their own files.
const STICKY: u32 = 0o1000;

#[cfg(unix)]
fn mode(path: &Path) -> Option<u32> {
    Some(std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?))
}

#[cfg(not(unix))]
fn mode(_: &Path) -> Option<u32> {
    None
}

/// The absolute path without `..` or symbolic links. Its last folders need not exist yet.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find(|part| part.exists()).unwrap_or(&path);
    Ok(existing
        .canonicalize()?
        .components()
        .chain(path.strip_prefix(existing)?.components())
        .collect())
}

/// Returns the file or folder whose permissions keep other users from reaching `path`, if there is
/// one. Both the path as given and the target of any symbolic links are checked.
fn obstacle(path: &Path) -> Option<PathBuf> {
    let real = real_path(path).ok()?;
    let is_closed = |part: &&Path| mode(part).is_some_and(|mode| mode & OTHERS_MAY_ENTER == 0);
    path.ancestors().chain(real.ancestors()).filter(is_closed).last().map(PathBuf::from)
}

fn check_reach(path: &Path, remedy: &str) -> Result<()> {
    if let Some(closed) = obstacle(path) {
        let (path, closed) = (path.display(), closed.display());
        bail!("Students could not use {path}, because {closed} is closed to other users. {remedy}");
    }
    Ok(())
}

pub fn check_destination(folder: &Path) -> Result<()> {
    let remedy = "Name another folder, such as /opt/parlor.";
    // The path goes into shell commands and into PATH, and evcxr cannot load from one with a space.
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-+".contains(letter);
    ensure!(
        folder.to_string_lossy().chars().all(is_plain),
        "The path {folder:?} may hold only letters, digits and the signs / . _ - +. {remedy}"
    );
    let is_unsafe = |mode| mode & (OTHERS_MAY_WRITE | STICKY) == OTHERS_MAY_WRITE;
    if let Some(open) = folder.ancestors().find(|part| mode(part).is_some_and(is_unsafe)) {
        bail!("Students could replace the programs, as all may write in {open:?}. {remedy}");
    }
    check_reach(folder, remedy)
}

/// The administrator's `PATH`, without the folders that students cannot enter.
pub fn public_path() -> Result<OsString> {
    let all = env::var_os("PATH").unwrap_or_default();
    let is_public = |folder: &PathBuf| folder.is_absolute() && obstacle(folder).is_none();
    Ok(env::join_paths(env::split_paths(&all).filter(is_public))?)
}

/// Checks that students can run the system's programs that Parlor needs, such as the linker.
pub fn check_programs(toolchain: &Toolchain) -> Result<()> {
    let remedy = "Install one for all users, on Debian with `apt install build-essential \
                  python3-venv`, and put its folder first in PATH.";
    let path = public_path()?;
    // Look first in the folders that students can reach, then in the administrator's whole PATH, so
    // that an error can name the program that students cannot run.
    let find = |name: OsString| {
        let found = which::which_in(&name, Some(&path), "/").or_else(|_| which::which(&name));
        found.with_context(|| format!("{} was not found. {remedy}", name.display()))
    };
    if !toolchain.is_from_rustup() {
        check_reach(&toolchain.sysroot, "Use a Rust from rustup, or one that all can read.")?;
    }
    check_reach(&find(Toolchain::c_compiler().into())?, remedy)?;
    let python = find(python::conda_python().map_or("python3".into(), OsString::from))?;
    check_reach(&python, remedy)?;
    // The program in PATH may be a script that starts a Python elsewhere, as pyenv's is.
    let home = read(Command::new(python).args(["-c", "import sys; print(sys.base_prefix)"]))?;
    check_reach(home.as_ref(), remedy)
}

/// Makes a folder that all can read, whatever the umask. An existing one is left as it is.
pub fn make_public_folder(folder: &Path) -> Result<()> {
    if !folder.is_dir() {
        read(Command::new("install").args(["-d", "-m", "755"]).arg(folder))?;
    }
    Ok(())
}

/// Writes a file with the given permissions, in a folder that all can read.
pub fn publish(file: &Path, text: &str, mode: &str) -> Result<()> {
    make_public_folder(&file.with_file_name(""))?;
    cache::write(file, text)?;
    read(Command::new("chmod").arg(mode).arg(file)).map(drop)
}

pub fn make_read_only_for_others(folder: &Path) -> Result<()> {
    read(Command::new("chmod").args(["-R", "a+rX,go-w"]).arg(folder)).map(drop)
}
