//! Rewrites the compiler's messages about `src/`, so that evcxr shows them properly.
//!
//! For code outside the cell, evcxr shows only a message's headline, without the file or the line.
//! It also shows warnings as if they were errors.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::items;

/// Runs rustc, passes its messages on, and returns its exit status.
pub fn compile(rustc: &mut Command) -> Result<ExitStatus> {
    let mut child = rustc.stderr(Stdio::piped()).spawn().context("Could not start rustc")?;
    for line in BufReader::new(child.stderr.take().expect("it is piped")).split(b'\n') {
        if let Some(line) = for_the_kernel(&String::from_utf8_lossy(&line?)) {
            eprintln!("{line}");
        }
    }
    Ok(child.wait()?)
}

/// Rewrites one of rustc's JSON messages for evcxr, which shows only the headline. An error gets
/// rustc's full text as its headline, and a warning is dropped by returning `None`.
fn for_the_kernel(line: &str) -> Option<String> {
    let mut message: Value = serde_json::from_str(line).unwrap_or_default();
    if message["level"] == "warning" {
        return None;
    }
    if items(&message["spans"]).is_empty() {
        return Some(line.into());
    }
    message["message"] = without_colours(message["rendered"].as_str()?).into();
    message["spans"] = json!([]);
    message["children"] = json!([]);
    message["code"] = Value::Null;
    Some(message.to_string())
}

/// Removes ANSI colour codes, each of which runs from an escape character to the next `m`.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| plain + piece.split_once('m').map_or(piece, |it| it.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_whole_a_warning_is_dropped_and_the_rest_passes() {
        let rendered = "\x1b[1merror\x1b[0m: mismatched types\n --> src/rules.rs:3:5";
        let message = |level| json!({"level": level, "spans": [{}], "rendered": rendered});
        let error = for_the_kernel(&message("error").to_string()).unwrap();
        let error: Value = serde_json::from_str(&error).unwrap();
        assert_eq!(error["message"], "error: mismatched types\n --> src/rules.rs:3:5");
        assert_eq!(for_the_kernel(&message("warning").to_string()), None);
        for line in [r#"{"artifact":"libparlor.rmeta"}"#, "thread 'rustc' panicked", "7"] {
            assert_eq!(for_the_kernel(line).unwrap(), line);
        }
    }
}
