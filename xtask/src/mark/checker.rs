//! Builds and runs the checks on one `game/` folder at a time, in a cargo package of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, toml};

use super::sources;
use crate::cache;

/// Those of the library's dependencies that the games and their checks use.
const DEPENDENCIES: [&str; 3] = ["evcxr_input", "rand", "unicode-width"];
const SECONDS_TO_COMPILE: u64 = 120;
/// Each part has a much shorter limit of its own.
const SECONDS_TO_CHECK: u64 = 300;
const LONGEST_ERROR: usize = 400;

/// One graded function, and its verdict.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub status: String,
    pub detail: String,
    needs: Vec<String>,
}

impl Part {
    pub fn has_passed(&self) -> bool {
        self.status == "passed"
    }

    fn is_waiting(&self) -> bool {
        self.status == "waiting"
    }
}

pub struct Checker {
    checkout: PathBuf,
    package: PathBuf,
}

impl Checker {
    pub fn new(checkout: &Path, package: PathBuf) -> Result<Self> {
        sources::copy_folder(&checkout.join("src"), &package.join("src"))?;
        cache::write(&package.join("src/main.rs"), include_str!("program.rs.in"))?;
        cache::write(&package.join("Cargo.lock"), fs::read(checkout.join("Cargo.lock"))?)?;
        cache::write(&package.join("Cargo.toml"), manifest(checkout)?.to_string())?;
        Ok(Self { checkout: checkout.into(), package })
    }

    /// Checks the `game/` folder `handed_in`, with the marker's functions for the parts that wait.
    pub fn check(&self, game: &str, handed_in: &Path) -> Result<Vec<Part>> {
        ensure!(handed_in.exists(), "the zip has no src/{game}/game");
        let place = format!("src/{game}/game");
        let (own, copy) = (self.checkout.join(&place), self.package.join(&place));
        cache::remove(&copy)?;
        sources::copy_folder(handed_in, &copy)?;
        sources::migrate(&copy)?;
        let mut parts = self.check_once(game)?;

        // A part that waited may fail in turn and keep another waiting, hence the loop.
        let mut replaced = Vec::new();
        loop {
            let mut blockers = blockers(&parts);
            blockers.retain(|name| !replaced.contains(name));
            if blockers.is_empty() {
                return Ok(parts);
            }
            let written = blockers.iter().try_for_each(|name| sources::use_own(name, &own, &copy));
            let checked = written.and_then(|()| self.check_once(game));
            replaced.extend(blockers);
            let remark = format!("the marker's {}", replaced.join(", "));
            for (index, part) in parts.iter_mut().enumerate().filter(|(_, it)| it.is_waiting()) {
                match &checked {
                    Ok(again) if again[index].is_waiting() => {}
                    Ok(again) => {
                        *part = again[index].clone();
                        part.detail += &format!(" (checked with {remark})");
                    }
                    Err(why) => part.detail += &format!(" (with {remark}, {why:#})"),
                }
            }
        }
    }

    fn check_once(&self, game: &str) -> Result<Vec<Part>> {
        self.compile(game)?;
        let verdicts = self.package.join("verdicts");
        cache::remove(&verdicts)?;
        let program = format!("target/debug/marking{}", env::consts::EXE_SUFFIX);
        let mut program = Command::new(self.package.join(program));
        ensure!(self.run(&mut program, "the check", SECONDS_TO_CHECK)?, "the check broke off");

        let verdicts = fs::read_to_string(verdicts).context("the check left no verdicts")?;
        let fields: Vec<_> = verdicts.split('\0').map(String::from).collect();
        let mut parts = Vec::new();
        for [name, status, detail, needs] in fields.as_chunks().0.iter().cloned() {
            let needs = needs.split_whitespace().map(String::from).collect();
            parts.push(Part { name, status, detail, needs });
        }
        Ok(parts)
    }

    fn compile(&self, game: &str) -> Result<()> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args(["build", "--quiet", "--color=never", "--message-format=short"])
            .args(["--features", game])
            .env("CARGO_TARGET_DIR", self.package.join("target"))
            .env("CARGO_BUILD_BUILD_DIR", self.package.join("target"))
            .env("PARLOR_BUILD", format!("{:?}", Instant::now()));
        if self.run(&mut cargo, "compiling", SECONDS_TO_COMPILE)? {
            return Ok(());
        }
        let stderr = fs::read(self.package.join("stderr"))?;
        let stderr = String::from_utf8_lossy(&stderr).replace('\\', "/");
        let is_error = |line: &&str| line.starts_with("error") || line.contains(": error");
        let first = stderr.lines().find(is_error).unwrap_or(&stderr);
        bail!("it does not compile: {first:.LONGEST_ERROR$}")
    }

    /// Returns whether the command succeeded. Its stderr goes to the file `stderr`.
    fn run(&self, command: &mut Command, what: &str, seconds: u64) -> Result<bool> {
        let stderr = File::create(self.package.join("stderr"))?;
        command.current_dir(&self.package).stdin(Stdio::null()).stdout(Stdio::null());
        let mut child = command.stderr(stderr).spawn().context("a program did not start")?;
        let deadline = Instant::now() + Duration::from_secs(seconds);
        while Instant::now() < deadline {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success());
            }
            thread::sleep(Duration::from_millis(20));
        }
        let id = child.id().to_string();
        _ = match cfg!(windows) {
            true => Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output(),
            false => Command::new("pkill").args(["-KILL", "-P", &id]).output(),
        };
        _ = child.kill();
        _ = child.wait();
        bail!("{what} was stopped after {seconds} s")
    }
}

/// The parts that were tried and did not pass, and for which others wait.
fn blockers(parts: &[Part]) -> Vec<String> {
    let waiting = parts.iter().filter(|part| part.is_waiting());
    let needed: Vec<&String> = waiting.flat_map(|part| &part.needs).collect();
    let failed = parts.iter().filter(|part| !part.has_passed() && !part.is_waiting());
    failed.map(|part| part.name.clone()).filter(|name| needed.contains(&name)).collect()
}

fn manifest(checkout: &Path) -> Result<Table> {
    let library: Table = fs::read_to_string(checkout.join("Cargo.toml"))?.parse()?;
    let mut dependencies = library["dependencies"].as_table().cloned().unwrap_or_default();
    dependencies.retain(|name, _| DEPENDENCIES.contains(&name));
    Ok(toml! {
        package = { name = "marking", edition = "2024", autolib = false, autobins = false }
        bin = [{ name = "marking", path = "src/main.rs" }]
        features = { rpsls = [], trapdoors = [] }
        dependencies = dependencies
        profile = { dev = { debug = false, strip = false, overflow-checks = true } }
        workspace = {}
    })
}

#[cfg(all(test, unix))]
#[test]
fn a_program_that_never_ends_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let checker = Checker { checkout: PathBuf::new(), package: folder.path().into() };
    let ended = checker.run(Command::new("sleep").arg("1000"), "compiling", 1);
    assert_eq!(ended.unwrap_err().to_string(), "compiling was stopped after 1 s");
}
