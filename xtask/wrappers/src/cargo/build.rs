//! Compiles a cell, without cargo where possible. If only the cell's code has changed, this repeats
//! the rustc command that cargo last ran, which saves cargo's check of every crate.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio, exit};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::rustc::{arguments, data_frames};
use crate::{
    CELL_CRATE, cell_manifest, items, key, last_compile_file, look_up, path_in, sources, variables,
};

pub fn run(mut cargo: Command, arguments: &[String]) -> Result<()> {
    // Turn `cargo check` into `cargo build`, which finds the same errors. A check cannot reuse the
    // compiled polars, and would take a minute.
    let arguments: Vec<_> =
        arguments.iter().map(|word| if word == "check" { "build" } else { word }).collect();
    let manifest = cell_manifest()?;
    let parlor = look_up(&manifest, &["dependencies", "parlor", "path"]);
    let digest = parlor.and_then(|path| path.as_str()).map(|path| sources::digest(path.as_ref()));
    let variables: Vec<_> = env::vars_os().collect();
    let situation = key((&arguments, format!("{manifest:?}"), &digest, variables));
    let status = match read_last_compile().filter(|last| still_holds(last, &situation)) {
        Some(last) => repeat(&last)?,
        None => {
            cargo.args(arguments).envs(digest.map(|digest| (sources::VARIABLE, digest)));
            ask_cargo(cargo, &situation)?
        }
    };
    exit(status.code().unwrap_or(1))
}

fn read_last_compile() -> Option<Value> {
    serde_json::from_slice(&fs::read(last_compile_file().ok()?).ok()?).ok()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    items(list).iter().filter_map(Value::as_str)
}

fn dates<'a>(files: impl Iterator<Item = &'a str>) -> Vec<Option<SystemTime>> {
    files.map(|file| fs::metadata(file).and_then(|file| file.modified()).ok()).collect()
}

fn still_holds(last: &Value, situation: &str) -> bool {
    last["holds_while"] == key((situation, dates(texts(&last["files"]))))
}

fn repeat(last: &Value) -> Result<ExitStatus> {
    let mut words: Vec<_> = texts(&last["arguments"]).map(String::from).collect();
    // Send rustc's output to this kernel's own folder. cargo's build folder is shared with other
    // kernels, and without cargo running we do not hold its lock.
    let out = path_in(variables::CELL)?.join("target");
    let at = words.iter().position(|word| word == "--out-dir").context("rustc has no --out-dir")?;
    words[at + 1] = out.display().to_string();
    data_frames::make_safe(&path_in(variables::CELL)?, &words)?;
    let variables = items(&last["variables"]).iter();
    // rustc's JSON messages go straight to evcxr, which accepts them as if cargo had sent them.
    let status = arguments::command(last["rustc"].as_str().unwrap_or_default(), &words, &out)?
        .envs(variables.filter_map(|pair| pair[0].as_str().zip(pair[1].as_str())))
        .current_dir(last["folder"].as_str().unwrap_or_default())
        .status()?;
    let library = out.join(last["library"].as_str().unwrap_or_default());
    let target = json!({"name": CELL_CRATE});
    let report = json!({"reason": "compiler-artifact", "target": target, "filenames": [library]});
    writeln!(io::stdout(), "{report}")?;
    Ok(status)
}

fn ask_cargo(mut cargo: Command, situation: &str) -> Result<ExitStatus> {
    let _ = fs::remove_file(last_compile_file()?);
    let started = SystemTime::now();
    let output = cargo.stderr(Stdio::inherit()).output()?;
    let reports: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map_while(Result::ok)
        .collect();
    io::stdout().write_all(&output.stdout)?;
    if let Some(last) = complete_last_compile(&reports, situation, started) {
        fs::write(last_compile_file()?, last.to_string())?;
    }
    Ok(output.status)
}

/// Returns the last rustc command, as saved by the rustc wrapper, with the files that it depends on
/// and a hash of their modification times. Returns `None` if it cannot safely be repeated.
fn complete_last_compile(reports: &[Value], situation: &str, started: SystemTime) -> Option<Value> {
    let is_local = |report: &&Value| {
        report["reason"] == "compiler-artifact"
            && report["package_id"].as_str().is_some_and(|id| id.starts_with("path+"))
    };
    let (cell, local): (Vec<_>, Vec<_>) =
        reports.iter().filter(is_local).partition(|report| report["target"]["name"] == CELL_CRATE);
    let library = Path::new(cell.first()?["filenames"][0].as_str()?);
    let mut files = listed_sources(&fs::read_to_string(library.with_extension("d")).ok()?)?;
    files.retain(|file| cell[0]["target"]["src_path"] != **file);
    files.extend(local.iter().filter_map(|report| Some(report["manifest_path"].as_str()?.into())));
    // Do not reuse the command if a source file was saved during the build, since cargo may have
    // compiled the file's old text.
    let is_settled = |date: &Option<SystemTime>| date.is_some_and(|date| date < started);
    dates(files.iter().map(String::as_str)).iter().all(is_settled).then_some(())?;
    // The command also depends on the compiled local crates, which another kernel may rebuild.
    files.extend(local.iter().flat_map(|report| texts(&report["filenames"])).map(Into::into));
    let mut last = read_last_compile()?;
    last["holds_while"] = key((situation, dates(files.iter().map(String::as_str)))).into();
    last["files"] = files.into();
    last["library"] = library.file_name()?.to_str()?.into();
    Some(last)
}

/// Returns the sources listed in one of cargo's `.d` files, which use the syntax of a Makefile.
fn listed_sources(dep_info: &str) -> Option<Vec<String>> {
    let files = dep_info.split_once(": ")?.1.trim_end().replace("\\ ", "\0");
    Some(files.split(' ').map(|file| file.replace('\0', " ")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_may_have_a_space_in_its_path() {
        let listed = listed_sources("/t/libctx.so: /my\\ work/src/lib.rs /t/lib.rs\n");
        assert_eq!(listed.unwrap(), ["/my work/src/lib.rs", "/t/lib.rs"]);
    }
}
