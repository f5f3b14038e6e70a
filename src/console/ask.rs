//! Talking with a person, in a notebook or a terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use super::kernel;
use crate::environment::{SCRIPTED, in_notebook};
use crate::error::{Error, Result, refuse};

const MAX_ANSWER_BYTES: u64 = 65_536;

pub(crate) struct Console {
    script: Option<std::vec::IntoIter<&'static str>>,
}

impl Console {
    /// `script` holds the answers for a scripted run.
    pub(crate) fn open(script: Vec<&'static str>) -> Self {
        Self { script: std::env::var_os(SCRIPTED).map(|_| script.into_iter()) }
    }

    pub(crate) fn say(&self, line: &str) -> Result<()> {
        if in_notebook() {
            kernel::print_line(line);
            return Ok(());
        }
        print_now(&format!("{line}\n"))
    }

    /// The trimmed answer, or `None` at the end of input. The kernel cuts a prompt at its first
    /// colon, and answers `""` when the notebook runs without a person.
    pub(crate) fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        debug_assert!(!prompt.contains(':'));
        if let Some(script) = &mut self.script {
            let Some(answer) = script.next() else {
                return Ok(None);
            };
            self.say(&format!("{prompt}{answer} (scripted answer)"))?;
            return Ok(Some(answer.into()));
        }
        if in_notebook() {
            // Prompts travel on a channel of their own, and would overtake the lines just printed.
            std::thread::sleep(Duration::from_millis(50));
            return Ok(Some(evcxr_input::get_string(prompt)));
        }
        print_now(prompt)?;
        let answer = read_line()?;
        if answer.is_none() || !io::stdin().is_terminal() {
            print_now("\n")?;
        }
        Ok(answer)
    }
}

fn print_now(text: &str) -> Result<()> {
    let mut out = io::stdout();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(|cause| Error::io("print", cause))
}

fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let length = (io::stdin().lock().take(MAX_ANSWER_BYTES + 1))
        .read_until(b'\n', &mut line)
        .map_err(|cause| Error::io("read the answer", cause))?;
    if length as u64 > MAX_ANSWER_BYTES {
        refuse!("An answer may be 64 KiB long at most.");
    }
    let line = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().into()))
}
