//! Builds the text of `marks.csv`, `details.csv`, `gradebook.csv` and each student's feedback file.

use super::student::Student;
use super::{Assignment, GAMES};

/// Tells Excel that a file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn marks(marked: &[Assignment], students: &[Student]) -> String {
    let names: Vec<String> = marked.iter().flat_map(Assignment::part_names).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut sheet = row(&[&["Student", "ID", "late"], &GAMES, &names, &["note"]]);
    for student in students {
        let late = if student.is_late { "yes" } else { "" };
        let [first, second] = GAMES.map(|game| student.score(game));
        let start = [&student.name, &student.id, late, &first, &second];
        let verdicts = verdicts(marked, student);
        let statuses: Vec<&str> = verdicts.iter().map(|[_, status, _]| status.as_str()).collect();
        sheet += &row(&[&start, &statuses, &[&student.note()]]);
    }
    format!("{BYTE_ORDER_MARK}{sheet}")
}

/// Whether `new` has every column and every student of `old`. Both are texts of `marks.csv`.
pub fn covers(new: &str, old: &str, students: &[Student]) -> bool {
    let columns = |sheet: &str| -> Vec<String> {
        sheet.lines().take(1).flat_map(|line| line.split(',')).map(String::from).collect()
    };
    let starts: Vec<_> =
        students.iter().map(|it| format!("{},{},", field(&it.name), field(&it.id))).collect();
    columns(old).iter().all(|column| columns(new).contains(column))
        && old.lines().skip(1).all(|line| starts.iter().any(|start| line.starts_with(start)))
}

pub fn details(marked: &[Assignment], students: &[Student]) -> String {
    let mut sheet = row(&[&["Student", "ID", "part", "status", "detail"]]);
    for student in students {
        for [part, status, detail] in verdicts(marked, student) {
            sheet += &row(&[&[&student.name, &student.id, &part, &status, &detail]]);
        }
    }
    format!("{BYTE_ORDER_MARK}{sheet}")
}

pub fn gradebook(games: &[&str], students: &[Student]) -> String {
    let mut sheet = row(&[&["Student", "ID", "Section"], games]);
    for student in students.iter().filter(|it| why_not_in_gradebook(it, students).is_none()) {
        let scores: Vec<String> = games.iter().map(|game| student.score(game)).collect();
        let scores: Vec<&str> = scores.iter().map(String::as_str).collect();
        sheet += &row(&[&[&student.name, &student.id, ""], &scores]);
    }
    sheet
}

/// Returns why a student must be left out of the CSV file for Canvas's gradebook, if they must. A
/// wrong ID would give the mark to someone else, and an empty score would erase an existing mark.
pub fn why_not_in_gradebook(student: &Student, class: &[Student]) -> Option<&'static str> {
    if student.id.is_empty() {
        Some("no Canvas ID is certain from the file's name")
    } else if student.name == "anon" {
        Some("Canvas cannot import anonymous IDs")
    } else if class.iter().filter(|other| other.id == student.id).count() > 1 {
        Some("several projects have this ID")
    } else if student.games.keys().any(|game| student.parts(game).is_empty()) {
        Some("a game could not be checked")
    } else {
        None
    }
}

pub fn feedback(student: &Student) -> String {
    let mut text = format!("{}\nMarked: {}\n", student.name_and_id(), student.source);
    for game in student.games.keys() {
        text += &format!("\n{game}: {}\n", student.score_in_words(game));
        for part in student.parts(game) {
            let detail = part.detail.replace('\n', "\n      ");
            text += &format!("  {}: {}\n      {detail}\n", part.name, part.status);
        }
    }
    if !student.notes.is_empty() {
        text += &format!("\nNotes:\n  {}\n", student.notes.join("\n  "));
    }
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Returns a student's result for each graded function, as its name, status and explanation. If a
/// game could not be checked, its functions get the status "not checked".
fn verdicts(marked: &[Assignment], student: &Student) -> Vec<[String; 3]> {
    let mut verdicts = Vec::new();
    for assignment in marked {
        for (index, name) in assignment.part_names().into_iter().enumerate() {
            verdicts.push(match student.parts(assignment.game).get(index) {
                Some(part) => [name, part.status.clone(), part.detail.clone()],
                None => [name, "not checked".into(), student.note()],
            });
        }
    }
    verdicts
}

fn row(groups: &[&[&str]]) -> String {
    let fields: Vec<String> = groups.concat().into_iter().map(field).collect();
    fields.join(",") + "\r\n"
}

fn field(text: &str) -> String {
    let mut field = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    // A spreadsheet would run a field that begins with one of these as a formula.
    if field.trim_start().starts_with(['=', '+', '-', '@']) {
        field.insert(0, '\'');
    }
    // Some spreadsheets also split a row at semicolons.
    if field.contains([',', ';', '"', '\n']) {
        field = format!("\"{}\"", field.replace('"', "\"\""));
    }
    field
}
