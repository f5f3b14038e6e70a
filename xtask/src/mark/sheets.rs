//! The three CSV files.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::Part;
use super::{GAMES, Student};
use crate::cache;

const FILES: [&str; 3] = ["marks.csv", "details.csv", "gradebook.csv"];
/// Tells Excel that a file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Fails before the marking and not after it, as when Excel has a file open on Windows.
pub fn ensure_writable(folder: &Path) -> Result<()> {
    let existing = folder.ancestors().find(|folder| folder.exists()).unwrap_or(folder);
    tempfile::tempfile_in(existing)
        .with_context(|| format!("Could not write to {}", folder.display()))?;
    for file in FILES.map(|name| folder.join(name)).iter().filter(|file| file.exists()) {
        File::options()
            .append(true)
            .open(file)
            .with_context(|| format!("Could not write {}. Is it open?", file.display()))?;
    }
    Ok(())
}

/// `games` are those that were marked, with their parts.
pub fn write(folder: &Path, games: &BTreeMap<&str, Vec<Part>>, students: &[Student]) -> Result<()> {
    let mut part_names = Vec::new();
    for (game, parts) in games {
        part_names.extend(parts.iter().map(|part| format!("{game}::{}", part.name)));
    }
    let part_names: Vec<&str> = part_names.iter().map(String::as_str).collect();
    let marked: Vec<&str> = games.keys().copied().collect();

    let mut marks = row(&[&["Student", "ID", "late"], &GAMES, &part_names, &["note"]]);
    let mut details = row(&[&["Student", "ID", "part", "status", "detail"]]);
    let mut gradebook = row(&[&["Student", "ID", "Section"], &marked]);
    for student in students {
        let (who, note) = ([student.name.as_str(), &student.id], student.note.as_str());
        let mut verdicts: Vec<[&str; 2]> = Vec::new();
        for (game, own_parts) in games {
            match student.results.get(game) {
                Some(parts) => verdicts.extend(parts.iter().map(|it| [&*it.status, &it.detail])),
                None => verdicts.extend(own_parts.iter().map(|_| ["not checked", note])),
            }
        }
        let statuses: Vec<&str> = verdicts.iter().map(|[status, _]| *status).collect();
        let late = if student.is_late { "yes" } else { "" };
        let scores = GAMES.map(|game| student.score(game));
        marks += &row(&[&who, &[late, &scores[0], &scores[1]], &statuses, &[note]]);
        for (name, verdict) in part_names.iter().zip(&verdicts) {
            details += &row(&[&who, &[name], verdict]);
        }
        let scores: Vec<String> = marked.iter().map(|game| student.score(game)).collect();
        gradebook += &row(&[&who, &[""], &scores.iter().map(String::as_str).collect::<Vec<_>>()]);
    }

    cache::write(&folder.join("marks.csv"), format!("{BYTE_ORDER_MARK}{marks}"))?;
    cache::write(&folder.join("details.csv"), format!("{BYTE_ORDER_MARK}{details}"))?;
    cache::write(&folder.join("gradebook.csv"), gradebook)
}

fn row(groups: &[&[&str]]) -> String {
    let fields: Vec<String> = groups.concat().into_iter().map(field).collect();
    fields.join(",") + "\r\n"
}

fn field(text: &str) -> String {
    let mut field = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    // A spreadsheet would run these as formulas.
    if field.trim_start().starts_with(['=', '+', '-', '@']) {
        field.insert(0, '\'');
    }
    // Some spreadsheets also split a row at semicolons.
    if field.contains([',', ';', '"', '\n']) {
        field = format!("\"{}\"", field.replace('"', "\"\""));
    }
    field
}
