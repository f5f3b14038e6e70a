//! Reads and writes rustc's arguments. Windows limits the length of a command, so the arguments
//! may be passed in a file, one on each line.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

/// The arguments, with each `@file` replaced by those in the file.
pub fn expand(given: &[String]) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    for argument in given {
        match argument.strip_prefix('@') {
            Some(file) => arguments.extend(fs::read_to_string(file)?.lines().map(String::from)),
            None => arguments.push(argument.clone()),
        }
    }
    Ok(arguments)
}

/// A command that passes the arguments in a file, which it writes in `folder`.
pub fn command(rustc: &str, arguments: &[String], folder: &Path) -> Result<Command> {
    let file = folder.join("rustc-arguments.txt");
    fs::write(&file, arguments.join("\n"))?;
    let mut command = Command::new(rustc);
    command.arg(format!("@{}", file.display()));
    Ok(command)
}

/// Returns the argument that follows each occurrence of `option`, such as each path after `-L`.
pub fn values<'a>(arguments: &'a [String], option: &'a str) -> impl Iterator<Item = &'a str> {
    arguments.windows(2).filter(move |pair| pair[0] == option).map(|pair| pair[1].as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_come_back_whole_from_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let arguments = ["--extern", r"parlor=C:\Zoë Müller\libparlor.rlib"].map(String::from);
        let rustc = command("rustc", &arguments, folder.path()).unwrap();
        let given: Vec<_> = rustc.get_args().map(|word| word.to_str().unwrap().into()).collect();
        assert_eq!(given.len(), 1);
        assert_eq!(expand(&given).unwrap(), arguments);
    }
}
