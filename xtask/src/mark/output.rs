//! Writes the output files of `cargo mark`. If replacing the files of an earlier run would lose
//! marks or the teacher's edits, the new files get numbered names, such as `marks-2.csv`.

use std::collections::BTreeMap;
use std::fs::{self, File};

use anyhow::Result;

use super::student::Student;
use super::{Assignment, review, sheets};
use crate::notebook::pattern;
use crate::submit::folder::Folder;

pub fn write(mut out: Folder, marked: &[Assignment], students: &[Student]) -> Result<()> {
    let games: Vec<&str> = marked.iter().map(|assignment| assignment.game).collect();
    // Each file name is split in two, so that a number can be inserted, as in `marks-2.csv`.
    let mut files = vec![
        ("marks", ".csv".to_string(), sheets::marks(marked, students)),
        ("details", ".csv".into(), sheets::details(marked, students)),
        ("gradebook", ".csv".into(), sheets::gradebook(&games, students)),
        ("review", ".html".into(), review::page(&games, students)),
    ];
    for (student, name) in students.iter().zip(feedback_names(students)) {
        files.push(("feedback", format!("/{name}.txt"), sheets::feedback(student)));
    }

    // The files of an earlier run are all kept if the teacher has edited one, or if they hold marks
    // that this run lacks, as when this run marks only the late submissions.
    let can_replace = |number: &String| {
        let marks = out.path.join(format!("marks{number}.csv"));
        let old = fs::read_to_string(marks).unwrap_or_default();
        sheets::covers(&files[0].2, &old, students)
            && files.iter().all(|(stem, end, _)| is_free(&out, &format!("{stem}{number}{end}")))
    };
    let mut numbers = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
    let number = numbers.find(can_replace).unwrap_or_default();
    for (stem, end, text) in &files {
        out.draft(&format!("{stem}{number}{end}"), text.as_bytes())?;
    }
    let folder = out.path.clone();
    out.finish()?;

    print_left_out(students);
    if !number.is_empty() {
        println!(
            "\nThe earlier files were kept, because you have changed one or have it open, or because \
             they hold marks that this run lacks."
        );
    }
    println!(
        "\nWrote marks{number}.csv, details{number}.csv, gradebook{number}.csv and \
         feedback{number}/ to {}.\nOpen {}: {} of {} need your eye.",
        folder.display(),
        folder.join(format!("review{number}.html")).display(),
        students.iter().filter(|student| !student.notes.is_empty()).count(),
        students.len(),
    );
    Ok(())
}

/// Whether the file `name` can be written without losing the teacher's work, and is not locked, as
/// it is on Windows while open in Excel.
fn is_free(out: &Folder, name: &str) -> bool {
    let path = out.path.join(name);
    out.is_free(name) && (!path.exists() || File::options().append(true).open(path).is_ok())
}

/// A file name for each student. No two are alike, even on a system that ignores letter case.
fn feedback_names(students: &[Student]) -> Vec<String> {
    let (mut names, mut times_used) = (Vec::new(), BTreeMap::new());
    for student in students {
        let safe = student.name_and_id().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let name = format!("{:.60}", pattern("_+").replace_all(&safe, "_").trim_matches('_'));
        let times = times_used.entry(name.to_lowercase()).or_insert(0);
        *times += 1;
        names.push(if *times > 1 || name.is_empty() { format!("{name}-{times}") } else { name });
    }
    names
}

fn print_left_out(students: &[Student]) {
    let mut by_reason: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for student in students {
        if let Some(reason) = sheets::why_not_in_gradebook(student, students) {
            by_reason.entry(reason).or_default().push(student.name_and_id());
        }
    }
    for (reason, names) in by_reason {
        println!("\nLeft out of the gradebook, since {reason}:\n  {}", names.join("\n  "));
    }
}
