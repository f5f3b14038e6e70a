//! Prompts the user for a line of input, in a notebook or a terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::output::{end_open_line, println};
use super::script;
use crate::base::environment::{in_notebook, scripted_seed};
use crate::base::hook;
use crate::error::{Error, Result, refuse};
use crate::text::one_line;

const MAX_ANSWER_BYTES: u64 = 65_536;

/// The kernel sends this in place of an answer if the user reruns a cell that is waiting for input,
/// since the rerun removes the input box.
const CANCELLED: &str = "\u{18}";

/// `ask` gives up after this many empty answers in a row, because a notebook that runs unattended
/// answers `""` for ever. The limit is high, since a person may press Enter for each roll.
const MOST_UNANSWERED: u32 = 500;

/// Asks a question, and returns the answer without the spaces around it.
///
/// Returns an error if the input has ended, or if 500 questions in a row get an empty answer. If
/// the caller ignores 500 such errors and keeps asking, `ask` panics.
///
/// ```no_run
/// # use parlor::prelude::*;
/// let choice: Move = ask("Your move?")?.parse()?;
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn ask(question: impl AsRef<str>) -> Result<String> {
    if let Some(answer) = hook::answer(question.as_ref().trim_end()) {
        return Ok(answer);
    }
    static UNANSWERED: AtomicU32 = AtomicU32::new(0);
    let unanswered = UNANSWERED.fetch_add(1, Ordering::Relaxed);
    if unanswered > 2 * MOST_UNANSWERED {
        UNANSWERED.store(0, Ordering::Relaxed);
        panic!("Nobody answers, yet the code keeps asking. Put `?` after `ask(…)`.");
    }
    let prompt = one_line(question.as_ref().trim_end(), 500) + " ";
    let is_scripted = scripted_seed().is_some();
    let answer = if is_scripted {
        let answer = script::answer(&prompt);
        println!("{prompt}{answer} (scripted answer)");
        answer.into()
    } else if in_notebook() {
        end_open_line();
        // Jupyter sends prompts and output on separate channels. Without this pause, the prompt
        // could appear above the lines just printed.
        std::thread::sleep(Duration::from_millis(if unanswered < 100 { 50 } else { 1 }));
        // The kernel cuts a prompt off at a colon, so each colon is replaced by a look-alike.
        let answer = evcxr_input::get_string(&prompt.replace(':', "\u{2236}"));
        if answer == CANCELLED {
            // Unwind instead of returning an error, so that the cell ends even if its code ignores
            // errors. The notebook's variables survive.
            std::eprintln!("The question was cancelled, because the cell was run again.");
            std::panic::resume_unwind(Box::new(()));
        }
        answer
    } else {
        ask_terminal(&prompt)?
    };
    let answer = answer.trim_start_matches('\u{feff}').trim();
    if !answer.is_empty() && !is_scripted {
        UNANSWERED.store(0, Ordering::Relaxed);
    } else if unanswered >= MOST_UNANSWERED {
        return Err(Error::stop("Nobody has answered the last 500 questions."));
    }
    Ok(one_line(answer, usize::MAX))
}

/// Asks for a name before a game, and returns `default` if none is typed. The answer `quit` or
/// `exit` is an error, which stops the cell.
pub(crate) fn ask_or(question: &str, default: &str) -> Result<String> {
    let answer = match ask(question) {
        Err(error) if error.is_stop() => String::new(),
        answer => answer?,
    };
    match answer.to_lowercase().as_str() {
        "" => Ok(default.into()),
        "quit" | "exit" => Err(Error::stop("Stopped before the game began. Goodbye!")),
        _ => Ok(answer),
    }
}

fn ask_terminal(prompt: &str) -> Result<String> {
    let mut out = io::stdout();
    write!(out, "{prompt}")
        .and_then(|()| out.flush())
        .map_err(|cause| Error::io("print", cause))?;
    let mut line = Vec::new();
    let length = (io::stdin().lock().take(MAX_ANSWER_BYTES + 1))
        .read_until(b'\n', &mut line)
        .map_err(|cause| Error::io("read the answer", cause))?;
    if length == 0 || !io::stdin().is_terminal() {
        println!();
    }
    match length as u64 {
        0 => Err(Error::stop("The input ended before the question was answered.")),
        1..=MAX_ANSWER_BYTES => Ok(String::from_utf8_lossy(&line).into()),
        _ => refuse!("An answer may be 64 KiB long at most."),
    }
}
