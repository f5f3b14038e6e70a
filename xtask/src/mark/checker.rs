//! Checks a student's `game/` folder, so that a mistake in one graded function (a "part") does not
//! cost the marks for the others.

use anyhow::{Result, ensure};

use super::library::Sources;
use super::package::Package;
use super::report::{CompileError, Part, Report};
use super::sources;
use crate::starter::tokens;

/// A function that does not compile is replaced by a stub, whose panic message is this text
/// followed by the index of the compile error.
const STUB_PANIC: &str = "compile error number";

const UNBALANCED: &str = "the brackets or quotes of this function do not pair up";

pub struct Checker<'a> {
    pub package: &'a Package,
    pub game: &'a str,
    /// The teacher's version of the `game/` folder. In a starter project, its graded functions are
    /// blank.
    pub own: &'a Sources,
}

impl Checker<'_> {
    /// Checks each graded function. One that depends on a function that has not passed gets the
    /// status "waiting". Functions that do not compile are replaced in `code` by stubs that panic.
    pub fn check(&self, code: &mut Sources) -> Result<Report> {
        let mut errors = Vec::new();
        loop {
            let found = self.package.compile(self.game, code)?;
            if found.is_empty() {
                return Ok(Report { parts: self.run_checks(&errors)?, errors });
            }
            if !self.remove_errors(code, &found, &mut errors) {
                // Removing a faulty function or import may itself cause new errors in its file, so
                // report only an error in a file from which nothing was removed.
                let is_new = |error: &CompileError| errors.iter().all(|it| it.file != error.file);
                let first_new = found.into_iter().find(is_new);
                errors.extend(first_new);
                return Ok(Report { parts: Vec::new(), errors });
            }
        }
    }

    /// Checks each graded function. One that could not be checked, because it calls a function that
    /// failed, is checked again with the teacher's version of the failed function.
    pub fn mark(&self, code: &Sources) -> Result<Report> {
        let mut code = code.clone();
        let mut report = self.check(&mut code)?;
        // Swapping in the teacher's version of a failed function lets its callers be checked. They
        // may fail too, and keep their own callers unchecked, so repeat until none is left.
        let mut replaced = Vec::new();
        loop {
            let mut blockers = blockers(&report.parts);
            blockers.retain(|name| !replaced.contains(name));
            if blockers.is_empty() {
                return Ok(report);
            }
            for name in &blockers {
                sources::use_own(name, self.own, &mut code);
            }
            replaced.extend(blockers);
            let remark = format!("the marker's {}", replaced.join(", "));
            if let Some(error) = self.package.compile(self.game, &code)?.first() {
                for part in report.parts.iter_mut().filter(|part| part.is_waiting()) {
                    part.detail += &format!(" (with {remark}, it does not compile: {error})");
                }
                return Ok(report);
            }
            for (part, again) in report.parts.iter_mut().zip(self.run_checks(&report.errors)?) {
                if part.is_waiting() && !again.is_waiting() {
                    *part = again;
                    part.detail += &format!(" (checked with {remark})");
                }
            }
        }
    }

    /// Takes the functions and imports that have errors out of the code, and adds the first error
    /// of each to `removed`. Returns whether it took anything out.
    fn remove_errors(
        &self,
        code: &mut Sources,
        found: &[CompileError],
        removed: &mut Vec<CompileError>,
    ) -> bool {
        let count_before = removed.len();
        let original = code.clone();
        for error in found {
            let error = &at_changed_signature(error, &original).unwrap_or_else(|| error.clone());
            let Some(file) = code.get_mut(&error.file) else { continue };
            // rustc reports a missing bracket far from its cause, and misreads the rest of the file.
            let was_balanced = sources::is_balanced(&original[&error.file]);
            let Some(item) = sources::item_at_fault(file, error.line, was_balanced) else {
                continue;
            };
            let is_same = |it: &CompileError| it.file == error.file && it.function == item.function;
            if item.function.is_some() && removed.iter().any(is_same) {
                continue;
            }
            let body = format!("panic!(\"{STUB_PANIC} {}.\")", removed.len());
            let (line, message) = match was_balanced {
                true => (error.line, error.message.clone()),
                false => (*item.lines.start(), UNBALANCED.into()),
            };
            let function = item.function.clone();
            removed.push(CompileError { file: error.file.clone(), line, message, function });
            sources::replace_by_stub(file, &item, self.own.get(&error.file), &body);
        }
        removed.len() > count_before
    }

    /// Runs the checks, and fails each graded function that has a compile error or calls a function
    /// that has one.
    fn run_checks(&self, errors: &[CompileError]) -> Result<Vec<Part>> {
        let mut parts = self.package.run_checks(self.game)?;
        for part in &mut parts {
            let is_cause = |(index, error): &(usize, &CompileError)| {
                part.detail.contains(&format!("{STUB_PANIC} {index}."))
                    || (part.is_waiting() && error.function.as_ref() == Some(&part.name))
            };
            if let Some((_, error)) = errors.iter().enumerate().find(is_cause) {
                part.status = "failed".into();
                part.detail = format!("it does not compile: {error}");
            }
            // "not checked" means that the operating system refused the check a process or a file.
            // That is not the student's fault, so return an error instead of a mark.
            ensure!(part.status != "not checked", "{}: {}", part.name, part.detail);
        }
        Ok(parts)
    }
}

/// If a student changes a graded function's signature, rustc reports the error in the checking code
/// that uses it. This relocates the error to the function, so that only that function fails.
fn at_changed_signature(error: &CompileError, code: &Sources) -> Option<CompileError> {
    let name = error.function.as_ref()?;
    code.iter().find_map(|(path, file)| {
        let start = tokens::find(file, "fn", name)?.code_start;
        Some(CompileError {
            file: path.clone(),
            line: 1 + file[..start].matches('\n').count(),
            message: "it must keep the parameters and the return type that it came with".into(),
            function: None,
        })
    })
}

/// Returns the names of the graded functions that did not pass and so keep others from being
/// checked.
fn blockers(parts: &[Part]) -> Vec<String> {
    let waiting = parts.iter().filter(|part| part.is_waiting());
    let needed: Vec<&String> = waiting.flat_map(|part| &part.needs).collect();
    let failed = parts.iter().filter(|part| !part.has_passed() && !part.is_waiting());
    failed.map(|part| part.name.clone()).filter(|name| needed.contains(&name)).collect()
}
