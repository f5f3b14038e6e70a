//! The cargo package in which one `game/` folder at a time is compiled and its checks are run.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::library::{Library, Sources, read_folder};
use super::report::{CompileError, Part};
use crate::cache;
use crate::notebook::{list, pattern, text};

const SECONDS_TO_COMPILE: u64 = 120;
/// The time limit for all of one game's checks. Each graded function also has a much shorter limit,
/// which the library sets.
const SECONDS_TO_CHECK: u64 = 300;
const LONGEST_MESSAGE: usize = 400;

pub struct Package {
    folder: PathBuf,
    /// All of the package's source files except those in `game/`, which come from the student.
    files: Sources,
    /// Incremental compiling is three times as fast, but takes 25 MB of disk for each game.
    pub is_incremental: bool,
}

impl Package {
    pub fn new(library: &Library, tooling: &Path, folder: PathBuf) -> Result<Self> {
        cache::write(&folder.join("Cargo.lock"), fs::read(tooling.join("Cargo.lock"))?)?;
        Ok(Self { folder, files: library.package()?, is_incremental: true })
    }

    /// Returns the errors in the code, or none if it compiled. A failure that points to no line of
    /// code, such as a full disk, is an `Err`.
    pub fn compile(&self, game: &str, code: &Sources) -> Result<Vec<CompileError>> {
        self.write_files(game, code)?;
        let mut digest = DefaultHasher::new();
        (&self.files, code).hash(&mut digest);
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args(["build", "--quiet", "--color=never", "--message-format=json", "--bin", game])
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .env("CARGO_BUILD_BUILD_DIR", self.folder.join("target"))
            .env("CARGO_INCREMENTAL", if self.is_incremental { "1" } else { "0" })
            // `lib.rs` reads this variable, so a new hash of the sources forces cargo to recompile,
            // even if the files' timestamps are too coarse to show the change.
            .env("PARLOR_SOURCES", digest.finish().to_string());
        if self.run(&mut cargo, "compiling", SECONDS_TO_COMPILE)? {
            return Ok(Vec::new());
        }

        let (mut errors, mut other_messages) = (Vec::new(), String::new());
        for line in self.read("stdout")?.lines() {
            let message = serde_json::from_str::<Value>(line).unwrap_or_default()["message"].take();
            if message["level"] == "error" {
                errors.extend(compile_error(&message));
                other_messages += &text(&message["rendered"]);
            }
        }
        other_messages += &self.read("stderr")?;
        ensure!(!errors.is_empty(), "compiling failed: {}", cause_in(&other_messages));
        Ok(errors)
    }

    /// Runs the checks of the code that was last compiled for this game.
    pub fn run_checks(&self, game: &str) -> Result<Vec<Part>> {
        let program = format!("target/debug/{game}{}", env::consts::EXE_SUFFIX);
        let mut program = Command::new(self.folder.join(program));
        let has_ended_well = self.run(&mut program, "the check", SECONDS_TO_CHECK)?;
        ensure!(has_ended_well, "the check broke off: {}", cause_in(&self.read("stderr")?));

        let fields: Vec<_> = self.read("stdout")?.split('\0').map(String::from).collect();
        let mut parts = Vec::new();
        for [name, status, detail, needs, doubt, examples] in fields.as_chunks().0.iter().cloned() {
            let needs = needs.split_whitespace().map(String::from).collect();
            let examples = examples.split('\t').filter_map(|example| example.split_once('\n'));
            let examples = examples.map(|(caption, text)| (caption.into(), text.into())).collect();
            parts.push(Part { name, status, detail, needs, doubt, examples });
        }
        ensure!(!parts.is_empty(), "the check gave no verdicts");
        Ok(parts)
    }

    /// Writes the package's files and the student's `code` to disk. Unchanged files are not
    /// rewritten, so that cargo recompiles only after a change.
    fn write_files(&self, game: &str, code: &Sources) -> Result<()> {
        let game_folder = format!("src/{game}/game");
        if read_folder(&self.folder, &game_folder)? != *code {
            cache::remove(&self.folder.join(game_folder))?;
        }
        for (path, text) in self.files.iter().chain(code) {
            cache::write(&self.folder.join(path), text)?;
        }
        Ok(())
    }

    /// Returns whether the command succeeded. Its output goes to the files `stdout` and `stderr`.
    fn run(&self, command: &mut Command, what: &str, seconds: u64) -> Result<bool> {
        command.current_dir(&self.folder).stdin(Stdio::null());
        command.stdout(File::create(self.folder.join("stdout"))?);
        command.stderr(File::create(self.folder.join("stderr"))?);
        let mut child = command.spawn().with_context(|| format!("{what} could not start"))?;
        let deadline = Instant::now() + Duration::from_secs(seconds);
        while Instant::now() < deadline {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success());
            }
            thread::sleep(Duration::from_millis(10));
        }
        // Killing only the command would leave its children running, such as cargo's rustc.
        let id = child.id().to_string();
        _ = match cfg!(windows) {
            true => Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output(),
            false => Command::new("pkill").args(["-KILL", "-P", &id]).output(),
        };
        _ = child.kill();
        _ = child.wait();
        bail!("{what} was stopped after {seconds} s")
    }

    fn read(&self, file: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.folder.join(file))?).into())
    }
}

/// Reads one of rustc's JSON diagnostics. Returns `None` if it points to no line of code.
fn compile_error(diagnostic: &Value) -> Option<CompileError> {
    let primary = list(&diagnostic["spans"]).iter().find(|span| span["is_primary"] == true)?;
    let file_of = |span: &Value| text(&span["file_name"]).replace('\\', "/");
    // An error inside a macro such as `println!` is reported where the macro is called.
    let callers = || std::iter::successors(Some(primary), |span| span["expansion"].get("span"));
    let span = callers().find(|span| file_of(span).contains("/game/")).or(callers().last())?;

    let mut message = text(&diagnostic["message"]);
    if let Some(label) = primary["label"].as_str().filter(|label| !message.contains(label)) {
        message += &format!(" ({label})");
    }
    let mut function = None;
    if !file_of(span).contains("/game/") {
        message += ". This line uses game/, where the functions must keep their names and types";
        // If a function has the wrong signature, rustc's message names it in braces, as in `fn(u32)
        // -> u32 {roll_die}`.
        let (named, rendered) = (pattern(r"\{(?:\w+::)*(\w+)\}`"), text(&diagnostic["rendered"]));
        function = named.captures(&rendered).map(|found| found[1].to_string());
    }
    Some(CompileError {
        file: file_of(span),
        line: span["line_start"].as_u64()? as usize,
        message: format!("{:.LONGEST_MESSAGE$}", message.replace(char::is_control, " ")),
        function,
    })
}

/// Shortens a failed program's output to a one-line explanation. Very long lines are dropped, since
/// they only quote the commands that the program ran.
fn cause_in(output: &str) -> String {
    let lines = output.lines().map(str::trim).filter(|line| (1..300).contains(&line.len()));
    let cause = lines.take(5).collect::<Vec<_>>().join(" ");
    if cause.is_empty() { "it gave no reason, as when the disk is full".into() } else { cause }
}

#[cfg(all(test, unix))]
#[test]
fn a_program_that_never_ends_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let package =
        Package { folder: folder.path().into(), files: Sources::new(), is_incremental: false };
    let ended = package.run(Command::new("sleep").arg("1000"), "compiling", 1);
    assert_eq!(ended.unwrap_err().to_string(), "compiling was stopped after 1 s");
}
