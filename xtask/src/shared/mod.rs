//! `cargo lab --shared DIR`: one installation for all the users of a JupyterHub.
//!
//! `DIR` is the folder that the administrator names. An ordinary set-up is run in its subfolder
//! `parlor`, with its own Rust and downloaded crates. It is built from a starter project, so that
//! it holds no answers. Students can only read it, and run it by a script from `environment.rs`.

mod access;
mod environment;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use wrappers::key;

use crate::cache::{self, Cache};
use crate::kernel::{build_folder, spec};
use crate::mark::GAMES;
use crate::mark::library::{COPY_IN_STARTER, Library};
use crate::process::{read, step};
use crate::project::{Project, SHARED_PROJECT};
use crate::toolchain::Toolchain;
use crate::{python, starter};
use environment::Environment;

/// The paths of the files that make a shared Parlor available in Jupyter and the shell. They are
/// relative to the folder given to `--shared`, and laid out to be copied to `/usr/local`.
const KERNELSPEC: &str = "share/jupyter/kernels/rust/kernel.json";
const SUBMIT: &str = "bin/parlor-submit";
const SERVER_CONFIG: &str = "etc/jupyter/jupyter_server_config.py";

pub fn install(checkout: &Path, folder: &Path) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "A shared installation can be made only on Linux.");
    let folder = access::real_path(folder)?;
    let toolchain = Toolchain::find()?;
    toolchain.check()?;
    access::check_destination(&folder)?;
    access::check_programs(&toolchain)?;
    let script = folder.join("parlor/run");
    for (file, our_words) in [(KERNELSPEC, "parlor/run"), (SERVER_CONFIG, "parlor_sockets")] {
        let file = folder.join(file);
        ensure!(
            fs::read_to_string(&file).ok().is_none_or(|text| text.contains(our_words)),
            "{} is not Parlor's, and would be overwritten. Move it, or name another folder.",
            file.display()
        );
    }

    access::make_public_folder(&folder)?;
    let cache = Cache::inside(&folder)?;
    let _lock = cache.lock("shared.lock")?;
    let project = Project::with_own_installation(cache.join(SHARED_PROJECT), cache);
    replace_starter(checkout, &project.checkout)?;
    toolchain.add_sources()?;
    let rust = rust_for_students(&project, &toolchain)?;
    let environment = Environment::new(&project, &rust, &toolchain.host)?;
    set_up(&project, &environment)?;

    step("Opening the installation to all users");
    let is_old_rust = |name: &str| name.starts_with("rust-") && !rust.ends_with(name);
    cache::remove_entries(&project.installation, is_old_rust)?;
    cache::write(&build_folder::edition_file(&project), key(SystemTime::now()))?;
    access::publish(&script, &environment.script(&project), "755")?;
    access::make_read_only_for_others(&project.installation)?;
    let submit = format!("#!/bin/sh\nexec {} submit \"$@\"\n", script.display());
    access::publish(&folder.join(SUBMIT), &submit, "755")?;
    access::publish(&folder.join(SERVER_CONFIG), include_str!("jupyter_server_config.py"), "644")?;
    access::publish(&folder.join(KERNELSPEC), &spec::started_by(&project, &script), "644")?;

    let folder = folder.display();
    println!(
        "The shared installation is complete. Unless Jupyter already looks in {folder}, give the \
         hub its kernel and parlor-submit with this command, as root:\n\n  \
         (umask 022 && cd {folder} && cp --parents --backup=numbered {SUBMIT} {SERVER_CONFIG} \
         {KERNELSPEC} /usr/local)"
    );
    Ok(())
}

/// Replaces `folder` with a new starter project. The old one stays until the new one is complete,
/// since students may be running its scripts.
fn replace_starter(checkout: &Path, folder: &Path) -> Result<()> {
    let draft = folder.with_extension("part");
    cache::remove(&draft)?;
    starter::write_to(checkout, &draft)?;
    // If the teacher's project is itself a solved starter, blanking the graded functions would
    // leave their helper functions in. So restore the `game/` folders as they were handed out.
    if let Ok(handed_out) = fs::read(checkout.join(COPY_IN_STARTER)) {
        cache::write(&draft.join(COPY_IN_STARTER), handed_out)?;
        for game in GAMES {
            cache::remove(&draft.join(format!("src/{game}/game")))?;
            for (path, code) in Library::as_handed_out(checkout)?.game(game) {
                cache::write(&draft.join(path), code)?;
            }
        }
    }
    cache::remove(folder)?;
    Ok(fs::rename(draft, folder)?)
}

/// Returns the folder of the Rust toolchain for students. One from rustup is copied, since it
/// usually lies in a private home folder and `rustup update` replaces it. Others are used in place.
fn rust_for_students(project: &Project, toolchain: &Toolchain) -> Result<PathBuf> {
    if !toolchain.is_from_rustup() {
        return Ok(toolchain.sysroot.clone());
    }
    let copy = project.installation.join(format!("rust-{}", key(&toolchain.version)));
    if !copy.exists() {
        step("Copying Rust");
        let draft = copy.with_extension("part");
        cache::remove(&draft)?;
        fs::create_dir(&draft)?;
        let parts = ["bin", "lib"].map(|name| toolchain.sysroot.join(name));
        read(Command::new("cp").args(["-R", "--preserve=mode"]).args(parts).arg(&draft))?;
        fs::rename(draft, &copy)?;
    }
    Ok(copy)
}

/// Runs the ordinary set-up with the programs and the variables that students will have.
fn set_up(project: &Project, environment: &Environment) -> Result<()> {
    let mut xtask = environment.command(std::env::current_exe()?);
    xtask.args(["lab", "--setup-only"]).current_dir(&project.checkout);
    xtask.env("CARGO_MANIFEST_DIR", project.checkout.join("xtask"));
    xtask.env(cache::VARIABLE, project.cache.parent());
    ensure!(xtask.status()?.success(), "The shared installation is not complete.");

    // Download all crates now. `parlor-submit` needs them to compile its checks, and students
    // cannot add crates to the read-only installation.
    read(environment.command("cargo").arg("fetch").current_dir(&project.checkout))?;
    // Import nbconvert once now, so that Python caches its bytecode. Students cannot write to the
    // shared installation, so each of their hand-ins would otherwise compile it again.
    let mut python = environment.command(python::program(project));
    read(python.args(["-c", "import nbconvert"]).env_remove("PYTHONDONTWRITEBYTECODE")).map(drop)
}
