//! Running one part's check in a child process, which it may end or crash without harm.
//!
//! The child is this program again. It reports on stderr, and a part passes only if a verdict
//! arrives there: an exit status proves nothing, as the part can call `exit(0)`.

use std::collections::VecDeque;
use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;

use super::checklist::Status;
use super::part::{LAST_LINES, Part, PartResult};
use super::trial::{CASE_MARK, Ending, Failure, TIME_FOR_A_PART, Trial};

/// Tells a child which part to check.
const PART_VARIABLE: &str = "PARLOR_CHECK_PART";
/// Tells it to copy its cases and their output to stderr.
const ECHO_VARIABLE: &str = "PARLOR_CHECK_ECHO";
/// Holds a random word that begins the line of the verdict, so that no output is mistaken for one.
/// The status and each line of the detail follow, between tabs.
const MARK_VARIABLE: &str = "PARLOR_CHECK_MARK";

const LONGEST_LINE_BYTES: u64 = 65_536;

/// The child's side. Returns only if this process was not started for the part `name`.
pub(super) fn run_if_child(name: &str, part: &Part) {
    if env::var_os(PART_VARIABLE).is_none_or(|wanted| wanted != name) {
        return;
    }
    let echoes = env::var_os(ECHO_VARIABLE).is_some();
    let mark = env::var(MARK_VARIABLE).unwrap_or_default();
    let (status, detail) = part.verdict(Trial::run(part.check, echoes));
    let line = format!("\n{mark}{}\t{}\n", status.word(), detail.replace('\n', "\t"));
    _ = io::stderr().write_all(line.as_bytes());
    process::exit(0);
}

/// The parent's side.
pub(super) fn run_in_child(name: &str, part: &Part) -> PartResult {
    let mut run = start_and_wait(name, false);
    // Echoing is slow for a part that prints much, so it is left until a child has died.
    // A part that ignores its seed may survive the second run, but it has still died.
    if let Ok((Report { verdict: None, .. }, _)) = run
        && let echoed @ Ok((Report { verdict: None, .. }, _)) = start_and_wait(name, true)
    {
        run = echoed;
    }
    let failure = match run {
        Ok((Report { verdict: Some(verdict), .. }, _)) => return verdict,
        Ok((report, exit)) => report.into_failure(exit),
        Err(cause) => {
            Failure { message: format!("it could not be checked: {cause}"), ..Failure::default() }
        }
    };
    part.verdict(Ending::Failed(failure))
}

fn start_and_wait(name: &str, echoes: bool) -> io::Result<(Report, ExitStatus)> {
    let mark = rand::random::<u64>().to_string();
    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).env(PART_VARIABLE, name).env(MARK_VARIABLE, &mark);
    if echoes {
        command.env(ECHO_VARIABLE, "1");
    }
    // Its stdin stays open and empty, so that a part that reads it is found waiting there.
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let stderr = child.stderr.take().expect("stderr is piped");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(Report::read(stderr, &mark)));
    // The child keeps its own time limits. This one is for a child that cannot even report.
    let report = receiver.recv_timeout(TIME_FOR_A_PART + TIME_FOR_A_PART / 3);
    if !matches!(report, Ok(Report { verdict: None, .. })) {
        _ = child.kill();
    }
    let exit = child.wait()?;
    Ok((report.map_err(|_| io::Error::other("its process did not end"))?, exit))
}

/// What a child wrote to stderr.
#[derive(Default)]
struct Report {
    verdict: Option<PartResult>,
    /// The latest case's description and code, if the child echoes.
    case: Option<(String, String)>,
    last_lines: VecDeque<String>,
    has_overflowed: bool,
}

impl Report {
    fn read(stderr: impl Read, verdict_mark: &str) -> Self {
        let (mut report, mut stderr) = (Self::default(), BufReader::new(stderr));
        while report.verdict.is_none() {
            let mut line = Vec::new();
            let mut limited = stderr.by_ref().take(LONGEST_LINE_BYTES);
            let Ok(1..) = limited.read_until(b'\n', &mut line) else { break };
            report.add(String::from_utf8_lossy(&line).trim_end_matches('\n'), verdict_mark);
        }
        report
    }

    fn add(&mut self, line: &str, verdict_mark: &str) {
        let two_fields_after = |mark: &str| line.strip_prefix(mark)?.split_once('\t');
        if let Some((word, detail)) = two_fields_after(verdict_mark) {
            let status = Status::ALL.into_iter().find(|status| status.word() == word);
            self.verdict = status.map(|status| (status, detail.replace('\t', "\n")));
        } else if let Some((description, code)) = two_fields_after(CASE_MARK) {
            self.case = Some((description.into(), code.into()));
            self.last_lines.clear();
        } else if line.ends_with("has overflowed its stack") {
            // Rust's own last words on every system. What follows is no output of the part.
            self.has_overflowed = true;
        } else if !line.trim().is_empty() && !self.has_overflowed {
            self.last_lines.push_back(line.into());
            if self.last_lines.len() > LAST_LINES {
                self.last_lines.pop_front();
            }
        }
    }

    fn into_failure(self, exit: ExitStatus) -> Failure {
        let why = if self.has_overflowed {
            "it overflowed the stack, as a function does that calls itself without end".into()
        } else {
            format!(
                "it ended the whole program ({exit}), as `std::process::exit` or a lack of memory \
                 does. Leave a function with `return`"
            )
        };
        let (case, code) = self.case.unwrap_or(("in one case".into(), String::new()));
        let output = Vec::from(self.last_lines).join("\n");
        Failure { message: format!("{case}: {why}"), line: None, output, code }
    }
}
