//! Checks one graded function in a child process, so that a crash or `exit` ends only the child.
//!
//! The child is a second run of this program, and writes its result to stderr. The function passes
//! only if that result arrives: an exit status proves nothing, as a student can call `exit(0)`.

use std::collections::VecDeque;
use std::env;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;

use super::checklist::{Example, PartResult, Review, Status};
use super::part::{LAST_LINES, Part};
use super::trial::{CASE_MARK, Ending, Failure, TIME_FOR_A_PART, Trial};

/// This environment variable tells a child process which graded function to check.
const PART_VARIABLE: &str = "PARLOR_CHECK_PART";
/// This environment variable tells a child process to copy its test cases and output to stderr.
const ECHO_VARIABLE: &str = "PARLOR_CHECK_ECHO";
/// This environment variable holds a random number, which the child process puts at the start of
/// its result line. So nothing that a student's function prints is mistaken for the result.
const MARK_VARIABLE: &str = "PARLOR_CHECK_MARK";

/// Separates the fields in the child process's result line. No field can contain this character.
const SEPARATOR: &str = "\u{1f}";
const LONGEST_LINE_BYTES: u64 = 65_536;

/// If this process is the child that was started to check `part`, runs that check and exits.
pub(super) fn run_if_child(name: &str, part: &Part) {
    if env::var_os(PART_VARIABLE).is_none_or(|wanted| wanted != name) {
        return;
    }
    let echoes = env::var_os(ECHO_VARIABLE).is_some();
    let mark = env::var(MARK_VARIABLE).unwrap_or_default();
    let result = part.run(Trial::in_own_process(echoes, File::open(stdout_path(&mark)).ok()));
    _ = io::stderr().write_all(format!("\n{mark}{}\n", encode(result)).as_bytes());
    process::exit(0);
}

/// Checks one graded function in a child process, and returns the result.
pub(super) fn run_in_child(name: &str, part: &Part) -> PartResult {
    let mut run = run_once(name, part, false);
    // If the child died without a result, rerun it with its output copied to stderr, to learn which
    // test case killed it. Copying is too slow to do every time. If the rerun survives, as code
    // that ignores its seed may, the first run's crash is reported.
    if let Ok((Report { result: None, .. }, _)) = run
        && let echoed @ Ok((Report { result: None, .. }, _)) = run_once(name, part, true)
    {
        run = echoed;
    }
    match run {
        Ok((Report { result: Some(result), .. }, _)) => result,
        Ok((report, exit)) => part.result(Ending::Failed(report.into_failure(exit))),
        Err(cause) => {
            PartResult::new(Status::NotChecked, format!("it could not be checked: {cause}"))
        }
    }
}

/// Returns the temporary file to which the child process's stdout goes when printed text is graded.
/// The child reads the file back as it runs, to keep that text in order with the input prompts.
fn stdout_path(mark: &str) -> PathBuf {
    env::temp_dir().join(format!("parlor-check-{mark}"))
}

fn run_once(name: &str, part: &Part, echoes: bool) -> io::Result<(Report, ExitStatus)> {
    let mark = rand::random::<u64>().to_string();
    let path = stdout_path(&mark);
    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).env(PART_VARIABLE, name).env(MARK_VARIABLE, &mark);
    if echoes {
        command.env(ECHO_VARIABLE, "1");
    }
    command.stdout(if part.prints { File::create_new(&path)?.into() } else { Stdio::null() });
    let run = start_and_wait(command, mark);
    _ = fs::remove_file(path);
    run
}

fn start_and_wait(mut command: Command, mark: String) -> io::Result<(Report, ExitStatus)> {
    // The child's stdin stays open and empty. A student's function that reads stdin therefore
    // blocks, which the child detects and reports.
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stderr = child.stderr.take().expect("stderr is piped");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || _ = sender.send(Report::read(stderr, &mark)));
    // The child enforces its own time limits. This longer one catches a child that hangs without
    // ever reporting.
    let report =
        receiver.recv_timeout(TIME_FOR_A_PART + TIME_FOR_A_PART / 3).unwrap_or_else(|_| {
            let result = PartResult::new(Status::Failed, "its process did not end".into());
            Report { result: Some(result), ..Report::default() }
        });
    if report.result.is_some() {
        _ = child.kill();
    }
    Ok((report, child.wait()?))
}

/// Encodes a check's result as one line, for the child process to send to its parent.
fn encode(PartResult { status, detail, review }: PartResult) -> String {
    let mut fields = vec![status.word().into(), detail, review.doubt.unwrap_or_default()];
    fields.extend(review.examples.into_iter().flat_map(|it| [it.caption, it.screen]));
    fields.join(SEPARATOR).replace('\n', "\t")
}

fn decode(line: &str) -> Option<PartResult> {
    let mut fields = line.split(SEPARATOR).map(|field| field.replace('\t', "\n"));
    let (word, detail, doubt) = (fields.next()?, fields.next()?, fields.next()?);
    let statuses = [Status::Passed, Status::Failed, Status::NotWritten];
    let status = statuses.into_iter().find(|status| status.word() == word)?;
    let mut review = Review { doubt: (!doubt.is_empty()).then_some(doubt), examples: Vec::new() };
    while let Some(caption) = fields.next() {
        review.examples.push(Example { caption, screen: fields.next()? });
    }
    Some(PartResult { status, detail, review })
}

/// What the child process that checks a graded function wrote to stderr.
#[derive(Default)]
struct Report {
    result: Option<PartResult>,
    /// The latest test case's description and code, if the child process was told to report them.
    case: Option<(String, String)>,
    last_lines: VecDeque<String>,
    has_overflowed: bool,
}

impl Report {
    fn read(stderr: impl Read, mark: &str) -> Self {
        let (mut report, mut stderr) = (Self::default(), BufReader::new(stderr));
        while report.result.is_none() {
            let mut line = Vec::new();
            let mut limited = stderr.by_ref().take(LONGEST_LINE_BYTES);
            let Ok(1..) = limited.read_until(b'\n', &mut line) else { break };
            report.add(String::from_utf8_lossy(&line).trim_end_matches('\n'), mark);
        }
        report
    }

    fn add(&mut self, line: &str, mark: &str) {
        let case = line.strip_prefix(CASE_MARK).and_then(|case| case.split_once('\t'));
        if let Some(result) = line.strip_prefix(mark) {
            self.result = decode(result);
        } else if let Some((description, code)) = case {
            self.case = Some((description.into(), code.into()));
            self.last_lines.clear();
        } else if line.ends_with("has overflowed its stack") {
            // Rust's runtime prints this line on every system. Later lines also come from the
            // runtime, so they are not kept as the student's output.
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
